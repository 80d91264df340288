//! What the board games share: two sides that move in turn, by rules that give a verdict.
//!
//! ```
//! use hoilang_common::{Game, turn::{Position, Settings, Side, Verdict}};
//!
//! let settings = Settings::of(Game::Caro).ok_or("not a board game")?;
//! let position = Position::after(settings.options, "0,0 0,1 1,0 1,1 2,0 2,1 3,0 3,1 4,0".split(' '))?;
//! assert_eq!(position.verdict(), Some(Verdict::Win(Side::First)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod position;
mod settings;

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Serialize};

pub use position::Position;
pub use settings::{BASE_SECONDS, INCREMENT_SECONDS, Options, Settings};

/// The side that moves first, or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The side to move once `ply` moves have been made.
    pub fn at(ply: usize) -> Self {
        Self::BOTH[ply % 2]
    }

    #[must_use]
    pub fn other(self) -> Self {
        Self::at(self.index() + 1)
    }

    /// 0 or 1.
    pub fn index(self) -> usize {
        self as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win(Side),
    Draw,
}

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    #[error("it is not a move in this game's notation")]
    Notation,
    #[error("the game is already over")]
    GameOver,
    #[error("it is off the board")]
    OffBoard,
    #[error("that cell is taken")]
    Taken,
    #[error("that pit is not the mover's")]
    NotYourPit,
    #[error("that pit is empty")]
    EmptyPit,
    #[error("it could be more than one move")]
    Ambiguous,
    #[error("its number is out of step, so moves are missing or repeated")]
    Misnumbered,
    #[error(transparent)]
    CoTuong(#[from] crate::co_tuong::Illegal),
}

/// One game's rules, as a position that takes moves.
pub trait Rules: Clone {
    type Move: Copy + Display + FromStr<Err = MoveError>;

    /// Makes a move. One that is refused changes nothing.
    fn play(&mut self, next: Self::Move) -> Result<(), MoveError>;

    /// Makes a move of a record, whose players may have gone on past an ending that had to be claimed.
    fn replay(&mut self, next: Self::Move) -> Result<(), MoveError> {
        self.play(next)
    }

    /// Empty exactly when there is a verdict.
    fn legal_moves(&self) -> Vec<Self::Move>;

    fn verdict(&self) -> Option<Verdict>;

    /// Each side's score, in a game that keeps one.
    fn scores(&self) -> Option<[i32; 2]> {
        None
    }
}
