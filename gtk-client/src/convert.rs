//! `hoilang convert`: reads a game record and prints it. It needs no display.

use std::{
    error::Error,
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
};

use clap::{Args, ValueEnum};
use hoilang_common::{
    record::{Format, Record},
    turn::Verdict,
};
use serde_json::json;

use crate::files;

#[derive(Args)]
pub struct Convert {
    /// A .caro, .oanquan or .psq file
    file: PathBuf,
    #[arg(long)]
    to: Target,
    /// Which of the file's games, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Json,
    /// The text of a .caro or .oanquan file
    Pgn,
    /// Gomocup's format, for Caro
    Psq,
}

impl Convert {
    pub fn run(&self) -> Result<(), Box<dyn Error>> {
        let file = self.file.display();
        let games = files::read(&self.file).map_err(|error| format!("{file}: {error}"))?;
        let missing = || format!("{file} has no game {}: its last is game {}", self.game, games.len());
        let record = games.get(self.game.get() - 1).ok_or_else(missing)?;
        let text = match self.to {
            Target::Json => to_json(record)?,
            Target::Pgn => record.write(Format::Pgn)?,
            Target::Psq => record.write(Format::Psq)?,
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

fn to_json(record: &Record) -> Result<String, Box<dyn Error>> {
    let position = record.position_at(record.moves.len())?;
    let verdict = position.verdict().map(|verdict| match verdict {
        Verdict::Win(side) => json!(side),
        Verdict::Draw => json!("draw"),
    });
    let mut game = json!({"game": record.settings.game(), "moves": record.moves, "verdict": verdict});
    if let Some(scores) = position.scores() {
        game["scores"] = json!(scores);
    }
    if record.ply < record.moves.len() {
        game["ply"] = json!(record.ply);
    }
    Ok(format!("{game}\n"))
}
