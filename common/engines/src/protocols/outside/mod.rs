//! Another program that plays Cờ tướng or Caro. It runs here, and the hall hears only its moves.

mod gomocup;
mod process;
#[cfg(test)]
mod tests;
mod uci;

use std::{collections::BTreeMap, path::Path, time::Duration};

use hoilang_common::{
    Game,
    games::{Options, Position},
};
use process::Process;

use crate::{Analysis, Score, Stop};

/// How long an engine has to answer a greeting, or a `stop`.
const PATIENCE: Duration = Duration::from_secs(4);
const LONGEST_NAME: usize = 24;

/// The values that a player has given to an engine's options.
pub type Settings = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
pub enum EngineFault {
    CannotStart(String),
    NotAnEngine,
    Hung,
    Died,
    Illegal(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    Ucci,
    Uci,
    Gomocup,
}

/// Every call blocks. The program is killed when this is dropped.
pub struct OutsideEngine {
    pub name: String,
    pub game: Game,
    /// Its options, each with its usual value.
    pub offered: Vec<(String, String)>,
    protocol: Protocol,
    process: Process,
}

/// A line as the engine gave it.
struct Said {
    score: Option<Score>,
    moves: Vec<String>,
}

impl OutsideEngine {
    /// Whether there is a protocol for this game.
    pub fn can_play(game: Game) -> bool {
        matches!(game, Game::CoTuong | Game::Caro)
    }

    pub fn start(path: &Path, game: Game, settings: &Settings) -> Result<Self, EngineFault> {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let mut engine =
            Self { name, game, offered: Vec::new(), protocol: Protocol::Gomocup, process: Process::start(path)? };
        let greeted = if game == Game::Caro { gomocup::greet(&mut engine) } else { uci::greet(&mut engine) };
        greeted.map_err(|_| EngineFault::NotAnEngine)?;
        engine.name = engine.name.chars().take(LONGEST_NAME).collect();
        for (name, value) in
            settings.iter().filter(|(name, _)| engine.offered.iter().any(|offered| offered.0 == **name))
        {
            engine.set(name, &value.replace(char::is_control, " "));
        }
        Ok(engine)
    }

    fn set(&self, name: &str, value: &str) {
        self.process.tell(&match self.protocol {
            Protocol::Ucci => format!("setoption {name} {value}"),
            Protocol::Uci => format!("setoption name {name} value {value}"),
            Protocol::Gomocup => format!("INFO {name} {value}"),
        });
    }

    /// Up to `count` lines after these moves, the best first. There is at least one.
    pub fn analyse(
        &self,
        options: Options,
        moves: &[String],
        count: usize,
        time: Duration,
        stop: &Stop,
    ) -> Result<Vec<Analysis>, EngineFault> {
        let said = match options {
            Options::CoTuong(options) => uci::think(self, options.start(), moves, count, time, stop)?,
            Options::Caro(options) => vec![gomocup::think(self, options, moves, time)?],
            Options::OAnQuan(_) => return Err(EngineFault::NotAnEngine),
        };
        let position = Position::after(options, moves).map_err(|_| EngineFault::NotAnEngine)?;
        let checked = |Said { score, moves }: &Said| {
            let mut position = position.clone();
            let mut legal = moves.iter().map_while(|text| position.play(text).ok());
            let mut line = Analysis::new(score.unwrap_or_default().0, legal.next()?, legal);
            line.is_scored = score.is_some();
            Some(line)
        };
        let lines = Vec::from_iter(said.iter().map_while(checked));
        let first = said.iter().flat_map(|line| line.moves.first()).take(1).flat_map(|text| text.chars().take(16));
        if lines.is_empty() { Err(EngineFault::Illegal(first.collect())) } else { Ok(lines) }
    }
}
