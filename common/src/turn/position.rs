use std::{fmt::Display, str::FromStr, time::Duration};

use super::{MoveError, Options, Rules, Verdict};
use crate::{caro, co_tuong, o_an_quan};

/// A position of any board game, which takes its moves as text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Position {
    OAnQuan(o_an_quan::Board),
    Caro(caro::Board),
    CoTuong(co_tuong::Board),
}

macro_rules! with_board {
    ($position:expr, $board:ident => $body:expr) => {
        match $position {
            Position::OAnQuan($board) => $body,
            Position::Caro($board) => $body,
            Position::CoTuong($board) => $body,
        }
    };
}

impl Position {
    pub fn new(options: Options) -> Self {
        match options {
            Options::OAnQuan(options) => Self::OAnQuan(o_an_quan::Board::new(options)),
            Options::Caro(options) => Self::Caro(caro::Board::new(options)),
            Options::CoTuong(options) => Self::CoTuong(co_tuong::Board::new(options.start())),
        }
    }

    /// The position after a record's moves from the start.
    pub fn after(options: Options, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, MoveError> {
        let mut position = Self::new(options);
        moves.into_iter().try_for_each(|text| position.replay(text.as_ref()).map(drop))?;
        Ok(position)
    }

    /// Makes a move, and gives it back in its standard spelling.
    pub fn play(&mut self, text: &str) -> Result<String, MoveError> {
        with_board!(self, board => made(text, |next| board.play(next)))
    }

    /// The same for a record's move, which may come after a repetition or the like.
    pub fn replay(&mut self, text: &str) -> Result<String, MoveError> {
        with_board!(self, board => made(text, |next| board.replay(next)))
    }

    pub fn legal_moves(&self) -> Vec<String> {
        with_board!(self, board => board.legal_moves().iter().map(ToString::to_string).collect())
    }

    pub fn verdict(&self) -> Option<Verdict> {
        with_board!(self, board => board.verdict())
    }

    /// How long a move from here takes to show. The next player's clock waits for that.
    pub fn time_to_show(&self, text: &str) -> Duration {
        match self {
            Self::OAnQuan(board) => text.parse().and_then(|sowing| board.time_to_show(sowing)).unwrap_or_default(),
            Self::Caro(_) | Self::CoTuong(_) => Duration::ZERO,
        }
    }

    /// Whether the mover loses if their time runs out. It is a draw if the other side has nothing to win with.
    pub fn flag_loses(&self) -> bool {
        match self {
            Self::CoTuong(board) => board.layout().can_attack(board.layout().mover().other()),
            Self::OAnQuan(_) | Self::Caro(_) => true,
        }
    }

    pub fn scores(&self) -> Option<[i32; 2]> {
        with_board!(self, board => board.scores())
    }
}

fn made<M: Copy + Display + FromStr<Err = MoveError>>(
    text: &str,
    make: impl FnOnce(M) -> Result<(), MoveError>,
) -> Result<String, MoveError> {
    let next = text.parse()?;
    make(next).map(|()| next.to_string())
}
