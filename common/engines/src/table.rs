//! A transposition table, and the scores that it holds.

use std::time::Duration;

/// The score of winning at once. A win in n plies is worth n less, so the shortest is preferred.
pub const WIN: i32 = 30_000;
/// Any score beyond this is a forced win.
pub const WON: i32 = WIN - 1_000;

#[derive(Clone, Copy)]
struct Entry<M> {
    key: u64,
    /// The true score lies between the two.
    bounds: [i16; 2],
    depth: i8,
    best: Option<M>,
}

pub struct Table<M>(Vec<Option<Entry<M>>>);

impl<M: Copy> Table<M> {
    /// About as large as a search of this length can fill, and at most 2^20 entries.
    pub fn sized_for(time: Duration) -> Self {
        Self(vec![None; (time.as_millis().clamp(4, 2048) as usize * 512).next_power_of_two()])
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    /// The best move found here before, and the score if that search settles the `window` at this depth.
    pub fn probe(&self, key: u64, depth: i32, ply: usize, (alpha, beta): (i32, i32)) -> (Option<M>, Option<i32>) {
        let Some(entry) = self.0[self.slot(key)].filter(|entry| entry.key == key) else { return (None, None) };
        let [low, high] = entry.bounds.map(|bound| shifted(bound.into(), -(ply as i32)));
        let settled = if low >= beta || low == high { Some(low) } else { (high <= alpha).then_some(high) };
        (entry.best, settled.filter(|_| i32::from(entry.depth) >= depth))
    }

    pub fn best_move(&self, key: u64) -> Option<M> {
        self.0[self.slot(key)].filter(|entry| entry.key == key)?.best
    }

    /// Notes the `score` that a search with this `window` gave.
    pub fn store(&mut self, key: u64, depth: i32, ply: usize, (alpha, beta): (i32, i32), score: i32, best: Option<M>) {
        let kept = shifted(score, ply as i32) as i16;
        let bounds = [if score > alpha { kept } else { i16::MIN }, if score < beta { kept } else { i16::MAX }];
        let slot = self.slot(key);
        let earlier = self.0[slot].filter(|entry| entry.key == key).and_then(|entry| entry.best);
        self.0[slot] = Some(Entry { key, bounds, depth: depth.min(i8::MAX.into()) as i8, best: best.or(earlier) });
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
