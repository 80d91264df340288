//! Alpha-beta that looks at a cell the less deeply the less it promises, and follows fours to their end.

use hoilang_common::rules::Side;

use super::{
    grid::{Grid, Spot, bearing},
    pattern::Threat,
};
use crate::{
    Budget,
    budget::Meter,
    deepening::Root,
    table::{Found, Table, WIN, WON, Window},
};

pub const DEEPEST: usize = 100;
/// Depths are counted in parts of a ply.
const PLY: i32 = 16;

pub struct Search<'a> {
    grid: Grid,
    /// Who moves at the root.
    side: Side,
    meter: Meter<'a>,
    table: Table<u16>,
    /// For each side and spot, how well a mark there has done.
    records: [Vec<i32>; 2],
}

/// The cells worth trying, each with its promise.
pub fn candidates(grid: &Grid, side: Side) -> Vec<(i32, Spot)> {
    let spots = grid.forced(side).unwrap_or_else(|| grid.lively());
    spots.into_iter().map(|spot| (grid.promise(spot, side), spot)).collect()
}

/// In how many plies the side to move wins by one of the threats that have no answer.
fn quick_win(grid: &Grid, side: Side) -> Option<i32> {
    let is_fork = || grid.can_make(side, Threat::FourAndThree) || grid.can_make(side, Threat::TwoThrees);
    if grid.can_make(side, Threat::Five) {
        Some(1)
    } else if grid.can_make(side.other(), Threat::Five) {
        None
    } else if grid.can_make(side, Threat::OpenFour) {
        Some(3)
    } else {
        (!grid.can_make_at_least(side.other(), Threat::Four) && is_fork()).then_some(5)
    }
}

impl Root for Search<'_> {
    type Move = Spot;

    fn try_move(&mut self, spot: Spot, rank: usize, depth: i32, window: Window) -> i32 {
        let cut = (rank as i32 + 1).ilog2() as i32 * depth.min(8) * PLY / 12;
        self.after(spot, self.side, 0, rank, ((depth - 1) * PLY, cut), window)
    }

    fn replies_to(&mut self, first: Spot, plies: usize) -> Vec<Spot> {
        let mut grid = self.grid.clone();
        let mut side = self.side;
        let reply = |&last: &Spot| {
            let has_won = grid.pattern(last, side).threat == Threat::Five;
            grid.mark(last, side);
            side = side.other();
            self.table.best_move(grid.key).map(Spot::from).filter(|&reply| !has_won && grid.is_free(reply))
        };
        std::iter::successors(Some(first), reply).skip(1).take(plies).collect()
    }

    fn meter(&self) -> &Meter<'_> {
        &self.meter
    }
}

impl<'a> Search<'a> {
    pub fn new(grid: Grid, side: Side, budget: &'a Budget) -> Self {
        let records = [vec![0; super::grid::SPOTS], vec![0; super::grid::SPOTS]];
        Self { grid, side, meter: Meter::start(budget), table: Table::sized_for(budget), records }
    }

    /// What a mark is worth. A later one gets a shallow and narrow look first, and a full one only if it turns out well.
    fn after(
        &mut self,
        spot: Spot,
        side: Side,
        ply: usize,
        rank: usize,
        (depth, cut): (i32, i32),
        window: Window,
    ) -> i32 {
        let (alpha, beta) = window;
        if self.grid.pattern(spot, side).threat == Threat::Five {
            return WIN - ply as i32 - 1;
        }
        self.grid.mark(spot, side);
        let mut score = alpha + 1;
        if cut >= PLY / 2 && depth > 0 {
            score = -self.value(side.other(), depth - cut, ply + 1, (-alpha - 1, -alpha));
        }
        if score > alpha && (rank > 0 || beta - alpha == 1) {
            score = -self.value(side.other(), depth, ply + 1, (-alpha - 1, -alpha));
        }
        if score > alpha && beta - alpha > 1 {
            score = -self.value(side.other(), depth, ply + 1, (-beta, -alpha));
        }
        self.grid.unmark();
        score
    }

