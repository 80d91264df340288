//! `hoilang convert`: reads a game record and prints it. It needs no display.

use std::{
    error::Error,
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
};

use clap::{Args, ValueEnum};
use hoilang_common::{
    Game,
    games::Position,
    record::{Format, ROOT, Reading, Record},
    rules::Verdict,
};
use serde_json::json;

use crate::storage::files;

#[derive(Args)]
pub struct Convert {
    /// A saved game: .cotuong, .pgn, .wxf, .xqf, .cbf, .cbr, .cbl, DhtmlXQ, plain move text, .caro, .psq, .sgf or .oanquan
    file: PathBuf,
    #[arg(long)]
    to: Target,
    /// Which of the file's games, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
    /// With json, also every line of play and every comment
    #[arg(long)]
    lines: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Json,
    /// A .cotuong file, for Cờ tướng
    Cotuong,
    /// PGN as other xiangqi programs write it, or the text of a .caro or .oanquan file
    Pgn,
    /// Gomocup's format, for Caro
    Psq,
    /// SGF, for Caro
    Sgf,
}

impl Convert {
    pub fn run(&self) -> Result<(), Box<dyn Error>> {
        let file = self.file.display();
        let games = files::read(&self.file).map_err(|error| format!("{file}: {error}"))?;
        let missing = || format!("{file} has no game {}: its last is game {}", self.game, games.len());
        let Reading { record, fault } = games.get(self.game.get() - 1).ok_or_else(missing)?;
        if let Some(fault) = fault {
            return Err(format!("{file}: {fault}").into());
        }
        let text = match self.to {
            Target::Json => to_json(record, self.lines)?,
            Target::Cotuong if record.settings.game() != Game::CoTuong => {
                return Err("only a game of Cờ tướng can be written as cotuong".into());
            }
            Target::Cotuong => record.write(Format::Own)?,
            Target::Pgn => record.write(Format::Pgn)?,
            Target::Psq => record.write(Format::Psq)?,
            Target::Sgf => record.write(Format::Sgf)?,
        };
        let is_bare = matches!((self.to, self.lines), (Target::Psq, _) | (Target::Json, false));
        let notes = [
            (games.len() > 1, format!("this is game {} of {}", self.game, games.len())),
            (is_bare && !record.notes.is_plain(), "its comments and variations are left out".to_owned()),
        ];
        for (_, note) in notes.iter().filter(|(applies, _)| *applies) {
            eprintln!("hoilang: {file}: {note}");
        }
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

fn to_json(record: &Record, with_lines: bool) -> Result<String, Box<dyn Error>> {
    let position = record.position_at(record.moves.len())?;
    let verdict = position.verdict().map(|verdict| match verdict {
        Verdict::Win(side) => json!(record.settings.options.listed(side)),
        Verdict::Draw => json!("draw"),
    });
    let mut game = json!({"game": record.settings.game(), "moves": record.moves, "verdict": verdict});
    if let Some(scores) = position.scores() {
        game["scores"] = json!(scores);
    }
    if let Position::CoTuong(board) = &position {
        game["position"] = json!(board.layout().to_string());
    }
    if record.ply < record.moves.len() {
        game["ply"] = json!(record.ply);
    }
    if with_lines {
        let tree = record.tree();
        let leaves = tree.walk(ROOT).filter(|&id| tree[id].children.is_empty());
        game["lines"] = leaves.map(|leaf| tree.moves_to(leaf)).collect();
        game["comments"] = tree.walk(ROOT).map(|id| &*tree[id].comment).filter(|comment| !comment.is_empty()).collect();
    }
    Ok(format!("{game}\n"))
}
