//! Opening rooms, and reserving and releasing their seats.

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Game, RoomCode,
    protocol::{InviteEnd, Refusal},
};

use super::{Listing, Lobby, stopping::Hours};
use crate::{
    identity::{AccountId, Identity},
    limits,
    record::Unfinished,
    room::{self, Access, Action, Pending, Summary},
    session::Link,
};

#[derive(Message)]
#[rtype(result = "Result<Pending, Refusal>")]
pub struct CreateRoom {
    pub account: AccountId,
    pub game: Game,
    pub access: Access,
    /// The creator's own thread, which spreads the rooms over the cores as the sockets are.
    pub arbiter: ArbiterHandle,
}

impl Handler<CreateRoom> for Lobby {
    type Result = Result<Pending, Refusal>;

    fn handle(
        &mut self,
        CreateRoom { account, game, access, arbiter }: CreateRoom,
        _: &mut Context<Self>,
    ) -> Self::Result {
        let player = self.unseated(account)?;
        let code = self.open_room(game, access, &arbiter)?;
        self.reserve(player, code)
    }
}

#[derive(Message)]
#[rtype(result = "Result<Pending, Refusal>")]
pub struct JoinRoom {
    pub account: AccountId,
    pub code: RoomCode,
}

impl Handler<JoinRoom> for Lobby {
    type Result = Result<Pending, Refusal>;

    fn handle(&mut self, JoinRoom { account, code }: JoinRoom, _: &mut Context<Self>) -> Self::Result {
        let (identity, link) = self.connected(account)?;
        let pending = match self.room_of(account) {
            Some(own) if own.room.code == code && own.spectators.contains(&account) => {
                self.check_open(code)?;
                self.check_welcome(account, code)?;
                self.reserve((identity, link), code)?
            }
            Some(own) if own.room.code == code => own.room.attach(account, Action::Return, link),
            Some(_) if self.rooms.contains_key(&code) => return Err(ErrorCode::AlreadyInRoom.into()),
            _ => {
                self.check_open(code)?;
                self.check_welcome(account, code)?;
                self.reserve((identity, link), code)?
            }
        };
        self.end_invites(code, InviteEnd::Accepted, |invite| invite.to.id == account);
        Ok(pending)
    }
}

/// Reopens the rooms of the board games that an earlier run left unfinished.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Restore(pub Vec<Unfinished>);

impl Handler<Restore> for Lobby {
    type Result = ();

    fn handle(&mut self, Restore(games): Restore, _: &mut Context<Self>) {
        for unfinished in games {
            let (id, game, members) =
                (unfinished.id.clone(), unfinished.settings.game(), unfinished.people().collect());
            let Some((room, summary)) = room::restore(unfinished, self.services.clone()) else {
                tracing::error!(id, "a game's stored moves cannot be played");
                continue;
            };
            let listing = Listing { members, ..Listing::new(room, game, summary) };
            self.seats.extend(listing.members.iter().map(|&account| (account, listing.room.code)));
            self.rooms.insert(listing.room.code, listing);
        }
    }
}

impl Lobby {
    pub(super) fn open_room(
        &mut self,
        game: Game,
        access: Access,
        arbiter: &ArbiterHandle,
    ) -> Result<RoomCode, Refusal> {
        if self.hours != Hours::Open {
            return Err(ErrorCode::HallStopping.into());
        }
        if self.rooms.len() >= self.services.config.allowances.rooms as usize {
            return Err(limits::wait(
                ErrorCode::HallFull,
                "The hall has no space for another room.",
                limits::CROWDED_FOR,
            ));
        }
        let code = loop {
            let code = RoomCode::random(&mut rand::rng());
            if !self.rooms.contains_key(&code) {
                break code;
            }
        };
        // An embedded hall's rooms must outlive the threads of its shared door.
        let arbiter = if self.services.config.owner_key.is_some() { &Arbiter::current() } else { arbiter };
        let room = room::open(code, game, access, self.services.clone(), arbiter);
        // The next to ask for a quick match may come before the room has reported.
        let listing = Listing::new(room, game, Summary { quick: access == Access::Quick, ..Summary::default() });
        self.quick.extend(listing.summary.quick.then_some((listing.opened, code)));
        self.rooms.insert(code, listing);
        Ok(code)
    }

    /// A connected player who is in no room.
    pub(super) fn unseated(&self, account: AccountId) -> Result<(Identity, Link), ErrorCode> {
        let player = self.connected(account)?;
        if self.seats.contains_key(&account) { Err(ErrorCode::AlreadyInRoom) } else { Ok(player) }
    }

