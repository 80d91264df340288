//! Saved board games, and the files that hold them. `docs/files.md` describes the formats.
//!
//! ```
//! use hoilang_common::record::{Format, Record};
//!
//! let games = Record::read_all(b"[Size \"15\"]\n1. 7,7 8,8", Some("caro"))?;
//! assert_eq!(games[0].moves, ["7,7", "8,8"]);
//! assert!(games[0].write(Format::Psq)?.starts_with("Piskvorky 15x15"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod lexer;
mod pgn;
mod psq;
mod tags;

use std::time::Duration;

pub use error::{Cause, ReadError, WriteError};

use crate::{
    Game,
    protocol::Reason,
    turn::{MoveError, Position, Settings, Side, Verdict},
};

/// The largest file that is read, in bytes.
pub const LARGEST_FILE: usize = 4 * 1024 * 1024;

/// A board game, finished or not, with all that it takes to carry on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    pub settings: Settings,
    /// The first mover's name and the second's. Either may be empty.
    pub names: [String; 2],
    /// The side that the computer plays.
    pub computer: Option<Side>,
    pub moves: Vec<String>,
    /// How many of the moves stand on the board. The rest have been undone, and can be redone.
    pub ply: usize,
    pub elapsed: Duration,
    /// The time that each side has left, in a game with a clock.
    pub clocks: Option<[Duration; 2]>,
    /// An ending after the last move that the rules do not show, such as a resignation.
    pub decision: Option<(Verdict, Reason)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Text in PGN's shape, which keeps everything.
    Pgn,
    /// Gomocup's, for Caro. It keeps the size, the rule, the names and the moves on the board.
    Psq,
}

/// The extension of a game's own files, without the dot.
pub fn extension(game: Game) -> Option<&'static str> {
    match game {
        Game::NhatThoc => None,
        Game::OAnQuan => Some("oanquan"),
        Game::Caro => Some("caro"),
    }
}

impl Record {
    /// A game that has not begun.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            names: Default::default(),
            computer: None,
            moves: Vec::new(),
            ply: 0,
            elapsed: Duration::ZERO,
            clocks: settings.clocks(),
            decision: None,
        }
    }

    /// Reads every game in a file, and checks every move. There is always at least one.
    ///
    /// The content says which game it is. The file's `extension` helps where it does not.
    pub fn read_all(bytes: &[u8], extension: Option<&str>) -> Result<Vec<Self>, ReadError> {
        if bytes.len() > LARGEST_FILE {
            return Err(ReadError::new(1, Cause::TooLarge));
        }
        // A byte order mark selects UTF-16. A stray byte can spoil a name, but never passes for a move.
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        let named =
            |wanted: Option<&str>| extension.zip(wanted).is_some_and(|(has, wanted)| has.eq_ignore_ascii_case(wanted));
        if psq::has_header(&text) || named(Some("psq")) {
            return Ok(vec![psq::read(&text)?]);
        }
        pgn::read(&text, Game::ALL.iter().copied().find(|&game| named(self::extension(game))))
    }

    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        match format {
            Format::Pgn => Ok(pgn::write(self)),
            Format::Psq => psq::write(self),
        }
    }

    /// The position after the first `ply` moves.
    pub fn position_at(&self, ply: usize) -> Result<Position, MoveError> {
        Position::after(self.settings.options, self.moves.iter().take(ply))
    }

    /// How the game stands after its last move, whether by the rules or by a decision.
    pub fn verdict(&self) -> Option<Verdict> {
        let by_the_rules = self.position_at(self.moves.len()).ok()?.verdict();
        by_the_rules.or(self.decision.map(|(verdict, _)| verdict))
    }

    /// Checks moves, each with its line, and takes them as this game's.
    fn play_all<'a>(&mut self, moves: impl IntoIterator<Item = (usize, &'a str)>) -> Result<Position, ReadError> {
        let mut position = Position::new(self.settings.options);
        let play = |(index, (line, text)): (usize, (usize, &str))| {
            let refused =
                |error| ReadError::new(line, Cause::Move { number: index + 1, text: error::excerpt(text), error });
            position.play(text).map_err(refused)
        };
        self.moves = moves.into_iter().enumerate().map(play).collect::<Result<_, _>>()?;
        self.ply = self.moves.len();
        Ok(position)
    }
}
