//! Invites: sent, accepted, declined, withdrawn or expired.

use std::time::Instant;

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Game, Name, RoomCode,
    protocol::{Event, Invitation, InviteEnd, InviteEnded, Refusal},
};
use uuid::Uuid;

use super::Lobby;
use crate::{
    identity::{AccountId, Identity, sort_key},
    record::millis,
};

pub(super) struct OpenInvite {
    id: String,
    pub from: Identity,
    pub to: Identity,
    pub code: RoomCode,
    game: Game,
    expires: Instant,
}

impl OpenInvite {
    fn event(&self) -> Event {
        let left = millis(self.expires.saturating_duration_since(Instant::now()));
        Event::Invited(Invitation::new(self.id.clone(), self.from.name.clone(), self.game, left))
    }
}

/// Invites a player to the sender's room. Inviting them again renews the invite that they hold.
#[derive(Message)]
#[rtype(result = "Result<(), Refusal>")]
pub struct Invite {
    pub from: Identity,
    pub name: String,
}

impl Handler<Invite> for Lobby {
    type Result = Result<(), Refusal>;

    fn handle(&mut self, Invite { from, name }: Invite, ctx: &mut Context<Self>) -> Self::Result {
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

        self.services.limits.invites.take(from.id, "invites")?;

        let held = self.invites.values().find(|invite| invite.from.id == from.id && invite.to.id == to.id);
        let id = held.map(|invite| invite.id.clone()).unwrap_or_else(|| {
            let id = Uuid::new_v4().to_string();
            watch_expiry(id.clone(), Instant::now() + self.services.config.timeouts.invite, ctx);
            id
        });
        let expires = Instant::now() + self.services.config.timeouts.invite;
        let invite = OpenInvite { id: id.clone(), from, to, code: listing.room.code, game: listing.game, expires };
        self.tell(invite.to.id, &invite.event());
        self.invites.insert(id, invite);
        Ok(())
    }
}

fn watch_expiry(id: String, due: Instant, ctx: &mut Context<Lobby>) {
    ctx.run_later(due.saturating_duration_since(Instant::now()), |lobby, ctx| match lobby.invites.get(&id) {
        Some(renewed) if renewed.expires > Instant::now() => watch_expiry(id, renewed.expires, ctx),
        Some(_) => lobby.end_invites(InviteEnd::Expired, |invite| invite.id == id),
        None => {}
    });
}

/// The room that an invite leads to, if the player could take a seat there now.
///
/// It changes nothing, so a player is not made to leave one room for another that is full.
#[derive(Message)]
#[rtype(result = "Result<RoomCode, Refusal>")]
pub struct CheckInvite {
    pub account: AccountId,
    pub invite: String,
}

impl Handler<CheckInvite> for Lobby {
    type Result = Result<RoomCode, Refusal>;

    fn handle(&mut self, CheckInvite { account, invite }: CheckInvite, _: &mut Context<Self>) -> Self::Result {
        let code = self.invite_to(account, &invite)?.code;
        if self.is_playing(account) {
            return Err(ErrorCode::AlreadyInRoom.into());
        }
        self.check_open(code)?;
        Ok(code)
    }
}

#[derive(Message)]
#[rtype(result = "Result<(), Refusal>")]
pub struct Decline {
    pub account: AccountId,
    pub invite: String,
}

impl Handler<Decline> for Lobby {
    type Result = Result<(), Refusal>;

    fn handle(&mut self, Decline { account, invite }: Decline, _: &mut Context<Self>) -> Self::Result {
        self.invite_to(account, &invite)?;
        self.end_invites(InviteEnd::Declined, |open| open.id == invite);
        Ok(())
    }
}

impl Lobby {
    fn invite_to(&self, account: AccountId, id: &str) -> Result<&OpenInvite, ErrorCode> {
        self.invites.get(id).filter(|invite| invite.to.id == account).ok_or(ErrorCode::NoSuchInvite)
    }

    /// Shows a new connection the invites that its account still holds.
    pub(super) fn repeat_invites(&self, account: AccountId) {
        for invite in self.invites.values().filter(|invite| invite.to.id == account) {
            self.tell(account, &invite.event());
        }
    }

    pub(super) fn end_invites(&mut self, reason: InviteEnd, ends: impl Fn(&OpenInvite) -> bool) {
        let ended: Vec<(String, OpenInvite)> = self.invites.extract_if(|_, invite| ends(invite)).collect();
        for (id, invite) in ended {
            let event = Event::InviteEnded(InviteEnded::new(id, invite.to.name, reason));
            self.tell(invite.from.id, &event);
            self.tell(invite.to.id, &event);
        }
    }
}
