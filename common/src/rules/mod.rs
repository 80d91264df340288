//! What the board games share: two sides that move in turn, by rules that give a verdict.

mod move_error;
mod shown;

use std::{fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

pub use move_error::{Gait, Illegal, MoveError};
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use shown::Shown;

use crate::{SettingsError, SettingsMap};

/// The computer's levels in every board game.
pub const LEVELS: RangeInclusive<u8> = 1..=5;

/// The side that moves first, or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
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

/// What a move did, as far as a player hears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impact {
    Quiet,
    Capture,
    Check,
}

/// The choices that change one game's rules.
pub trait RuleOptions: Copy + Default {
    /// These options with `changes` laid over them. Unknown keys are ignored.
    fn merged(self, changes: &SettingsMap) -> Result<Self, SettingsError>;

    /// The keys and values that they travel as.
    fn entries(self) -> Vec<(&'static str, Value)>;

    /// Whether the game starts from a position that someone has set up.
    fn is_set_up(self) -> bool {
        false
    }

    /// Where records list a side. Usually the first mover comes first.
    fn listed(self, side: Side) -> Side {
        side
    }
}

/// One game's rules, as a position that takes moves.
pub trait Rules: Clone {
    const TITLE: &str;
    /// Of the game's own files, without the dot.
    const EXTENSION: &str;
    /// Whether rock-paper-scissors decides who starts.
    const STARTS_WITH_THROW: bool = false;

    type Options: RuleOptions;
    type Move: Copy + Display + FromStr<Err = MoveError>;

    fn start(options: Self::Options) -> Self;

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

    /// How long a move from here takes to show. The next player's clock waits for that.
    fn time_to_show(&self, _next: Self::Move) -> Duration {
        Duration::ZERO
    }

    /// Whether the mover loses if their time runs out. It is a draw if the other side has nothing to win with.
    fn flag_loses(&self) -> bool {
        true
    }

    /// `None` in a game whose moves are shown step by step.
    fn last_impact(&self) -> Option<Impact> {
        Some(Impact::Quiet)
    }
}
