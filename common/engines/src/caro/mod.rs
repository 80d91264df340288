//! The Caro player.

mod grid;
mod search;
mod shape;
mod threats;

use std::time::Duration;

pub use grid::Grid;
use grid::{Spot, cell_of};
use hoilang_common::{
    games::caro::{Board, Cell},
    rules::Side,
};
use search::Search;
use shape::Shape;
use threats::Threats;

use super::{
    budget::{Budget, Meter},
    table::{Table, scatter},
};
use crate::{Analysis, table::WIN};

/// How many cells are weighed at the root.
const BREADTH: usize = 24;

pub fn analyse(board: &Board, level: u8, budget: &Budget, seed: u64) -> Option<Analysis<Cell>> {
    analyse_grid(Grid::of(board), board.mover(), level, budget, seed)
}

pub fn analyse_grid(mut grid: Grid, side: Side, level: u8, budget: &Budget, seed: u64) -> Option<Analysis<Cell>> {
    if let Some(five) = grid.making(side, Shape::Five).next() {
        return Some(Analysis::new(WIN - 1, cell_of(five), []));
    }
    let standing = grid.lead(side);
    let at_a_glance =
        |grid: &Grid, oversight| Some(Analysis::new(standing, cell_of(glance(grid, side, oversight, seed)?), []));
    let found = match level {
        ..=1 => at_a_glance(&grid, 45),
        2 => at_a_glance(&grid, 9),
        3 => think(&mut grid, side, 1, 2, budget, seed),
        4 => think(&mut grid, side, 2, 4, budget, seed),
        5.. => think(&mut grid, side, 30, 30, budget, seed),
    };
    found.or_else(|| at_a_glance(&grid, 0))
}

/// Looks no further than the next mark, and misses some of the other side's lines: most often a diagonal or a three.
fn glance(grid: &Grid, side: Side, oversight: u32, seed: u64) -> Option<Spot> {
    let seen = |spot: Spot| {
        let mut shapes = grid.shapes(spot, side.other());
        let Cell { x, y, .. } = cell_of(spot);
        let lines = [y, x, x.wrapping_sub(y), x + y];
        for (direction, shape) in shapes.iter_mut().enumerate() {
            let chance = oversight * if direction < 2 { 2 } else { 3 } / if *shape == Shape::Five { 6 } else { 2 };
            if scatter(seed ^ (u64::from(lines[direction]) * 4 + direction as u64), 100) < chance {
                *shape = (*shape).min(Shape::Two);
            }
        }
        grid::worth(shapes)
    };
    grid.free().max_by_key(|&spot| {
        let worth = 5 * grid::worth(grid.shapes(spot, side)) + 4 * seen(spot);
        4 * worth + scatter(seed ^ spot as u64, 4 + 2 * oversight) as i32 - grid.distance_from_the_middle(spot)
    })
}

/// Plays a forced win of up to `foresight` moves, or else the best move to this `depth` that allows none.
fn think(grid: &mut Grid, side: Side, depth: u8, foresight: u8, budget: &Budget, seed: u64) -> Option<Analysis<Cell>> {
    let whole = Meter::start(budget);
    // A chain of fours can be very long and is cheap to follow, so it is looked for by itself first.
    let forced_win = |grid: &mut Grid, attacker: Side, budget: &Budget| {
        let fours = Threats::new(grid, Meter::start(budget), attacker, Shape::Four).shortest_win(foresight);
        let shorter = fours.map_or(foresight, |(_, moves)| moves - 1);
        Threats::new(grid, Meter::start(budget), attacker, Shape::OpenThree).shortest_win(shorter).or(fours)
    };
    if let Some((spot, moves)) = forced_win(grid, side, &whole.part(4)) {
        return Some(Analysis::new(WIN + 1 - 2 * i32::from(moves), cell_of(spot), []));
    }
    let mut spots = search::candidates(grid, side, usize::MAX);
    spots.sort_by_cached_key(|&spot| {
        let whim = scatter(seed ^ spot as u64, 8) as i32 - grid.distance_from_the_middle(spot) / 2;
        -(grid.promise(spot, side) + whim)
    });
    let breadth = spots.len().min(BREADTH);
    let part = whole.part(2);
    let table = Table::sized_for(if breadth > 1 { part.time / 4 } else { Duration::ZERO });
    let mut search = Search { grid, meter: Meter::start(&part), table };
    let score = if breadth > 1 { search.rank(&mut spots[..breadth], side, depth) } else { search.grid.lead(side) };
    // Where every move loses, the one that loses most slowly is played.
    let mut slowest = None;
    for &spot in spots.iter().take_while(|_| breadth > 1 && !whole.part(1).time.is_zero()) {
        search.grid.toggle(spot, side);
        let loss = forced_win(search.grid, side.other(), &whole.part(3));
        search.grid.toggle(spot, side);
        let Some((_, moves)) = loss else {
            // The search's score is that of its own first choice.
            let score = if spot == spots[0] { score } else { search.grid.lead(side) };
            return Some(search.analysis(score, spot, side, depth));
        };
        slowest = slowest.filter(|&(_, longest)| longest >= moves).or(Some((spot, moves)));
    }
    Some(match slowest {
        Some((spot, moves)) => Analysis::new(2 * i32::from(moves) - WIN, cell_of(spot), []),
        None => search.analysis(score, *spots.first()?, side, depth),
    })
}
