//! How much a search may spend, and how it is called off.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// The clock is read once in this many positions.
const CHECK_EVERY: u64 = 128;

#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Debug)]
pub struct Budget {
    pub time: Duration,
    pub nodes: u64,
    pub depth: u8,
    pub stop: Stop,
}

impl Budget {
    pub fn of(time: Duration) -> Self {
        Self { time, nodes: u64::MAX, depth: u8::MAX, stop: Stop::default() }
    }

    /// One that gives the same result on any machine.
    pub fn of_nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::of(Duration::MAX) }
    }

    /// A fair share of a clock for one move.
    pub fn share(left: Duration, increment: Duration, moves_to_go: Option<u32>) -> Duration {
        (left / moves_to_go.unwrap_or(30).clamp(2, 30)).saturating_add(increment / 4 * 3).min(left / 2)
    }
}

/// What a search has spent so far.
pub struct Meter<'a> {
    budget: &'a Budget,
    started: Instant,
    pub nodes: u64,
    pub is_spent: bool,
}

impl<'a> Meter<'a> {
    pub fn start(budget: &'a Budget) -> Self {
        Self { budget, started: Instant::now(), nodes: 0, is_spent: false }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// A budget for one step of the work: one in so many `parts` of the time that is left.
    pub fn part(&self, parts: u32) -> Budget {
        let left =
            if self.budget.stop.is_raised() { Duration::ZERO } else { self.budget.time.saturating_sub(self.elapsed()) };
        Budget { time: left / parts, ..self.budget.clone() }
    }

    /// Counts a position, and says whether the search must unwind.
    pub fn tick(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes.is_multiple_of(CHECK_EVERY) {
            self.is_spent |=
                self.nodes >= self.budget.nodes || self.budget.stop.is_raised() || self.elapsed() >= self.budget.time;
        }
        self.is_spent
    }
}
