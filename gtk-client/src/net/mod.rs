//! The way to a hall. Everything here that blocks runs off the window's thread.

mod address;
mod api;
mod connection;
mod dial;
mod discovery;
mod socket;

use gtk::gio;
use hoilang_common::ErrorCode;
use url::Url;

pub use address::{display, find_hall, is_exposed};
pub use api::Api;
pub use connection::{Connection, News};

pub use discovery::Discovery;

use crate::{failure::Failure, host::LocalHall};

/// Where a hall is. The local one moves when another window takes it over.
#[derive(Clone)]
pub enum Place {
    Local(LocalHall),
    Remote(Url),
}

impl Place {
    /// This blocks.
    fn address(&self) -> Result<Url, Failure> {
        match self {
            Self::Local(hall) => Ok(hall.door()?.address),
            Self::Remote(address) => Ok(address.clone()),
        }
    }

    /// Makes an HTTP call on another thread.
    pub async fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(Api) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let place = self.clone();
        in_background(move || call(Api::new(place.address()?))).await
    }
}

pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    gio::spawn_blocking(work).await.unwrap_or_else(|_| Err(ErrorCode::Internal.into()))
}
