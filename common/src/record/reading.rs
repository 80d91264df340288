//! Reading a file of any kind.

use super::{Cause, ReadError, Record, encoding, pgn, psq, xqf};
use crate::Game;

/// The largest file that is read, in bytes.
pub const LARGEST_FILE: usize = 4 * 1024 * 1024;
pub const MOST_GAMES: usize = 20_000;
/// In moves of both sides together.
pub const LONGEST_GAME: usize = 5_000;
pub const DEEPEST_VARIATION: usize = 100;

/// One game of a file, as far as it could be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub record: Record,
    /// What stopped the reading. The record then holds the moves that came before it.
    pub fault: Option<ReadError>,
    pub lost: Lost,
}

/// What a file holds that its record does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lost {
    pub comments: bool,
    pub variations: bool,
}

impl Reading {
    /// The record, if it was read to its end.
    pub fn whole(self) -> Result<Record, ReadError> {
        self.fault.map_or(Ok(self.record), Err)
    }
}

/// Reads every game in a file, and checks every move. There is always at least one game.
///
/// The content says which game it is. The file's `extension` helps where it does not.
pub fn read(bytes: &[u8], extension: Option<&str>) -> Result<Vec<Reading>, ReadError> {
    if bytes.len() > LARGEST_FILE {
        return Err(Cause::TooLarge.into());
    }
    if xqf::has_header(bytes) {
        return Ok(vec![xqf::read(bytes)?]);
    }
    let text = encoding::decode(bytes);
    let extension = extension.map(str::to_ascii_lowercase);
    let by_extension = match extension.as_deref() {
        named if named == Some("psq") || psq::has_header(&text) => return Ok(vec![psq::read(&text)?]),
        Some("pgn" | "wxf") => Some(Game::CoTuong),
        named => Game::ALL.into_iter().find(|&game| named.is_some() && game.extension() == named),
    };
    pgn::read(&text, by_extension)
}
