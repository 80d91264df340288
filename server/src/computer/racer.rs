//! A rival in the grain race: the computer, or the ghost of a stored run.

use std::time::Duration;

use hoilang_common::{Name, api::MatchRecord, race::Deal};
use rand::{Rng, RngExt, seq::SliceRandom};
use serde::{Deserialize, Serialize};

/// How often a grain is dropped short and has to be fetched again.
const FUMBLES: f64 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Sort(usize),
    Finish,
}

/// A whole race, planned at the deal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ComputerRacer {
    /// Each step with its time since the start, the next one last.
    plan: Vec<(Duration, Step)>,
}

/// One racer's run in a stored race, with the deal that it was run on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ghost {
    pub name: String,
    pub deal: Deal,
    pub racer: ComputerRacer,
}

impl Ghost {
    /// The level that a ghost's seat has.
    pub const LEVEL: u8 = 0;
    /// What one is called whose runner's name is no longer to be shown.
    pub const NAMELESS: &str = "? (bóng)";
    const LABEL: &str = " (bóng)";

    /// A run that did not win stops where its race ended.
    pub fn of(race: MatchRecord, seat: usize) -> Option<Self> {
        let (player, deal) = (race.summary.players.get(seat)?, race.deal?);
        let sorts = race
            .moves
            .iter()
            .filter(|sort| sort.seat == seat)
            .filter_map(|sort| Some((sort.ms, Step::Sort(sort.grain.filter(|&grain| grain < deal.grains.len())?))));
        let plan = sorts
            .chain(player.time_ms.map(|ms| (ms, Step::Finish)))
            .rev()
            .map(|(ms, step)| (Duration::from_millis(ms), step));
        Some(Self { name: Self::name(&player.name), racer: ComputerRacer { plan: plan.collect() }, deal })
    }

    pub fn name(runner: &str) -> String {
        runner.trim_end_matches(Self::LABEL).to_owned() + Self::LABEL
    }

    /// The person whom a seat of this name is the ghost of.
    pub fn runner_of(name: &str) -> Option<Name> {
        name.strip_suffix(Self::LABEL)?.parse().ok()
    }
}

impl ComputerRacer {
    pub fn new(level: u8, grains: usize, rng: &mut impl Rng) -> Self {
        let pace = Duration::from_millis(match level {
            ..=1 => 2500,
            2 => 1400,
            3.. => 800,
        });
        let mut steps: Vec<Step> = (0..grains).map(Step::Sort).collect();
        steps.shuffle(rng);
        steps.push(Step::Finish);
        let mut after = Duration::ZERO;
        let mut plan = Vec::with_capacity(steps.len());
        for step in steps {
            let tries = if rng.random_bool(FUMBLES) { 2.0 } else { 1.0 };
            after += pace.mul_f64(tries * rng.random_range(0.65..1.25));
            plan.push((after, step));
        }
        plan.reverse();
        Self { plan }
    }

    /// When, after the start, the next step is due.
    pub fn due(&self) -> Option<Duration> {
        self.plan.last().map(|&(after, _)| after)
    }

    pub fn take_step(&mut self) -> Option<Step> {
        self.plan.pop().map(|(_, step)| step)
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn each_level_keeps_its_stated_pace() {
        let mut rng = StdRng::seed_from_u64(3);
        for (level, seconds_a_grain) in [(1, 2.5), (2, 1.4), (3, 0.8)] {
            let (finish, step) = ComputerRacer::new(level, 200, &mut rng).plan[0];
            assert_eq!(step, Step::Finish);
            assert!((finish.as_secs_f64() / 200.0 / seconds_a_grain - 1.0).abs() < 0.1, "{finish:?}");
        }
    }
}
