//! A series of races: its heats, their one deal, and placing them together.

use std::cmp::Reverse;

use hoilang_common::{
    Game,
    games::race::{Deal, RaceSettings},
};
use rand::{SeedableRng, rngs::StdRng};

use super::{
    Contest,
    table::{Round, Run, Table, TableState},
};
use crate::ids::AccountId;

/// As few as will seat everyone, of sizes as equal as can be.
pub fn heats(racers: &[AccountId]) -> Vec<Table> {
    let count = racers.len().div_ceil(Game::NhatThoc.seats());
    (0..count).map(|heat| Table::of(racers.iter().copied().skip(heat).step_by(count).collect())).collect()
}

/// A run's place among all the heats, from 1, and what that scores.
pub struct Placed {
    pub run: Run,
    pub place: usize,
    pub score: usize,
}

/// The best first.
pub fn placings(round: &Round) -> Vec<Placed> {
    let runs_of = |table: &Table| if let TableState::Raced(runs) = &table.state { runs.clone() } else { Vec::new() };
    let mut runs = Vec::from_iter(round.tables.iter().flat_map(runs_of));
    let showing = |run: &Run| {
        // Within a millisecond, only those in one heat can be parted by who was there first.
        let in_the_heat = (round.tables.len() == 1).then_some(run.place);
        (run.time_ms.unwrap_or(u64::MAX), run.left, Reverse(run.sorted), run.reached_ms, in_the_heat)
    };
    runs.sort_by_key(showing);
    let placed = |&run: &Run| {
        let better = runs.partition_point(|other| showing(other) < showing(&run));
        Placed { run, place: better + 1, score: round.field.max(runs.len()) - better }
    };
    runs.iter().map(placed).collect()
}

impl Contest {
    /// The grains, and the time in milliseconds.
    pub(super) fn race_terms(&self) -> (u32, u64) {
        let settings = RaceSettings::default().merged(&self.settings).unwrap_or_default();
        (settings.grains.unwrap_or(0), u64::from(settings.seconds.unwrap_or(0)) * 1000)
    }

    /// Of the last round of a series. It is another only if every heat has to be raced again.
    pub fn deal(&self) -> Option<Deal> {
        let round = self.rounds.last().filter(|_| self.game == Game::NhatThoc)?;
        let attempt = round.tables.iter().map(|heat| heat.attempt).min()?;
        Some(Deal::random(self.race_terms().0, &mut StdRng::seed_from_u64(round.seed.wrapping_add(attempt.into()))))
    }
}
