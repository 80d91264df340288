//! The Ô ăn quan player. Its top level proves its moves.

pub mod book;
mod prover;
mod ring;
mod search;
mod verdict;

use hoilang_common::{
    games::o_an_quan::{Board, Sowing},
    rules::Rules,
};
use ring::Ring;
pub use verdict::{Certainty, Settled};

use crate::{Analysis, Budget, Score, budget::Meter};

/// The most proofs that are kept during a game, in 32 MiB.
pub const PROOFS_IN_PLAY: usize = 1 << 21;
/// How many positions are searched for the move that a proof starts from.
const FIRST_LOOK: u64 = 100_000;

fn ring_of(board: &Board) -> Ring {
    board.turns().last().map(|pits| Ring::of(pits, board.mover())).unwrap_or_default()
}

/// The mover's, in citizens.
fn lead(board: &Board) -> i32 {
    board.scores().map_or(0, |scores| scores[board.mover().index()] - scores[board.mover().other().index()])
}

/// The best sowing that is not `banned`.
pub(crate) fn analyse(
    board: &Board,
    banned: &[Sowing],
    level: u8,
    budget: &Budget,
    seed: u64,
) -> Option<Analysis<Sowing>> {
    if level < 5 {
        return search::analyse(board, banned, level, budget, seed);
    }
    let losing = |sowing: &Sowing| book::look_beyond(board, *sowing) == Some(Certainty::Wins);
    let (lost, open): (Vec<_>, Vec<_>) =
        board.legal_moves().into_iter().filter(|sowing| !banned.contains(sowing)).partition(losing);
    let winning = open.iter().find(|&&sowing| book::look_beyond(board, sowing) == Some(Certainty::Loses));
    let known = book::look_up(board).filter(|_| banned.is_empty()).or(winning.map(|&sowing| (Certainty::Wins, sowing)));
    let known = known.or(lost.first().filter(|_| open.is_empty()).map(|&sowing| (Certainty::Loses, sowing)));
    let banned = &if open.is_empty() { banned.to_vec() } else { [banned, &lost].concat() };
    let whole = Meter::start(budget);
    let likely = first_look(board, banned, &whole.part(8), seed)?;
    let rest = whole.part(1);
    let entries = (3 * rest.time.as_micros()).min(rest.nodes.into()).min(PROOFS_IN_PLAY as u128) as usize;
    let (certainty, sowing) = match known {
        Some(known) => known,
        None if likely.score.plies_to_win().is_some() => return Some(likely),
        None => {
            let settled = verdict::settle(board, banned, (*likely.best(), likely.score.0 >= 0), &rest, entries)?;
            (settled.certainty, settled.sowing)
        }
    };
    let guess = likely.score.0;
    let mut found = if sowing == *likely.best() { likely } else { Analysis::new(guess, sowing, []) };
    found.is_drawn = certainty == Certainty::Draws;
    found.score = match certainty {
        Certainty::Wins => Score::PROVED,
        Certainty::Loses => -Score::PROVED,
        Certainty::Draws => Score(0),
        Certainty::Holds => Score(guess.max(0)),
        Certainty::Nothing => Score(guess),
    };
    Some(found)
}

fn first_look(board: &Board, banned: &[Sowing], budget: &Budget, seed: u64) -> Option<Analysis<Sowing>> {
    search::analyse(board, banned, 5, &Budget { nodes: (budget.nodes / 8).min(FIRST_LOOK), ..budget.clone() }, seed)
}

/// What can be proved within so many positions, without the book, while so many proofs are kept.
pub fn settle(board: &Board, banned: &[Sowing], nodes: u64, entries: usize) -> Option<Settled> {
    let budget = Budget::of_nodes(nodes);
    let likely = first_look(board, banned, &budget, 0)?;
    verdict::settle(board, banned, (*likely.best(), likely.score.0 >= 0), &budget, entries)
}
