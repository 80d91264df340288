//! Finding the halls that announce themselves on the local network.

use std::{collections::BTreeMap, time::Duration};

use gtk::glib;
use hoilang_common::api::MDNS_SERVICE;
use hoilang_model::FoundHall;
use mdns_sd::{Receiver, ServiceDaemon, ServiceEvent};
use url::Url;

use super::{api::Api, in_background};

const ROUND: Duration = Duration::from_secs(1);
/// Anyone on the network can announce anything, so only so much is believed.
const MOST_HALLS: usize = 16;
const MOST_ADDRESSES: usize = 4;

/// Listens for as long as it is kept.
pub struct Discovery {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    /// Each announcement's addresses, the one that last answered first.
    announced: BTreeMap<String, Vec<Url>>,
}

impl Discovery {
    /// `None` if the network cannot be searched, or `HOILANG_DISCOVERY` is `off`.
    pub fn start() -> Option<Self> {
        if std::env::var("HOILANG_DISCOVERY").is_ok_and(|switch| switch == "off") {
            return None;
        }
        let started = ServiceDaemon::new().and_then(|daemon| Ok((daemon.browse(MDNS_SERVICE)?, daemon)));
        let (events, daemon) =
            started.inspect_err(|error| tracing::warn!(%error, "halls cannot be looked for")).ok()?;
        Some(Self { daemon, events, announced: BTreeMap::new() })
    }

    /// Waits a moment, and gives the announced halls that answer, each as it describes itself.
    pub async fn round(&mut self) -> Vec<FoundHall> {
        glib::timeout_future(ROUND).await;
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(hall) if self.announced.len() < MOST_HALLS => {
                    let mut ips: Vec<_> = hall.get_addresses_v4().into_iter().collect();
                    ips.sort_by_key(|ip| (ip.is_loopback(), *ip));
                    let addresses = ips.iter().filter_map(|ip| format!("http://{ip}:{}/", hall.port).parse().ok());
                    self.announced.insert(hall.fullname.clone(), addresses.take(MOST_ADDRESSES).collect());
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.announced.remove(&name)),
                _ => {}
            }
        }
        let ask = |addresses: Vec<Url>| {
            let answer = |address: Url| Some(FoundHall { info: Api::new(address.clone()).hall().ok()?, address });
            glib::spawn_future_local(in_background(move || Ok(addresses.into_iter().find_map(answer))))
        };
        let (asked, mut found): (Vec<_>, _) = (self.announced.values().cloned().map(ask).collect(), Vec::new());
        for (addresses, answer) in self.announced.values_mut().zip(asked) {
            let Ok(Ok(Some(hall))) = answer.await else { continue };
            addresses.sort_by_key(|address| *address != hall.address);
            found.push(hall);
        }
        found
    }
}

impl Drop for Discovery {
    fn drop(&mut self) {
        let _ = self.daemon.shutdown();
    }
}
