//! Why a certificate was refused, in words that say how to mend it.

use std::{error::Error, io, net::IpAddr};

use rustls::CertificateError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// What a plain `openssl req -x509` makes.
    MarkedAsAuthority,
    /// What a plain `openssl x509 -req` makes.
    FirstVersion,
    UnknownSigner,
    WrongName,
    OutOfDate,
    Other,
}

/// `None` if the error is not about a certificate.
pub fn flaw_in(error: &(dyn Error + 'static)) -> Option<Flaw> {
    if let Some(rustls::Error::InvalidCertificate(refusal)) = error.downcast_ref() {
        return Some(Flaw::of(refusal));
    }
    // An I/O error's `source` skips the error that it wraps.
    match error.downcast_ref::<io::Error>().and_then(io::Error::get_ref) {
        Some(wrapped) => flaw_in(wrapped),
        None => flaw_in(error.source()?),
    }
}

impl Flaw {
    pub fn of(refusal: &CertificateError) -> Self {
        use CertificateError::*;
        match refusal {
            UnknownIssuer | BadSignature => Self::UnknownSigner,
            NotValidForName | NotValidForNameContext { .. } => Self::WrongName,
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => Self::OutOfDate,
            Other(other) => match other.0.downcast_ref() {
                Some(webpki::Error::CaUsedAsEndEntity) => Self::MarkedAsAuthority,
                Some(webpki::Error::UnsupportedCertVersion) => Self::FirstVersion,
                _ => Self::Other,
            },
            _ => Self::Other,
        }
    }

    /// For an admin. `setting` is where they name the certificates to believe.
    pub fn explain(self, host: &str, setting: &str) -> String {
        let fault = match self {
            Self::UnknownSigner => {
                return format!("its certificate has an unknown signer. Give the signer's certificate as {setting}");
            }
            Self::MarkedAsAuthority => "is marked as an authority's, which a server's must not be".to_owned(),
            Self::FirstVersion => "is of X.509 version 1, which can name no host".to_owned(),
            Self::WrongName => format!("does not have {host} among its alternative names"),
            Self::OutOfDate => "has expired, or is not valid yet".to_owned(),
            Self::Other => "is not valid".to_owned(),
        };
        format!("its certificate {fault}. Make it a new one, and give server.crt as {setting}: {}", command_for(host))
    }
}

/// Makes a self-signed certificate that is accepted.
pub fn command_for(host: &str) -> String {
    let host = host.trim_matches(['[', ']']);
    let kind = if host.parse::<IpAddr>().is_ok() { "IP" } else { "DNS" };
    format!(
        "openssl req -x509 -newkey rsa:2048 -nodes -days 825 -keyout server.key -out server.crt -subj /CN={host} \
         -addext subjectAltName={kind}:{host} -addext basicConstraints=CA:FALSE"
    )
}
