use derive_new::new;

use crate::turn::MoveError;

/// Where a file is damaged, and how.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, new)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// Counted from 1.
    pub line: usize,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    #[error("the file is larger than 4 MiB")]
    TooLarge,
    #[error("there is no game here")]
    NoGame,
    #[error("a tag must look like [Name \"value\"]")]
    BrokenTag,
    #[error("a comment is never closed")]
    OpenComment,
    #[error("the tag {name} cannot be {value:?}")]
    Tag { name: String, value: String },
    /// `number` counts both sides' moves, from 1.
    #[error("move {number}, {text:?}, cannot be played: {error}")]
    Move { number: usize, text: String, error: MoveError },
    #[error("the header must look like \"Piskvorky 20x20, 11:11, 0\", with a square board of 10 to 30")]
    PsqHeader,
}

/// The format cannot hold that game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("only a game of Caro can be written as psq")]
#[non_exhaustive]
pub struct WriteError;

/// Enough of a file's text to find it by.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).map(|character| if character.is_control() { '\u{fffd}' } else { character }).collect()
}
