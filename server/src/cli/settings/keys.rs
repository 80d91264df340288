//! Every setting, once. Its key in the file is also its flag and, after `HOILANG_`, its variable.

use std::{
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    num::NonZeroU16,
    path::PathBuf,
    time::Duration,
};

use hoilang_common::{
    Guests,
    api::{DEFAULT_PORT, Readers, Registration},
};
use ipnet::IpNet;
use jiff::tz::TimeZone;
use url::Url;

use super::Draft;
use crate::{accounts::InviteCode, cli::logging::Format};

pub struct Key {
    pub name: &'static str,
    pub value_name: &'static str,
    pub help: &'static str,
    /// Its error says what was expected. It never repeats the value, which may be a secret.
    pub set: fn(&mut Draft, &str) -> Result<(), String>,
}

/// A tenth of the codes that exist, so that a free one is always quick to find.
const MOST_ROOMS: u32 = 90_000;
const MOST: u32 = 1_000_000;

macro_rules! keys {
    ($($(#[doc = $help:literal])+ $name:ident $value_name:literal: $($field:ident).+ = $parse:expr;)+) => {
        pub const KEYS: &[Key] = &[$(Key {
            name: stringify!($name),
            value_name: $value_name,
            help: concat!($($help),+),
            set: |draft, text| {
                let parse: fn(&str) -> Result<_, String> = $parse;
                parse(text).map(|value| draft.$($field).+ = value)
            },
        }),+];
    };
}

keys! {
    /// The address and port to listen on [default: 127.0.0.1:8484]
    listen "ADDR": config.listen = address;
    /// sqlite://PATH or postgres://USER:PASSWORD@HOST/NAME [default: hoilang/server.db in the XDG data folder]
    database "URL": database = |url| Ok(Some(url.parse()?));
    /// What the hall is called [default: Hội Làng]
    name "TEXT": config.name = one_line;
    /// When the leaderboard's days, weeks and months turn [default: the system's]
    time_zone "ZONE": config.time_zone = time_zone;
    /// Whether the hall is announced to the local network by mDNS [default: off]
    announce "on|off": config.announce = switch;
    /// How the log on standard error is written [default: text]
    log "text|json": log = |text| one_of(text, &[("text", Format::Text), ("json", Format::Json)]);

    /// The certificate and its chain in PEM, which turns TLS on
    tls_certificate "FILE": tls_certificate = path;
    /// The certificate's private key in PEM
    tls_key "FILE": tls_key = path;
    /// The proxies whose X-Forwarded-For is believed, as addresses or networks [default: none]
    trusted_proxies "LIST": config.access.trusted_proxies = networks;
    /// Who may read /metrics [default: nobody]
    metrics_from "LIST": config.access.metrics_from = networks;
    /// The other sites whose pages may make and change accounts, such as https://club.example [default: none]
    allowed_origins "LIST": config.access.allowed_origins = origins;

    /// nats://HOST:PORT or tls://HOST:PORT, which makes this one node of a hall that shares a PostgreSQL database
    nats "LIST": config.nats.servers = |list| Ok(Some(list.parse()?));
    /// A .creds file to sign in to NATS with, in place of USER:PASSWORD@ or TOKEN@ in the URL
    nats_credentials "FILE": config.nats.credentials = path;
    /// The certificates in PEM that NATS's own must be signed by, in place of the system's
    nats_authority "FILE": config.nats.authority = path;
    /// A certificate in PEM to show to NATS
    nats_certificate "FILE": config.nats.certificate = path;
    /// That certificate's private key in PEM
    nats_key "FILE": config.nats.key = path;

    /// Who may make an account [default: open]
    registration "open|invite|closed": config.registration = |text| {
        one_of(text, &[("open", Registration::Open), ("invite", Registration::Invite), ("closed", Registration::Closed)])
    };
    /// The code that registration by invite asks for
    invite_code "TEXT": config.invite_code = |text| Ok(Some(InviteCode::new(text).ok_or("expected 8 characters or more")?));
    /// Who may read what names a player [default: anyone while registration is open, and otherwise members]
    readers "anyone|members": readers = |text| {
        one_of(text, &[("anyone", Readers::Anyone), ("members", Readers::Members)]).map(Some)
    };
    /// What accounts without a password may do [default: ranked]
    guests "ranked|unranked|off": config.ranking.guests = |text| {
        one_of(text, &[("ranked", Guests::Ranked), ("unranked", Guests::Unranked), ("off", Guests::Off)])
    };
    /// How many ranked matches two players can both be in each day, or 0 for any number [default: 30]
    daily_cap "N": config.ranking.daily_cap = |text| number(text, 0, 1000).map(NonZeroU16::new);
    /// Whether players can chat [default: on]
    chat "on|off": config.chat = switch;

    /// Whether each address, account and socket is limited [default: on]
    rate_limits "on|off": config.allowances.rate_limits = switch;
    /// Connections in all [default: 30000]
    max_connections "N": config.allowances.connections = count;
    /// Rooms in all [default: 20000]
    max_rooms "N": config.allowances.rooms = |text| number(text, 1, MOST_ROOMS);
    /// Passwords being hashed or waiting to be [default: 256]
    max_hashes "N": config.allowances.hashes = count;
    /// Connections from one address [default: 500]
    connections_per_address "N": config.allowances.connections_per_address = count;
    /// HTTP requests from one address [default: 100]
    requests_per_second "N": config.allowances.requests_per_second = count;
    /// Messages on one socket [default: 50]
    messages_per_second "N": config.allowances.messages_per_second = count;
    /// New accounts from one address [default: 300]
    accounts_per_hour "N": config.allowances.accounts_per_hour = count;

    /// How long a new socket has to say hello [default: 10]
    hello_seconds "N": config.timeouts.hello = seconds;
    /// The silence after which a connection is lost [default: 15]
    heartbeat_seconds "N": config.timeouts.heartbeat = seconds;
    /// How long an invite lasts [default: 60]
    invite_seconds "N": config.timeouts.invite = seconds;
    /// How long a waiting room keeps a disconnected player's seat [default: 60]
    seat_seconds "N": config.timeouts.room.seat = seconds;
    /// How long a player with no clock may take over a move before the other can claim the game [default: 600]
    stall_seconds "N": config.timeouts.room.stall = seconds;
    /// How long races may go on after SIGTERM [default: 60]
    grace_seconds "N": config.timeouts.grace = |text| number(text, 0, 3600).map(Duration::from_secs);
}

fn one_of<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, value)| value);
    chosen.ok_or_else(|| format!("expected {}", choices.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(" or ")))
}

