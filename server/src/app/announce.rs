//! Telling the local network, by mDNS, where a hall is.

use std::{net::SocketAddr, time::Duration};

use hoilang_common::api::MDNS_SERVICE;
use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

/// How long the goodbye may take to go out.
const FAREWELL: Duration = Duration::from_millis(500);

/// The hall is announced until this is dropped.
pub struct Announcement {
    daemon: ServiceDaemon,
    name: String,
}

impl Announcement {
    /// It gives only the address and the id. Whoever finds it asks the hall itself for the rest.
    pub fn new(hall_id: &str, address: SocketAddr) -> Result<Self, mdns_sd::Error> {
        let label = format!("hoilang-{}", hall_id.get(hall_id.len().saturating_sub(12)..).unwrap_or_default());
        let host = format!("{label}.local.");
        let facts = [("id", hall_id)];
        let service = match address.ip() {
            any if any.is_unspecified() => {
                ServiceInfo::new(MDNS_SERVICE, &label, &host, (), address.port(), &facts[..])?.enable_addr_auto()
            }
            one => ServiceInfo::new(MDNS_SERVICE, &label, &host, one, address.port(), &facts[..])?,
        };
        let announcement = Self { daemon: ServiceDaemon::new()?, name: service.get_fullname().to_owned() };
        if address.is_ipv4() {
            announcement.daemon.disable_interface(IfKind::IPv6)?;
        }
        announcement.daemon.register(service).map(|()| announcement)
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        let _ = self.daemon.unregister(&self.name).map(|done| done.recv_timeout(FAREWELL));
        let _ = self.daemon.shutdown();
    }
}
