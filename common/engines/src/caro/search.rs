//! Alpha-beta over the most promising cells, for when neither side has a forced win.

use std::cmp::Reverse;

use hoilang_common::{games::caro::Cell, rules::Side};

use super::{
    grid::{Grid, Spot},
    shape::Shape,
};
use crate::{
    Analysis,
    budget::Meter,
    caro::cell_of,
    table::{Table, WIN, WON},
};

/// How many cells are tried below the root.
const BREADTH: usize = 10;
const DEEPEST: usize = 60;

pub struct Search<'a> {
    pub grid: &'a mut Grid,
    pub meter: Meter<'a>,
    pub table: Table<u16>,
}

/// The cells worth trying, the most promising first.
pub fn candidates(grid: &Grid, side: Side, breadth: usize) -> Vec<Spot> {
    let mut spots =
        grid.forced(side).unwrap_or_else(|| grid.free().filter(|&spot| grid.promise(spot, side) > 0).collect());
    spots.sort_by_cached_key(|&spot| Reverse(grid.promise(spot, side)));
    spots.truncate(breadth);
    spots
}

impl Search<'_> {
    /// Puts the best of `spots` first, one depth after another, and gives its score.
    pub fn rank(&mut self, spots: &mut [Spot], side: Side, depth: u8) -> i32 {
        let mut known = self.grid.lead(side);
        for depth in 1..=i32::from(depth) {
            let mut best = -WIN;
            for at in 0..spots.len() {
                let score = self.after(spots[at], side, depth, 0, (best, WIN));
                if self.meter.is_spent {
                    return known;
                }
                if score > best {
                    best = score;
                    known = score;
                    spots[..=at].rotate_right(1);
                }
            }
            if best.abs() >= WON {
                break;
            }
        }
        known
    }

    /// With the play that the table expects after `best`. Its marks are left on the grid.
    pub fn analysis(self, score: i32, best: Spot, mut side: Side, depth: u8) -> Analysis<Cell> {
        let mut replies = Vec::new();
        self.grid.toggle(best, side);
        while replies.len() + 1 < depth.into()
            && !self.grid.can_make(side.other(), Shape::Five)
            && let Some(reply) = self.table.best_move(self.grid.key).map(Spot::from)
            && self.grid.free().any(|free| free == reply)
        {
            side = side.other();
            self.grid.toggle(reply, side);
            replies.push(cell_of(reply));
        }
        Analysis::new(score, cell_of(best), replies)
    }

    fn after(&mut self, spot: Spot, side: Side, depth: i32, ply: usize, (alpha, beta): (i32, i32)) -> i32 {
        self.grid.toggle(spot, side);
        let score = -self.value(side.other(), depth - 1, ply + 1, (-beta, -alpha));
        self.grid.toggle(spot, side);
        score
    }

    fn value(&mut self, side: Side, depth: i32, ply: usize, window: (i32, i32)) -> i32 {
        let must_block = self.grid.can_make(side.other(), Shape::Five);
        if self.grid.can_make(side, Shape::Five) {
            return WIN - ply as i32 - 1;
        } else if !must_block && self.grid.can_make(side, Shape::OpenFour) {
            return WIN - ply as i32 - 3;
        }
        // A four must be answered, and the answer costs no depth. A three at the horizon is answered too.
        let depth = depth + i32::from(must_block);
        let unsettled = must_block || (depth > -2 && self.grid.can_make(side.other(), Shape::OpenFour));
        if self.meter.tick() || ply >= DEEPEST || (depth <= 0 && !unsettled) {
            return self.grid.lead(side);
        }
        let (hint, known) = self.table.probe(self.grid.key, depth, ply, window);
        if let Some(score) = known {
            return score;
        }
        let mut spots = candidates(self.grid, side, BREADTH);
        if let Some(at) = spots.iter().position(|&spot| Some(spot as u16) == hint) {
            spots[..=at].rotate_right(1);
        }
        let mut best = if spots.is_empty() { 0 } else { -WIN };
        let mut best_spot = None;
        for (tried, spot) in spots.into_iter().enumerate() {
            let alpha = window.0.max(best);
            let shallower = depth - i32::from(tried >= 3 && depth >= 3);
            let promising = tried == 0 || self.after(spot, side, shallower, ply, (alpha, alpha + 1)) > alpha;
            let score = if promising { self.after(spot, side, depth, ply, (alpha, window.1)) } else { alpha };
            if score > best {
                best = score;
                best_spot = Some(spot as u16).filter(|_| score > alpha);
            }
            if best >= window.1 || self.meter.is_spent {
                break;
            }
        }
        if !self.meter.is_spent {
            self.table.store(self.grid.key, depth, ply, window, best, best_spot);
        }
        best
    }
}
