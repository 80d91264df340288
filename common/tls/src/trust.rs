//! Whose certificates are believed: those that a trusted authority has signed, and a trusted one itself.

use std::{io, sync::Arc};

use rustls::{
    CertificateError, ClientConfig, ConfigBuilder, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    client::{
        WantsClientCert, WebPkiServerVerifier,
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_name,
    },
    crypto::aws_lc_rs,
    pki_types::{CertificateDer, ServerName, UnixTime},
    server::ParsedCertificate,
};

use super::Flaw;

/// Believes the system's certificates, or those that `SSL_CERT_FILE` names.
pub fn trusting_the_system() -> io::Result<ConfigBuilder<ClientConfig, WantsClientCert>> {
    trusting(rustls_native_certs::load_native_certs().certs)
}

pub fn trusting(trusted: Vec<CertificateDer<'static>>) -> io::Result<ConfigBuilder<ClientConfig, WantsClientCert>> {
    let provider = Arc::new(aws_lc_rs::default_provider());
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(trusted.iter().cloned());
    let usual = WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone()).build();
    let verifier = Verifier { usual: usual.map_err(io::Error::other)?, trusted };
    let versions = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    Ok(versions.map_err(io::Error::other)?.dangerous().with_custom_certificate_verifier(Arc::new(verifier)))
}

/// `openssl req -x509` marks a server's own certificate as an authority's, and webpki then refuses it from that server.
///
/// It is safe to accept the very certificate that is trusted, since its key could sign any other that would pass.
#[derive(Debug)]
struct Verifier {
    usual: Arc<WebPkiServerVerifier>,
    trusted: Vec<CertificateDer<'static>>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        shown: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        // webpki looks at the dates before it looks at the mark.
        match self.usual.verify_server_cert(shown, intermediates, name, ocsp, now) {
            Err(Error::InvalidCertificate(refusal)) if Flaw::of(&refusal) == Flaw::MarkedAsAuthority => {}
            verdict => return verdict,
        }
        if !self.trusted.iter().any(|trusted| trusted == shown) {
            return Err(CertificateError::UnknownIssuer.into());
        }
        match verify_server_name(&ParsedCertificate::try_from(shown)?, name) {
            // Nor does that command write any alternative name.
            Err(Error::InvalidCertificate(CertificateError::NotValidForNameContext { presented, .. }))
                if presented.is_empty() => {}
            verdict => verdict?,
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.usual.supported_verify_schemes()
    }
}

#[cfg(test)]
mod tests {
    use rcgen::{BasicConstraints, CertificateParams, IsCa, KeyPair, date_time_ymd};

    use super::*;
    use crate::flaw_in;

    fn self_signed_authority(names: &[&str], until: i32) -> CertificateDer<'static> {
        let mut params = CertificateParams::new(Vec::from_iter(names.iter().map(ToString::to_string))).unwrap();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.not_after = date_time_ymd(until, 1, 1);
        params.self_signed(&KeyPair::generate().unwrap()).unwrap().der().clone()
    }

    fn flaw(shown: &CertificateDer<'static>, trusted: &CertificateDer<'static>) -> Option<Flaw> {
        let mut roots = RootCertStore::empty();
        roots.add(trusted.clone()).unwrap();
        let usual = WebPkiServerVerifier::builder_with_provider(roots.into(), aws_lc_rs::default_provider().into());
        let verifier = Verifier { usual: usual.build().unwrap(), trusted: vec![trusted.clone()] };
        let verdict = verifier.verify_server_cert(shown, &[], &"hall.test".try_into().unwrap(), &[], UnixTime::now());
        verdict.err().map(|error| flaw_in(&error).unwrap())
    }

    #[test]
    fn a_certificate_marked_as_an_authority_passes_only_if_it_is_itself_trusted_current_and_not_for_another_name() {
        for (names, until, wanted) in [
            (&["hall.test"][..], 3000, None),
            (&[], 3000, None),
            (&["other.test"], 3000, Some(Flaw::WrongName)),
            (&["hall.test"], 2001, Some(Flaw::OutOfDate)),
        ] {
            let own = self_signed_authority(names, until);
            assert_eq!(flaw(&own, &own), wanted, "{names:?} until {until}");
        }
        let [own, other] = [(); 2].map(|()| self_signed_authority(&["hall.test"], 3000));
        assert_eq!(flaw(&own, &other), Some(Flaw::UnknownSigner));
    }
}
