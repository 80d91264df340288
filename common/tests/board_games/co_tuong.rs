use hoilang_common::{
    games::co_tuong::{Colour, End, FenError, Kind, Layout, Offence},
    rules::{Gait, Illegal, MoveError, Rules, Side, Verdict},
};

use crate::board;

/// Each line of a table that is not a comment, split at its tabs.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

#[test]
fn move_counts_match_fairy_stockfishs() {
    assert_eq!((1..=4).map(|depth| Layout::default().perft(depth)).collect::<Vec<_>>(), [44, 1920, 79_666, 3_290_240]);
    for row in rows(include_str!("perft.tsv")) {
        assert_eq!(board(row[0], "").layout().perft(row[1].parse().unwrap()).to_string(), row[2], "{}", row[0]);
    }
}

#[test]
fn repetitions_are_judged_as_pyffish_judges_them_and_the_loser_is_warned_first() {
    for row in rows(include_str!("repetition.tsv")) {
        let mut game = board(row[0], row[1]);
        let Some(End::Repetition(repetition)) = game.end() else { panic!("{row:?}") };
        let loser = repetition.loser().map_or("none".to_owned(), |loser| format!("{loser:?}").to_lowercase());
        assert_eq!(loser, row[2], "{row:?}");
        for _ in 0..2 {
            game.pop();
            assert_eq!(game.verdict(), None, "{row:?}");
            let warned = game.warning().and_then(|warning| warning.loser());
            assert!(repetition.loser().is_none() || warned == repetition.loser(), "{row:?}");
        }
    }
}

#[test]
fn a_warning_names_the_offence_and_ends_when_the_offence_does() {
    let fen = "4k4/9/c8/9/9/9/1R7/9/9/3K5 w";
    let chase = "b3a3 a7b7 a3b3 b7a7";
    assert_eq!(board(fen, "b3a3 a7b7 a3b3").warning(), None);
    assert_eq!(board(fen, chase).warning().unwrap().offence(Colour::Red), Some(Offence::Chase(Kind::Cannon)));
    assert_eq!(board(fen, &format!("{chase} d0d1")).warning(), None);
    assert_eq!(board("", "h0g2 h9g7 g2h0 g7h9").warning().map(|warning| warning.loser()), Some(None));
}

#[test]
fn each_ending_has_its_verdict() {
    let first = Verdict::Win(Side::First);
    let second = Verdict::Win(Side::Second);
    for (fen, moves, end, verdict) in [
        ("", "b2e2 b9c7", None, None),
        ("3k5/R8/9/9/9/9/9/9/1R7/4K4 w", "b1b9", Some(End::Checkmate), Some(first)),
        ("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1a8", Some(End::Stalemate), Some(first)),
        ("3k5/R8/9/9/9/9/9/9/9/4K4 b", "", Some(End::Stalemate), Some(second)),
        ("3k5/9/9/9/9/P8/9/9/9/4K4 w - - 98 70", "a4a5", None, None),
        ("3k5/9/9/9/9/P8/9/9/9/4K4 w - - 98 70", "a4a5 d9d8", Some(End::NoCapture), Some(Verdict::Draw)),
        ("3k5/R8/9/9/9/9/9/9/1R7/4K4 w - - 99 70", "b1b9", Some(End::Checkmate), Some(first)),
        ("3k5/9/9/9/9/9/9/9/4p4/3AK4 w", "d0e1", Some(End::NoAttackers), Some(Verdict::Draw)),
        ("3ak2R1/4a4/9/9/9/9/9/9/9/4K4 w", "", Some(End::Diagram), Some(first)),
    ] {
        let game = board(fen, moves);
        assert_eq!((game.end(), game.verdict()), (end, verdict), "{fen} {moves}");
        assert_eq!(game.legal_moves().is_empty(), end.is_some());
    }
}

#[test]
fn a_record_may_go_on_past_a_repetition_but_a_player_may_not() {
    let mut game = board("", &"h0g2 h9g7 g2h0 g7h9 ".repeat(2));
    let next = "h2e2".parse().unwrap();
    assert_eq!((game.play(next), game.replay(next), game.verdict()), (Err(MoveError::GameOver), Ok(()), None));
}

#[test]
fn an_illegal_move_says_why() {
    for (fen, text, why) in [
        ("", "e5e6", Illegal::NoPiece),
        ("", "a6a5", Illegal::NoPiece),
        ("", "a0b0", Illegal::OwnPiece),
        ("", "b0b1", Illegal::Shape(Gait::Horse)),
        ("", "a3a2", Illegal::Shape(Gait::Soldier)),
        ("", "a0a4", Illegal::Path),
        ("", "b2b8", Illegal::Path),
        ("", "b0d1", Illegal::Leg),
        ("", "b2b7", Illegal::Screen),
        ("", "d0c1", Illegal::Palace),
        ("", "a3b3", Illegal::NotAcross),
        ("3k5/9/9/9/9/2B6/3p5/9/9/4K4 w", "c4e2", Illegal::Eye),
        ("3k5/9/9/9/9/2B6/3p5/9/9/4K4 w", "c4e6", Illegal::River),
        ("3k5/9/9/9/9/2B6/9/9/9/4K4 w", "e0d0", Illegal::Facing),
        ("3k5/4r4/9/9/9/P8/9/9/9/4K4 w", "a4a5", Illegal::StillInCheck),
        ("3k5/4c4/9/9/9/3R5/9/9/9/4K4 b", "e8e7", Illegal::StillInCheck),
        ("5k3/4c4/9/9/9/3R5/9/9/9/4K4 w", "d4e4", Illegal::IntoCheck),
        ("3ak2R1/4a4/9/9/9/9/9/9/9/4K4 w", "h9e9", Illegal::Diagram),
    ] {
        assert_eq!(board(fen, "").layout().allows(text.parse().unwrap()), Err(why), "{text}");
    }
}

#[test]
fn a_fen_is_read_in_its_variants_and_written_in_one() {
    let start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
    let other_letters = start.replace('n', "h").replace('N', "H").replace('b', "e").replace('B', "E");
    for fen in [start.to_owned(), format!(" {start}  r "), format!("{other_letters} w 0 1")] {
        assert_eq!(fen.parse::<Layout>().unwrap().to_string(), format!("{start} w - - 0 1"));
    }
    assert!(board("", "h2e2 h9g7 e2e6 a6a5").layout().to_string().ends_with(" w - - 1 3"));
    for (fen, error) in [
        ("3k5/9/9/9/9/9/9/9/4K4 w", FenError::Shape),
        ("3k6/9/9/9/9/9/9/9/9/4K4 w", FenError::Shape),
        ("3k5/9/9/9/9/9/9/9/9/4K3Q w", FenError::Shape),
        ("3k5/9/9/9/9/9/9/9/9/4K4 x", FenError::Shape),
        ("9/9/9/9/9/9/9/9/9/4K4 w", FenError::Count),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", FenError::Count),
        ("k8/9/9/9/9/9/9/9/9/4K4 w", FenError::Bounds),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", FenError::Facing),
    ] {
        assert_eq!(fen.parse::<Layout>(), Err(error), "{fen}");
    }
}
