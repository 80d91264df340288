//! Starting and stopping a whole hall.

use std::{
    io,
    net::{SocketAddr, TcpListener},
    path::PathBuf,
    sync::mpsc,
    thread::{self, JoinHandle},
    time::Duration,
};

use actix::System;
use actix_web::dev::ServerHandle;
use socket2::{Domain, Socket, Type};
use tokio::sync::oneshot;

use crate::{
    Config,
    announce::Announcement,
    http, lobby,
    services::Services,
    session::STALL_TIMEOUT,
    store::{OpenError, Store},
    thinking::Thinkers,
};

const LISTEN_BACKLOG: i32 = 2048;
/// How long a stopping hall waits for results that are being stored.
const STOP_GRACE: Duration = Duration::from_secs(10);
const RACE_POLL: Duration = Duration::from_millis(250);

/// Why a hall could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("cannot use the database {}: {cause}", path.display())]
    #[non_exhaustive]
    Database { path: PathBuf, cause: String },
    #[error("cannot start the hall: {0}")]
    System(#[from] io::Error),
}

/// A running hall. Dropping it stops it.
#[derive(Debug)]
pub struct Hall {
    address: SocketAddr,
    running: Option<(oneshot::Sender<When>, JoinHandle<()>)>,
}

#[derive(Debug, PartialEq)]
enum When {
    Now,
    AfterRaces,
}

impl Hall {
    /// The address that the hall listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Voids running races and returns once all is closed. Board games go on at the next start.
    pub fn stop(mut self) {
        self.close(When::Now);
    }

    /// Serves on until nobody who is connected is in a race, and then stops.
    pub fn stop_after_races(mut self) {
        self.close(When::AfterRaces);
    }

    fn close(&mut self, when: When) {
        if let Some((stop, thread)) = self.running.take() {
            let _ = stop.send(when);
            let _ = thread.join();
        }
    }
}

impl Drop for Hall {
    fn drop(&mut self) {
        self.close(When::Now);
    }
}

/// Starts a hall on threads of its own, and returns once it can serve.
pub fn start(config: Config) -> Result<Hall, StartError> {
    let listener = listen(config.listen).map_err(|cause| StartError::Listen { address: config.listen, cause })?;
    let address = listener.local_addr()?;
    let (stop, stop_asked) = oneshot::channel();
    let (report, reported) = mpsc::channel();
    let thread = thread::Builder::new().name("hall".to_owned()).spawn(move || {
        System::new().block_on(async move {
            match open(config, listener).await {
                Ok((services, server)) => {
                    let announcement = announce(&services, address);
                    let _ = report.send(Ok(()));
                    let patient = stop_asked.await == Ok(When::AfterRaces);
                    while patient && services.ask_lobby(lobby::AnyoneRacing).await == Ok(true) {
                        tokio::time::sleep(RACE_POLL).await;
                    }
                    drop(announcement);
                    close(services, server).await;
                }
                Err(error) => drop(report.send(Err(error))),
            }
        });
    })?;
    let hall = Hall { address, running: Some((stop, thread)) };
    reported.recv().map_err(io::Error::other)?.map(|()| hall)
}

pub(crate) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    socket.set_reuse_address(true)?;
    // Accepted sockets inherit this.
    socket.set_tcp_user_timeout(Some(STALL_TIMEOUT))?;
    socket.bind(&address.into())?;
    socket.listen(LISTEN_BACKLOG)?;
    Ok(socket.into())
}

async fn open(config: Config, listener: TcpListener) -> Result<(Services, ServerHandle), StartError> {
    let refused = |error: OpenError| StartError::Database { path: config.database.clone(), cause: error.to_string() };
    let store = Store::open(&config.database, config.time_zone.clone()).await.map_err(refused)?;
    let unfinished = store.unfinished_games().await.map_err(|error| refused(error.into()))?;
    let services = Services::start(config, store, Thinkers::start()?);
    services.lobby.do_send(lobby::Restore(unfinished));
    let server = http::serve(services.clone(), listener)?;
    let handle = server.handle();
    actix::spawn(server);
    Ok((services, handle))
}

/// A hall that cannot be announced can still be reached by its address.
fn announce(services: &Services, address: SocketAddr) -> Option<Announcement> {
    let announcement = services.config.announce.then(|| Announcement::new(services.store.hall_id(), address))?;
    announcement.inspect_err(|error| tracing::warn!(%error, "the hall cannot be announced")).ok()
}

/// Rooms run on the HTTP workers, so they are closed before the workers are.
async fn close(services: Services, server: ServerHandle) {
    let (stopped, rooms_closed) = oneshot::channel();
    services.lobby.do_send(lobby::Stop(stopped));
    if tokio::time::timeout(STOP_GRACE, rooms_closed).await.is_err() {
        tracing::error!("a result could not be stored in time, and its race will be void");
    }
    services.sharing.close().await;
    server.stop(true).await;
    if let Err(error) = services.store.close().await {
        tracing::error!(%error, "the database did not close cleanly");
    }
}
