//! Going over a game for its mistakes.

use std::{ops::ControlFlow, time::Duration};

use hoilang_common::{
    games::{Options, Position},
    rules::{Side, Verdict},
};

use crate::{Analysis, Budget, Score, TOP_LEVEL, analyse};

/// For each position.
pub const USUAL_TIME: Duration = Duration::from_millis(200);

/// How bad a move is, by how much of its mover's chance it gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

const LOSSES: [(Mark, f64); 3] = [(Mark::Blunder, 0.25), (Mark::Mistake, 0.15), (Mark::Inaccuracy, 0.08)];

#[derive(Clone, Debug, PartialEq)]
pub struct Reviewed {
    pub played: String,
    /// What could have been played instead. `None` where a file's players went on after the rules' end.
    pub best: Option<Analysis>,
    /// After the move, for its mover.
    pub score: Score,
    pub mark: Option<Mark>,
}

/// Gives each position the `budget`, and tells `report` of each move `from` that ply on, which can call the review off.
pub fn review(
    options: Options,
    moves: &[String],
    from: usize,
    budget: &Budget,
    mut report: impl FnMut(Reviewed) -> ControlFlow<()>,
) {
    let Ok(mut position) = Position::after(options, &moves[..from]) else { return };
    let mut best = analyse(&position, TOP_LEVEL, budget, 0);
    for (ply, played) in moves.iter().enumerate().skip(from) {
        if position.replay(played).is_err() {
            return;
        }
        let (score, reply) = weigh(&position, Side::at(ply), budget);
        let mark = best.as_ref().filter(|best| best.best() != played).and_then(|best| mark(best, score));
        let reviewed = Reviewed { played: played.clone(), best: std::mem::replace(&mut best, reply), score, mark };
        if budget.stop.is_raised() || report(reviewed).is_break() {
            return;
        }
    }
}

impl Reviewed {
    /// Whether the last of `moves` would have got no mark in this one's place. It is held against the same best move:
    /// a new search might find the game lost anyway, and then no move would be a mistake.
    pub fn is_mended_by(&self, options: Options, moves: &[String], budget: &Budget) -> bool {
        let Some((best, (tried, before))) = self.best.as_ref().zip(moves.split_last()) else { return false };
        let is_sound = |position| mark(best, weigh(&position, Side::at(before.len()), budget).0).is_none();
        *tried != self.played && (tried == best.best() || Position::after(options, moves).is_ok_and(is_sound))
    }
}

/// How the side that has just moved stands, and the best reply.
fn weigh(position: &Position, mover: Side, budget: &Budget) -> (Score, Option<Analysis>) {
    let reply = analyse(position, TOP_LEVEL, budget, 0);
    let score = match position.verdict() {
        Some(Verdict::Win(side)) if side == mover => Score::WON,
        Some(Verdict::Win(_)) => -Score::WON,
        Some(Verdict::Draw) | None => reply.as_ref().map_or(Score(0), |reply| -reply.score),
    };
    (score, reply)
}

/// A move that gives up a real chance for a certain loss is a blunder.
fn mark(best: &Analysis, after: Score) -> Option<Mark> {
    let loss = best.score.chance() - after.chance();
    let by_loss = LOSSES.into_iter().find(|&(_, least)| loss >= least).map(|(mark, _)| mark);
    let is_fatal = (-after).is_a_win() && !(-best.score).is_a_win();
    by_loss.max(by_loss.and(is_fatal.then_some(Mark::Blunder)))
}
