//! What a turn's time adds up to: the clocks, and the waits before a clock starts or a claim is due.

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode,
    protocol::{Clock, Countdowns},
};

use super::{BoardGame, MatchEffect};
use crate::time::millis;

impl BoardGame {
    /// Stops time, keeping what the turn has used so far.
    pub fn pause(&mut self, now: Instant) {
        self.log.clocks = self.clocks(now);
        self.log.elapsed = self.elapsed(now);
        self.showing = self.showing.saturating_sub(self.used(now));
        self.since = None;
    }

    /// Stops or starts the time of a game that is one person's own.
    pub fn set_paused(&mut self, now: Instant, paused: bool) -> Result<(), ErrorCode> {
        if self.is_between_people() {
            return Err(ErrorCode::NotALocalGame);
        }
        match (paused, self.since) {
            (true, Some(_)) => {
                self.pause(now);
                self.effects.push(MatchEffect::Announce(self.state(now)));
            }
            (false, None) => self.run(now),
            _ => {}
        }
        Ok(())
    }

    /// When the mover's time runs out, in a turn that began `since`.
    pub(super) fn flag_due(&self, since: Instant) -> Option<Instant> {
        Some(since + self.showing + self.log.clocks?[self.side().index()])
    }

    /// With no clock, when the mover can be claimed against for not moving.
    pub(super) fn stalled_from(&self) -> Option<Instant> {
        let can_stall = self.is_between_people() && self.log.clocks.is_none() && self.hands.is_none();
        self.since.filter(|_| can_stall).map(|since| since + self.timeouts.stall)
    }

    pub(super) fn countdowns(&self, now: Instant) -> Countdowns {
        let showing = self.showing.saturating_sub(self.used(now));
        Countdowns {
            clock_starts_in_ms: (!showing.is_zero()).then(|| millis(showing)),
            claimable_in_ms: self.stalled_from().map(|due| millis(due.saturating_duration_since(now))),
        }
    }

    fn used(&self, now: Instant) -> Duration {
        let now = self.saving.as_ref().map_or(now, |saving| saving.asked_at);
        self.since.filter(|_| self.hands.is_none()).map_or(Duration::ZERO, |since| now.saturating_duration_since(since))
    }

    pub(super) fn elapsed(&self, now: Instant) -> Duration {
        self.log.elapsed + self.used(now)
    }

    pub(super) fn clocks(&self, now: Instant) -> Option<[Duration; 2]> {
        let mut clocks = self.log.clocks?;
        let movers = &mut clocks[self.side().index()];
        *movers = movers.saturating_sub(self.used(now).saturating_sub(self.showing));
        Some(clocks)
    }

    pub(super) fn named_clocks(&self, now: Instant) -> Option<Vec<Clock>> {
        let clock = |(side, left): (usize, Duration)| Clock::new(self.name(self.log.seat_at(side)), millis(left));
        Some(self.clocks(now)?.into_iter().enumerate().map(clock).collect())
    }
}
