//! Who may ask what of the hall over HTTP.

use std::net::IpAddr;

use hoilang_common::api::Readers;
use hoilang_store::TokenHash;
use ipnet::IpNet;

#[derive(Clone, Debug)]
pub struct AccessRules {
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    pub metrics_from: Vec<IpNet>,
    /// The other sites whose pages may write, each as a browser names it.
    pub allowed_origins: Vec<String>,
    pub readers: Readers,
    /// Set only in an embedded hall.
    pub owner_key: Option<TokenHash>,
}

impl Default for AccessRules {
    fn default() -> Self {
        Self {
            trusted_proxies: Vec::new(),
            metrics_from: Vec::new(),
            allowed_origins: Vec::new(),
            readers: Readers::Anyone,
            owner_key: None,
        }
    }
}

impl AccessRules {
    pub fn trusts(&self, proxy: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&proxy))
    }

    pub fn is_embedded(&self) -> bool {
        self.owner_key.is_some()
    }
}
