//! How well each level sees.

use hoilang_common::games::co_tuong::Kind;

use super::{order::Candidate, search::DEEPEST};
use crate::table::scatter;

#[derive(Clone, Copy)]
pub struct Style {
    pub depth: u8,
    /// How many captures in a row it follows beyond that depth.
    pub exchanges: u8,
    /// The chance in a hundred that it misses a plain move.
    oversight: u32,
    /// How far its judgement of a position can be off.
    doubt: u32,
    seed: u64,
}

impl Style {
    pub fn of(level: u8, seed: u64) -> Self {
        match level {
            ..=1 => Self { depth: 1, exchanges: 1, oversight: 42, doubt: 250, seed },
            2 => Self { depth: 2, exchanges: 2, oversight: 9, doubt: 70, seed },
            3 => Self { depth: 4, exchanges: 6, oversight: 0, doubt: 14, seed },
            4 => Self { depth: 6, exchanges: 16, oversight: 0, doubt: 12, seed },
            5.. => Self { depth: DEEPEST as u8 / 2, exchanges: 16, oversight: 0, doubt: 1, seed },
        }
    }

    /// By how much it misjudges the position with this key.
    pub fn error(self, key: u64) -> i32 {
        scatter(key ^ self.seed, 2 * self.doubt + 1) as i32 - self.doubt as i32
    }

    /// A learner misses the same moves all through one turn: most often a cannon's shot, a long move or a retreat.
    pub fn overlooks(self, Candidate { next, piece, .. }: Candidate) -> bool {
        if self.oversight == 0 {
            return false;
        }
        let traps = [
            matches!(piece.kind, Kind::Cannon | Kind::Horse),
            next.from.file().abs_diff(next.to.file()) + next.from.rank().abs_diff(next.to.rank()) > 3,
            piece.colour.advance(next.to) < piece.colour.advance(next.from),
        ];
        let chance = self.oversight * (1 + traps.into_iter().filter(|&trap| trap).count() as u32);
        scatter(self.seed ^ (next.from.index() * 90 + next.to.index()) as u64, 100) < chance
    }
}
