use hoilang_common::{
    Game,
    games::{
        Position,
        caro::{Board, Cell, DIRECTIONS},
    },
    rules::{MoveError, Rules, Side, Verdict},
};
use proptest::prelude::*;
use serde_json::json;

use crate::{seeded, settings};

const RULES: [&str; 4] = ["free", "exact", "blocked", "exact_blocked"];

fn board(rule: &str) -> Board {
    let Position::Caro(board) = Position::new(settings(Game::Caro, json!({"size": 10, "rule": rule})).options) else {
        panic!()
    };
    board
}

/// Looks at every run on the board, knowing nothing of the last move.
fn scan(board: &Board, rule: &str) -> Option<Verdict> {
    let at = |x: i8, y: i8| board.mark(Cell::new(x as u8, y as u8));
    for (Cell { x, y, .. }, (across, down)) in
        board.cells().flat_map(|cell| DIRECTIONS.map(|direction| (cell, direction)))
    {
        let along = |steps: i8| at(x as i8 + across * steps, y as i8 + down * steps);
        let Some(side) = along(0).filter(|&side| along(-1) != Some(side)) else { continue };
        let length = (0..).find(|&steps| along(steps) != Some(side)).unwrap();
        let blocked = along(-1).is_some() && along(length).is_some();
        if (length == 5 && !(blocked && rule.contains("blocked"))) || (length > 5 && !rule.contains("exact")) {
            return Some(Verdict::Win(side));
        }
    }
    board.cells().all(|cell| board.mark(cell).is_some()).then_some(Verdict::Draw)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_verdict_equals_a_scan_of_the_whole_board(
        rule in prop::sample::select(&RULES),
        order in Just((0..100_u8).collect::<Vec<_>>()).prop_shuffle(),
    ) {
        let mut board = board(rule);
        for cell in order {
            let over = board.verdict().is_some();
            prop_assert_eq!(board.legal_moves().is_empty(), over);
            prop_assert_eq!(board.play(Cell::new(cell % 10, cell / 10)).err(), over.then_some(MoveError::GameOver));
            prop_assert_eq!(board.verdict(), scan(&board, rule));
            if over {
                break;
            }
        }
    }
}

#[test]
fn each_rule_judges_each_kind_of_line() {
    for (moves, wins) in [
        // Five against the edge and one stone, which is not blocked at both ends.
        ("0,0 5,0 1,0 0,5 2,0 2,5 3,0 4,5 4,0", [true, true, true, true]),
        ("1,0 0,0 2,0 6,0 3,0 2,5 4,0 4,5 5,0", [true, true, false, false]),
        ("1,0 0,0 2,0 7,0 3,0 2,5 5,0 4,5 6,0 6,5 4,0", [true, false, true, false]),
    ] {
        for (rule, wins) in RULES.into_iter().zip(wins) {
            let mut board = board(rule);
            for text in moves.split(' ') {
                board.play(text.parse().unwrap()).unwrap();
            }
            assert_eq!(board.verdict(), wins.then_some(Verdict::Win(Side::First)), "{rule}: {moves}");
        }
    }
}

#[test]
fn a_refused_move_says_why() {
    let mut position = Position::Caro(board("free"));
    assert_eq!(position.play("09,9").as_deref(), Ok("9,9"));
    for (text, error) in [
        ("9,9", MoveError::Taken),
        ("10,0", MoveError::OffBoard),
        ("0,256", MoveError::OffBoard),
        ("-1,0", MoveError::Notation),
        ("1,2,3", MoveError::Notation),
        ("", MoveError::Notation),
    ] {
        assert_eq!(position.play(text), Err(error), "{text}");
    }
}
