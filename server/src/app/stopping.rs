//! When a hall stops, and in which order its parts close.

use std::time::{Duration, Instant};

use hoilang_store::StoreError;
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use super::wiring::OpenHall;
use crate::{
    accounts::notices,
    bus::{AskError, Output, lobby},
    http::Sharing,
};

/// How long a stopping hall waits for results that are being stored.
const LAST_STORING: Duration = Duration::from_secs(10);
/// How long it then waits for its sockets to say goodbye.
const LAST_WORDS: Duration = Duration::from_secs(1);
const RACE_POLL: Duration = Duration::from_millis(250);
const LOBBY_POLL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Never,
    /// Matches go on starting meanwhile.
    AfterRaces,
    /// After the running races, or else at the end of the grace period. No match starts.
    Gracefully,
    Now,
}

impl OpenHall {
    /// Returns when it is time to close.
    pub async fn serve(&self, stop_asked: &mut watch::Receiver<When>) {
        let must_depart = async { Some(self.node.as_ref()?.must_depart().await) };
        tokio::select! {
            () = self.stay_open(stop_asked) => {}
            () = notices::follow(&self.store, &self.bus, self.last_notice) => {}
            Some(why) = must_depart => tracing::error!("{why}"),
        }
    }

    /// A hall whose Lobby has failed closes unasked, so that it can be restarted.
    async fn stay_open(&self, asked: &mut watch::Receiver<When>) {
        while *asked.borrow() == When::Never && self.bus.local_lobby.is_running() {
            let _ = timeout(LOBBY_POLL, asked.changed()).await;
        }
        let end = (*asked.borrow() == When::Gracefully).then(|| Instant::now() + self.grace);
        if let Some(end) = end {
            self.bus.tell_lobby(lobby::NodeClosing(self.bus.node));
            self.bus.registry.drain(end);
        }
        while *asked.borrow() != When::Now
            && end.is_none_or(|end| Instant::now() < end)
            && self.might_void_a_match().await
        {
            sleep(RACE_POLL).await;
        }
    }

    async fn might_void_a_match(&self) -> bool {
        match self.bus.ask_lobby(lobby::WouldStopVoid(self.bus.node)).await {
            Ok(would) => would,
            Err(AskError::Unreachable | AskError::InDoubt) => self.bus.registry.census().matches > 0,
            Err(AskError::Refused(_)) => false,
        }
    }

    pub async fn close(self) {
        match timeout(LAST_STORING, self.close_rooms_and_store()).await {
            Ok(Ok(())) => {}
            Ok(Err(error)) => tracing::error!(%error, "the database did not close cleanly"),
            Err(_) => tracing::error!("the database did not answer in time, so a race that has just ended may be void"),
        }
        self.sharing.close().await;
        self.server.pause().await;
        let _ = timeout(LAST_WORDS, self.workers.emptied()).await;
        self.server.stop(true).await;
    }

    async fn close_rooms_and_store(&self) -> Result<(), StoreError> {
        let bus = &self.bus;
        if bus.owns_its_rooms() {
            // Once it has answered, it sends nobody else to a room here.
            let _ = timeout(LOBBY_POLL, bus.ask_lobby(lobby::NodeLost(bus.node))).await;
        }
        if let Some(node) = self.node.as_ref().filter(|_| bus.owns_its_rooms()) {
            node.say_farewell().await;
        }
        let parked = bus.registry.close_rooms().await;
        bus.registry.tell_all(&Output::HallStopping);
        let handed = if bus.owns_its_rooms() { self.store.matches.hand_over(parked).await } else { Ok(()) };
        if let Some(node) = &self.node {
            node.leave().await;
        }
        handed.and(self.store.close().await)
    }
}
