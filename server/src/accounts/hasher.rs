//! Argon2id, off the async workers and a few hashes at a time.

use std::{sync::Arc, thread};

use argon2::{
    Argon2,
    password_hash::{self, PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use hoilang_common::{ErrorCode, Password, protocol::Refusal};
use tokio::sync::Semaphore;

pub struct Hasher {
    turns: Arc<Semaphore>,
}

impl Hasher {
    /// A hash takes a core and 19 MiB, so a rush of sign-ins gets only half of the cores.
    pub fn new() -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self { turns: Arc::new(Semaphore::new(cores.div_ceil(2))) }
    }

    /// The hash of a new password, which has to be long enough.
    pub async fn hash(&self, password: Password) -> Result<String, Refusal> {
        if !password.is_long_enough() {
            return Err(ErrorCode::WeakPassword.into());
        }
        self.run(move || Ok(Argon2::default().hash_password(password.as_bytes())?.to_string())).await
    }

    pub async fn matches(&self, password: Password, hash: String) -> Result<bool, Refusal> {
        self.run(move || Ok(Argon2::default().verify_password(password.as_bytes(), &PasswordHash::new(&hash)?).is_ok()))
            .await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> password_hash::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        // The turn goes with the work, which runs on even if its request is dropped.
        let turn = self.turns.clone().acquire_owned().await.map_err(internal)?;
        let done = tokio::task::spawn_blocking(move || (work(), turn).0).await;
        done.map_err(internal)?.map_err(internal)
    }
}

fn internal(error: impl std::fmt::Display) -> Refusal {
    tracing::error!(%error, "a password could not be hashed");
    ErrorCode::Internal.into()
}
