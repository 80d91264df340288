use std::time::Duration;

use hoilang_common::{
    Game, Reason,
    games::{BoardSettings, Position},
    record::{Format, LARGEST_FILE, ROOT, Record},
    rules::{Side, Verdict},
};
use proptest::{
    prelude::*,
    sample::{Index, select},
};
use serde_json::json;

use crate::{read_whole, seeded, settings};

fn any_settings() -> impl Strategy<Value = BoardSettings> {
    let game = select(vec![Game::Caro, Game::OAnQuan, Game::CoTuong]);
    let fen = select(vec![None, Some("3aka3/9/2n6/9/9/9/9/4C4/4A4/4K1R2 b - - 7 31")]);
    let rule = select(vec!["free", "exact", "blocked", "exact_blocked"]);
    (game, 10..=14, rule, select(vec![5, 10]), any::<bool>(), select(vec![0, 5, 600]), 0..3, fen).prop_map(|(game, size, rule, value, young, base, increment, fen)| {
        let fen = fen.map(|fen| if game == Game::OAnQuan { "Q1 2 0 4 0 1 3 0 7 0 0 1 Q20 11" } else { fen });
        settings(game, json!({"fen": fen, "size": size, "rule": rule, "mandarin_value": value, "young_mandarin": young, "base_seconds": base, "increment_seconds": increment}))
    })
}

