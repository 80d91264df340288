//! The certificate that a hall shows, which is read again when its files change and at SIGHUP.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant, SystemTime},
};

use rustls::{
    ServerConfig,
    crypto::aws_lc_rs,
    pki_types::{
        CertificateDer, PrivateKeyDer,
        pem::{self, PemObject},
    },
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};

use super::{Flaw, flaw::command_for, flaw_in};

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
        let mut state = self.state();
        state.changed = self.changed();
        state.failed = Some(Instant::now());
        state.pair = Some(self.read()?.into());
        state.failed = None;
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn changed(&self) -> [Option<SystemTime>; 2] {
        [&self.chain, &self.key].map(|path| path.metadata().and_then(|about| about.modified()).ok())
    }

    fn read(&self) -> io::Result<CertifiedKey> {
        let pair =
            CertifiedKey::from_der(read_chain(&self.chain)?, read_key(&self.key)?, &aws_lc_rs::default_provider());
        let (chain, key) = (self.chain.display(), self.key.display());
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
        let has_changed = self.changed() != self.state().changed;
        let retry_is_due = self.state().failed.is_some_and(|failed| failed.elapsed() >= RETRY);
        if (has_changed || retry_is_due)
            && let Err(error) = self.reload()
            && has_changed
        {
            // A renewal writes its two files one after the other.
            tracing::warn!(%error, "the old certificate stays in use");
        }
        self.state().pair.clone()
    }
}

pub fn read_chain(path: &Path) -> io::Result<Vec<CertificateDer<'static>>> {
    let chain = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let chain = chain.and_then(|chain| if chain.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(chain) });
    chain.map_err(|error| unreadable(path, "certificate", error))
}

pub fn read_key(path: &Path) -> io::Result<PrivateKeyDer<'static>> {
    PrivateKeyDer::from_pem_file(path).map_err(|error| unreadable(path, "private key", error))
}

/// Says nothing of the file's contents, which may be the key.
fn unreadable(path: &Path, wanted: &str, error: pem::Error) -> io::Error {
    io::Error::other(match error {
        pem::Error::Io(cause) => format!("cannot read {}: {cause}", path.display()),
        _ => format!("{} holds no {wanted} in PEM", path.display()),
    })
}
