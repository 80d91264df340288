//! Who is let into a room: joining, queueing, seats that are kept for a moment, and those whom the host does not want.

use std::time::{Duration, Instant};

use hoilang_common::{ErrorCode, Refusal, protocol::OfferKind};

use super::{Action, Effect, Machine, Stage};
use crate::{
    ids::AccountId,
    play::MatchAction,
    seats::{Entrant, SeatKind},
};

/// How long a seat is kept for a player who is leaving another room for it.
pub const RESERVED_FOR: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
pub struct Reservation {
    pub account: AccountId,
    pub until: Instant,
}

impl Machine {
    pub(super) fn join(
        &mut self,
        now: Instant,
        account: AccountId,
        name: String,
        inviters: &[AccountId],
    ) -> Result<(), Refusal> {
        let was_reserved = self.end_reservation(account);
        if !was_reserved && let Err(refusal) = self.check_entry(account, inviters) {
            self.show_out(now, |spectator| spectator == account);
            self.effects.push(Effect::Vacate(account));
            return Err(refusal.into());
        }
        self.seat(account, name);
        self.start_if_due(now);
        self.announce_room(now);
        Ok(())
    }

    fn seat(&mut self, account: AccountId, name: String) {
        self.seats.add(Entrant { name, kind: SeatKind::Person(account) });
        self.spectators.retain(|&spectator| spectator != account);
        self.moderation.admit(account);
    }

    /// A latecomer watches the match, even in a private room, since they have its code.
    pub(super) fn queue(
        &mut self,
        now: Instant,
        account: AccountId,
        name: String,
        inviters: &[AccountId],
    ) -> Result<(), Refusal> {
        if !self.is_playing() {
            return self.join(now, account, name, inviters).inspect(|()| self.effects.push(Effect::Seated(account)));
        }
        self.queue.retain(|&(queued, _)| queued != account);
        let allowed = self.check_welcome(account, inviters).and(self.check_queue());
        let is_watching = self.spectators.contains(&account);
        if let Err(refusal) = allowed {
            self.effects.extend((!is_watching).then_some(Effect::Vacate(account)));
            return Err(refusal.into());
        }
        self.spectators.extend((!is_watching).then_some(account));
        self.queue.push((account, name));
        self.announce_room(now);
        self.tell_missed(now, account);
        Ok(())
    }

    fn check_queue(&self) -> Result<(), ErrorCode> {
        if self.summary().full || self.seats.taken() + self.queue.len() >= self.capacity() {
            return Err(ErrorCode::RoomFull);
        }
        // A match played alone is its player's own business.
        if self.players().len() < 2 { Err(ErrorCode::MatchInProgress) } else { Ok(()) }
    }

    pub(super) fn seat_queue(&mut self) {
        for (account, name) in std::mem::take(&mut self.queue) {
            self.seat(account, name);
            self.effects.push(Effect::Seated(account));
        }
    }

    /// While a seat is kept, the room neither closes nor starts a match, so the join that follows cannot fail.
    pub(super) fn reserve(&mut self, now: Instant, account: AccountId, inviters: &[AccountId]) -> Result<(), Refusal> {
        if !self.seats.holds(account) {
            self.end_reservation(account);
            self.check_entry(account, inviters)?;
            self.reservations.push(Reservation { account, until: now + RESERVED_FOR });
        }
        Ok(())
    }

    pub(super) fn release(&mut self, now: Instant, account: AccountId) {
        self.end_reservation(account);
        self.start_if_due(now);
    }

    fn end_reservation(&mut self, account: AccountId) -> bool {
        self.reservations.extract_if(.., |kept| kept.account == account).count() > 0
    }

    /// Whether the action could start a match, and so has to wait until every kept seat is taken or given up.
    pub(super) fn waits_for_newcomers(&self, action: &Action) -> bool {
        use MatchAction::{Answer, Offer, SetPosition};
        !self.reservations.is_empty()
            && matches!(
                action,
                Action::Start
                    | Action::Play(SetPosition(_) | Offer(OfferKind::Rematch) | Answer(OfferKind::Rematch, true))
            )
    }

    fn check_entry(&self, account: AccountId, inviters: &[AccountId]) -> Result<(), ErrorCode> {
        self.check_welcome(account, inviters)?;
        match self.stage {
            Stage::Waiting if self.summary().full || self.has_secret_deal => Err(ErrorCode::RoomFull),
            Stage::Waiting => Ok(()),
            Stage::Closed => Err(ErrorCode::NoSuchRoom),
            _ => Err(ErrorCode::MatchInProgress),
        }
    }

    /// Whoever the host has blocked, kicked out or locked out comes in only at the host's own invite.
    pub(super) fn check_welcome(&self, account: AccountId, inviters: &[AccountId]) -> Result<(), ErrorCode> {
        let host = self.seats.host().filter(|_| self.spec.table().is_none());
        let Some(host) = host.and_then(|host| host.kind.account()) else { return Ok(()) };
        let is_blocked = self.seats.blockers_of(account).any(|other| other == host);
        if inviters.contains(&host) {
            Ok(())
        } else if is_blocked || self.moderation.kicked.contains(&account) {
            Err(ErrorCode::Blocked)
        } else if self.moderation.locks_out(account) {
            Err(ErrorCode::RoomLocked)
        } else {
            Ok(())
        }
    }
}