fn switch(text: &str) -> Result<bool, String> {
    one_of(text, &[("on", true), ("off", false)])
}

fn number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(text: &str, least: T, most: T) -> Result<T, String> {
    let within = text.parse().ok().filter(|number| (&least..=&most).contains(&number));
    within.ok_or_else(|| format!("expected a whole number from {least} to {most}"))
}

fn count(text: &str) -> Result<u32, String> {
    number(text, 1, MOST)
}

fn seconds(text: &str) -> Result<Duration, String> {
    number(text, 1, u16::MAX.into()).map(Duration::from_secs)
}

pub fn one_line(text: &str) -> Result<String, String> {
    let is_one = !text.is_empty() && !text.contains(char::is_control);
    if is_one { Ok(text.to_owned()) } else { Err("expected one line of text".to_owned()) }
}

fn path(text: &str) -> Result<Option<PathBuf>, String> {
    one_line(text).map(|path| Some(path.into()))
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let address = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    address.ok_or_else(|| format!("expected an address and a port, such as 127.0.0.1:{DEFAULT_PORT}"))
}

fn time_zone(name: &str) -> Result<TimeZone, String> {
    Ok(TimeZone::get(name).map_err(|_| "expected a time zone that this system knows, such as Asia/Ho_Chi_Minh")?)
}

fn origins(list: &str) -> Result<Vec<String>, String> {
    let is_bare =
        |url: &Url| ["http", "https"].contains(&url.scheme()) && url.path() == "/" && !url.as_str().contains('*');
    let origin = |text: &str| Url::parse(text).ok().filter(is_bare).map(|url| url.origin().ascii_serialization());
    let origins: Option<_> = list.split([',', ' ']).filter(|text| !text.is_empty()).map(origin).collect();
    Ok(origins.ok_or("expected sites with no path, such as https://club.example")?)
}

fn networks(list: &str) -> Result<Vec<IpNet>, String> {
    let network = |text: &str| text.parse().ok().or(text.parse::<IpAddr>().ok().map(|one| one.to_canonical().into()));
    let networks: Option<_> = list.split([',', ' ']).filter(|text| !text.is_empty()).map(network).collect();
    Ok(networks.ok_or("expected addresses or networks, such as 127.0.0.1 or 10.0.0.0/8")?)
}
