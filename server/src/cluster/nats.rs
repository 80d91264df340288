//! Where NATS is, and how to be let in.

use std::{fmt, io, path::PathBuf, str::FromStr, time::Duration};

use async_nats::{Client, ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;
use url::Url;

const RECONNECT: Duration = Duration::from_millis(250);
/// A few that go unanswered end the connection.
const PING: Duration = Duration::from_secs(2);
const CONNECTING: Duration = Duration::from_secs(3);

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
        let failed = |error| io::Error::other(format!("cannot use NATS at {servers:?}: {error}"));
        connecting.await.map(Some).map_err(failed)
    }

    async fn options(&self, servers: &Servers) -> io::Result<ConnectOptions> {
        for path in [&self.credentials, &self.authority, &self.certificate, &self.key].into_iter().flatten() {
            // The library would not say which file it missed.
            std::fs::File::open(path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
        }
        let mut options = ConnectOptions::new()
            .name("hoilang-server")
            .ping_interval(PING)
            .connection_timeout(CONNECTING)
            .reconnect_delay_callback(|tries| if tries > 1 { RECONNECT } else { Duration::ZERO })
            .require_tls(
                self.authority.is_some()
                    || self.key.is_some()
                    || servers.addresses.iter().any(ServerAddr::tls_required),
            );
        options = match servers.login.clone() {
            Some((user, Some(password))) => options.user_and_password(user, password),
            Some((token, None)) => options.token(token),
            None => options,
        };
        if let Some(path) = &self.credentials {
            options = options.credentials_file(path).await?;
        }
        if let Some(path) = self.authority.clone() {
            options = options.add_root_certificates(path);
        }
        if let Some((certificate, key)) = self.certificate.clone().zip(self.key.clone()) {
            options = options.add_client_certificate(certificate, key);
        }
        Ok(options)
    }
}
