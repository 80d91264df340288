//! Opening rooms, and reserving and releasing their seats.

use std::future::ready;

use actix::prelude::*;
use hoilang_common::{ErrorCode, RoomCode, protocol::InviteEnd};
use hoilang_core::{
    AccountId, Identity,
    room::{Action, RoomPreview, RoomSpec, Start, Summary},
};

use super::{Listing, Lobby};
use crate::{
    bus::{
        AskError, Pending, RoomAddress, SessionHandle,
        lobby::{RoomChanged, RoomClosed, SeatRequest, Seated, TakeSeat, Unseat, Vacated},
    },
    runtime::limits,
};

impl Handler<TakeSeat> for Lobby {
    type Result = ResponseFuture<Result<RoomAddress, AskError>>;

    fn handle(&mut self, TakeSeat(asker, request): TakeSeat, _: &mut Context<Self>) -> Self::Result {
        let account = asker.account;
        let takes_up_invites =
            matches!(request, SeatRequest::Join(_) | SeatRequest::Queue(_) | SeatRequest::Reserved(_));
        let pending = self.check_reach(asker).and_then(|()| match request {
            SeatRequest::Open(spec) => {
                let player = self.unseated(account)?;
                let code = self.open_room(*spec)?;
                self.seat(player, code)
            }
            SeatRequest::Reserved(code) => {
                // The old room's word that the player has left may still be on its way from another node.
                if let Some(&old) = self.seats.get(&account).filter(|&&old| old != code) {
                    self.vacate(account, old);
                }
                self.seat(self.connected(account)?, code)
            }
            SeatRequest::Join(code) => self.join(account, code),
            SeatRequest::Queue(code) => self.queue(account, code),
            SeatRequest::Quick(game, rating) => self.quick_match(account, game, rating),
            SeatRequest::Spectate(code) => self.spectate(account, code),
        });
        match pending {
            Ok(pending) => self.once_answered(pending, move |lobby, seated| {
                if let Some(code) = seated.filter(|_| takes_up_invites) {
                    lobby.end_invites(code, InviteEnd::Accepted, |invite| invite.to.id == account);
                }
            }),
            Err(error) => Box::pin(ready(Err(error))),
        }
    }
}

impl Lobby {
    fn join(&mut self, account: AccountId, code: RoomCode) -> Result<Pending, AskError> {
        let (identity, session) = self.connected(account)?;
        match self.room_of(account) {
            Some(own) if own.room.code() == code && !own.spectators.contains(&account) => {
                Ok(own.room.attach(account, Action::Return, session))
            }
            Some(own) if own.room.code() != code && self.rooms.contains_key(&code) => {
                Err(ErrorCode::AlreadyInRoom.into())
            }
            _ => {
                self.check_open(code)?;
                self.seat((identity, session), code)
            }
        }
    }

    fn queue(&mut self, account: AccountId, code: RoomCode) -> Result<Pending, AskError> {
        let is_late = |listing: &Listing| listing.summary.playing && listing.players().all(|other| other != account);
        if !self.rooms.get(&code).is_some_and(is_late) {
            return self.join(account, code);
        }
        let (identity, session) = self.connected(account)?;
        if self.seats.get(&account).is_some_and(|&own| own != code) {
            return Err(ErrorCode::AlreadyInRoom.into());
        }
        let queueing = Action::Queue { name: identity.name, inviters: self.invites.inviters(code, account) };
        self.let_watch(account, code, queueing, session)
    }

