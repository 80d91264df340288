//! Invites: sent, accepted, declined, withdrawn or expired.

use std::{collections::HashMap, future::ready, time::Instant};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Name, Refusal, RoomCode,
    protocol::{Event, Invitation, InviteEnd, InviteEnded},
};
use hoilang_core::{
    AccountId, Identity, millis,
    room::{Action, RESERVED_FOR},
    sort_key,
};
use uuid::Uuid;

use super::Lobby;
use crate::bus::{
    AskError, Pending, RoomAddress,
    lobby::{Accept, Decline, Invite, Uninvited},
};

pub(super) struct OpenInvite {
    id: String,
    pub from: Identity,
    pub to: Identity,
    code: RoomCode,
    expires: Instant,
    /// When its holder set out for the room, if they are on their way.
    accepted_at: Option<Instant>,
}

/// The open invites, by the room that they lead to and by who holds them.
#[derive(Default)]
pub(super) struct Invites {
    by_room: HashMap<RoomCode, Vec<OpenInvite>>,
    rooms_of: HashMap<AccountId, Vec<RoomCode>>,
}

impl Invites {
    fn held_by(&self, account: AccountId) -> impl Iterator<Item = &OpenInvite> {
        let rooms = self.rooms_of.get(&account).into_iter().flatten();
        rooms.filter_map(|code| self.by_room.get(code)).flatten().filter(move |invite| invite.to.id == account)
    }

    /// Those whose invite to the room the account holds.
    pub fn inviters(&self, code: RoomCode, account: AccountId) -> Vec<AccountId> {
        self.held_by(account).filter(|invite| invite.code == code).map(|invite| invite.from.id).collect()
    }

    fn is_on_their_way(&self, account: AccountId) -> bool {
        self.held_by(account).filter_map(|invite| invite.accepted_at).any(|since| since.elapsed() < RESERVED_FOR)
    }

    fn set_accepted(&mut self, code: RoomCode, account: AccountId, at: Option<Instant>) {
        for invite in self.by_room.get_mut(&code).into_iter().flatten().filter(|invite| invite.to.id == account) {
            invite.accepted_at = at;
        }
    }

    fn add(&mut self, invite: OpenInvite) {
        let rooms = self.rooms_of.entry(invite.to.id).or_default();
        if !rooms.contains(&invite.code) {
            rooms.push(invite.code);
        }
        self.by_room.entry(invite.code).or_default().push(invite);
    }

    fn remove(&mut self, code: RoomCode, which: impl Fn(&OpenInvite) -> bool) -> Vec<OpenInvite> {
        let (removed, kept): (Vec<_>, Vec<_>) = self.by_room.remove(&code).into_iter().flatten().partition(which);
        for holder in
            removed.iter().map(|invite| invite.to.id).filter(|&holder| kept.iter().all(|invite| invite.to.id != holder))
        {
            let rooms =
                Vec::from_iter(self.rooms_of.remove(&holder).into_iter().flatten().filter(|&other| other != code));
            self.rooms_of.extend((!rooms.is_empty()).then_some((holder, rooms)));
        }
        self.by_room.extend((!kept.is_empty()).then_some((code, kept)));
        removed
    }
}

impl Handler<Invite> for Lobby {
    type Result = Result<(), AskError>;

    fn handle(&mut self, Invite { from, name }: Invite, _: &mut Context<Self>) -> Self::Result {
        self.nodes.check_whole()?;
        let (from, _) = self.connected(from)?;
        let listing = self.room_of(from.id).ok_or(ErrorCode::NotInRoom)?;
        if listing.spectators.contains(&from.id) {
            return Err(ErrorCode::Spectating.into());
        }
        let present = name.parse::<Name>().ok().and_then(|name| self.presence.connected_as(&sort_key(&name)));
        let to = present.ok_or(ErrorCode::PlayerOffline)?.identity.clone();
        if self.blocks(to.id, from.id) {
            return Err(ErrorCode::Blocked.into());
        }
        if self.is_playing(to.id) {
            return Err(ErrorCode::PlayerBusy.into());
        }
        if listing.players().any(|player| player == to.id) {
            return Err(ErrorCode::AlreadySeated.into());
        }
        if listing.summary.playing {
            return Err(ErrorCode::MatchInProgress.into());
        }

        self.parts.limits.invites.take(from.id, "invites")?;

        let code = listing.room.code();
        let lasts = self.parts.invite_lasts;
        let held = self.invites.remove(code, |invite| (invite.from.id, invite.to.id) == (from.id, to.id)).pop();
        let id = held.map_or_else(|| Uuid::new_v4().to_string(), |invite| invite.id);
        let invite = OpenInvite { id, from, to, code, expires: Instant::now() + lasts, accepted_at: None };
        self.send_invite(&invite);
        self.invites.add(invite);
        self.later(lasts, move |lobby| {
            lobby.end_invites(code, InviteEnd::Expired, |invite| invite.expires <= Instant::now())
        });
        Ok(())
    }
}

