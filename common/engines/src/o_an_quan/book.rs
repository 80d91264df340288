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

/// What is known for the other side after a sowing.
pub fn look_beyond(board: &Board, sowing: Sowing) -> Option<Certainty> {
    board.clone().trying(sowing, |_, _| {}, |after| look_up(after)).ok()?.map(|(certainty, _)| certainty)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::o_an_quan::settle;

    #[test]
    fn every_line_is_read_and_the_first_moves_have_their_verdicts() {
        assert!(include_str!("book.txt").lines().all(|line| entry(line, mirrored).is_some()));
        let start = Board::start(Options::default());
        let wins = |sowing: &Sowing| look_beyond(&start, *sowing).unwrap() == Certainty::Loses;
        let winning = Vec::from_iter(start.legal_moves().into_iter().filter(wins).map(|sowing| sowing.to_string()));
        assert_eq!(winning, ["1+", "2+", "2-", "4+", "4-", "5-"]);
    }

    /// The verdicts and the moves that keep them are from two other proof searches, which agree.
    #[test]
    fn a_win_a_draw_and_a_loss_are_proved() {
        for (moves, certainty, keeping) in [
            ("5- 10+ 3+ 10- 2+ 8- 5+ 8+ 3+ 10+ 2- 7- 4- 11+ 4- 9+", Certainty::Wins, "3+"),
            (
                "2- 10- 1- 9+ 2- 7- 2- 10+ 1- 7- 5+ 8- 2- 7+ 4+ 9- 5- 11+ 4- 8- 3- 11+ 2+ 7+ 4+ 9-",
                Certainty::Draws,
                "3-",
            ),
        ] {
            let mut board = Board::start(Options::default());
            moves.split(' ').for_each(|text| board.play(text.parse().unwrap()).unwrap());
            let found = settle(&board, &[], 3_000_000, 1 << 20).unwrap();
            assert_eq!((found.certainty, found.sowing.to_string().as_str()), (certainty, keeping));
            let otherwise = settle(&board, &[found.sowing], 3_000_000, 1 << 20).unwrap().certainty;
            assert!([Certainty::Loses, Certainty::Draws].contains(&otherwise) && otherwise != certainty, "{otherwise}");
        }
    }
}
