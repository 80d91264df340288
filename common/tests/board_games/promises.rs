//! Games as each release saved them, which every later one must open whole. The files are never edited.

use std::time::Duration;

use hoilang_common::{
    Game, Reason,
    record::Record,
    rules::{Side, Verdict},
};
use serde_json::json;

use crate::{read_whole, settings};

fn saved(file: &str) -> Record {
    let bytes = std::fs::read(format!("{}/tests/fixtures/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    read_whole(&bytes, None).unwrap().remove(0)
}

fn game(game: Game, changes: serde_json::Value, names: [&str; 2], moves: &str) -> Record {
    let mut record = Record::new(settings(game, changes));
    record.names = names.map(String::from);
    record.moves = moves.split(' ').map(String::from).collect();
    record.ply = record.moves.len();
    record
}

#[test]
fn the_games_of_0_1_open_whole() {
    let mut caro = game(Game::Caro, json!({"size": 15, "rule": "exact_blocked"}), ["Tấm", "Máy"], "7,7 8,8 7,8 8,7");
    caro.computer = Some(Side::Second);
    caro.opponent = hoilang_common::record::Opponent::Level(4);
    caro.ply = 2;
    caro.elapsed = Duration::from_millis(12_500);
    assert_eq!(saved("0.1/undone.caro"), caro);

    let mut o_an_quan =
        game(Game::OAnQuan, json!({"mandarin_value": 10, "young_mandarin": true}), ["Bống", "Cám"], "2+");
    o_an_quan.decision = Some((Verdict::Win(Side::First), Reason::Resigned));
    o_an_quan.about = vec![("Event".to_owned(), "Hội \"xuân\"".to_owned())];
    assert_eq!(saved("0.1/resigned.oanquan"), o_an_quan);

    let terms = json!({"fen": "3ak4/9/9/9/9/9/9/9/R8/3K5 b - - 0 1", "base_seconds": 300, "increment_seconds": 5});
    let mut co_tuong = game(Game::CoTuong, terms, ["Bụt", "Tấm"], "e9e8 a1a8");
    co_tuong.clocks = Some([291_000, 287_250].map(Duration::from_millis));
    assert_eq!(saved("0.1/clocked.cotuong"), co_tuong);
}
