//! Who is let into a room: joining, seats that are kept for a moment, and those whom the host does not want.

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode, Refusal,
    protocol::{Event, OfferKind},
};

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
        self.seats.add(Entrant { name, kind: SeatKind::Person(account) });
        self.spectators.retain(|&spectator| spectator != account);
        self.kicked.remove(&account);
        self.start_if_paired(now);
        self.announce_room(now);
        Ok(())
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
        self.start_if_paired(now);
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
            Stage::Waiting if self.summary().full => Err(ErrorCode::RoomFull),
            Stage::Waiting => Ok(()),
            Stage::Closed => Err(ErrorCode::NoSuchRoom),
            _ => Err(ErrorCode::MatchInProgress),
        }
    }

    /// Whoever the host has blocked or kicked out comes in only at the host's own invite.
    pub(super) fn check_welcome(&self, account: AccountId, inviters: &[AccountId]) -> Result<(), ErrorCode> {
        let Some(host) = self.seats.host().and_then(|host| host.kind.account()) else { return Ok(()) };
        let is_unwanted = self.kicked.contains(&account) || self.seats.blockers_of(account).any(|other| other == host);
        if is_unwanted && !inviters.contains(&host) { Err(ErrorCode::Blocked) } else { Ok(()) }
    }

    pub(super) fn kick(&mut self, now: Instant, host: AccountId, target: Option<AccountId>) -> Result<(), Refusal> {
        self.check_host(host)?;
        let is_here = |&other: &AccountId| self.seats.holds(other) || self.spectators.contains(&other);
        let target = target.filter(|&other| other != host).filter(is_here);
        let target = target.ok_or(Refusal::new(ErrorCode::NoSuchPlayer, "Nobody else in this room has that name."))?;
        self.kicked.insert(target);
        self.tell(target, Event::Left { code: self.code, kicked: true });
        if self.seats.holds(target) {
            self.unseat(now, target);
        } else {
            self.spectators.retain(|&spectator| spectator != target);
            self.effects.push(Effect::Vacate(target));
            self.announce_room(now);
        }
        Ok(())
    }
}
