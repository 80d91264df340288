//! The board's points, sets of them, and moves between them.

use std::{
    fmt,
    ops::{BitAnd, BitOr, BitOrAssign, Sub},
    str::FromStr,
};

use derive_new::new;

use crate::rules::MoveError;

pub const FILES: u8 = 9;
pub const RANKS: u8 = 10;
pub(super) const POINTS: usize = (FILES * RANKS) as usize;

/// Files count from Red's left and ranks from Red's side, both from 0. It is written as in ICCS: `e0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point(u8);

impl Point {
    /// `None` off the board.
    pub fn new(file: u8, rank: u8) -> Option<Self> {
        (file < FILES && rank < RANKS).then(|| Self(rank * FILES + file))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..FILES * RANKS).map(Self)
    }

    pub fn file(self) -> u8 {
        self.0 % FILES
    }

    pub fn rank(self) -> u8 {
        self.0 / FILES
    }

    /// From 0 to 89, rank by rank.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The same point of the other flank.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self(self.rank() * FILES + FILES - 1 - self.file())
    }

    pub(super) fn offset(self, (files, ranks): (i8, i8)) -> Option<Self> {
        Self::new(self.file().checked_add_signed(files)?, self.rank().checked_add_signed(ranks)?)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank())
    }
}

/// A set of points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points(u128);

impl Points {
    pub(super) const NONE: Self = Self(0);

    pub fn has(self, point: Point) -> bool {
        self.0 >> point.0 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// In the order of their indices.
    pub fn iter(mut self) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || self.lowest().inspect(|_| self.0 &= self.0 - 1))
    }

    pub(super) fn filter(self, keep: impl Fn(Point) -> bool) -> Self {
        self.iter().filter(|&point| keep(point)).collect()
    }

    #[inline]
    pub fn lowest(self) -> Option<Point> {
        (self.0 != 0).then(|| Point(self.0.trailing_zeros() as u8))
    }

    /// Its points as far as the first of `stops`, which is included, going to higher indices or to lower.
    #[inline(always)]
    pub(super) fn as_far_as(self, stops: Self, upwards: bool) -> Self {
        let stops = self.0 & stops.0;
        Self(self.0 & if upwards { stops ^ stops.wrapping_sub(1) } else { u128::MAX << (stops | 1).ilog2() })
    }
}

impl From<Point> for Points {
    fn from(point: Point) -> Self {
        Self(1 << point.0)
    }
}

impl<T: Into<Self>> FromIterator<T> for Points {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, |all, part| all | part)
    }
}

impl<T: Into<Self>> BitOr<T> for Points {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitOrAssign<T> for Points {
    fn bitor_assign(&mut self, other: T) {
        self.0 |= other.into().0;
    }
}

impl BitAnd for Points {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Into<Self>> Sub<T> for Points {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

/// A move, written as in ICCS: `h2e2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, new)]
pub struct Move {
    pub from: Point,
    pub to: Point,
}

impl Move {
    /// The change of file and of rank.
    pub(super) fn offset(self) -> (i8, i8) {
        let change = |from: u8, to: u8| to.wrapping_sub(from).cast_signed();
        (change(self.from.file(), self.to.file()), change(self.from.rank(), self.to.rank()))
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let point = |file: u8, rank: u8| match (file.to_ascii_lowercase(), rank) {
            (file @ b'a'..=b'z', b'0'..=b'9') => Point::new(file - b'a', rank - b'0').ok_or(MoveError::OffBoard),
            _ => Err(MoveError::Notation),
        };
        match *text.as_bytes() {
            [a, b, c, d] | [a, b, b'-', c, d] => Ok(Self { from: point(a, b)?, to: point(c, d)? }),
            _ => Err(MoveError::Notation),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)
    }
}
