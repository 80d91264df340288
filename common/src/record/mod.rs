//! Saved board games, and the files that hold them. `docs/files.md` describes the formats.
//!
//! ```
//! use hoilang_common::record::{self, Format};
//!
//! let game = record::read(b"[Size \"15\"]\n1. 7,7 8,8", Some("caro"))?.remove(0).whole()?;
//! assert_eq!(game.moves, ["7,7", "8,8"]);
//! assert!(game.write(Format::Psq)?.starts_with("Piskvorky 15x15"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod asides;
mod ccbridge;
mod checking;
mod co_tuong;
mod dhtmlxq;
mod diagram;
mod drafts;
pub mod encoding;
mod error;
mod letters;
mod lexer;
mod numbering;
mod pgn;
mod psq;
mod reading;
mod sgf;
mod tags;
mod tree;
mod words;
mod xqf;

use std::time::Duration;

pub use error::{Cause, ReadError, WriteError};
pub use reading::{LARGEST_FILE, LONGEST_GAME, MOST_GAMES, Reading, read, read_watched};
pub use tree::{Node, NodeId, Printed, ROOT, Tree};

use crate::{
    Game, Reason,
    games::{BoardSettings, Position},
    player_kind::PlayerKind,
    rules::{MoveError, Side, Verdict},
};

/// What plays a record's computer side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Level(u8),
    /// Another program.
    Engine,
}

impl Opponent {
    pub fn of(kind: PlayerKind) -> Option<Self> {
        match kind {
            PlayerKind::Computer { level } => Some(Self::Level(level)),
            PlayerKind::Engine => Some(Self::Engine),
            PlayerKind::Person | PlayerKind::Shared | PlayerKind::Ghost => None,
        }
    }
}

/// A board game, finished or not, with all that it takes to carry on.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub settings: BoardSettings,
    /// The first mover's name and the second's. Either may be empty.
    pub names: [String; 2],
    /// The side that the computer plays.
    pub computer: Option<Side>,
    pub opponent: Opponent,
    pub moves: Vec<String>,
    /// The comments and side lines, with the moves that lead to them. [`Record::tree`] joins them to the game.
    pub notes: Tree,
    /// How many of the moves stand on the board. The rest have been undone, and can be redone.
    pub ply: usize,
    pub elapsed: Duration,
    /// The time that each side has left, in a game with a clock.
    pub clocks: Option<[Duration; 2]>,
    /// An ending after the last move that the rules do not show, such as a resignation.
    pub decision: Option<(Verdict, Reason)>,
    /// The tags that are kept without being acted on, such as `Event` and `Date`.
    pub about: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The game's own file: text in PGN's shape, which keeps everything.
    Own,
    /// The same, but with Cờ tướng's moves spelt `H2-E2`.
    Pgn,
    /// Gomocup's, for Caro. It keeps the size, the rule, the names and all the moves, but not which of them are undone.
    Psq,
    /// For Caro. It keeps the size, the rule, the names, the result, the comments and the side lines.
    Sgf,
}

/// What a format has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Notes,
    Clocks,
    /// Which side the computer plays.
    Computer,
    /// What the game's tags say about it, such as its event.
    Tags,
}

impl Format {
    /// Those that can hold a game, its own first.
    pub fn all_for(game: Game) -> &'static [Self] {
        match game {
            Game::Caro => &[Self::Own, Self::Sgf, Self::Psq],
            Game::CoTuong => &[Self::Own, Self::Pgn],
            Game::OAnQuan | Game::NhatThoc => &[Self::Own],
        }
    }

    pub fn extension(self, game: Game) -> &'static str {
        match self {
            Self::Own => game.extension().unwrap_or_default(),
            Self::Pgn => "pgn",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
        }
    }

    pub fn loses(self, record: &Record) -> Vec<Loss> {
        let is_foreign = matches!(self, Self::Psq | Self::Sgf);
        let drops = |tag: &str| self == Self::Psq || (self == Self::Sgf && !sgf::holds(tag));
        let losses = [
            (Loss::Notes, self == Self::Psq && !record.notes.is_plain()),
            (Loss::Clocks, is_foreign && record.clocks.is_some()),
            (Loss::Computer, is_foreign && record.computer.is_some() && record.verdict().is_none()),
            (Loss::Tags, record.about.iter().any(|(tag, _)| drops(tag))),
        ];
        losses.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)).collect()
    }
}

