//! Starting a room on this node.

use std::time::Instant;

use actix::{dev::channel::channel, prelude::*};
use hoilang_common::{Game, RoomCode};

use super::{Access, LocalRoom, Room, machine::Machine};
use crate::{lobby::RoomFound, record::Orphan, services::Services, session::Generation};

/// actix's own. `do_send` is not held to it.
const MAILBOX: usize = 16;

/// Starts an empty room, which closes unless its first message seats someone.
///
/// It runs on its creator's lane, which spreads the rooms over the cores as the sockets are.
pub fn open(code: RoomCode, game: Game, access: Access, creator: Generation, services: &Services) {
    let machine = Machine::new(code, game, services.config.timeouts, rand::make_rng()).with_access(access);
    let lane = services.residents.lane_of(creator).unwrap_or_else(|| services.lanes.next_in_turn());
    start(Room::new(code, game, machine, services.clone()), &lane);
}

/// `None` if the orphan's moves are no game.
pub fn reopen(orphan: Orphan, services: &Services) -> Option<RoomFound> {
    let (code, (game, running)) = (
        orphan.code(),
        match &orphan {
            Orphan::Playing(unfinished) => (unfinished.settings.game(), Some(unfinished.id.clone())),
            Orphan::Waiting(parked) => (parked.game, None),
        },
    );
    let machine = Machine::reopen(orphan, Instant::now(), services.config.timeouts, rand::make_rng())?;
    let mut room = Room::new(code, game, machine, services.clone());
    room.running = running;
    let description = room.description();
    start(room, &services.lanes.next_in_turn());
    Some(description)
}

/// The room is entered among the residents before it runs, since it strikes itself off when it is dropped.
fn start(room: Room, lane: &ArbiterHandle) {
    let (sender, mailbox) = channel(MAILBOX);
    room.services.residents.add_room(room.code, LocalRoom(Addr::new(sender).into()), room.summary.playing);
    lane.spawn_fn(move || drop(Context::with_receiver(mailbox).run(room)));
}
