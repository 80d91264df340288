//! The way to a hall. Everything here that blocks runs off the window's thread.

mod address;
mod api;
mod connection;
mod dial;
mod discovery;
mod festival;
mod http_clients;
mod local_hall;
mod socket;

pub use address::{display, find_hall, is_exposed};
pub use api::Api;
pub use connection::Connection;
pub use discovery::Discovery;
pub use festival::ContestChange;
use gtk::gio;
use hoilang_common::ErrorCode;
use hoilang_model::Failure;
pub use local_hall::LocalHall;
pub use socket::News;
use url::Url;

/// Where a hall is. The local one moves when another window takes it over.
#[derive(Clone)]
pub enum HallLocation {
    Local(LocalHall),
    Remote(Url),
}

impl HallLocation {
    /// This blocks.
    fn address(&self) -> Result<Url, Failure> {
        match self {
            Self::Local(hall) => Ok(hall.endpoint()?.address),
            Self::Remote(address) => Ok(address.clone()),
        }
    }

    /// Makes an HTTP call on another thread.
    pub async fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(Api) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let location = self.clone();
        in_background(move || call(Api::new(location.address()?))).await
    }
}

pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    gio::spawn_blocking(work).await.unwrap_or_else(|_| Err(ErrorCode::Internal.into()))
}
