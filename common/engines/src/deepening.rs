//! The root of a search: one depth after another, each begun with a narrow window around the last score.

use std::time::Duration;

use crate::{
    Analysis,
    budget::Meter,
    table::{WIN, WON, Window},
};

const FIRST_WINDOW: i32 = 24;

/// A game's alpha-beta, seen from its root.
pub trait Root {
    type Move: Copy;

    /// What the move is worth. It is the one at this `rank` in order of promise. Beyond the window the score is a bound.
    fn try_move(&mut self, next: Self::Move, rank: usize, depth: i32, window: Window) -> i32;
    /// The play that is expected after the move, in at most so many plies.
    fn replies_to(&mut self, first: Self::Move, plies: usize) -> Vec<Self::Move>;
    fn meter(&self) -> &Meter<'_>;
}

/// What one depth of the search found.
pub struct Progress<M> {
    pub depth: u8,
    pub found: Analysis<M>,
    pub nodes: u64,
    pub time: Duration,
}

/// The best of `moves`, which come in order of promise. `standing` is the score if nothing can be searched.
pub fn deepen<S: Root>(
    search: &mut S,
    mut moves: Vec<S::Move>,
    standing: i32,
    deepest: u8,
    mut report: impl FnMut(Progress<S::Move>),
) -> Option<Analysis<S::Move>> {
    let mut found = Analysis::new(standing, *moves.first()?, []);
    for depth in 1..=deepest.max(1) {
        let mut margin = if depth < 4 || found.score.0.abs() >= WON { 2 * WIN } else { FIRST_WINDOW };
        let mut window = ((found.score.0 - margin).max(-WIN), (found.score.0 + margin).min(WIN));
        loop {
            let best = rank(search, &mut moves, depth, window, &mut found);
            margin *= 3;
            match best {
                None => return Some(found),
                Some(best) if best <= window.0 && window.0 > -WIN => window.0 = (best - margin).max(-WIN),
                Some(best) if best >= window.1 => window.1 = (best + margin).min(WIN),
                Some(_) => break,
            }
        }
        report(Progress { depth, found: found.clone(), nodes: search.meter().nodes, time: search.meter().elapsed() });
        // Pruning can hide a shorter win for a few depths more.
        if i32::from(depth) > 2 * (WIN - found.score.0.abs()) + 2 {
            break;
        }
    }
    Some(found)
}

/// Puts the best move first, and gives its score unless the budget runs out.
fn rank<S: Root>(
    search: &mut S,
    moves: &mut [S::Move],
    depth: u8,
    (mut alpha, beta): Window,
    found: &mut Analysis<S::Move>,
) -> Option<i32> {
    let mut best = -WIN;
    // It is a loss only once no other move has done better.
    let mut loss = None;
    for at in 0..moves.len() {
        let next = moves[at];
        let score = search.try_move(next, at, depth.into(), (alpha, beta));
        if search.meter().is_spent {
            return None;
        }
        best = best.max(score);
        if score > alpha {
            alpha = score;
            moves[..=at].rotate_right(1);
            loss = Some(Analysis::new(score, next, search.replies_to(next, usize::from(depth) - 1)));
            if let Some(better) = loss.take_if(|_| score > -WON) {
                *found = better;
            }
        }
        if alpha >= beta {
            break;
        }
    }
    if let Some(loss) = loss {
        *found = loss;
    }
    Some(best)
}
