//! A race as one racer sees it. Grains count at once here, and the hall is told when it can be.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use hoilang_common::{
    games::race::{COUNTDOWN, Deal, Grain, SECONDS, Sorting},
    protocol::{Dealt, Progress, Request},
};

/// A run of sorts ends with a longer wait than this, or at a wrong basket.
const RUN_GAP: Duration = Duration::from_millis(2500);
/// A run is cheered each time that it has grown by this many.
const CHEERED_RUN: u32 = 5;

pub struct Race {
    pub id: String,
    pub deal: Deal,
    pub sorting: Sorting,
    /// How far each racer has come, as the hall last said.
    pub progress: HashMap<String, Progress>,
    /// The length of the player's last run of sorts, and when it lapses.
    run: Option<(u32, Instant)>,
    /// The player has pressed "Đã xong".
    pub finished: bool,
    /// The race is over, and the hall is having trouble storing it.
    pub delayed: bool,
    /// It is one moment of a replay, and not to be played.
    pub still: bool,
    starts: Instant,
    ends: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RacePhase {
    Countdown { seconds: u64 },
    Running,
    Over,
}

impl Race {
    /// This many last seconds are shown as urgent.
    pub const HURRY: u64 = 10;

    /// Takes a `deal`. If it repeats the `earlier` race, it also gives what the hall has missed.
    pub fn dealt(dealt: Dealt, earlier: Option<Self>, now: Instant) -> (Self, Vec<Request>) {
        let longest = COUNTDOWN + Duration::from_secs((*SECONDS.end()).into());
        let after = |ms: u64| now + Duration::from_millis(ms).min(longest);
        let mut race = Self {
            starts: after(dealt.starts_in_ms),
            ends: after(dealt.ends_in_ms),
            id: dealt.match_id,
            deal: dealt.deal,
            sorting: Sorting::default(),
            progress: HashMap::new(),
            run: None,
            finished: false,
            delayed: false,
            still: false,
        };
        for grain in dealt.sorted {
            race.restore(grain);
        }
        let Some(earlier) = earlier.filter(|earlier| earlier.id == race.id) else { return (race, Vec::new()) };
        let mut missed: Vec<Request> = earlier.sorting.grains().filter_map(|grain| race.restore(grain)).collect();
        missed.extend(earlier.finished.then_some(Request::Finish));
        (Self { finished: earlier.finished, progress: earlier.progress, ..race }, missed)
    }

    pub fn still(id: String, deal: Deal, sorted: Vec<usize>, now: Instant) -> Self {
        Self { still: true, ..Self::dealt(Dealt::new(id, deal, sorted, 0, u64::MAX), None, now).0 }
    }

    fn restore(&mut self, grain: usize) -> Option<Request> {
        self.sort(grain, *self.deal.grains.get(grain)?)
    }

    /// The request to send, if this put a new grain in its basket.
    pub fn sort(&mut self, grain: usize, basket: Grain) -> Option<Request> {
        (self.sorting.sort(&self.deal, grain, basket) == Ok(true)).then_some(Request::Sort { grain, basket })
    }

    pub fn extend_run(&mut self, now: Instant) {
        self.run = Some((self.run(now) + 1, now + RUN_GAP));
    }

    pub fn break_run(&mut self) {
        self.run = None;
    }

    /// How many grains the player has just sorted without a slip or a pause.
    pub fn run(&self, now: Instant) -> u32 {
        self.run.filter(|&(_, lapses)| now < lapses).map_or(0, |(length, _)| length)
    }

    /// How many times that run has been cheered.
    pub fn cheers(&self, now: Instant) -> u32 {
        self.run(now) / CHEERED_RUN
    }

    pub fn is_urgent(&self, now: Instant) -> bool {
        self.phase(now) == RacePhase::Running && !self.still && !self.finished && self.seconds_left(now) <= Self::HURRY
    }

    pub fn phase(&self, now: Instant) -> RacePhase {
        if now < self.starts {
            RacePhase::Countdown { seconds: whole_seconds(self.starts - now) }
        } else if now < self.ends && !self.delayed {
            RacePhase::Running
        } else {
            RacePhase::Over
        }
    }

    /// What the clock shows. It stands still during the countdown.
    pub fn seconds_left(&self, now: Instant) -> u64 {
        whole_seconds(self.ends.saturating_duration_since(now.max(self.starts)))
    }

    /// How long until the countdown or the clock next changes.
    pub fn next_tick(&self, now: Instant) -> Option<Duration> {
        let left = if now < self.starts { self.starts } else { self.ends }.checked_duration_since(now)?;
        // glib's timers count whole milliseconds, and must not wake early.
        Some(Duration::from_millis(u64::from(left.subsec_millis()) + 1))
    }
}

fn whole_seconds(duration: Duration) -> u64 {
    duration.as_secs() + u64::from(duration.subsec_nanos() > 0)
}
