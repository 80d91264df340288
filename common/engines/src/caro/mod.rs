//! The Caro player.

pub mod grid;
mod learner;
pub mod pattern;
mod search;
pub mod shape;
pub mod threats;

use grid::{Grid, Spot, cell_of};
use hoilang_common::{games::caro::Cell, rules::Side};
pub use search::candidates;
use search::{DEEPEST, Search};

use crate::{Analysis, Budget, deepening::deepen, table::scatter};

/// The best cell that is not `banned`.
pub(crate) fn analyse(
    mut grid: Grid,
    side: Side,
    banned: &[Cell],
    level: u8,
    budget: &Budget,
    seed: u64,
) -> Option<Analysis<Cell>> {
    let standing = grid.lead(side);
    if level < 5 {
        let budget = Budget { time: budget.time / 8, ..budget.clone() };
        return Some(Analysis::new(standing, cell_of(learner::choose(&mut grid, side, level, &budget, seed)?), []));
    }
    let is_allowed = |spot: &Spot| !banned.contains(&cell_of(*spot));
    let own_five = grid.making(side, pattern::Threat::Five);
    let mut spots: Vec<Spot> = own_five.chain(candidates(&grid, side).into_iter().map(|(_, spot)| spot)).collect();
    spots.retain(is_allowed);
    if spots.is_empty() {
        spots.extend(grid.free().filter(is_allowed).min_by_key(|&spot| grid.distance_from_the_middle(spot)));
    }
    spots.sort_by_cached_key(|&spot| {
        let whim = scatter(seed ^ spot as u64, 8) as i32 - grid.distance_from_the_middle(spot);
        (grid.pattern(spot, side).threat < pattern::Threat::OpenFour, -(grid.promise(spot, side) + whim))
    });
    let deepest = budget.depth.min(DEEPEST as u8 / 3);
    deepen(&mut Search::new(grid, side, budget), spots, standing, deepest, drop).map(|found| found.map(cell_of))
}
