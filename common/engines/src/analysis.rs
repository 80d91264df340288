//! What a search finds.

use std::fmt::Display;

use crate::table::{WIN, WON};

/// How good a position is for its mover, in its game's own units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    /// How many plies a forced win takes. It is negative if the mover is the one who loses.
    pub fn plies_to_win(self) -> Option<i32> {
        (self.0.abs() >= WON).then(|| (WIN - self.0.abs()) * self.0.signum())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<M = String> {
    pub score: Score,
    /// Never empty.
    line: Vec<M>,
}

impl<M> Analysis<M> {
    pub(crate) fn new(score: i32, best: M, replies: impl IntoIterator<Item = M>) -> Self {
        Self { score: Score(score), line: [best].into_iter().chain(replies).collect() }
    }

    pub fn best(&self) -> &M {
        &self.line[0]
    }

    /// The best move, and the play that is expected after it, as far as the search has kept that.
    pub fn line(&self) -> &[M] {
        &self.line
    }
}

impl<M: Display> Analysis<M> {
    pub(crate) fn into_text(self) -> Analysis {
        Analysis { score: self.score, line: self.line.iter().map(M::to_string).collect() }
    }
}
