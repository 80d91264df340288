//! The certificate that a hall shows, which is read again when its files change and at SIGHUP.

use std::{
    io,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use hoilang_tls::{Flaw, command_for, flaw_in, read_chain, read_key};
use parking_lot::Mutex;
use rustls::{
    ServerConfig,
    crypto::aws_lc_rs,
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};

/// Files that could not be used are tried again this often. Mending their permissions does not change their times.
const RETRY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Certificate {
    chain: PathBuf,
    key: PathBuf,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    pair: Option<Arc<CertifiedKey>>,
    /// When each file had been changed, as of the last try.
    changed: [Option<SystemTime>; 2],
    /// When that try was, if it failed.
    failed: Option<Instant>,
}

impl Certificate {
    pub fn new(chain: PathBuf, key: PathBuf) -> Self {
        Self { chain, key, state: Mutex::default() }
    }

    pub fn server_config(self: &Arc<Self>) -> io::Result<ServerConfig> {
        self.reload()?;
        let versions = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions();
        Ok(versions.map_err(io::Error::other)?.with_no_client_auth().with_cert_resolver(self.clone()))
    }

    /// If it fails, the last good certificate stays in use.
    pub fn reload(&self) -> io::Result<()> {
        let mut state = self.state.lock();
        state.changed = self.changed();
        state.failed = Some(Instant::now());
        state.pair = Some(self.read()?.into());
        state.failed = None;
        Ok(())
    }

    fn changed(&self) -> [Option<SystemTime>; 2] {
        [&self.chain, &self.key].map(|path| path.metadata().and_then(|about| about.modified()).ok())
    }

    fn read(&self) -> io::Result<CertifiedKey> {
        let pair =
            CertifiedKey::from_der(read_chain(&self.chain)?, read_key(&self.key)?, &aws_lc_rs::default_provider());
        let chain = self.chain.display();
        let key = self.key.display();
        pair.map_err(|error| {
            io::Error::other(match flaw_in(&error) {
                Some(Flaw::FirstVersion) => {
                    format!(
                        "{chain} is of X.509 version 1, which can name no host. Make a new one: {}",
                        command_for("HOST")
                    )
                }
                _ => format!("{key} is not the key of {chain}: {error}"),
            })
        })
    }
}

impl ResolvesServerCert for Certificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let has_changed = self.changed() != self.state.lock().changed;
        let retry_is_due = self.state.lock().failed.is_some_and(|failed| failed.elapsed() >= RETRY);
        if (has_changed || retry_is_due)
            && let Err(error) = self.reload()
            && has_changed
        {
            // A renewal writes its two files one after the other.
            tracing::warn!(%error, "the old certificate stays in use");
        }
        self.state.lock().pair.clone()
    }
}
