//! The second door of an embedded hall, which its owner can open to the local network.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use actix_web::dev::ServerHandle;
use hoilang_common::api::{DEFAULT_PORT, Share};

use crate::{announce::Announcement, hall::listen, http, services::Services};

#[derive(Clone, Default)]
pub struct Sharing(Arc<Mutex<Option<Door>>>);

struct Door {
    terms: Share,
    port: u16,
    server: ServerHandle,
    announcement: Option<Announcement>,
}

impl Sharing {
    fn door(&self) -> MutexGuard<'_, Option<Door>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the hall is shared on, while it is.
    pub fn terms(&self) -> Option<Share> {
        self.door().as_ref().map(|door| door.terms.clone())
    }

    /// Where others can reach the hall, and whether it is announced.
    pub fn whereabouts(&self) -> Option<(Vec<SocketAddr>, bool)> {
        let (port, announced) = self.door().as_ref().map(|door| (door.port, door.announcement.is_some()))?;
        let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
        Some((own.filter(|ip| ip.is_ipv4() && !ip.is_loopback()).map(|ip| (ip, port).into()).collect(), announced))
    }

    /// Opens the door, on the usual port if that is free, or changes the terms of an open one.
    pub fn open(&self, services: &Services, terms: Share) -> io::Result<()> {
        let mut door = self.door();
        if let Some(door) = &mut *door {
            door.terms = terms;
            return Ok(());
        }
        let everywhere = |port: u16| listen((Ipv4Addr::UNSPECIFIED, port).into());
        let listener = everywhere(DEFAULT_PORT).or_else(|_| everywhere(0))?;
        let (address, server) = (listener.local_addr()?, http::serve(services.clone(), listener, None)?);
        let announcement = Announcement::new(services.store.hall_id(), address)
            .inspect_err(|error| tracing::warn!(%error, "the hall is shared but cannot be announced"));
        *door = Some(Door { terms, port: address.port(), server: server.handle(), announcement: announcement.ok() });
        actix::spawn(server);
        Ok(())
    }

    /// Closes the door, and the connections that came through it.
    pub async fn close(&self) {
        let Some(Door { server, announcement, .. }) = self.door().take() else { return };
        let _ = actix_web::web::block(|| drop(announcement)).await;
        server.stop(false).await;
    }
}
