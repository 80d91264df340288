//! The Lobby: who is connected, who is invited where, who has a seat in which room, and who hears whom.
//!
//! It alone reserves seats, so an account cannot land in two rooms. It never waits for a room or
//! for the store, and no move passes through it. A hall of several nodes has one Lobby too.

mod chat;
mod connections;
mod invites;
mod listing;
mod nodes;
mod presence;
mod quick;
mod seating;
mod tables;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use actix::prelude::*;
use hoilang_common::{ErrorCode, Game, Rating, RoomCode, api::Status, protocol::Event};
use hoilang_core::{
    AccountId,
    room::{RoomPreview, Summary},
};

use crate::{
    bus::{AskError, Bus, Output, Pending, RoomAddress, RoomHandle, RoomStarter},
    runtime::{HallTerms, limits::Limits},
};

/// What the Lobby uses of the hall.
pub struct LobbyParts {
    pub bus: Arc<Bus>,
    pub rooms: Arc<dyn RoomStarter>,
    pub limits: Arc<Limits>,
    pub terms: Arc<HallTerms>,
    pub most_rooms: usize,
    pub invite_lasts: Duration,
}

pub struct Lobby {
    parts: LobbyParts,
    /// Its own, for the tasks that it leaves for later.
    address: Addr<Self>,
    presence: presence::Presence,
    rooms: HashMap<RoomCode, Listing>,
    seats: HashMap<AccountId, RoomCode>,
    invites: invites::Invites,
    /// The rooms that wait for a quick match, oldest first.
    quick: BTreeSet<(Instant, RoomCode)>,
    is_sweep_due: bool,
    /// By contest.
    called: HashMap<i64, tables::Called>,
    /// The room list, while nothing has changed since it was made.
    list: Option<Output>,
    nodes: nodes::Nodes,
}

/// What the Lobby knows of a room. The room itself has the last word.
struct Listing {
    room: RoomHandle,
    game: Game,
    summary: Summary,
    preview: RoomPreview,
    opened: Instant,
    /// That of whoever opened it for a quick match in a board game.
    rating: Option<Rating>,
    /// The players and the spectators.
    members: HashSet<AccountId>,
    spectators: HashSet<AccountId>,
}

impl Listing {
    fn new(room: RoomHandle, game: Game, summary: Summary) -> Self {
        Self {
            room,
            game,
            summary,
            preview: RoomPreview::default(),
            opened: Instant::now(),
            rating: None,
            members: HashSet::new(),
            spectators: HashSet::new(),
        }
    }

    fn players(&self) -> impl Iterator<Item = AccountId> {
        self.members.difference(&self.spectators).copied()
    }
}

impl Actor for Lobby {
    type Context = Context<Self>;
}

impl Lobby {
    pub fn new(parts: LobbyParts, address: Addr<Self>) -> Self {
        Self {
            nodes: nodes::Nodes::new(parts.bus.outbox().is_none()),
            parts,
            address,
            presence: presence::Presence::default(),
            rooms: HashMap::new(),
            seats: HashMap::new(),
            invites: invites::Invites::default(),
            quick: BTreeSet::new(),
            is_sweep_due: false,
            called: HashMap::new(),
            list: None,
        }
    }

    fn room_of(&self, account: AccountId) -> Option<&Listing> {
        self.rooms.get(self.seats.get(&account)?)
    }

    fn is_playing(&self, account: AccountId) -> bool {
        self.room_of(account).is_some_and(|listing| listing.summary.playing && !listing.spectators.contains(&account))
    }

    fn status(&self, account: AccountId) -> Status {
        match self.presence.get(account) {
            None => Status::Offline,
            Some(_) if self.is_playing(account) => Status::Playing,
            Some(_) => Status::Online,
        }
    }

    fn tell(&self, account: AccountId, event: &Event) {
        if let Some(session) = self.presence.session(account) {
            session.send(Output::event(event));
        }
    }

    /// An actor polls every one of its own timers at each message, which a crowd's worth would make slow.
    fn later(&self, wait: Duration, task: impl FnOnce(&mut Self) + Send + 'static) {
        let lobby = self.address.clone();
        actix::spawn(async move {
            tokio::time::sleep(wait).await;
            lobby.do_send(Due(Box::new(task)));
        });
    }

    /// Waits for a room's answer without holding up the Lobby, which hears of it before the asker does.
    fn once_answered(
        &self,
        pending: Pending,
        then: impl FnOnce(&mut Self, Option<RoomCode>) + Send + 'static,
    ) -> ResponseFuture<Result<RoomAddress, AskError>> {
        let lobby = self.address.clone();
        Box::pin(async move {
            let answer = pending.answer().await;
            let agreed = answer.as_ref().ok().map(|room| room.code);
            lobby.do_send(Due(Box::new(move |lobby| then(lobby, agreed))));
            answer.map_err(|error| match error.code() {
                // The room closed at that very moment.
                Some(ErrorCode::NotInRoom) => ErrorCode::NoSuchRoom.into(),
                _ => error,
            })
        })
    }

    /// Has the player list refreshed for those who can see these players.
    fn status_changed(&self, accounts: impl IntoIterator<Item = AccountId>) {
        let present = accounts.into_iter().filter_map(|account| self.presence.get(account));
        self.parts.bus.players_changed(present.map(|one| one.identity.name.clone()).collect());
    }
}

#[derive(Message)]
#[rtype(result = "()")]
struct Due(Box<dyn FnOnce(&mut Lobby) + Send>);

impl Handler<Due> for Lobby {
    type Result = ();

    fn handle(&mut self, Due(task): Due, _: &mut Context<Self>) {
        task(self);
    }
}
