use hoilang_common::{
    Game,
    games::{BoardSettings, Position, co_tuong::Notation},
    record::Record,
};
use proptest::{
    prelude::*,
    sample::{Index, select},
};
use serde_json::json;

use crate::{board, read_whole, seeded, settings};

const FIVE_ON_A_FILE: &str = "5k3/2P6/2P6/2P6/2P6/2P6/9/9/9/3K5 w";
const TWO_FULL_FILES: &str = "4k4/9/2P3P2/2P3P2/2P6/1p5p1/1p5p1/9/9/3K5 w";
const PAIRS: &str = "2ba1k3/9/3a3n1/r6c1/r1b4n1/C5B1R/C2N4R/3N1A1c1/9/4KAB2 b";

fn random_game(settings: BoardSettings, choices: &[Index]) -> Record {
    let mut record = Record::new(settings);
    let mut position = Position::new(settings.options);
    for choice in choices {
        if position.verdict().is_none() {
            record.moves.push(position.play(choice.get::<String>(&position.legal_moves())).unwrap());
        }
    }
    record
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_notation_round_trips_on_random_games(
        fen in select(vec![None, None, Some(FIVE_ON_A_FILE), Some(TWO_FULL_FILES), Some(PAIRS)]),
        choices in prop::collection::vec(any::<Index>(), 1..300),
    ) {
        let record = random_game(settings(Game::CoTuong, json!({"fen": fen})), &choices);
        for &notation in Notation::ALL {
            let text = record.move_text(notation);
            let read = read_whole(text.as_bytes(), None).map(|games| games.into_iter().map(|game| game.moves).collect());
            prop_assert_eq!(read, Ok(vec![record.moves.clone()]), "{}", text);
        }
    }
}

#[test]
fn each_notation_spells_a_move_as_its_readers_expect() {
    for (fen, before, text, spellings) in [
        ("", "", "h2e2", "P2-5 C2.5 炮二平五 h2e2 Che2"),
        ("", "h2e2", "h9g7", "M8.7 H8+7 马8进7 h9g7 Hg7"),
        ("", "h2e2 h9g7", "e2e6", "P5.4 C5+4 炮五进四 e2e6 Cxe6"),
        ("", "e0e1 c6c5", "e1e0", "Tg5/1 K5-1 帅五退一 e1e0 Ke0"),
        ("", "e0e1", "c6c5", "B3.1 P3+1 卒3进1 c6c5 c5"),
        (PAIRS, "", "a5a4", "Xt.1 +R+1 前车进1 a5a4 Rxa4"),
        (PAIRS, "", "c5e7", "T3/5 E3-5 象3退5 c5e7 E5e7"),
        (PAIRS, "a6b6", "d2e4", "Ms.5 -H+5 后马进五 d2e4 He4"),
        (FIVE_ON_A_FILE, "", "c6d6", "B37-6 37.6 三七平六 c6d6 cd6"),
        (TWO_FULL_FILES, "", "c6d6", "Bg7-6 =7.6 中七平六 c6d6 cd6"),
        (TWO_FULL_FILES, "", "g7g8", "Bt3.1 +3+1 前三进一 g7g8 g8"),
    ] {
        let layout = *board(fen, before).layout();
        let written: Vec<_> = Notation::ALL.iter().map(|each| each.write(&layout, text.parse().unwrap())).collect();
        assert_eq!(written.join(" "), spellings);
    }
}

#[test]
fn the_other_ways_that_people_spell_a_move_are_read() {
    for (fen, wanted, spellings) in [
        ("", "h2e2", "P2–5|p2 - 5|Pháo 2 bình 5|PHÁO 2 BÌNH 5|Pha\u{301}o 2 bi\u{300}nh 5|Ｃ２＝５|c2=5!?|H2-E2|h2-e2"),
        ("", "h2e2", "砲二平五|包2平5|炮 ２ 平 ５|Ch2e2|Ch2-e2"),
        ("", "g0e2", "V3.5|T3.5|Tượng 3 tấn 5|B3+5|E3+5|相三進五|象三上五|Ege2|Bge2"),
        ("", "c3c4", "C7.1|B7.1|Tốt 7 tiến 1|P7+1|兵七进一|c4|Pc4"),
        ("", "e0e1", "Tg.1|tg5.1|K5+1|K+1|帥五進一|Ke1"),
        (PAIRS, "a5a4", "xt.1|X1t.1|Xe trước tấn 1|R++1|r++1|前車進１|车前进1|前车1进1|X1.1"),
        (PAIRS, "a6b6", "Xs-2|R-.2|-R=2|後俥平２"),
        (TWO_FULL_FILES, "g7g8", "Bt3.1|B3t.1|+P3+1|13+1|Pa+1|前兵三进一|一兵进一|B3.1"),
        (TWO_FULL_FILES, "c6d6", "Bg-6|P..6|Pd.6|中兵平六|四兵平六"),
    ] {
        for spelling in spellings.split('|') {
            let read = read_whole(format!("[FEN \"{fen}\"]\n1. {spelling}").as_bytes(), None);
            assert_eq!(read.map(|games| games[0].moves.join(" ")), Ok(wanted.to_owned()), "{spelling}");
        }
    }
}
