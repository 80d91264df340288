//! What a search finds.

use std::{fmt::Display, ops::Neg};

use crate::table::{WIN, WON};

/// How good a position is for its mover. In every game, each [`Score::SCALE`] multiplies the odds of winning by e.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    pub const SCALE: f64 = 200.0;
    /// A win that is certain, though its length is not known.
    pub const PROVED: Self = Self(WON - 1);
    /// A game that is over and won.
    pub const WON: Self = Self(WIN);

    /// How many plies a forced win takes. It is negative if the mover is the one who loses.
    pub fn plies_to_win(self) -> Option<i32> {
        (self.0.abs() >= WON).then(|| (WIN - self.0.abs()) * self.0.signum())
    }

    pub fn is_a_win(self) -> bool {
        self >= Self::PROVED
    }

    /// The mover's expected result, from 0 for a loss to 1 for a win.
    pub fn chance(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.0) / Self::SCALE).exp())
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<M = String> {
    pub score: Score,
    /// Whether a draw is proved.
    pub is_drawn: bool,
    /// Some outside engines give only their move.
    pub is_scored: bool,
    /// Never empty.
    line: Vec<M>,
}

impl<M> Analysis<M> {
    pub(crate) fn new(score: i32, best: M, replies: impl IntoIterator<Item = M>) -> Self {
        Self {
            score: Score(score),
            is_drawn: false,
            is_scored: true,
            line: [best].into_iter().chain(replies).collect(),
        }
    }

    pub fn best(&self) -> &M {
        &self.line[0]
    }

    /// The best move, and the play that is expected after it, as far as the search has kept that.
    pub fn line(&self) -> &[M] {
        &self.line
    }

    pub(crate) fn map<N>(self, change: impl FnMut(M) -> N) -> Analysis<N> {
        let Self { score, is_drawn, is_scored, line } = self;
        Analysis { score, is_drawn, is_scored, line: line.into_iter().map(change).collect() }
    }
}

impl<M: Display> Analysis<M> {
    pub(crate) fn into_text(self) -> Analysis {
        self.map(|next| next.to_string())
    }
}
