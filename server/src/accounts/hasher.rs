//! Argon2id, off the async workers and a few hashes at a time.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    thread,
    time::Duration,
};

use argon2::{
    Argon2,
    password_hash::{self, PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use hoilang_common::{ErrorCode, Password, Refusal};
use parking_lot::Mutex;
use tokio::sync::{Semaphore, oneshot};

use crate::runtime::{limits, limits::Source};

const BUSY_FOR: Duration = Duration::from_secs(5);
/// Below play, and above the computer players.
const PRIORITY: i32 = 10;

pub struct Hasher {
    turns: Arc<Semaphore>,
    /// Only the head of each address's queue waits for a turn, so that addresses take turns about.
    queues: Mutex<HashMap<Source, Weak<Queue>>>,
    most: usize,
}

type Queue = tokio::sync::Mutex<()>;

impl Hasher {
    /// A hash takes a core and 19 MiB, so a rush of sign-ins gets only half of the cores.
    pub fn new(most_in_flight: u32) -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self {
            turns: Arc::new(Semaphore::new(cores.div_ceil(2))),
            queues: Mutex::default(),
            most: most_in_flight as usize,
        }
    }

    /// The hash of a new password, which has to be long enough.
    pub async fn hash(&self, password: Password, from: Source) -> Result<String, Refusal> {
        if !password.is_long_enough() {
            return Err(ErrorCode::WeakPassword.into());
        }
        self.run(from, move || hash_now(&password)).await
    }

    pub async fn matches(&self, password: Password, hash: String, from: Source) -> Result<bool, Refusal> {
        let verify =
            move || Ok(Argon2::default().verify_password(password.as_bytes(), &PasswordHash::new(&hash)?).is_ok());
        self.run(from, verify).await
    }

    async fn run<T: Send + 'static>(
        &self,
        from: Source,
        work: impl FnOnce() -> password_hash::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let queue = self.join_queue(from)?;
        let turn = {
            let _head = queue.lock().await;
            self.turns.clone().acquire_owned().await.map_err(internal)?
        };
        // The turn goes with the work, which runs on even if its request is dropped.
        let (done, outcome) = oneshot::channel();
        let hashing = move || {
            // On Linux this lowers the calling thread alone, and for good, so the thread is not a pool's.
            let _ = rustix::process::setpriority_process(None, PRIORITY);
            let _ = done.send((work(), turn).0);
        };
        thread::Builder::new().name("hash".to_owned()).spawn(hashing).map_err(internal)?;
        outcome.await.map_err(internal)?.map_err(internal)
    }

    /// The last fifth of the places is for addresses that have none yet.
    fn join_queue(&self, from: Source) -> Result<Arc<Queue>, Refusal> {
        let mut queues = self.queues.lock();
        queues.retain(|_, queue| queue.strong_count() > 0);
        let all = queues.values().map(Weak::strong_count).sum::<usize>();
        let own = queues.entry(from).or_default();
        if all >= self.most - if own.strong_count() > 0 { self.most / 5 } else { 0 } {
            return Err(limits::wait(ErrorCode::HallFull, "Too many passwords are being checked.", BUSY_FOR));
        }
        let queue = own.upgrade().unwrap_or_default();
        *own = Arc::downgrade(&queue);
        Ok(queue)
    }
}

/// This blocks.
pub fn hash_now(password: &Password) -> password_hash::Result<String> {
    Ok(Argon2::default().hash_password(password.as_bytes())?.to_string())
}

fn internal(error: impl std::fmt::Display) -> Refusal {
    tracing::error!(%error, "a password could not be hashed");
    ErrorCode::Internal.into()
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use futures_util::future::join_all;

    use super::*;

    #[actix::test]
    async fn an_address_that_fills_its_line_neither_shuts_out_nor_delays_another() {
        let hasher = Hasher { turns: Arc::new(Semaphore::new(1)), ..Hasher::new(10) };
        let order = Arc::new(Mutex::new(Vec::new()));
        let held = hasher.turns.clone().acquire_owned().await;
        let asked = [1; 10].into_iter().chain([2, 2, 3, 4]).map(|host| {
            let order = order.clone();
            hasher.run(IpAddr::from([192, 0, 2, host]).into(), move || {
                order.lock().push(host);
                Ok(())
            })
        });
        let (answers, ()) = tokio::join!(biased; join_all(asked), async { drop(held) });
        assert_eq!(*order.lock(), [1, 2, 3, 1, 1, 1, 1, 1, 1, 1]);
        assert_eq!(answers.iter().filter(|answer| answer.is_err()).count(), 4);
    }
}
