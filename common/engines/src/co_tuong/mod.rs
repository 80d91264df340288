//! The Cờ tướng player.

mod evaluation;
mod order;
mod search;

use std::time::Duration;

use hoilang_common::{
    games::co_tuong::{Board, Move},
    rules::Rules,
};
use order::Memory;
use search::{DEEPEST, Search};

use super::{
    budget::{Budget, Meter},
    table::{Table, WIN},
};
use crate::Analysis;

/// How well it sees.
#[derive(Clone, Copy)]
pub struct Style {
    depth: u8,
    /// How many captures in a row it follows beyond that depth.
    exchanges: u8,
    /// The chance in a hundred that it misses a plain move.
    oversight: u32,
    /// How far its judgement of a position can be off.
    doubt: u32,
}

impl Style {
    pub fn of(level: u8) -> Self {
        match level {
            ..=1 => Self { depth: 1, exchanges: 1, oversight: 30, doubt: 45 },
            2 => Self { depth: 2, exchanges: 2, oversight: 9, doubt: 35 },
            3 => Self { depth: 3, exchanges: 6, oversight: 1, doubt: 22 },
            4 => Self { depth: 5, exchanges: 16, oversight: 0, doubt: 12 },
            5.. => Self { depth: DEEPEST as u8 / 2, exchanges: 16, oversight: 0, doubt: 2 },
        }
    }
}

/// What one depth of the search found.
pub struct Progress {
    pub depth: u8,
    pub found: Analysis<Move>,
    pub nodes: u64,
    pub time: Duration,
}

pub fn analyse(board: &Board, level: u8, budget: &Budget, seed: u64) -> Option<Analysis<Move>> {
    best_of(board, board.legal_moves(), Style::of(level), budget, seed, drop)
}

/// The best of `moves`, searched deeper and deeper until the budget is spent.
pub fn best_of(
    board: &Board,
    mut moves: Vec<Move>,
    style: Style,
    budget: &Budget,
    seed: u64,
    mut report: impl FnMut(Progress),
) -> Option<Analysis<Move>> {
    let depth = style.depth.min(budget.depth).max(1);
    let table = Table::sized_for(if depth <= 5 { Duration::from_millis(32) } else { budget.time });
    let mut search =
        Search { board: board.clone(), meter: Meter::start(budget), table, memory: Memory::new(DEEPEST), style, seed };
    let mut found = Analysis::new(evaluation::evaluate(board.layout()), *moves.first()?, []);
    for depth in 1..=depth {
        let mut best = -WIN;
        for at in 0..moves.len() {
            let next = moves[at];
            let promising = at == 0 || search.after(next, depth.into(), 0, (best, best + 1)) > best;
            let score = if promising { search.after(next, depth.into(), 0, (best, WIN)) } else { best };
            if search.meter.is_spent {
                return Some(found);
            }
            if score > best {
                best = score;
                moves[..=at].rotate_right(1);
                found = Analysis::new(best, next, replies_to(&search, next, depth));
            }
        }
        let nodes = search.meter.nodes;
        let time = search.meter.elapsed();
        report(Progress { depth, found: found.clone(), nodes, time });
        // Pruning can hide a shorter win for a few depths more.
        if i32::from(depth) > 2 * (WIN - best.abs()) + 2 {
            break;
        }
    }
    Some(found)
}

/// The play that the table expects after `first`, to this depth.
fn replies_to(search: &Search, first: Move, depth: u8) -> Vec<Move> {
    let mut layout = *search.board.layout();
    let reply = |&last: &Move| {
        layout = layout.after(last);
        search.table.best_move(layout.key()).filter(|&next| layout.allows(next).is_ok())
    };
    std::iter::successors(Some(first), reply).take(depth.into()).skip(1).collect()
}
