//! `hoilang puzzles`: prints the puzzles that are compiled in.

use std::{
    error::Error,
    io::{self, ErrorKind, Write},
};

use clap::{Args, ValueEnum};
use hoilang_common::{Game, record::Format};
use hoilang_engines::puzzles::{self, Source};
use serde_json::json;

#[derive(Args)]
pub struct Puzzles {
    game: BoardGame,
}

#[derive(Clone, Copy, ValueEnum)]
enum BoardGame {
    CoTuong,
    Caro,
    OAnQuan,
}

impl Puzzles {
    pub fn run(&self) -> Result<(), Box<dyn Error>> {
        let game = match self.game {
            BoardGame::CoTuong => Game::CoTuong,
            BoardGame::Caro => Game::Caro,
            BoardGame::OAnQuan => Game::OAnQuan,
        };
        let mut lines = String::new();
        for puzzle in puzzles::of(game).filter(|puzzle| puzzle.source != Source::Lesson) {
            let text = puzzle.record().ok_or("a puzzle is damaged")?.write(Format::Own)?;
            let line = json!({
                "id": puzzle.id,
                // With no result at its end, so that moves can be added.
                "record": text.trim_end().trim_end_matches('*'),
                "goal": <&str>::from(puzzle.goal),
                "solution": puzzle.solution(),
                "grade": puzzle.grade,
                "source": (puzzle.source == Source::Classic).then_some(puzzles::MANUAL),
            });
            lines += &format!("{line}\n");
        }
        match io::stdout().write_all(lines.as_bytes()) {
            // The reader, such as `head`, has what it wanted.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        }
    }
}
