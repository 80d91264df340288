//! Opening rooms, and reserving and releasing their seats.

use std::future::ready;

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Game, RoomCode,
    protocol::{InviteEnd, Refusal},
};
use serde::{Deserialize, Serialize};

use super::{Listing, Lobby};
use crate::{
    identity::{AccountId, Identity},
    limits,
    room::{Access, Action, Pending, Poster, RoomAddress, Summary},
    session::{Generation, Link},
};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Wish {
    Create(Game, Access),
    Join(RoomCode),
    /// The seat that a room keeps for a player who has accepted its invite, and has left any other room.
    Reserved(RoomCode),
    Quick(Game),
    Spectate(RoomCode),
}

/// Reserves a place, and gives the room once that has agreed.
#[derive(Clone, Message, Serialize, Deserialize)]
#[rtype(result = "Result<RoomAddress, Refusal>")]
pub struct TakeSeat(pub Generation, pub Wish);

impl Handler<TakeSeat> for Lobby {
    type Result = ResponseFuture<Result<RoomAddress, Refusal>>;

    fn handle(&mut self, TakeSeat(asker, wish): TakeSeat, _: &mut Context<Self>) -> Self::Result {
        let account = asker.account;
        let pending = self.check_reach(asker).and_then(|()| match wish {
            Wish::Create(game, access) => {
                let player = self.unseated(account)?;
                let code = self.open_room(game, access, asker)?;
                self.seat(player, code)
            }
            Wish::Reserved(code) => {
                // The old room's word that the player has left may still be on its way from another node.
                if let Some(&old) = self.seats.get(&account).filter(|&&old| old != code) {
                    self.vacate(account, old);
                }
                self.seat(self.connected(account)?, code)
            }
            Wish::Join(code) => self.join(account, code),
            Wish::Quick(game) => self.quick_match(account, game),
            Wish::Spectate(code) => self.spectate(account, code),
        });
        match pending {
            Ok(pending) => self.once_answered(pending, move |lobby, seated| {
                if let (Some(code), Wish::Join(_) | Wish::Reserved(_)) = (seated, wish) {
                    lobby.end_invites(code, InviteEnd::Accepted, |invite| invite.to.id == account);
                }
            }),
            Err(refusal) => Box::pin(ready(Err(refusal))),
        }
    }
}

impl Lobby {
    fn join(&mut self, account: AccountId, code: RoomCode) -> Result<Pending, Refusal> {
        let (identity, link) = self.connected(account)?;
        match self.room_of(account) {
            Some(own) if own.room.code() == code && !own.spectators.contains(&account) => {
                Ok(own.room.attach(account, Action::Return, link))
            }
            Some(own) if own.room.code() != code && self.rooms.contains_key(&code) => {
                Err(ErrorCode::AlreadyInRoom.into())
            }
            _ => {
                self.check_open(code)?;
                self.seat((identity, link), code)
            }
        }
    }

    pub(super) fn open_room(&mut self, game: Game, access: Access, creator: Generation) -> Result<RoomCode, Refusal> {
        let node = self.nodes.home_for_room(creator.node)?;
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
        let room = self.services.open_room(RoomAddress { node, code }, game, access, creator);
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
        let present = self.presence.get(account).filter(|present| present.connected);
        present.map(|present| (present.identity.clone(), present.link.clone())).ok_or(ErrorCode::HelloRequired)
    }

    /// Whether the room would take a newcomer, as far as the Lobby has heard.
    pub(super) fn check_open(&self, code: RoomCode) -> Result<(), Refusal> {
        let listing = self.rooms.get(&code).ok_or(ErrorCode::NoSuchRoom)?;
        self.nodes.check_open(listing.room.address.node)?;
        match listing.summary {
            Summary { playing: true, .. } => Err(ErrorCode::MatchInProgress.into()),
            Summary { full: true, .. } => Err(ErrorCode::RoomFull.into()),
            _ => Ok(()),
        }
    }

    /// If the room refuses after all, it sends [`Vacated`] before it answers.
    pub(super) fn seat(&mut self, (identity, link): (Identity, Link), code: RoomCode) -> Result<Pending, Refusal> {
        let listing = self.rooms.get_mut(&code).ok_or(ErrorCode::NoSuchRoom)?;
        listing.members.insert(identity.id);
        listing.spectators.remove(&identity.id);
        self.seats.insert(identity.id, code);
        let joining = Action::Join { name: identity.name, inviters: self.invites.inviters(code, identity.id) };
        let pending = listing.room.attach(identity.id, joining, link);
        if self.blocks_anyone(identity.id) {
            self.tell_room_of_blocks(identity.id);
        }
        Ok(pending)
    }
}

/// Makes an account leave its room, as if it had asked to.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Unseat(pub AccountId);

impl Handler<Unseat> for Lobby {
    type Result = ();

    fn handle(&mut self, Unseat(account): Unseat, _: &mut Context<Self>) {
        self.unseat(account);
    }
}

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct Vacated {
    pub account: AccountId,
    pub code: RoomCode,
}

impl Handler<Vacated> for Lobby {
    type Result = ();

    fn handle(&mut self, Vacated { account, code }: Vacated, _: &mut Context<Self>) {
        self.vacate(account, code);
    }
}

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct RoomChanged {
    pub code: RoomCode,
    pub summary: Summary,
    pub poster: Poster,
}

impl Handler<RoomChanged> for Lobby {
    type Result = ();

    fn handle(&mut self, RoomChanged { code, summary, poster }: RoomChanged, _: &mut Context<Self>) {
        self.update_listing(code, summary, poster);
    }
}

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct RoomClosed(pub RoomCode);

impl Handler<RoomClosed> for Lobby {
    type Result = ();

    fn handle(&mut self, RoomClosed(code): RoomClosed, _: &mut Context<Self>) {
        self.strike_off(code);
    }
}

impl Lobby {
    /// A room that cannot be reached is asked when its node next reports, or when it is reopened.
    pub(super) fn unseat(&mut self, account: AccountId) {
        match self.room_of(account) {
            Some(listing) if self.nodes.check_heard(listing.room.address.node).is_ok() => {
                listing.room.ask(account, Action::Leave);
            }
            None if self.nodes.is_whole => {}
            _ => self.nodes.banned.push(account),
        }
    }

    pub(super) fn vacate(&mut self, account: AccountId, code: RoomCode) {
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

    pub(super) fn update_listing(&mut self, code: RoomCode, summary: Summary, poster: Poster) {
        self.rooms_changed();
        let Some(listing) = self.rooms.get_mut(&code) else { return };
        let has_new_terms = listing.poster.settings != poster.settings;
        listing.poster = poster;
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
        } else if has_new_terms {
            self.repeat_invites_to(code);
        }
    }

    pub(super) fn strike_off(&mut self, code: RoomCode) {
        self.rooms_changed();
        let Some(listing) = self.rooms.remove(&code) else { return };
        self.quick.remove(&(listing.opened, code));
        for account in listing.members {
            self.seats.remove(&account);
            self.status_changed([account]);
        }
        self.end_invites(code, InviteEnd::Withdrawn, |_| true);
    }
}