    fn value(&mut self, side: Side, depth: i32, ply: usize, (alpha, beta): Window) -> i32 {
        if let Some(plies) = quick_win(&self.grid, side) {
            return WIN - ply as i32 - plies;
        }
        // No line from here can beat a shorter win that is already known.
        let window = (alpha.max(ply as i32 + 2 - WIN), beta.min(WIN - ply as i32 - 3));
        if window.0 >= window.1 || self.meter.tick() || ply >= DEEPEST {
            return self.grid.lead(side).clamp(window.0, window.0.max(window.1));
        }
        let must_block = self.grid.can_make(side.other(), Threat::Five);
        let is_pressed = must_block || self.grid.can_make(side.other(), Threat::OpenFour);
        let is_narrow = beta - alpha == 1;
        let standing = self.grid.lead(side);
        // A four must be answered, and so must a three at the horizon.
        if depth <= 0 && !must_block && (!is_pressed || depth <= -2 * PLY) {
            return if standing < beta { self.by_fours(side, ply, None).unwrap_or(standing) } else { standing };
        }
        let known = self.table.probe(self.grid.key, ply);
        if let Some(score) = known.and_then(|known| known.settles(depth / 4, window)).filter(|_| is_narrow) {
            return score;
        }
        if is_narrow && !must_block && beta.abs() < WON {
            let margin = 40 + 45 * depth.max(0) / PLY + depth * depth / 32;
            if standing - margin - 100 * i32::from(is_pressed) >= beta {
                return (standing + beta) / 2;
            } else if standing + 2 * margin < alpha && depth <= 4 * PLY {
                return self.by_fours(side, ply, None).unwrap_or(standing);
            }
        }
        let hint = known.and_then(|known| known.best).map(Spot::from);
        let (score, best) = self.best_reply(side, depth, ply, hint, window);
        if !self.meter.is_spent {
            let found = Found::new(score, window, depth / 4, best.map(|spot| spot as u16), standing);
            self.table.store(self.grid.key, ply, found);
        }
        score
    }

    fn best_reply(
        &mut self,
        side: Side,
        depth: i32,
        ply: usize,
        hint: Option<Spot>,
        window: Window,
    ) -> (i32, Option<Spot>) {
        let (mut alpha, beta) = window;
        let mut spots = candidates(&self.grid, side);
        let Some(top) = spots.iter().map(|&(promise, _)| promise).max() else { return (0, None) };
        // The fewer the choices, the less of the depth a move uses up.
        let cost = match spots.len() {
            _ if self.grid.can_make(side.other(), Threat::Five) => 0,
            _ if self.grid.can_make(side.other(), Threat::OpenFour) => PLY / 2,
            _ => PLY,
        };
        for (promise, spot) in &mut spots {
            *promise += if hint == Some(*spot) { 10_000 } else { self.records[side.index()][*spot] / 128 };
        }
        let mut best = -WIN;
        let mut best_spot = None;
        let mut tried = Vec::new();
        while let Some(at) = (0..spots.len()).max_by_key(|&at| spots[at].0) {
            let (promise, spot) = spots.swap_remove(at);
            let rank = tried.len();
            let doubt = (top - promise).max(0);
            if best > -WON && (doubt > 170 + 4 * depth.max(0) || rank as i32 > 3 + depth.max(0) * 5 / 2 / PLY) {
                break;
            }
            let lateness = doubt * PLY / 130 + (rank + 1).ilog2() as i32 * PLY / 3;
            let cut = if rank == 0 { 0 } else { lateness * (depth + 4 * PLY) / (10 * PLY) };
            let score = self.after(spot, side, ply, rank, (depth - cost, cut), (alpha, beta));
            best = best.max(score);
            if score > alpha {
                alpha = score;
                best_spot = Some(spot);
            }
            if alpha >= beta || self.meter.is_spent {
                self.credit(side, spot, &tried, depth);
                break;
            }
            tried.push(spot);
        }
        (best, best_spot)
    }

    /// Notes a mark that refuted the last one, after others had failed to.
    fn credit(&mut self, side: Side, spot: Spot, failed: &[Spot], depth: i32) {
        const MOST: i32 = 1 << 14;
        let weight = (12 * depth).clamp(0, MOST / 8);
        for (tried, change) in failed.iter().map(|&tried| (tried, -weight)).chain([(spot, weight)]) {
            let record = &mut self.records[side.index()][tried];
            *record += change - *record * weight / MOST;
        }
    }

    /// The score of a win in which every move is a four. Each after the first is in line with the one `before`.
    fn by_fours(&mut self, side: Side, ply: usize, before: Option<Spot>) -> Option<i32> {
        if let Some(plies) = quick_win(&self.grid, side) {
            return Some(WIN - ply as i32 - plies);
        } else if !self.grid.can_make_at_least(side, Threat::Four) || ply >= DEEPEST || self.meter.tick() {
            return None;
        }
        // A four that makes nothing else leads nowhere.
        let leads_on = |&spot: &Spot| {
            let is_near = before.is_none_or(|before| bearing(spot, before) < 5);
            is_near && self.grid.pattern(spot, side).has_a_second_line
        };
        let fours: Vec<Spot> = match self.grid.making(side.other(), Threat::Five).next() {
            Some(block) => Vec::from_iter(self.grid.making(side, Threat::Four).find(|&four| four == block)),
            None => self.grid.making(side, Threat::Four).filter(leads_on).collect(),
        };
        fours.into_iter().find_map(|four| {
            self.grid.mark(four, side);
            let blocks = self.grid.forced(side.other()).filter(|_| !self.grid.can_make(side.other(), Threat::Five));
            let slowest = blocks.and_then(|blocks| {
                blocks.into_iter().try_fold(WIN, |slowest, block| {
                    self.grid.mark(block, side.other());
                    let score = self.by_fours(side, ply + 2, Some(four));
                    self.grid.unmark();
                    Some(slowest.min(score?))
                })
            });
            self.grid.unmark();
            slowest
        })
    }
}
