//! A whole hall on threads of its own, as the program that runs it holds it.

use std::{io, net::SocketAddr, path::PathBuf, sync::mpsc, thread, thread::JoinHandle};

use actix::System;
use tokio::sync::watch;

use super::{stopping::When, wiring::OpenHall};
use crate::{app::Config, http};

/// Why a hall could not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("cannot use the database {}: {cause}", path.display())]
    Database { path: PathBuf, cause: String },
    #[error("cannot start the hall: {0}")]
    System(#[from] io::Error),
}

/// A running hall. Dropping it stops it.
#[derive(Debug)]
pub struct Hall {
    address: SocketAddr,
    running: Option<(watch::Sender<When>, JoinHandle<()>)>,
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

    /// Asks the hall to stop, without waiting. Asking again can hurry it.
    pub(crate) fn ask_to_stop(&self, when: When) {
        if let Some((stop, _)) = &self.running {
            let _ = stop.send(when);
        }
    }

    pub(crate) async fn stopped(&self) {
        if let Some((stop, _)) = &self.running {
            stop.closed().await;
        }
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
    let listener = http::listen(config.listen).map_err(|cause| StartError::Listen { address: config.listen, cause })?;
    let address = listener.local_addr()?;
    let (stop, mut stop_asked) = watch::channel(When::Never);
    let (report, reported) = mpsc::channel();
    let thread = thread::Builder::new().name("hall".to_owned()).spawn(move || {
        System::new().block_on(async move {
            match OpenHall::open(config, listener).await {
                Ok(open) => {
                    let announcement = open.announce(address);
                    let _ = report.send(Ok(()));
                    open.serve(&mut stop_asked).await;
                    drop(announcement);
                    open.close().await;
                }
                Err(error) => drop(report.send(Err(error))),
            }
        });
    })?;
    let hall = Hall { address, running: Some((stop, thread)) };
    reported.recv().map_err(io::Error::other)?.map(|()| hall)
}
