//! The Cờ tướng player.

pub(crate) mod book;
pub mod evaluation;
mod exchange;
mod order;
mod search;
mod style;
pub mod terms;

use std::cmp::Reverse;

use hoilang_common::games::co_tuong::{Board, Move};
use order::Candidate;
use search::Search;
use style::Style;

use crate::{
    Analysis, Budget,
    deepening::{Progress, deepen},
};

/// The best of `moves`, searched deeper and deeper until the budget is spent.
pub(crate) fn analyse(
    board: &Board,
    moves: Vec<Move>,
    level: u8,
    budget: &Budget,
    seed: u64,
    mut report: impl FnMut(Progress<Move>),
) -> Option<Analysis<Move>> {
    let layout = board.layout();
    let style = Style::of(level, seed);
    let budget = Budget { depth: style.depth.min(budget.depth), ..budget.clone() };
    let mut moves = Vec::from_iter(moves.into_iter().filter_map(|next| Candidate::of(layout, next)));
    moves.sort_by_cached_key(|one| (Reverse(one.victim.is_some()), evaluation::evaluate(&layout.after(one.next))));
    let plain = |found: Analysis<Candidate>| found.map(|candidate| candidate.next);
    let report = |Progress { depth, found, nodes, time }| report(Progress { depth, found: plain(found), nodes, time });
    let mut search = Search::new(board, style, &budget);
    deepen(&mut search, moves, evaluation::evaluate(layout), budget.depth, report).map(plain)
}
