//! The second listener of an embedded hall, which its owner can open to the local network.

use std::{io, net::Ipv4Addr, sync::Arc};

use actix_web::dev::ServerHandle;
use futures_util::future::LocalBoxFuture;
use hoilang_common::api::{DEFAULT_PORT, Share};
use parking_lot::Mutex;

use super::announce::Announcement;
use crate::http::{self, Sharing, Site, Whereabouts};

pub struct SharedListener {
    site: Site,
    open: Mutex<Option<Listener>>,
}

struct Listener {
    port: u16,
    server: ServerHandle,
    announcement: Option<Announcement>,
}

impl SharedListener {
    pub fn new(site: Site) -> Self {
        Self { site, open: Mutex::default() }
    }

    /// On the usual port, if that is free.
    fn listen(self: &Arc<Self>) -> io::Result<Listener> {
        let everywhere = |port: u16| http::listen((Ipv4Addr::UNSPECIFIED, port).into());
        let socket = everywhere(DEFAULT_PORT).or_else(|_| everywhere(0))?;
        let address = socket.local_addr()?;
        let server = http::serve(self.site.clone(), self.clone(), socket, None)?;
        let announcement = Announcement::new(self.site.sessions.store.hall_id(), address)
            .inspect_err(|error| tracing::warn!(%error, "the hall is shared but cannot be announced"));
        let listener = Listener { port: address.port(), server: server.handle(), announcement: announcement.ok() };
        actix::spawn(server);
        Ok(listener)
    }
}

impl Sharing for SharedListener {
    fn whereabouts(&self) -> Option<Whereabouts> {
        let (port, is_announced) = self.open.lock().as_ref().map(|open| (open.port, open.announcement.is_some()))?;
        let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
        let addresses = own.filter(|ip| ip.is_ipv4() && !ip.is_loopback()).map(|ip| (ip, port).into()).collect();
        Some(Whereabouts { addresses, is_announced })
    }

    fn open(self: Arc<Self>, terms: Share) -> io::Result<()> {
        let mut open = self.open.lock();
        if open.is_none() {
            *open = Some(self.listen()?);
        }
        self.site.sessions.terms.set_shared(Some(terms));
        Ok(())
    }

    fn close(&self) -> LocalBoxFuture<'_, ()> {
        let mut open = self.open.lock();
        self.site.sessions.terms.set_shared(None);
        let closing = open.take();
        Box::pin(async move {
            if let Some(Listener { server, announcement, .. }) = closing {
                let _ = actix_web::web::block(|| drop(announcement)).await;
                server.stop(false).await;
            }
        })
    }
}
