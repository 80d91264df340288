//! The one hall that a desktop user's profiles share.
//!
//! Whichever window locks `local-hall.lock` runs the hall, and writes in that file where it is.
//! The others read it, and the first to find the lock free takes the hall over.

use std::{
    error::Error,
    fs,
    fs::{File, OpenOptions, TryLockError},
    net::{Ipv4Addr, SocketAddr},
    os::unix::fs::OpenOptionsExt,
    path::PathBuf,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use hoilang_model::Failure;
use hoilang_server::{Config, Hall};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use url::Url;
use uuid::Uuid;

use super::api::Api;
use crate::storage::private_folder;

/// How long another window may take to open or close its hall.
const PATIENCE: Duration = Duration::from_secs(15);
const POLL: Duration = Duration::from_millis(50);

/// What the lock file holds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Endpoint {
    pub address: Url,
    pub owner_key: String,
}

#[derive(Clone)]
pub struct LocalHall {
    folder: PathBuf,
    role: Arc<Mutex<Role>>,
}

enum Role {
    Visitor,
    Host { hall: Hall, endpoint: Endpoint, lock: File },
    Closed,
}

impl LocalHall {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, role: Arc::new(Mutex::new(Role::Visitor)) }
    }

    /// Finds the running hall, or starts it. This blocks.
    pub fn endpoint(&self) -> Result<Endpoint, Failure> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.try_endpoint().map_err(|cause| Failure::LocalHall { cause: cause.to_string() })? {
                Some(endpoint) => return Ok(endpoint),
                None if Instant::now() < deadline => thread::sleep(POLL),
                None => return Err(Failure::NoAnswer { address: self.lock_path().display().to_string() }),
            }
        }
    }

    pub fn is_hosted_here(&self) -> bool {
        matches!(*self.role.lock(), Role::Host { .. })
    }

    /// Stops the hall if this window runs it, though not under another profile's race.
    pub fn close(&self) {
        let role = std::mem::replace(&mut *self.role.lock(), Role::Closed);
        if let Role::Host { hall, lock, .. } = role {
            hall.stop_after_races();
            drop(lock);
        }
    }

    /// `None` while another window holds the lock but does not answer.
    fn try_endpoint(&self) -> Result<Option<Endpoint>, Box<dyn Error>> {
        let mut role = self.role.lock();
        match &*role {
            Role::Host { endpoint, .. } => return Ok(Some(endpoint.clone())),
            Role::Closed => return Err("the window is closing".into()),
            Role::Visitor => {}
        }
        let path = self.lock_path();
        let open = || OpenOptions::new().append(true).create(true).mode(0o600).open(&path);
        let lock = private_folder(&self.folder)
            .and_then(|()| open())
            .map_err(|cause| format!("{}: {cause}", path.display()))?;
        match lock.try_lock() {
            Ok(()) => {
                let (hall, endpoint) = self.host(&lock)?;
                *role = Role::Host { hall, endpoint: endpoint.clone(), lock };
                Ok(Some(endpoint))
            }
            Err(TryLockError::WouldBlock) => {
                drop(role);
                let endpoint = serde_json::from_slice::<Endpoint>(&fs::read(&path)?).ok();
                Ok(endpoint.filter(|endpoint| Api::new(endpoint.address.clone()).hall().is_ok()))
            }
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    fn host(&self, lock: &File) -> Result<(Hall, Endpoint), Box<dyn Error>> {
        lock.set_len(0)?;
        let owner_key = Uuid::new_v4().simple().to_string();
        let config = Config::new(SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), self.folder.join("local-hall.db"));
        let hall = hoilang_server::start(config.embedded(&owner_key))?;
        let endpoint = Endpoint { address: format!("http://{}/", hall.address()).parse()?, owner_key };
        serde_json::to_writer(lock, &endpoint)?;
        Ok((hall, endpoint))
    }

    fn lock_path(&self) -> PathBuf {
        self.folder.join("local-hall.lock")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_that_open_together_share_one_hall_and_one_takes_it_over() {
        let folder = tempfile::tempdir().unwrap();
        let windows = [(); 3].map(|()| LocalHall::new(folder.path().into()));
        let doors = thread::scope(|scope| {
            windows
                .each_ref()
                .map(|window| scope.spawn(|| window.endpoint().unwrap()))
                .map(|opening| opening.join().unwrap())
        });
        assert!(doors.iter().all(|endpoint| endpoint.address == doors[0].address));
        let id = Api::new(doors[0].address.clone()).hall().unwrap().id;

        let (hosts, visitors): (Vec<_>, Vec<_>) =
            windows.iter().partition(|window| matches!(*window.role.lock(), Role::Host { .. }));
        hosts[0].close();
        let endpoint = visitors[0].endpoint().unwrap();
        assert_eq!(
            (Api::new(endpoint.address.clone()).hall().unwrap().id, visitors[1].endpoint().unwrap().address),
            (id, endpoint.address)
        );
    }

    #[test]
    fn a_database_that_cannot_be_written_is_named() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("local-hall.db")).unwrap();
        let Err(Failure::LocalHall { cause }) = LocalHall::new(folder.path().into()).endpoint() else { panic!() };
        assert!(cause.contains("local-hall.db: Is a directory"), "{cause}");
    }
}
