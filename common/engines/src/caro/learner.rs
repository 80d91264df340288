//! The lower levels, which go by rules of thumb and look only a few threats ahead.

use hoilang_common::{games::caro::Cell, rules::Side};

use super::{
    grid::{Grid, Spot, cell_of},
    shape::Shape,
    threats,
};
use crate::{Budget, table::scatter};

/// How many cells it looks at for one that allows no forced win.
const PATIENCE: usize = 12;

pub fn choose(grid: &mut Grid, side: Side, level: u8, budget: &Budget, seed: u64) -> Option<Spot> {
    let (oversight, foresight) = match level {
        ..=1 => (45, 0),
        2 => (9, 0),
        3 => (0, 3),
        4.. => (0, 6),
    };
    if let Some((spot, _)) = threats::shortest_win(grid, side, foresight.max(1), budget) {
        return Some(spot);
    }
    let mut spots = Vec::from_iter(grid.free());
    spots.sort_by_cached_key(|&spot| -appeal(grid, spot, side, oversight, seed));
    let is_safe = |&spot: &Spot| {
        grid.mark(spot, side);
        let loss = threats::shortest_win(grid, side.other(), foresight, budget);
        grid.unmark();
        loss.is_none()
    };
    spots.iter().copied().take(PATIENCE).find(is_safe).or(spots.first().copied())
}

/// It misses some of the other side's lines: most often a diagonal or a three.
fn appeal(grid: &Grid, spot: Spot, side: Side, oversight: u32, seed: u64) -> i32 {
    let mut seen = grid.shapes(spot, side.other());
    let Cell { x, y } = cell_of(spot);
    let lines = [y, x, x.wrapping_sub(y), x + y];
    for (direction, shape) in seen.iter_mut().enumerate() {
        let chance = oversight * if direction < 2 { 2 } else { 3 } / if *shape == Shape::Five { 6 } else { 2 };
        if scatter(seed ^ (u64::from(lines[direction]) * 4 + direction as u64), 100) < chance {
            *shape = (*shape).min(Shape::Two);
        }
    }
    let whim = scatter(seed ^ spot as u64, 4 + 2 * oversight) as i32;
    4 * (5 * worth(grid.shapes(spot, side)) + 4 * worth(seen)) + whim - grid.distance_from_the_middle(spot)
}

/// Two threats at once are worth far more than the two apart.
fn worth(shapes: [Shape; 4]) -> i32 {
    const WORTH: [i32; 12] = [0, 0, 0, 2, 7, 7, 8, 24, 24, 26, 110, 300];
    let at_least = |wanted: Shape| shapes.iter().filter(|&&shape| shape >= wanted).count();
    let fork = match (at_least(Shape::Four), at_least(Shape::OpenThree), at_least(Shape::OpenTwo)) {
        (2.., ..) => 70,
        (1, 2.., _) => 50,
        (0, 2.., _) => 35,
        (_, 1, 2..) => 8,
        (_, 0, 2..) => 3,
        _ => 0,
    };
    shapes.iter().map(|&shape| WORTH[shape as usize]).sum::<i32>() + fork
}
