//! Reading a file of any kind.

use std::ops::ControlFlow;

use super::{Cause, ReadError, Record, ccbridge, dhtmlxq, encoding, letters, pgn, psq, sgf, xqf};
use crate::{
    Game,
    games::{BoardSettings, Options},
};

/// The largest file that is read, in bytes.
pub const LARGEST_FILE: usize = 128 << 20;
pub const MOST_GAMES: usize = 250_000;
/// In moves of both sides together.
pub const LONGEST_GAME: usize = 5_000;

/// One game of a file, as far as it could be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub record: Record,
    /// What stopped the reading. The record then holds the moves that came before it.
    pub fault: Option<ReadError>,
}

impl Reading {
    /// The record, if it was read to its end.
    pub fn whole(self) -> Result<Record, ReadError> {
        self.fault.map_or(Ok(self.record), Err)
    }

    /// A game that cannot even be named keeps its number among the others.
    pub(super) fn unreadable(fault: impl Into<ReadError>) -> Self {
        let record = Record::new(BoardSettings::unclocked(Options::CoTuong(Default::default())));
        Self { record, fault: Some(fault.into()) }
    }
}

/// The games that have been read so far.
struct Collection<'a> {
    games: Vec<Reading>,
    watch: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
}

impl Collection<'_> {
    fn add(&mut self, game: Reading, done: usize, of: usize) -> Result<(), ReadError> {
        self.games.push(game);
        match (self.watch)((done as f64 / of as f64).min(1.0)) {
            ControlFlow::Break(()) => Err(Cause::Cancelled.into()),
            ControlFlow::Continue(()) if self.games.len() > MOST_GAMES => Err(Cause::TooMany.into()),
            ControlFlow::Continue(()) => Ok(()),
        }
    }

    fn add_each<T: Copy>(&mut self, parts: &[T], read: fn(T) -> Result<Reading, Cause>) -> Result<(), ReadError> {
        match *parts {
            [only] => self.add(read(only)?, 1, 1),
            _ => (1..).zip(parts).try_for_each(|(done, &part)| {
                self.add(read(part).unwrap_or_else(Reading::unreadable), done, parts.len())
            }),
        }
    }

    fn read(&mut self, bytes: &[u8], extension: Option<&str>) -> Result<(), ReadError> {
        if xqf::has_header(bytes) {
            return self.add_each(&[bytes], xqf::read);
        } else if ccbridge::is_binary(bytes) {
            return self.add_each(&ccbridge::records(bytes), ccbridge::read_record);
        }
        let text = encoding::decode(bytes);
        let lines = text.lines().count();
        let blocks = dhtmlxq::blocks(&text);
        match extension {
            named if named == Some("psq") || psq::has_header(&text) => self.add(psq::read(&text)?, 1, 1),
            _ if sgf::has_header(&text) => sgf::read(&text, |line, game| self.add(game, line, lines)),
            _ if ccbridge::is_xml(&text) => self.add(ccbridge::read_xml(&text)?, 1, 1),
            _ if !blocks.is_empty() => self.add_each(&blocks, dhtmlxq::read),
            Some("pgn" | "wxf") => self.read_moves(&text, Some(Game::CoTuong), lines),
            named => self.read_moves(
                &text,
                Game::ALL.into_iter().find(|&game| named.is_some() && game.extension() == named),
                lines,
            ),
        }
    }

    /// If nothing can be read as it stands, it may be Caro in letters and rows.
    fn read_moves(&mut self, text: &str, by_extension: Option<Game>, lines: usize) -> Result<(), ReadError> {
        let outcome = pgn::read(text, by_extension, |line, game| self.add(game, line, lines));
        let is_sound =
            |games: &[Reading]| games.iter().any(|game| game.fault.is_none() && !game.record.moves.is_empty());
        let is_stopped = matches!(outcome, Err(ReadError { cause: Cause::Cancelled | Cause::TooMany, .. }));
        let lettered =
            (!is_sound(&self.games) && !is_stopped).then(|| letters::translate(text, by_extension == Some(Game::Caro)));
        let Some(lettered) = lettered.flatten() else { return outcome };
        let plain = std::mem::take(&mut self.games);
        let again = pgn::read(&lettered, Some(Game::Caro), |line, game| self.add(game, line, lines));
        let moves = |games: &[Reading]| games.iter().map(|game| game.record.moves.len()).sum::<usize>();
        if moves(&self.games) > moves(&plain) + 2 || is_sound(&self.games) {
            return again;
        }
        self.games = plain;
        outcome
    }
}

/// Reads every game in a file, and checks every move. There is always at least one game.
///
/// The content says which game it is. The file's `extension` helps where it does not.
pub fn read(bytes: &[u8], extension: Option<&str>) -> Result<Vec<Reading>, ReadError> {
    read_watched(bytes, extension, |_| ControlFlow::Continue(()))
}

/// The same. After each game `watch` is told the share of the file that is done, and can call the reading off.
pub fn read_watched(
    bytes: &[u8],
    extension: Option<&str>,
    mut watch: impl FnMut(f64) -> ControlFlow<()>,
) -> Result<Vec<Reading>, ReadError> {
    if bytes.len() > LARGEST_FILE {
        return Err(Cause::TooLarge.into());
    }
    let mut collection = Collection { games: Vec::new(), watch: &mut watch };
    collection.read(bytes, extension.map(str::to_ascii_lowercase).as_deref())?;
    Some(collection.games).filter(|games| !games.is_empty()).ok_or(Cause::NoGame.into())
}
