//! What a board game does about players who are away, have left, or do not move.

use std::time::{Duration, Instant};

use hoilang_common::{ErrorCode, Reason};

use super::BoardGame;
use crate::{
    ids::AccountId,
    play::{Match, MatchEffect, Table},
    seats::{SeatKind, Seats},
};

/// How long a player has to be gone before the other can claim the game.
pub const CLAIM_AFTER: Duration = Duration::from_secs(60);
/// A game between people that both have stayed away from for this long is void.
const FORGOTTEN_AFTER: Duration = Duration::from_hours(7 * 24);

impl BoardGame {
    /// Notes that the hall has restarted under this game.
    pub fn restarted(mut self) -> Self {
        self.unreturned = [self.is_between_people(); 2];
        self
    }

    /// Charges a player nothing from `since` until they are back.
    pub(super) fn excuse(&mut self, account: AccountId, since: Instant) {
        let seat = self.seat_of(account);
        self.unreturned[seat] = self.is_between_people();
        let is_timed = self.since.is_some() && self.hands.is_none() && self.saving.is_none();
        if is_timed && self.controls(account, self.log.mover()) && self.out_of_time(since).is_none() {
            self.pause(since);
            self.effects.push(MatchEffect::Announce(self.state(since)));
        }
    }

    /// If time was standing still for want of this player, it runs again.
    pub(super) fn welcome_back(&mut self, now: Instant, account: AccountId) {
        self.unreturned[self.seat_of(account)] = false;
        let anyone_will_do = self.hands.is_some() || self.position.verdict().is_some();
        if self.since.is_none() && (anyone_will_do || !self.unreturned[self.log.mover()]) {
            return self.run(now);
        }
        for event in self.catch_up(now, account) {
            self.effects.push(MatchEffect::Tell { event, players: vec![account], spectators: false });
        }
    }

    pub(super) fn claim(&mut self, table: &Table<'_>, claimant: AccountId) -> Result<(), ErrorCode> {
        let gone_since = table.seats.longest_away().filter(|_| self.is_between_people()).map(|(since, _)| since);
        let is_gone = gone_since.is_some_and(|since| since + CLAIM_AFTER <= table.now);
        let has_stalled =
            self.stalled_from().is_some_and(|due| due <= table.now) && !self.controls(claimant, self.log.mover());
        if !(is_gone || has_stalled) || !table.seats.is_present(claimant) {
            return Err(ErrorCode::CannotClaim);
        }
        self.decide(
            Reason::Claimed,
            self.entrants.iter().position(|entrant| entrant.kind == SeatKind::Person(claimant)),
        );
        Ok(())
    }

    /// Ends a game that cannot go on without those who have left it.
    pub(super) fn judge_departures(&mut self, seats: &Seats) {
        match seats.host() {
            None if self.is_between_people() => self.decide(Reason::Abandoned, None),
            // One person's own game is a document, which their client keeps.
            None => self.desert(),
            Some(stayer) if seats.count() < 2 => {
                self.decide(Reason::Resigned, self.entrants.iter().position(|entrant| entrant.kind == stayer.kind));
            }
            Some(_) => {}
        }
    }

    /// When a game that nobody is connected to is put away.
    pub(super) fn desertion_due(&self, seats: &Seats) -> Option<Instant> {
        let wait = if self.is_between_people() { FORGOTTEN_AFTER } else { self.timeouts.seat };
        seats.all_away_since().filter(|_| self.saving.is_none()).map(|since| since + wait)
    }

    pub(super) fn desert(&mut self) {
        self.effects.push(MatchEffect::Deserted { is_between_people: self.is_between_people() });
    }
}