    pub(super) fn open_room(&mut self, spec: RoomSpec) -> Result<RoomCode, AskError> {
        let node = self.nodes.home_for_room(spec.asked_by.map_or(self.parts.bus.node, |asker| asker.node))?;
        if self.rooms.len() >= self.parts.most_rooms {
            let refusal =
                limits::wait(ErrorCode::HallFull, "The hall has no space for another room.", limits::CROWDED_FOR);
            return Err(refusal.into());
        }
        let code = loop {
            let code = RoomCode::random(&mut rand::rng());
            if !self.rooms.contains_key(&code) {
                break code;
            }
        };
        // The next to ask for a quick match may come before the room has reported.
        let summary = Summary { quick: spec.start == Start::WhenPaired, table: spec.table(), ..Summary::default() };
        let game = spec.game;
        let room = self.parts.bus.open_room(RoomAddress { node, code }, spec, &*self.parts.rooms);
        let listing = Listing::new(room, game, summary);
        if summary.quick {
            self.quick.insert((listing.opened, code));
        }
        self.rooms.insert(code, listing);
        Ok(code)
    }

    /// A connected player who is in no room.
    pub(super) fn unseated(&self, account: AccountId) -> Result<(Identity, SessionHandle), ErrorCode> {
        let player = self.connected(account)?;
        if self.seats.contains_key(&account) { Err(ErrorCode::AlreadyInRoom) } else { Ok(player) }
    }

    pub(super) fn connected(&self, account: AccountId) -> Result<(Identity, SessionHandle), ErrorCode> {
        let present = self.presence.get(account).filter(|present| present.connected);
        present.map(|present| (present.identity.clone(), present.session.clone())).ok_or(ErrorCode::HelloRequired)
    }

    /// Whether the room would take a newcomer, as far as the Lobby has heard.
    pub(super) fn check_open(&self, code: RoomCode) -> Result<(), AskError> {
        let listing = self.rooms.get(&code).ok_or(ErrorCode::NoSuchRoom)?;
        self.check_node_of(listing)?;
        match listing.summary {
            Summary { playing: true, .. } => Err(ErrorCode::MatchInProgress.into()),
            Summary { full: true, .. } => Err(ErrorCode::RoomFull.into()),
            _ => Ok(()),
        }
    }

    /// If the room refuses after all, it sends [`Vacated`] before it answers.
    pub(super) fn seat(
        &mut self,
        (identity, session): (Identity, SessionHandle),
        code: RoomCode,
    ) -> Result<Pending, AskError> {
        let listing = self.rooms.get_mut(&code).ok_or(ErrorCode::NoSuchRoom)?;
        listing.members.insert(identity.id);
        listing.spectators.remove(&identity.id);
        self.seats.insert(identity.id, code);
        let joining = Action::Join { name: identity.name, inviters: self.invites.inviters(code, identity.id) };
        let pending = listing.room.attach(identity.id, joining, session);
        if self.blocks_anyone(identity.id) {
            self.tell_room_of_blocks(identity.id);
        }
        Ok(pending)
    }
}

impl Handler<Unseat> for Lobby {
    type Result = ();

    fn handle(&mut self, Unseat(account): Unseat, _: &mut Context<Self>) {
        self.unseat(account);
    }
}

impl Handler<Vacated> for Lobby {
    type Result = ();

    fn handle(&mut self, Vacated { account, code }: Vacated, _: &mut Context<Self>) {
        self.vacate(account, code);
    }
}

impl Handler<Seated> for Lobby {
    type Result = ();

    fn handle(&mut self, Seated { account, code }: Seated, _: &mut Context<Self>) {
        if self.rooms.get_mut(&code).is_some_and(|listing| listing.spectators.remove(&account)) {
            self.tell_room_of_blocks(account);
            self.rooms_changed();
        }
    }
}

impl Handler<RoomChanged> for Lobby {
    type Result = ();

    fn handle(&mut self, RoomChanged { code, summary, preview }: RoomChanged, _: &mut Context<Self>) {
        self.update_listing(code, summary, preview);
    }
}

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

    pub(super) fn update_listing(&mut self, code: RoomCode, summary: Summary, preview: RoomPreview) {
        self.rooms_changed();
        let Some(listing) = self.rooms.get_mut(&code) else { return };
        let has_new_terms = listing.preview.settings != preview.settings;
        listing.preview = preview;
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
