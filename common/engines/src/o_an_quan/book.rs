//! The proofs that take too long to be made during a game. `hoilang-workshop solve` has made them.
//!
//! A line has the moves from the start, a colon, the verdict for the mover, and a move that keeps it.

use std::{collections::HashMap, sync::LazyLock};

use hoilang_common::{
    games::o_an_quan::{Board, Options, PITS, Pits, Sowing},
    rules::Rules,
};

use super::Certainty;

static BOOK: LazyLock<HashMap<Vec<Pits>, (Certainty, Sowing)>> = LazyLock::new(|| {
    let lines = include_str!("book.txt").lines();
    lines.flat_map(|line| [entry(line, mirrored), entry(line, |sowing| sowing)]).flatten().collect()
});

/// The same sowing from the other end of the row.
pub fn mirrored(sowing: Sowing) -> Sowing {
    Sowing { pit: (PITS + 6 - sowing.pit) % PITS, upwards: !sowing.upwards }
}

fn entry(line: &str, seen: fn(Sowing) -> Sowing) -> Option<(Vec<Pits>, (Certainty, Sowing))> {
    let (moves, verdict) = line.split_once(": ")?;
    let (certainty, best) = verdict.split_once(' ')?;
    let mut board = Board::start(Options::default());
    for text in moves.split_whitespace() {
        board.play(seen(text.parse().ok()?)).ok()?;
    }
    Some((board.turns().to_vec(), (certainty.parse().ok()?, seen(best.parse().ok()?))))
}

pub fn look_up(board: &Board) -> Option<(Certainty, Sowing)> {
    BOOK.get(board.turns()).copied().filter(|_| board.options() == Options::default())
}
