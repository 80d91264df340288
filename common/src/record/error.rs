use std::fmt;

use super::{LARGEST_FILE, LONGEST_GAME, MOST_GAMES};
use crate::{games::co_tuong::FenError, rules::MoveError};

/// Where a file is damaged, and how.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// Counted from 1. A binary file has none, nor has a fault of the whole file.
    pub line: Option<usize>,
    pub cause: Cause,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        self.cause.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the file is larger than {} MiB", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("the file holds more than {MOST_GAMES} games")]
    TooMany,
    #[error("the reading was cancelled")]
    Cancelled,
    #[error("it is not well-formed XML")]
    Malformed,
    #[error("{0:?} could be the next move, or the start of a remark. Number it, or put the remark in braces")]
    MoveOrRemark(String),
    #[error("the game is longer than {LONGEST_GAME} moves")]
    TooLong,
    #[error("there is no game here")]
    NoGame,
    #[error("a tag must look like [Name \"value\"]")]
    BrokenTag,
    #[error("a comment is never closed")]
    OpenComment,
    #[error("a variation is never closed")]
    OpenVariation,
    #[error("the tag {name} cannot be {value:?}")]
    Tag { name: String, value: String },
    #[error("the starting position cannot be used: {0}")]
    Start(FenError),
    /// `number` counts both sides' moves, from 1.
    #[error("move {number}, {text:?}, cannot be played: {error}")]
    Move { number: usize, text: String, error: MoveError },
    #[error("the header must look like \"Piskvorky 20x20, 11:11, 0\", with a square board of 10 to 30")]
    PsqHeader,
    #[error("the file ends too soon")]
    CutShort,
    #[error("XQF version {0} is not known")]
    XqfVersion(u8),
}

impl Cause {
    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }

    /// The move after `ply` others is refused.
    pub(super) fn of_move(ply: usize, text: &str, error: MoveError) -> Self {
        Self::Move { number: ply + 1, text: excerpt(text), error }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}

/// The format cannot hold that game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("only a game of Caro can be written as psq or sgf")]
pub struct WriteError;

/// Enough of a file's text to find it by.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).map(|character| if character.is_control() { '\u{fffd}' } else { character }).collect()
}
