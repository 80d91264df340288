//! How a hall is set up.

use std::{net::SocketAddr, path::PathBuf, time::Duration};

use jiff::tz::TimeZone;

use crate::accounts::TokenHash;

/// What [`start`](crate::start) needs to run a hall.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) listen: SocketAddr,
    pub(crate) database: PathBuf,
    pub(crate) name: String,
    pub(crate) time_zone: TimeZone,
    pub(crate) rate_limits: bool,
    pub(crate) chat: bool,
    /// Whether the hall tells the local network where it is.
    pub(crate) announce: bool,
    pub(crate) timeouts: Timeouts,
    /// Set only in an embedded hall.
    pub(crate) owner_key: Option<TokenHash>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeouts {
    /// The silence after which a connection counts as lost.
    pub heartbeat: Duration,
    pub invite: Duration,
    /// How long a waiting room keeps the seat of someone who is not connected.
    pub seat: Duration,
}

impl Config {
    /// A hall on this address, where port 0 picks a free one, with its SQLite file at `database`.
    pub fn new(listen: SocketAddr, database: impl Into<PathBuf>) -> Self {
        Self {
            listen,
            database: database.into(),
            name: "Hội Làng".to_owned(),
            time_zone: TimeZone::system(),
            rate_limits: true,
            chat: true,
            announce: false,
            timeouts: Timeouts {
                heartbeat: Duration::from_secs(15),
                invite: Duration::from_secs(60),
                seat: Duration::from_secs(60),
            },
            owner_key: None,
        }
    }

    /// Makes it a desktop user's own hall. It refuses other sites' pages, and whoever holds
    /// `owner_key` can claim accounts for profiles without a password.
    #[must_use]
    pub fn embedded(mut self, owner_key: &str) -> Self {
        self.owner_key = Some(TokenHash::of(owner_key));
        self
    }
}
