//! The board games' rules and files, on known cases and on seeded random games.

// Clippy allows these in test functions, but not in the helpers that they share.
#![allow(clippy::unwrap_used, clippy::panic)]

mod caro;
mod co_tuong;
mod co_tuong_files;
mod notation;
mod o_an_quan;
mod other_formats;
mod promises;
mod records;
mod xqf;

use hoilang_common::{
    Game,
    games::{BoardSettings, co_tuong::Board},
    record,
    record::Record,
    rules::Rules,
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn settings(game: Game, changes: Value) -> BoardSettings {
    BoardSettings::of(game).unwrap().merged(changes.as_object().unwrap()).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8484), failure_persistence: None, ..Config::default() }
}

/// Every game of a file, or the first thing that is wrong with it.
fn read_whole(bytes: &[u8], extension: Option<&str>) -> Result<Vec<Record>, record::ReadError> {
    record::read(bytes, extension)?.into_iter().map(record::Reading::whole).collect()
}

/// A game of Cờ tướng after these moves. An empty FEN is the usual start.
fn board(fen: &str, moves: &str) -> Board {
    let mut board = Board::new(if fen.is_empty() { Default::default() } else { fen.parse().unwrap() });
    for text in moves.split_whitespace() {
        board.replay(text.parse().unwrap()).unwrap();
    }
    board
}

/// As it is saved, on one line and without its tags.
fn move_text(record: &Record) -> String {
    record.write(hoilang_common::record::Format::Own).unwrap().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}