prop_compose! {
    fn any_record()(
        settings in any_settings(),
        choices in prop::collection::vec(any::<Index>(), 0..120),
        notes in prop::collection::vec((any::<Index>(), any::<Index>(), r#"[a-zấ1.;(){}\[\]"\\\n ]{0,12}"#), 0..12),
        ply in any::<Index>(),
        names in [r#"([a-zđấ"”\\\]{};,1][a-zđấ"”\\\]{};, 1]{0,9})?"#, r"\PC{0,9}"],
        computer in prop::option::of(select(Side::BOTH.to_vec())),
        times in [0..9_000_000_u64, 0..600_000, 0..600_000],
        decision in prop::option::of((select(vec![Verdict::Draw, Verdict::Win(Side::Second)]), select(vec![Reason::Resigned, Reason::Timeout, Reason::Other]))),
    ) -> Record {
let mut record = Record::new(settings);
let mut position = Position::new(settings.options);
        for choice in choices {
            if position.verdict().is_none() {
                record.moves.push(position.play(choice.get::<String>(&position.legal_moves())).unwrap());
            }
        }
        let mut tree = record.tree();
        for (place, choice, comment) in notes {
            let at = *place.get(&Vec::from_iter(tree.walk(ROOT)));
            let legal = Position::after(settings.options, tree.moves_to(at)).unwrap().legal_moves();
            tree.remark(at, &comment);
            if !legal.is_empty() && (tree[at].ply < record.moves.len() || tree.onwards(ROOT).all(|main| main != at) && at != ROOT) {
                tree.add(at, choice.get::<String>(&legal));
            }
        }
        record.set_tree(tree);
        let [elapsed, first, second] = times.map(Duration::from_millis);
        record.ply = ply.index(record.moves.len() + 1);
record.names = names;
record.computer = computer;
record.elapsed = elapsed;
        record.clocks = record.clocks.and(Some([first, second]));
        record.decision = decision.filter(|_| position.verdict().is_none());
        record
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_saved_game_opens_identical(record in any_record(), format in select(vec![Format::Own, Format::Pgn])) {
        let text = record.write(format).unwrap();
        prop_assert_eq!(read_whole(text.as_bytes(), None), Ok(vec![record]));
    }

    #[test]
    fn sgf_keeps_the_tree_the_names_and_the_result(record in any_record()) {
        if let Ok(text) = record.write(Format::Sgf) {
            let read = &read_whole(text.as_bytes(), None).unwrap()[0];
            prop_assert_eq!((read.settings.options, read.tree(), read.verdict()), (record.settings.options, record.tree(), record.verdict()));
            prop_assert_eq!(&read.names, &record.names);
        }
    }

    #[test]
    fn psq_keeps_the_options_and_every_move(record in any_record()) {
        let Ok(text) = record.write(Format::Psq) else {
            prop_assert_ne!(record.settings.game(), Game::Caro);
            return Ok(());
        };
        let read = &read_whole(text.as_bytes(), None).unwrap()[0];
        prop_assert_eq!((read.settings.options, &read.moves[..]), (record.settings.options, &record.moves[..]));
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_at_a_line_that_it_has(record in any_record(), psq: bool, damage in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut bytes = record.write(if psq { Format::Psq } else { Format::Pgn }).unwrap_or_else(|_| "1+".into()).into_bytes();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        match read_whole(&bytes, None) {
            Ok(games) => prop_assert!(games.iter().all(|game| game.position_at(game.moves.len()).is_ok() && game.ply <= game.moves.len())),
            Err(error) => prop_assert!(error.line <= Some(bytes.split(|byte| b"\r\n".contains(byte)).count())),
        }
    }
}

#[test]
fn files_as_people_write_them_are_read() {
    let utf16: Vec<u8> = "\u{feff}9,9\r\n10,10".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, moves) in [
        ("\u{feff}[size \"15\"]\r\n[Event \"Tết\"]\r\n1.9,9 {7,7\n?} 1... 10,10 ; 3,3\r1-0".as_bytes(), "9,9 10,10"),
        (&utf16, "9,9 10,10"),
        ("[YoungMandarin \"On\"]\n1. 1– 8+".as_bytes(), "1- 8+"),
        (
            b"Piskvorky 20x20, 11:11, 0\r\n10,10,5\r\n11, 11\r\nA\xe8.zip\r\nB.zip\r\n-1\r\n2,Freestyle1\r\n",
            "9,9 10,10",
        ),
    ] {
        assert_eq!(read_whole(bytes, None).unwrap()[0].moves.join(" "), moves);
    }
    let games = read_whole(b"1. 9,9 *\n[Game \"o_an_quan\"]\n2+\n[Size \"12\"]", Some("CARO")).unwrap();
    assert_eq!(
        games.iter().map(|game| (game.settings.game(), game.ply)).collect::<Vec<_>>(),
        [(Game::Caro, 1), (Game::OAnQuan, 1), (Game::Caro, 0)]
    );
}

#[test]
fn a_damaged_file_gives_its_line_and_its_cause() {
    for (text, message) in [
        ("", "there is no game here"),
        ("\nDear Lan,", "there is no game here"),
        ("[Size \"15\"]\n[Rule free]", "line 2: a tag must look like"),
        ("[Rule \"free\"]\n[Size \"99\"]\n1,1", "line 2: the tag Size cannot be \"99\""),
        ("[Ply \"3\"]\n1,1", "line 1: the tag Ply cannot be \"3\""),
        ("1,1 {a\n\n", "line 1: a comment is never closed"),
        ("1. 1,1 {\n} 2,2\n2. 1,1", "line 3: move 3, \"1,1\", cannot be played: that cell is taken"),
        ("2+\n2+", "line 2: move 2, \"2+\", cannot be played: that pit is not the mover's"),
        ("Piskvorky 20x15, 1:1, 0\n1,1,0", "line 1: the header must look like"),
        ("Piskvorky 20x20, 1:1, 0\n1,1,0\noops\n2,2,0", "line 3: move 2, \"oops\""),
        ("Piskvorky 20x20, 1:1, 0\n1,1,0\n21,1,0", "line 3: move 2, \"21,1,0\", cannot be played: it is off the board"),
        (&" ".repeat(LARGEST_FILE + 1), "the file is larger than 128 MiB"),
    ] {
        let error = read_whole(text.as_bytes(), None).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_curly_quote_before_a_bracket_does_not_end_a_name() {
    let mut record = Record::new(settings(Game::Caro, json!({})));
    record.names[1] = "1m””  ]  9 9,".to_owned();
    assert_eq!(read_whole(record.write(Format::Own).unwrap().as_bytes(), None), Ok(vec![record]));
}
