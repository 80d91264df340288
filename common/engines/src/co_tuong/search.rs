//! Alpha-beta with a null window for all but the first move, and captures followed to their end.

use hoilang_common::games::co_tuong::{Board, End, Kind, Layout, Move};

use super::{
    Style,
    evaluation::{evaluate, force, worth},
    order::Memory,
};
use crate::{
    budget::Meter,
    table::{Table, WIN, WON, scatter},
};

pub const DEEPEST: usize = 96;
/// A repetition that wins is worth less than a mate, as the offender can usually still change its move.
const OFFENCE: i32 = WON / 2;

pub struct Search<'a> {
    pub board: Board,
    pub meter: Meter<'a>,
    pub table: Table<Move>,
    pub memory: Memory,
    pub style: Style,
    pub seed: u64,
}

impl Search<'_> {
    /// What `next` is worth to its mover. Beyond the window the score is only a bound.
    pub fn after(&mut self, next: Move, depth: i32, ply: usize, (alpha, beta): (i32, i32)) -> i32 {
        self.board.push(next);
        let score = -self.value(depth - 1, ply + 1, (-beta, -alpha), true);
        self.board.pop();
        score
    }

    fn value(&mut self, depth: i32, ply: usize, (alpha, beta): (i32, i32), may_pass: bool) -> i32 {
        let layout = *self.board.layout();
        let mated = ply as i32 - WIN;
        if let Some(end) = self.board.ruling(2) {
            return match end {
                End::Repetition(repetition) => repetition.loser().map_or(0, |loser| {
                    if loser == layout.mover() { ply as i32 - OFFENCE } else { OFFENCE - ply as i32 }
                }),
                _ if layout.legal_moves().next().is_none() => mated,
                _ => 0,
            };
        }
        let in_check = layout.in_check();
        let depth = depth.max(0) + i32::from(in_check);
        if depth == 0 || ply >= DEEPEST {
            return self.settled(&layout, ply, (alpha, beta), self.style.exchanges);
        }
        // No line from here can beat a shorter win that is already known.
        let window = (alpha.max(mated), beta.min(-mated - 1));
        if window.0 >= window.1 || self.meter.tick() {
            return window.0;
        }
        let (hint, known) = self.table.probe(layout.key(), depth, ply, window);
        let narrow = beta - alpha == 1;
        if let Some(score) = known.filter(|_| narrow) {
            return score;
        }
        let standing = (narrow && !in_check && beta.abs() < WON).then(|| self.judge(&layout));
        if let Some(score) = standing.and_then(|standing| self.obviously_enough(standing, depth, ply, beta, may_pass)) {
            return score;
        }
        let (score, best) = self.best_reply(&layout, hint, depth, ply, window, standing);
        if !self.meter.is_spent {
            self.table.store(layout.key(), depth, ply, window, score, best);
        }
        score
    }

    /// The score, if the mover is so far ahead that it would stay ahead even without a move.
    fn obviously_enough(&mut self, standing: i32, depth: i32, ply: usize, beta: i32, may_pass: bool) -> Option<i32> {
        if depth <= 3 && standing - 140 * depth >= beta {
            return Some(standing);
        }
        // With few pieces, having to move can be the very thing that loses.
        if !may_pass || depth < 3 || standing < beta || force(self.board.layout(), self.board.layout().mover()) < 4 {
            return None;
        }
        self.board.pass();
        let score = -self.value(depth - 3 - depth / 4, ply + 1, (-beta, 1 - beta), false);
        self.board.pop();
        (score >= beta).then_some(if score >= OFFENCE / 2 { beta } else { score })
    }

    fn best_reply(
        &mut self,
        layout: &Layout,
        hint: Option<Move>,
        depth: i32,
        ply: usize,
        (mut alpha, beta): (i32, i32),
        standing: Option<i32>,
    ) -> (i32, Option<Move>) {
        let mut best = ply as i32 - WIN;
        let mut best_move = None;
        let mut tried = 0;
        let mut quiets = Vec::new();
        let in_check = layout.in_check();
        for next in self.memory.moves(layout, hint, ply, false).filter(|&next| layout.is_safe(next)) {
            let captures = layout.occupied().has(next.to);
            let dull = tried > 0 && best > -WON && !captures && !in_check && !layout.after(next).in_check();
            let hopeless =
                |standing: i32| depth <= 3 && (standing + 110 * depth <= alpha || tried > 6 + 5 * depth * depth);
            if (dull && standing.is_some_and(hopeless)) || (tried > 0 && !in_check && self.overlooks(layout, next)) {
                continue;
            }
            // Late moves get a shallow look first, and a full one only if they turn out well.
            let reduction = if dull && depth >= 3 && tried >= 3 {
                1 + (depth.ilog2() * (tried as u32).ilog2() / 5) as i32
            } else {
                0
            };
            let mut score = alpha + 1;
            if reduction > 0 {
                score = self.after(next, (depth - reduction).max(2), ply, (alpha, alpha + 1));
            }
            if score > alpha && tried > 0 && beta - alpha > 1 {
                score = self.after(next, depth, ply, (alpha, alpha + 1));
            }
            if score > alpha {
                score = self.after(next, depth, ply, (alpha, beta));
            }
            tried += 1;
            best = best.max(score);
            if score > alpha {
                alpha = score;
                best_move = Some(next);
            }
            if alpha >= beta || self.meter.is_spent {
                if !captures {
                    self.memory.credit(layout, next, &quiets, depth, ply);
                }
                break;
            }
            quiets.extend((!captures).then_some(next));
        }
        (best, best_move)
    }

    /// The score once the captures at hand have been played out, for at most `exchanges` plies.
    fn settled(&mut self, layout: &Layout, ply: usize, (alpha, beta): (i32, i32), exchanges: u8) -> i32 {
        if self.meter.tick() || exchanges == 0 || ply >= DEEPEST {
            return self.judge(layout);
        }
        let standing = (!layout.in_check()).then(|| self.judge(layout));
        let mut best = standing.unwrap_or(ply as i32 - WIN);
        if best >= beta {
            return best;
        }
        for next in self.memory.moves(layout, None, ply, standing.is_some()) {
            let gain = layout.piece(next.to).map_or(0, |victim| worth(victim.kind));
            let pointless =
                standing.is_some_and(|standing| standing + gain + 200 <= alpha || self.overlooks(layout, next));
            if !pointless && layout.is_safe(next) {
                best = best.max(-self.settled(&layout.after(next), ply + 1, (-beta, -alpha.max(best)), exchanges - 1));
            }
            if best >= beta {
                break;
            }
        }
        best
    }

    fn judge(&self, layout: &Layout) -> i32 {
        let doubt = self.style.doubt;
        evaluate(layout) + scatter(layout.key() ^ self.seed, 2 * doubt + 1) as i32 - doubt as i32
    }

    /// A learner misses the same moves all through one turn: most often a cannon's shot, a long move or a retreat.
    fn overlooks(&self, layout: &Layout, next: Move) -> bool {
        if self.style.oversight == 0 {
            return false;
        }
        let from = next.from;
        let to = next.to;
        let me = layout.mover();
        let traps = [
            layout.all(me, Kind::Cannon).has(from) || layout.all(me, Kind::Horse).has(from),
            from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank()) > 3,
            me.advance(to) < me.advance(from),
        ];
        let chance = self.style.oversight * (1 + traps.into_iter().filter(|&trap| trap).count() as u32);
        scatter(self.seed ^ (from.index() * 90 + to.index()) as u64, 100) < chance
    }
}
