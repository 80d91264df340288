//! `hoilang convert`: reads a game record  and prints it.

use std::{
    error::Error,
    io::{self, Write},
};

use clap::{Args, ValueEnum};
use hoilang_common::{
    Game,
    games::Position,
    record::{Format, ROOT, Record},
    rules::Verdict,
};
use serde_json::json;

use super::SavedGame;

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    saved: SavedGame,
    #[arg(long)]
    to: Target,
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
        let record = &self.saved.read()?;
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
        if is_bare && !record.notes.is_plain() {
            self.saved.note("its comments and variations are left out");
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
