//! The HTTP clients: one for plain HTTP and one for TLS, each made when it is first needed.

use std::{io, time::Duration};

use hyper_util::client::proxy::matcher::Matcher;
use parking_lot::Mutex;
use reqwest::{ClientBuilder, blocking, redirect::Policy};
use url::Url;

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
/// Shorter than the hall's own patience, so that no request goes down a connection that it is closing.
const KEPT_IDLE: Duration = Duration::from_secs(2);

static PLAIN: Mutex<Option<blocking::Client>> = Mutex::new(None);
static SECURE: Mutex<Option<blocking::Client>> = Mutex::new(None);

pub fn shared(address: &Url) -> io::Result<blocking::Client> {
    let mut kept = if is_secure(address) { SECURE.lock() } else { PLAIN.lock() };
    if let Some(client) = &*kept {
        return Ok(client.clone());
    }
    let client = blocking::ClientBuilder::from(builder(address)?).build().map_err(io::Error::other)?;
    Ok(kept.insert(client).clone())
}

/// Has the system's certificates read again, since the player may add the one that was missing.
pub fn forget_certificates() {
    SECURE.lock().take();
}

/// Plain HTTP is for the local network, and takes no proxy. TLS takes the one that the environment names.
pub fn builder(address: &Url) -> io::Result<ClientBuilder> {
    // This fails only if a provider is installed already.
    let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
    let builder =
        ClientBuilder::new().redirect(Policy::none()).connect_timeout(CONNECT_TIMEOUT).pool_idle_timeout(KEPT_IDLE);
    if is_secure(address) {
        Ok(builder.tls_backend_preconfigured(hoilang_tls::trusting_the_system()?.with_no_client_auth()))
    } else {
        // Loading the system's certificates is slow, and fails where there are none.
        Ok(builder.no_proxy().tls_certs_only([]))
    }
}

pub fn is_proxied(address: &Url) -> bool {
    is_secure(address) && address.as_str().parse().is_ok_and(|uri| Matcher::from_env().intercept(&uri).is_some())
}

fn is_secure(address: &Url) -> bool {
    address.scheme() == "https"
}
