//! A board game's time, as it runs on between the hall's messages.

use std::time::{Duration, Instant};

use hoilang_common::{
    protocol::{Clock, Countdowns, Request},
    record::Record,
};

use crate::board_game::BoardGame;

/// The wait for a claim is shown once a move has taken this long, or the claim is this near.
const SLOW_MOVE: Duration = Duration::from_secs(60);

/// The turn that is running.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// When the record's times were last right.
    since: Instant,
    /// The mover's clock starts this much later.
    showing: Duration,
    /// With no clock, when the mover can be claimed against.
    stalls_at: Option<Instant>,
}

impl Turn {
    pub fn new(since: Instant, countdowns: Countdowns) -> Self {
        Self {
            since,
            showing: Duration::from_millis(countdowns.clock_starts_in_ms.unwrap_or_default()),
            stalls_at: countdowns.claimable_in_ms.map(|ms| since + Duration::from_millis(ms)),
        }
    }
}

impl BoardGame {
    /// With no `turn`, time stands still.
    pub(super) fn set_times(&mut self, clocks: Option<Vec<Clock>>, elapsed_ms: u64, turn: Option<Turn>) {
        let left = |clocks: Vec<Clock>| Some([clocks.first()?.ms, clocks.get(1)?.ms].map(Duration::from_millis));
        self.record.clocks = clocks.and_then(left);
        self.record.elapsed = Duration::from_millis(elapsed_ms);
        self.turn = turn;
        self.stands_still = turn.is_none();
    }

    /// The record with its times as they are now.
    pub fn snapshot(&self, now: Instant) -> Record {
        let mut record = self.record.clone();
        (record.elapsed, record.clocks) = self.times(now);
        record
    }

    /// The elapsed time and the clocks.
    pub fn times(&self, now: Instant) -> (Duration, Option<[Duration; 2]>) {
        let Some(turn) = self.turn else { return (self.record.elapsed, self.record.clocks) };
        let used = now.saturating_duration_since(turn.since);
        let mut clocks = self.record.clocks;
        if let Some(clocks) = &mut clocks {
            let movers = &mut clocks[self.mover().index()];
            *movers = movers.saturating_sub(used.saturating_sub(turn.showing));
        }
        (self.record.elapsed + used, clocks)
    }

    /// The same, but in a stored match as they were at the position in sight.
    pub fn times_in_sight(&self, now: Instant) -> (Duration, Option<[Duration; 2]>) {
        let stored = self.review.as_ref().and_then(|review| review.times.get(self.record.ply));
        stored.copied().unwrap_or_else(|| self.times(now))
    }

    /// How long until the mover can be claimed against for not moving, once that is worth showing.
    pub fn stall_countdown(&self, now: Instant) -> Option<Duration> {
        let turn = self.turn?;
        let left = turn.stalls_at?.saturating_duration_since(now);
        (left <= SLOW_MOVE || now >= turn.since + SLOW_MOVE).then_some(left)
    }

    /// Whether it has a clock that its players may stop.
    pub fn can_pause(&self) -> bool {
        self.live && self.is_local() && self.record.clocks.is_some() && self.has_begun()
    }

    /// What brings the hall into line: time stands still while the player has paused, or `is_away` from the board.
    pub fn pause_request(&mut self, is_away: bool) -> Option<Request> {
        let paused = self.paused || is_away;
        (self.can_pause() && std::mem::replace(&mut self.stands_still, paused) != paused)
            .then_some(Request::Pause { paused })
    }
}
