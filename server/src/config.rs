//! How a hall is set up.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use hoilang_common::api::{Readers, Registration};
use ipnet::IpNet;
use jiff::tz::TimeZone;

use crate::{
    accounts::{InviteCode, TokenHash},
    cluster::Nats,
    limits::Allowances,
    store::{Location, Ranking},
    tls::Certificate,
};

/// What [`start`](crate::start) needs to run a hall.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) listen: SocketAddr,
    pub(crate) database: Location,
    /// With servers, the hall is one node of several.
    pub(crate) nats: Nats,
    pub(crate) tls: Option<Arc<Certificate>>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub(crate) trusted_proxies: Vec<IpNet>,
    pub(crate) metrics_from: Vec<IpNet>,
    /// The other sites whose pages may write, each as a browser names it.
    pub(crate) allowed_origins: Vec<String>,
    pub(crate) readers: Readers,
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
    /// Set only in an embedded hall.
    pub(crate) owner_key: Option<TokenHash>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeouts {
    pub hello: Duration,
    /// The silence after which a connection counts as lost.
    pub heartbeat: Duration,
    pub invite: Duration,
    /// How long a waiting room keeps the seat of someone who is not connected.
    pub seat: Duration,
    /// How long a player with no clock may take over a move before the other can claim the game.
    pub stall: Duration,
    /// How long races may go on once the hall has been told to stop.
    pub grace: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self {
            hello: Duration::from_secs(10),
            heartbeat: Duration::from_secs(15),
            invite: Duration::from_secs(60),
            seat: Duration::from_secs(60),
            stall: Duration::from_secs(600),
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
            trusted_proxies: Vec::new(),
            metrics_from: Vec::new(),
            allowed_origins: Vec::new(),
            readers: Readers::Anyone,
            name: "Hội Làng".to_owned(),
            time_zone: TimeZone::system(),
            registration: Registration::Open,
            invite_code: None,
            ranking: Ranking::default(),
            chat: true,
            announce: false,
            allowances: Allowances::default(),
            timeouts: Timeouts::default(),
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

    pub(crate) fn trusts(&self, proxy: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&proxy))
    }
}
