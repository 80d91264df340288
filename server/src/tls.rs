//! TLS from certificate files, which are read again when they change.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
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

#[derive(Clone, Debug)]
pub struct CertificateFiles {
    pub chain: PathBuf,
    pub key: PathBuf,
}

#[derive(Debug)]
struct Renewing {
    files: CertificateFiles,
    current: Mutex<(Changed, Arc<CertifiedKey>)>,
}

type Changed = [Option<SystemTime>; 2];

impl CertificateFiles {
    pub fn server_config(&self) -> io::Result<ServerConfig> {
        let renewing = Renewing { files: self.clone(), current: Mutex::new((self.changed(), self.read()?)) };
        let versions = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions();
        Ok(versions.map_err(io::Error::other)?.with_no_client_auth().with_cert_resolver(Arc::new(renewing)))
    }

    fn changed(&self) -> Changed {
        [&self.chain, &self.key].map(|path| path.metadata().and_then(|about| about.modified()).ok())
    }

    fn read(&self) -> io::Result<Arc<CertifiedKey>> {
        let chain = CertificateDer::pem_file_iter(&self.chain).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let chain = chain.and_then(|chain| if chain.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(chain) });
        let chain = chain.map_err(|error| unreadable(&self.chain, "certificate", error))?;
        let key =
            PrivateKeyDer::from_pem_file(&self.key).map_err(|error| unreadable(&self.key, "private key", error))?;
        let pair = CertifiedKey::from_der(chain, key, &aws_lc_rs::default_provider());
        pair.map(Arc::new).map_err(|error| {
            io::Error::other(format!("{} is not the key of {}: {error}", self.key.display(), self.chain.display()))
        })
    }
}

/// Says nothing of the file's contents, which may be the key.
fn unreadable(path: &Path, wanted: &str, error: pem::Error) -> io::Error {
    io::Error::other(match error {
        pem::Error::Io(cause) => format!("cannot read {}: {cause}", path.display()),
        _ => format!("{} holds no {wanted} in PEM", path.display()),
    })
}

impl ResolvesServerCert for Renewing {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let changed = self.files.changed();
        let (read_at, pair) = &mut *self.current.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(read_at, changed) != changed {
            match self.files.read() {
                Ok(renewed) => *pair = renewed,
                // A renewal writes its two files one after the other.
                Err(error) => tracing::warn!(%error, "the old certificate stays in use"),
            }
        }
        Some(pair.clone())
    }
}
