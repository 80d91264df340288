//! Starting a room on this node.

use std::{sync::Arc, time::Instant};

use actix::{Addr, ArbiterHandle, Context, dev::channel::channel};
use hoilang_common::{Reason, RoomCode};
use hoilang_core::{
    play::RoomTimeouts,
    room::{Machine, Orphan, RoomSpec},
};
use hoilang_store::{Matches, Ranking, Standings, WriteQueue};

use super::Room;
use crate::{
    bus::{
        Bus, LocalRoom, RoomStarter,
        lobby::{RoomClosed, RoomFound},
    },
    runtime::{EnginePool, Metrics, Workers, limits::Limits},
};

/// actix's own. `do_send` is not held to it.
const MAILBOX: usize = 16;

/// What a room uses of the hall.
pub struct RoomParts {
    pub bus: Arc<Bus>,
    pub queue: WriteQueue,
    pub matches: Matches,
    pub standings: Standings,
    pub engines: EnginePool,
    pub limits: Arc<Limits>,
    pub metrics: Arc<Metrics>,
    pub ranking: Ranking,
    pub timeouts: RoomTimeouts,
}

pub struct Rooms {
    parts: Arc<RoomParts>,
    workers: Arc<Workers>,
}

impl Rooms {
    pub fn new(parts: RoomParts, workers: Arc<Workers>) -> Self {
        Self { parts: Arc::new(parts), workers }
    }
}

impl RoomStarter for Rooms {
    /// It runs on the worker of whoever asked, which spreads the rooms over the cores as the sockets are.
    fn open(&self, code: RoomCode, spec: RoomSpec) {
        let beside = spec.asked_by.and_then(|asker| self.parts.bus.registry.worker_of(asker));
        let worker = beside.unwrap_or_else(|| self.workers.next_in_turn());
        match Machine::new(code, spec, Instant::now(), self.parts.timeouts, rand::make_rng()) {
            Ok(machine) => Room::new(code, machine, self.parts.clone()).start_on(&worker),
            Err(refusal) => {
                tracing::error!(%refusal, "a room cannot be opened on those terms");
                self.parts.bus.tell_lobby(RoomClosed(code));
            }
        }
    }

    fn reopen(&self, orphan: Orphan) -> Option<RoomFound> {
        let code = orphan.code();
        let match_id = orphan.match_id().map(str::to_owned);
        let Some(machine) = Machine::reopen(orphan, Instant::now(), self.parts.timeouts, rand::make_rng()) else {
            tracing::error!(id = match_id, "a game's stored moves cannot be played, so it is void");
            self.parts.void(match_id?, Reason::ServerError, false);
            return None;
        };
        let room = Room::new(code, machine, self.parts.clone());
        let description = room.description();
        room.start_on(&self.workers.next_in_turn());
        Some(description)
    }

    fn abandon(&self, orphan: Orphan) {
        if let Some(id) = orphan.match_id() {
            self.parts.void(id.to_owned(), Reason::Abandoned, false);
        }
    }
}

impl Room {
    /// The room is entered in the registry before it runs, since it strikes itself off when it is dropped.
    pub(super) fn start_on(self, worker: &ArbiterHandle) {
        let (sender, mailbox) = channel::<Self>(MAILBOX);
        let address = LocalRoom::new(Addr::new(sender).recipient());
        self.parts.bus.registry.add_room(self.code, address, self.summary.playing);
        worker.spawn_fn(move || drop(Context::with_receiver(mailbox).run(self)));
    }
}
