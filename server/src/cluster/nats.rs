//! Where NATS is, and how to be let in.

use std::{
    fmt, io,
    path::PathBuf,
    str::FromStr,
    time::{Duration, Instant},
};

use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;
use url::Url;

const RECONNECT: Duration = Duration::from_millis(250);
/// A few that go unanswered end the connection.
const PING: Duration = Duration::from_secs(2);
const CONNECTING: Duration = Duration::from_secs(3);
/// NATS repeats an error for every message or try, and the log does so only this often.
const REPEAT: Duration = Duration::from_secs(60);

/// The servers of one NATS cluster. It displays without its secrets.
#[derive(Clone, Default)]
pub struct Servers {
    addresses: Vec<ServerAddr>,
    /// A user and a password, or a token alone.
    login: Option<(String, Option<String>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Nats {
    pub servers: Option<Servers>,
    pub credentials: Option<PathBuf>,
    pub authority: Option<PathBuf>,
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
}

impl FromStr for Servers {
    /// It does not repeat the URL, which may hold a password.
    type Err = &'static str;

    fn from_str(list: &str) -> Result<Self, &'static str> {
        const EXPECTED: &str = "expected nats://HOST:PORT or tls://HOST:PORT, with any USER:PASSWORD@ percent-encoded";
        let plain = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let mut servers = Self::default();
        for text in list.split(',') {
            let mut url = Url::parse(text.trim()).map_err(|_| EXPECTED)?;
            let has_more = url.path().len() > 1 || url.query().is_some() || url.fragment().is_some();
            if !["nats", "tls"].contains(&url.scheme()) || has_more {
                return Err(EXPECTED);
            }
            if !url.username().is_empty() {
                servers.login = Some((plain(url.username()), url.password().map(plain)));
            }
            url.set_password(None).and(url.set_username("")).map_err(|()| EXPECTED)?;
            servers.addresses.push(ServerAddr::from_url(url).map_err(|_| EXPECTED)?);
        }
        Ok(servers)
    }
}

impl fmt::Debug for Servers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.addresses.iter().map(|server| format!("{}:{}", server.host(), server.port()));
        f.write_str(&Vec::from_iter(places).join(", "))
    }
}

impl Nats {
    /// `None` for a hall that runs alone. Once connected, the client reconnects for ever.
    pub async fn connect(&self) -> io::Result<Option<Client>> {
        let Some(servers) = &self.servers else { return Ok(None) };
        let connecting =
            async { self.options(servers).await?.connect(&servers.addresses).await.map_err(io::Error::other) };
        connecting.await.map(Some).map_err(|error| {
            let host = servers.addresses.first().map_or("HOST", ServerAddr::host);
            let cause =
                hoilang_tls::flaw_in(&error).map_or(error.to_string(), |flaw| flaw.explain(host, "nats_authority"));
            io::Error::other(format!("cannot use NATS at {servers:?}: {cause}"))
        })
    }

    async fn options(&self, servers: &Servers) -> io::Result<ConnectOptions> {
        let log = ErrorLog::default();
        let mut options = ConnectOptions::new()
            .event_callback(move |event| {
                log.note(&event);
                std::future::ready(())
            })
            .name("hoilang-server")
            .ping_interval(PING)
            .connection_timeout(CONNECTING)
            .reconnect_delay_callback(|tries| if tries > 1 { RECONNECT } else { Duration::ZERO });
        options = match servers.login.clone() {
            Some((user, Some(password))) => options.user_and_password(user, password),
            Some((token, None)) => options.token(token),
            None => options,
        };
        if let Some(path) = &self.credentials {
            // The library would not say which file it missed.
            let named = |error| io::Error::other(format!("{}: {error}", path.display()));
            options = options.credentials_file(path).await.map_err(named)?;
        }
        if self.authority.is_some() || self.key.is_some() || servers.addresses.iter().any(ServerAddr::tls_required) {
            options = options.require_tls(true).tls_client_config(self.tls()?);
        }
        Ok(options)
    }

    fn tls(&self) -> io::Result<rustls::ClientConfig> {
        let trust = match &self.authority {
            Some(path) => hoilang_tls::trusting(hoilang_tls::read_chain(path)?)?,
            None => hoilang_tls::trusting_the_system()?,
        };
        match self.certificate.as_ref().zip(self.key.as_ref()) {
            Some((chain, key)) => trust
                .with_client_auth_cert(hoilang_tls::read_chain(chain)?, hoilang_tls::read_key(key)?)
                .map_err(io::Error::other),
            None => Ok(trust.with_no_client_auth()),
        }
    }
}

/// When an error of NATS's server, and one of its client, was last logged.
#[derive(Default)]
struct ErrorLog(Mutex<[Option<Instant>; 2]>);

impl ErrorLog {
    fn note(&self, event: &Event) {
        let kind = match event {
            Event::ServerError(_) | Event::SlowConsumer(_) => 0,
            Event::ClientError(_) => 1,
            _ => return,
        };
        let last = &mut self.0.lock()[kind];
        if last.is_none_or(|then| then.elapsed() >= REPEAT) {
            *last = Some(Instant::now());
            tracing::error!(cause = event.to_string(), "NATS reports an error");
        }
    }
}
