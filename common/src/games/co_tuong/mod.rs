//! Cờ tướng, or xiangqi. A [`Layout`] is what a FEN says, and a [`Board`] adds how play came there.
//!
//! ```
//! use hoilang_common::{games::co_tuong::{Board, Layout, Notation}, rules::Rules};
//!
//! let mut board = Board::new(Layout::default());
//! let opening = "h2e2".parse()?;
//! assert_eq!(Notation::Vietnamese.write(board.layout(), opening), "P2-5");
//! board.play(opening)?;
//! assert_eq!(board.legal_moves().len(), 45);
//! # Ok::<(), hoilang_common::rules::MoveError>(())
//! ```

mod board;
mod chase;
mod fen;
mod illegal;
mod layout;
mod moves;
pub(crate) mod notation;
mod piece;
mod point;
pub mod reach;
mod repetition;
mod view;

pub use board::{Board, End};
pub use fen::FenError;
pub use layout::Layout;
pub use notation::Notation;
pub use piece::{Colour, Kind, Piece};
pub use point::{FILES, Move, Point, Points, RANKS};
pub use repetition::{Offence, Repetition};
use serde_json::Value;

use crate::{
    SettingsError, SettingsMap,
    rules::{RuleOptions, Side},
    settings,
};

/// Where a game starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(crate) start: Layout,
}

impl Options {
    pub fn start(self) -> Layout {
        self.start
    }

    /// The first mover is Red, unless a position was set up with Black to move.
    pub fn colour_of(self, side: Side) -> Colour {
        if side == Side::First { self.start.mover() } else { self.start.mover().other() }
    }

    pub fn side_of(self, colour: Colour) -> Side {
        if colour == self.start.mover() { Side::First } else { Side::Second }
    }
}

impl RuleOptions for Options {
    fn merged(self, changes: &SettingsMap) -> Result<Self, SettingsError> {
        let start = |fen: &Option<String>| fen.as_deref().map_or(Ok(Layout::default()), str::parse);
        let fen = settings::read(changes, "fen", "the FEN of a legal position, or null", |fen| start(fen).is_ok())?;
        Ok(fen.and_then(|fen| start(&fen).ok()).map_or(self, |start| Self { start }))
    }

    fn entries(self) -> Vec<(&'static str, Value)> {
        Vec::from_iter(self.is_set_up().then(|| ("fen", self.start.to_string().into())))
    }

    fn is_set_up(self) -> bool {
        self != Self::default()
    }

    /// Red always comes before Black.
    fn listed(self, side: Side) -> Side {
        if self.start.mover() == Colour::Black { side.other() } else { side }
    }
}
