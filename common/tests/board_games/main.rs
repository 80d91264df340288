//! The board games' rules and files, on known cases and on seeded random games.

// Clippy allows these in test functions, but not in the helpers that they share.
#![allow(clippy::unwrap_used, clippy::panic)]

mod caro;
mod o_an_quan;
mod records;

use hoilang_common::{Game, turn::Settings};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn settings(game: Game, changes: Value) -> Settings {
    Settings::of(game).unwrap().merged(changes.as_object().unwrap()).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8484), failure_persistence: None, ..Config::default() }
}