    pub(super) fn connected(&self, account: AccountId) -> Result<(Identity, Link), ErrorCode> {
        if self.hours == Hours::Closed {
            return Err(ErrorCode::HallStopping);
        }
        let present = self.presence.get(account).filter(|present| present.connected);
        present.map(|present| (present.identity.clone(), present.link.clone())).ok_or(ErrorCode::HelloRequired)
    }

    /// Whether the room would take a newcomer, as far as the Lobby has heard.
    pub(super) fn check_open(&self, code: RoomCode) -> Result<(), ErrorCode> {
        match self.rooms.get(&code).map(|listing| listing.summary) {
            None => Err(ErrorCode::NoSuchRoom),
            Some(_) if self.hours != Hours::Open => Err(ErrorCode::HallStopping),
            Some(Summary { playing: true, .. }) => Err(ErrorCode::MatchInProgress),
            Some(Summary { full: true, .. }) => Err(ErrorCode::RoomFull),
            Some(_) => Ok(()),
        }
    }

    /// A quick match starts unasked, so it is closed to anyone whom the waiting player has blocked.
    fn check_welcome(&self, account: AccountId, code: RoomCode) -> Result<(), ErrorCode> {
        let quick = self.rooms.get(&code).filter(|listing| listing.summary.quick);
        let mut waiting = quick.into_iter().flat_map(|listing| listing.members.difference(&listing.spectators));
        if waiting.any(|&other| self.blocks(other, account)) { Err(ErrorCode::Blocked) } else { Ok(()) }
    }

    /// If the room refuses after all, it sends [`Vacated`] before it answers.
    pub(super) fn reserve(&mut self, (identity, link): (Identity, Link), code: RoomCode) -> Result<Pending, Refusal> {
        let listing = self.rooms.get_mut(&code).ok_or(ErrorCode::NoSuchRoom)?;
        listing.members.insert(identity.id);
        listing.spectators.remove(&identity.id);
        self.seats.insert(identity.id, code);
        Ok(listing.room.attach(identity.id, Action::Join { name: identity.name }, link))
    }
}

/// Makes an account leave its room, as if it had asked to.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Unseat(pub AccountId);

impl Handler<Unseat> for Lobby {
    type Result = ();

    fn handle(&mut self, Unseat(account): Unseat, _: &mut Context<Self>) {
        if let Some(listing) = self.room_of(account) {
            listing.room.ask(account, Action::Leave);
        }
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub struct Vacated {
    pub account: AccountId,
    pub code: RoomCode,
}

impl Handler<Vacated> for Lobby {
    type Result = ();

    fn handle(&mut self, Vacated { account, code }: Vacated, _: &mut Context<Self>) {
        self.rooms_changed();
        let Some(listing) = self.rooms.get_mut(&code) else { return };
        listing.spectators.remove(&account);
        if listing.members.remove(&account) {
            if listing.summary.playing {
                self.status_changed([account]);
            }
            self.seats.remove(&account);
            self.end_invites(code, InviteEnd::Withdrawn, |invite| invite.from.id == account);
        }
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub struct RoomChanged {
    pub code: RoomCode,
    pub summary: Summary,
    pub names: Vec<String>,
}

impl Handler<RoomChanged> for Lobby {
    type Result = ();

    fn handle(&mut self, RoomChanged { code, summary, names }: RoomChanged, _: &mut Context<Self>) {
        self.rooms_changed();
        let Some(listing) = self.rooms.get_mut(&code) else { return };
        listing.names = names;
        if summary.quick {
            self.quick.insert((listing.opened, code));
        } else {
            self.quick.remove(&(listing.opened, code));
        }
        let before = std::mem::replace(&mut listing.summary, summary);
        if before.playing != summary.playing {
            let members = listing.members.clone();
            self.status_changed(members);
            self.end_invites(code, InviteEnd::Withdrawn, |_| true);
        }
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub struct RoomClosed(pub RoomCode);

impl Handler<RoomClosed> for Lobby {
    type Result = ();

    fn handle(&mut self, RoomClosed(code): RoomClosed, _: &mut Context<Self>) {
        self.rooms_changed();
        let Some(listing) = self.rooms.remove(&code) else { return };
        self.quick.remove(&(listing.opened, code));
        for account in listing.members {
            self.seats.remove(&account);
            self.status_changed([account]);
        }
        self.end_invites(code, InviteEnd::Withdrawn, |_| true);
        self.finish_stopping();
    }
}
