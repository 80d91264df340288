//! `serve`'s settings: a TOML file, with flags over it.

use std::{
    fs, io,
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    num::NonZeroU16,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use clap::{Args, ValueEnum};
use hoilang_common::api::DEFAULT_PORT;
use jiff::tz::TimeZone;
use serde::Deserialize;

use crate::Config;

#[derive(Args)]
pub struct ServeFlags {
    /// The address and port to listen on [default: 127.0.0.1:8484]
    #[arg(long, value_name = "ADDR")]
    listen: Option<Listen>,
    /// sqlite://PATH, which is created if missing [default: hoilang/server.db in the XDG data folder]
    #[arg(long, value_name = "URL")]
    database: Option<String>,
    /// A TOML file of settings, which flags override
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Whether chat and the guessing of passwords are slowed [default: on]
    #[arg(long)]
    rate_limits: Option<Switch>,
    /// Whether players can chat [default: on]
    #[arg(long)]
    chat: Option<Switch>,
    /// Whether the hall is announced to the local network by mDNS [default: off]
    #[arg(long)]
    announce: Option<Switch>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    listen: Option<Listen>,
    database: Option<String>,
    rate_limits: Option<Switch>,
    chat: Option<Switch>,
    announce: Option<Switch>,
    name: Option<String>,
    time_zone: Option<Zone>,
    heartbeat_seconds: Option<NonZeroU16>,
    invite_seconds: Option<NonZeroU16>,
    seat_seconds: Option<NonZeroU16>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
enum Switch {
    On,
    Off,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
struct Listen(SocketAddr);

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Zone(TimeZone);

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is not valid: {cause}", path.display())]
    Invalid { path: PathBuf, cause: Box<toml::de::Error> },
    /// The URL is not repeated, since it may hold a password.
    #[error("the database must be given as sqlite://PATH, where PATH names a file")]
    DatabaseUrl,
    #[error("there is no home folder to keep the database in, so give --database")]
    NoHome,
    #[error("nobody else can reach a hall on loopback, so to announce it give --listen 0.0.0.0:{DEFAULT_PORT}")]
    NothingToAnnounce,
    #[error("cannot make the folder {}: {cause}", path.display())]
    Folder { path: PathBuf, cause: io::Error },
}

impl ServeFlags {
    pub fn into_config(self) -> Result<Config, SettingsError> {
        let file = self.config.as_deref().map(read).transpose()?.unwrap_or_default();
        let listen = self.listen.or(file.listen).map_or((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(), |listen| listen.0);
        let database = self.database.or(file.database).map_or_else(default_database, |url| sqlite_path(&url))?;

        let mut config = Config::new(listen, database);
        config.rate_limits = self.rate_limits.or(file.rate_limits) != Some(Switch::Off);
        config.chat = self.chat.or(file.chat) != Some(Switch::Off);
        config.announce = self.announce.or(file.announce) == Some(Switch::On);
        if config.announce && listen.ip().is_loopback() {
            return Err(SettingsError::NothingToAnnounce);
        }
        config.name = file.name.filter(|name| !name.trim().is_empty()).unwrap_or(config.name);
        config.time_zone = file.time_zone.map_or(config.time_zone, |zone| zone.0);
        for (timeout, seconds) in [
            (&mut config.timeouts.heartbeat, file.heartbeat_seconds),
            (&mut config.timeouts.invite, file.invite_seconds),
            (&mut config.timeouts.seat, file.seat_seconds),
        ] {
            *timeout = seconds.map_or(*timeout, |seconds| Duration::from_secs(seconds.get().into()));
        }
        Ok(config)
    }
}

fn read(path: &Path) -> Result<File, SettingsError> {
    let text = fs::read_to_string(path).map_err(|cause| SettingsError::Unreadable { path: path.into(), cause })?;
    toml::from_str(&text).map_err(|cause| SettingsError::Invalid { path: path.into(), cause: cause.into() })
}

fn sqlite_path(url: &str) -> Result<PathBuf, SettingsError> {
    let path = url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:")).ok_or(SettingsError::DatabaseUrl)?;
    // Other programs need this option to create the file, so people add it out of habit.
    match path.strip_suffix("?mode=rwc").unwrap_or(path) {
        "" | ":memory:" => Err(SettingsError::DatabaseUrl),
        path if path.contains('?') => Err(SettingsError::DatabaseUrl),
        path => Ok(path.into()),
    }
}

fn default_database() -> Result<PathBuf, SettingsError> {
    let folder = dirs::data_dir().ok_or(SettingsError::NoHome)?.join("hoilang");
    fs::create_dir_all(&folder).map_err(|cause| SettingsError::Folder { path: folder.clone(), cause })?;
    Ok(folder.join("server.db"))
}

impl FromStr for Listen {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let address = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
        address.map(Self).ok_or_else(|| format!("expected an address and a port, such as 127.0.0.1:{DEFAULT_PORT}"))
    }
}

impl TryFrom<String> for Listen {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl TryFrom<String> for Zone {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        TimeZone::get(&name)
            .map(Self)
            .map_err(|_| "expected a time zone that this system knows, such as Asia/Ho_Chi_Minh")
    }
}
