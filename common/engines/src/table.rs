//! A transposition table, and the scores that it holds.

use crate::Budget;

/// The score of winning at once. A win in n plies is worth n less, so the shortest is preferred.
pub const WIN: i32 = 30_000;
/// Any score beyond this is a forced win.
pub const WON: i32 = WIN - 1_000;

/// The scores between which a search has to be exact: alpha and beta.
pub type Window = (i32, i32);

/// What a search found of one position.
#[derive(Clone, Copy)]
pub struct Found<M> {
    /// The true score lies between the two.
    pub low: i32,
    pub high: i32,
    pub depth: i32,
    pub best: Option<M>,
    /// The evaluation, which need not be worked out again.
    pub standing: i32,
}

impl<M> Found<M> {
    /// What follows from a search with this window having given this score.
    pub fn new(score: i32, (alpha, beta): Window, depth: i32, best: Option<M>, standing: i32) -> Self {
        let low = if score > alpha { score } else { i16::MIN.into() };
        let high = if score < beta { score } else { i16::MAX.into() };
        Self { low, high, depth, best, standing }
    }

    /// The score, if a search of this depth and window would add nothing.
    pub fn settles(&self, depth: i32, (alpha, beta): Window) -> Option<i32> {
        let is_enough = self.low >= beta || self.low == self.high;
        let score = if is_enough { Some(self.low) } else { (self.high <= alpha).then_some(self.high) };
        score.filter(|_| self.depth >= depth)
    }
}

#[derive(Clone, Copy)]
struct Entry<M> {
    /// The half of the key that does not choose the slot.
    check: u32,
    bounds: [i16; 2],
    standing: i16,
    depth: i8,
    best: Option<M>,
}

pub struct Table<M>(Vec<Option<Entry<M>>>);

impl<M: Copy> Table<M> {
    /// About as large as the budget can fill, and at most 2^20 entries.
    pub fn sized_for(budget: &Budget) -> Self {
        let nodes = budget.time.as_micros().min(budget.nodes.into()).min(256 << budget.depth.min(12));
        Self(vec![None; (nodes.max(256) as usize).next_power_of_two()])
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    pub fn probe(&self, key: u64, ply: usize) -> Option<Found<M>> {
        let entry = self.0[self.slot(key)].filter(|entry| entry.check == (key >> 32) as u32)?;
        let [low, high] = entry.bounds.map(|bound| shifted(bound.into(), -(ply as i32)));
        Some(Found { low, high, depth: entry.depth.into(), best: entry.best, standing: entry.standing.into() })
    }

    pub fn best_move(&self, key: u64) -> Option<M> {
        self.probe(key, 0)?.best
    }

    /// What a much deeper search found is kept instead.
    pub fn store(&mut self, key: u64, ply: usize, found: Found<M>) {
        let check = (key >> 32) as u32;
        let slot = self.slot(key);
        let earlier = self.0[slot];
        if found.low != found.high && earlier.is_some_and(|entry| i32::from(entry.depth) > found.depth + 4) {
            return;
        }
        self.0[slot] = Some(Entry {
            check,
            bounds: [found.low, found.high].map(|bound| shifted(bound, ply as i32) as i16),
            standing: found.standing as i16,
            depth: found.depth.min(i8::MAX.into()) as i8,
            best: found.best.or(earlier.filter(|entry| entry.check == check).and_then(|entry| entry.best)),
        });
    }
}

/// The table counts a win's plies from its own position, and a search from its root.
fn shifted(score: i32, plies: i32) -> i32 {
    if (WON..=WIN).contains(&score.abs()) { score + plies * score.signum() } else { score }
}

/// A number below `limit` that looks random but is the same for the same `key`.
pub fn scatter(key: u64, limit: u32) -> u32 {
    let mixed = (key ^ key >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    ((mixed * u64::from(limit)) >> 32) as u32
}