impl Handler<Accept> for Lobby {
    type Result = ResponseFuture<Result<RoomAddress, AskError>>;

    fn handle(&mut self, Accept { account, invite, forfeit }: Accept, _: &mut Context<Self>) -> Self::Result {
        match self.reserve(account, &invite, forfeit) {
            Ok((code, pending)) => self.once_answered(pending, move |lobby, kept| {
                if kept.is_none() {
                    lobby.invites.set_accepted(code, account, None);
                }
            }),
            Err(error) => Box::pin(ready(Err(error))),
        }
    }
}

impl Handler<Decline> for Lobby {
    type Result = Result<(), Refusal>;

    fn handle(&mut self, Decline { account, invite }: Decline, _: &mut Context<Self>) -> Self::Result {
        let code = self.invite_to(account, &invite)?.code;
        self.end_invites(code, InviteEnd::Declined, |open| open.id == invite);
        Ok(())
    }
}

impl Handler<Uninvited> for Lobby {
    type Result = ();

    fn handle(&mut self, Uninvited { account, code }: Uninvited, _: &mut Context<Self>) {
        self.end_invites(code, InviteEnd::Withdrawn, |invite| invite.to.id == account);
    }
}

impl Lobby {
    fn invite_to(&self, account: AccountId, id: &str) -> Result<&OpenInvite, ErrorCode> {
        self.invites.held_by(account).find(|invite| invite.id == id).ok_or(ErrorCode::NoSuchInvite)
    }

    fn reserve(&mut self, account: AccountId, invite: &str, forfeit: bool) -> Result<(RoomCode, Pending), AskError> {
        let &OpenInvite { code, ref from, .. } = self.invite_to(account, invite)?;
        if self.is_playing(account) && !forfeit {
            return Err(ErrorCode::AlreadyInRoom.into());
        }
        // Of two who accept each other at once, the second stays put, and the first comes to them.
        if self.invites.is_on_their_way(from.id) {
            return Err(ErrorCode::NoSuchInvite.into());
        }
        self.check_open(code)?;
        let room = &self.rooms.get(&code).ok_or(ErrorCode::NoSuchRoom)?.room;
        let pending = room.ask(account, Action::Reserve { inviters: self.invites.inviters(code, account) });
        self.invites.set_accepted(code, account, Some(Instant::now()));
        Ok((code, pending))
    }

    fn send_invite(&self, invite: &OpenInvite) {
        let Some(listing) = self.rooms.get(&invite.code) else { return };
        let left = millis(invite.expires.saturating_duration_since(Instant::now()));
        let terms = listing.preview.settings.clone();
        let invitation = Invitation::new(invite.id.clone(), invite.from.name.clone(), listing.game, left, terms);
        self.tell(invite.to.id, &Event::Invited(invitation));
    }

    /// Shows a new connection the invites that its account still holds.
    pub(super) fn repeat_invites(&self, account: AccountId) {
        for invite in self.invites.held_by(account) {
            self.send_invite(invite);
        }
    }

    /// Shows those who are invited to a room its new terms.
    pub(super) fn repeat_invites_to(&self, code: RoomCode) {
        for invite in self.invites.by_room.get(&code).into_iter().flatten() {
            self.send_invite(invite);
        }
    }

    pub(super) fn withdraw_all_invites(&mut self) {
        for code in Vec::from_iter(self.invites.by_room.keys().copied()) {
            self.end_invites(code, InviteEnd::Withdrawn, |_| true);
        }
    }

    pub(super) fn end_invites(&mut self, code: RoomCode, reason: InviteEnd, ends: impl Fn(&OpenInvite) -> bool) {
        for invite in self.invites.remove(code, ends) {
            let event = Event::InviteEnded(InviteEnded::new(invite.id, invite.to.name, reason));
            self.tell(invite.from.id, &event);
            self.tell(invite.to.id, &event);
        }
    }
}
