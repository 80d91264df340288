//! A rival in the grain race: the computer, or the ghost of a stored run.

use std::time::Duration;

use rand::{Rng, RngExt, seq::SliceRandom};

use crate::matches::Ghost;

/// How often a grain is dropped short and has to be fetched again.
const FUMBLES: f64 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Sort(usize),
    Finish,
}

/// A whole race, planned at the deal.
#[derive(Debug)]
pub struct ComputerRacer {
    /// Each step with its time since the start, the next one last.
    plan: Vec<(Duration, Step)>,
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

    pub fn replaying(ghost: &Ghost) -> Self {
        let sorts = ghost.sorts.iter().map(|&(after, grain)| (after, Step::Sort(grain)));
        Self { plan: sorts.chain(ghost.finish.map(|after| (after, Step::Finish))).rev().collect() }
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