impl Record {
    /// A game that has not begun.
    pub fn new(settings: BoardSettings) -> Self {
        Self {
            settings,
            names: Default::default(),
            computer: None,
            opponent: Opponent::Level(1),
            moves: Vec::new(),
            notes: Tree::default(),
            ply: 0,
            elapsed: Duration::ZERO,
            clocks: settings.clocks(),
            decision: None,
            about: Vec::new(),
        }
    }

    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        match format {
            Format::Own | Format::Pgn => Ok(pgn::write(self, format)),
            Format::Psq => psq::write(self),
            Format::Sgf => sgf::write(self),
        }
    }

    /// The whole of it, with `moves` as the main line. Any that they have replaced are a side line.
    pub fn tree(&self) -> Tree {
        let mut tree = self.notes.clone();
        let mut last = self.moves.iter().fold(ROOT, |at, text| tree.follow(at, text));
        if last != ROOT && !tree[last].children.is_empty() {
            last = tree.add(tree[last].parent, tree[last].text.clone());
        }
        tree.promote(last);
        tree
    }

    /// It then stands at the end of the tree's main line.
    pub fn set_tree(&mut self, tree: Tree) {
        self.moves = tree.onwards(ROOT).map(|id| tree[id].text.clone()).collect();
        self.ply = self.moves.len();
        self.notes = if tree.is_plain() { Tree::default() } else { tree };
    }

    /// The position after the first `ply` moves.
    pub fn position_at(&self, ply: usize) -> Result<Position, MoveError> {
        Position::after(self.settings.options, self.moves.iter().take(ply))
    }

    /// How the game stands after its last move, whether by the rules or by a decision.
    pub fn verdict(&self) -> Option<Verdict> {
        let decided = self.decision.map(|(verdict, _)| verdict);
        decided.or_else(|| self.position_at(self.moves.len()).ok()?.verdict())
    }

    /// The value of a tag that is only kept.
    pub fn tag(&self, wanted: &str) -> Option<&str> {
        self.about.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_str())
    }

    /// Takes moves, each with its line, for as long as they can be played.
    fn play_all<'a>(&mut self, moves: impl IntoIterator<Item = (usize, &'a str)>) -> Result<(), ReadError> {
        let mut position = Position::new(self.settings.options);
        for (line, text) in moves {
            let played =
                position.replay(text).map_err(|error| Cause::of_move(self.moves.len(), text, error).at(line))?;
            self.moves.push(played);
            self.ply = self.moves.len();
        }
        Ok(())
    }

    /// Takes a file's result, unless the moves show the ending.
    ///
    /// A referee may have judged a repetition otherwise than these rules do, and that stands.
    fn decide(&mut self, decision: Option<(Verdict, Reason)>) {
        let Some((verdict, _)) = decision else { return };
        let Ok(position) = self.position_at(self.moves.len()) else { return };
        let overruled = |ruled: Verdict| {
            let Position::CoTuong(board) = &position else { return false };
            ruled != verdict && board.layout().legal_moves().next().is_some()
        };
        self.decision = decision.filter(|_| position.verdict().is_none_or(overruled));
    }

    /// Turns the order in which a file lists the sides into the order in which they move, or back.
    fn swap_listing(&mut self) {
        if self.settings.options.listed(Side::First) == Side::Second {
            self.names.reverse();
            if let Some(clocks) = &mut self.clocks {
                clocks.reverse();
            }
            self.computer = self.computer.map(Side::other);
            if let Some((Verdict::Win(side), _)) = &mut self.decision {
                *side = side.other();
            }
        }
    }
}
