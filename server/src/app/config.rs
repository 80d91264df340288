//! How a hall is set up.

use std::{net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use hoilang_common::api::Registration;
use hoilang_core::play::RoomTimeouts;
use hoilang_store::{Location, Ranking, StoreOptions, TokenHash};
use jiff::tz::TimeZone;

use super::certificate::Certificate;
use crate::{
    accounts::InviteCode,
    cluster::Nats,
    http::AccessRules,
    runtime::{Metrics, limits::Allowances},
};

/// What [`start`](crate::start) needs to run a hall.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) listen: SocketAddr,
    pub(crate) database: Location,
    /// With servers, the hall is one node of several.
    pub(crate) nats: Nats,
    pub(crate) tls: Option<Arc<Certificate>>,
    pub(crate) access: AccessRules,
    pub(crate) name: String,
    pub(crate) time_zone: TimeZone,
    pub(crate) registration: Registration,
    pub(crate) invite_code: Option<InviteCode>,
    pub(crate) ranking: Ranking,
    pub(crate) chat: bool,
    /// Whether the hall tells the local network where it is.
    pub(crate) announce: bool,
    pub(crate) allowances: Allowances,
    pub(crate) timeouts: Timeouts,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeouts {
    pub hello: Duration,
    /// The silence after which a connection counts as lost.
    pub heartbeat: Duration,
    pub invite: Duration,
    pub room: RoomTimeouts,
    /// How long races may go on once the hall has been told to stop.
    pub grace: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self {
            hello: Duration::from_secs(10),
            heartbeat: Duration::from_secs(15),
            invite: Duration::from_secs(60),
            room: RoomTimeouts::default(),
            grace: Duration::from_secs(60),
        }
    }
}

impl Config {
    /// A hall on this address, where port 0 picks a free one, with its SQLite file at `database`.
    pub fn new(listen: SocketAddr, database: impl Into<PathBuf>) -> Self {
        Self {
            listen,
            database: Location::Sqlite(database.into()),
            nats: Nats::default(),
            tls: None,
            access: AccessRules::default(),
            name: "Hội Làng".to_owned(),
            time_zone: TimeZone::system(),
            registration: Registration::Open,
            invite_code: None,
            ranking: Ranking::default(),
            chat: true,
            announce: false,
            allowances: Allowances::default(),
            timeouts: Timeouts::default(),
        }
    }

    /// Makes it a desktop user's own hall. It refuses other sites' pages, and whoever holds
    /// `owner_key` can claim accounts for profiles without a password.
    #[must_use]
    pub fn embedded(mut self, owner_key: &str) -> Self {
        self.access.owner_key = Some(TokenHash::of(owner_key));
        self
    }

    pub(crate) fn store_options(&self, metrics: &Metrics) -> StoreOptions {
        StoreOptions {
            location: self.database.clone(),
            time_zone: self.time_zone.clone(),
            meters: metrics.store.clone(),
        }
    }
}
