//! The order in which moves are tried, which decides how much of the tree can be skipped.

use hoilang_common::games::co_tuong::{Kind, Layout, Move, Piece};

use super::evaluation::worth;

const HINT: i32 = 1 << 30;
const CAPTURE: i32 = 1 << 24;
const KILLER: i32 = 1 << 20;
/// What no quiet move's record can exceed.
const REPUTATION: i32 = 1 << 14;

/// What the search has learnt of quiet moves.
pub struct Memory {
    /// For each ply, the last two that refuted a move there.
    killers: Vec<[Option<Move>; 2]>,
    reputation: Vec<[i32; 90]>,
}

/// The moves of one position, which may yet leave the general in check.
pub struct Moves(Vec<(i32, Move)>);

impl Memory {
    pub fn new(plies: usize) -> Self {
        Self { killers: vec![[None; 2]; plies + 1], reputation: vec![[0; 90]; 2 * 90] }
    }

    fn of(&mut self, layout: &Layout, quiet: Move) -> &mut i32 {
        &mut self.reputation[2 * quiet.from.index() + layout.mover() as usize][quiet.to.index()]
    }

    /// Notes a move that refuted the last one, after others had failed to.
    pub fn credit(&mut self, layout: &Layout, quiet: Move, failed: &[Move], depth: i32, ply: usize) {
        if self.killers[ply][0] != Some(quiet) {
            self.killers[ply] = [Some(quiet), self.killers[ply][0]];
        }
        let weight = (16 * depth * depth).min(REPUTATION / 8);
        for (tried, change) in failed.iter().map(|&tried| (tried, -weight)).chain([(quiet, weight)]) {
            let reputation = self.of(layout, tried);
            *reputation += change - *reputation * weight / REPUTATION;
        }
    }

    pub fn moves(&mut self, layout: &Layout, hint: Option<Move>, ply: usize, captures_only: bool) -> Moves {
        let me = layout.mover();
        let mut moves = Vec::with_capacity(if captures_only { 8 } else { 48 });
        for kind in Kind::ALL {
            for from in layout.all(me, kind).iter() {
                let targets = layout.targets(Piece::new(me, kind), from);
                for to in if captures_only { targets & layout.occupied() } else { targets }.iter() {
                    let next = Move::new(from, to);
                    let promise = match layout.piece(to) {
                        _ if hint == Some(next) => HINT,
                        Some(victim) => CAPTURE + 16 * worth(victim.kind) - worth(kind),
                        None if self.killers[ply].contains(&Some(next)) => KILLER,
                        None => *self.of(layout, next),
                    };
                    moves.push((promise, next));
                }
            }
        }
        Moves(moves)
    }
}

impl Iterator for Moves {
    type Item = Move;

    /// The list is never sorted whole, since its first move is often the last that is needed.
    fn next(&mut self) -> Option<Move> {
        let best = (0..self.0.len()).max_by_key(|&at| self.0[at].0)?;
        Some(self.0.swap_remove(best).1)
    }
}
