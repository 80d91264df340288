use derive_new::new;

use super::{Point, RANKS};
use crate::rules::Gait;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    Red,
    Black,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Black];

    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Red => Self::Black,
            Self::Black => Self::Red,
        }
    }

    /// How many ranks a point lies from this colour's back rank.
    pub fn advance(self, point: Point) -> u8 {
        match self {
            Self::Red => point.rank(),
            Self::Black => RANKS - 1 - point.rank(),
        }
    }

    /// Whether a point lies across the river from this colour's home.
    pub fn has_crossed(self, point: Point) -> bool {
        self.advance(point) >= RANKS / 2
    }

    /// The change of rank in a step forward.
    pub(super) fn forward(self) -> i8 {
        match self {
            Self::Red => 1,
            Self::Black => -1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Soldier,
    Advisor,
    Elephant,
    Horse,
    Cannon,
    Chariot,
    General,
}

impl Kind {
    pub fn gait(self) -> Gait {
        match self {
            Self::General => Gait::General,
            Self::Advisor => Gait::Advisor,
            Self::Elephant => Gait::Elephant,
            Self::Horse => Gait::Horse,
            Self::Chariot | Self::Cannon => Gait::Straight,
            Self::Soldier => Gait::Soldier,
        }
    }

    /// From the least to the most precious.
    pub const ALL: [Self; 7] =
        [Self::Soldier, Self::Advisor, Self::Elephant, Self::Horse, Self::Cannon, Self::Chariot, Self::General];

    /// Whether it moves along the lines of the board.
    pub(super) fn moves_straight(self) -> bool {
        !matches!(self, Self::Advisor | Self::Elephant | Self::Horse)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, new)]
pub struct Piece {
    pub colour: Colour,
    pub kind: Kind,
}
