//! The commands that need no display.

mod convert;
mod puzzles;
mod review;

use std::{error::Error, num::NonZeroUsize, path::PathBuf};

use clap::Args;
pub use convert::Convert;
use hoilang_common::record::Record;
pub use puzzles::Puzzles;
pub use review::Review;

use crate::storage::files;

/// One game of a file.
#[derive(Args)]
struct SavedGame {
    /// A saved game: .cotuong, .pgn, .wxf, .xqf, .cbf, .cbr, .cbl, DhtmlXQ, plain move text, .caro, .psq, .sgf or .oanquan
    file: PathBuf,
    /// Which of the file's games, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
}

impl SavedGame {
    fn read(&self) -> Result<Record, Box<dyn Error>> {
        let file = self.file.display();
        let games = files::read(&self.file).map_err(|error| format!("{file}: {error}"))?;
        let count = games.len();
        let missing = || format!("{file} has no game {}: its last is game {count}", self.game);
        let reading = games.into_iter().nth(self.game.get() - 1).ok_or_else(missing)?;
        let record = reading.whole().map_err(|fault| format!("{file}: {fault}"))?;
        if count > 1 {
            self.note(&format!("this is game {} of {count}", self.game));
        }
        Ok(record)
    }

    fn note(&self, text: &str) {
        eprintln!("hoilang: {}: {text}", self.file.display());
    }
}
