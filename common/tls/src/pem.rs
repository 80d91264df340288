//! Reading certificates and keys.

use std::{io, path::Path};

use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem, pem::PemObject};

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
