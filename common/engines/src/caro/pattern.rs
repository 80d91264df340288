//! What a mark would make of all four lines through its cell, and what that is worth.

use std::sync::LazyLock;

use super::shape::{SHAPES, Shape};
use crate::weights;

/// How many ways there are to choose four shapes, in no order.
pub const PATTERNS: usize = 1365;
/// How many [situations](super::grid::Grid::situation) there are.
pub const SITUATIONS: usize = 1 << 9;
/// How many [placings](super::grid::Grid::placing) there are.
pub const PLACINGS: usize = 12 * 12;

/// The worst that a pattern holds for the other side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    Three,
    TwoThrees,
    Four,
    FourAndThree,
    /// Two fours count as one of these.
    OpenFour,
    Five,
}

#[derive(Clone, Copy, Default)]
pub struct Pattern {
    /// Below [`PATTERNS`].
    pub number: u16,
    pub threat: Threat,
    /// Whether one of its shapes is at least an open two.
    pub is_lively: bool,
    /// Whether two of its shapes are at least a three.
    pub has_a_second_line: bool,
    /// What the cell adds to the evaluation, in sixteenths: if the pattern is the mover's, and if it is the other side's.
    pub worth: [i16; 2],
    /// The same for how likely the cell is to be the best move, in hundredths of a logarithm.
    pub promise: [i16; 2],
}

pub struct Knowledge {
    /// For four shapes, each in four bits, the number of their pattern.
    numbers: Vec<u16>,
    pub patterns: Vec<Pattern>,
    /// What each adds to the evaluation, and to a cell's promise.
    pub situations: Vec<i32>,
    pub placings: Vec<i32>,
}

pub static KNOWLEDGE: LazyLock<Knowledge> = LazyLock::new(|| {
    let worth = weights::read(include_str!("worth.txt"), 2 * PATTERNS + SITUATIONS);
    let promise = weights::read(include_str!("promise.txt"), 2 * PATTERNS + PLACINGS);
    let all = Vec::from_iter(all());
    let pair = |weights: &[i32], number: usize| [weights[number] as i16, weights[PATTERNS + number] as i16];
    let pattern = |(number, &shapes): (usize, &[Shape; 4])| Pattern {
        number: number as u16,
        threat: threat_of(shapes),
        has_a_second_line: shapes[2] >= Shape::Three,
        is_lively: shapes[3] >= Shape::OpenTwo,
        worth: pair(&worth, number),
        promise: pair(&promise, number),
    };
    let number = |packed: u16| {
        let mut shapes = unpack(packed);
        shapes.sort_unstable();
        all.binary_search(&shapes).unwrap_or_default() as u16
    };
    Knowledge {
        numbers: (0..=u16::MAX).map(number).collect(),
        patterns: all.iter().enumerate().map(pattern).collect(),
        situations: worth[2 * PATTERNS..].to_vec(),
        placings: promise[2 * PATTERNS..].to_vec(),
    }
});

impl Knowledge {
    pub fn pattern(&self, packed: u16) -> Pattern {
        self.patterns[usize::from(self.numbers[usize::from(packed)])]
    }
}

/// The shapes of every pattern, in the order of their numbers.
pub fn all() -> impl Iterator<Item = [Shape; 4]> {
    let count = SHAPES.len();
    let choice = move |number: usize| [3, 2, 1, 0].map(|digit| SHAPES[number / count.pow(digit) % count]);
    (0..count.pow(4)).map(choice).filter(|shapes| shapes.is_sorted())
}

pub fn unpack(packed: u16) -> [Shape; 4] {
    [0, 4, 8, 12].map(|shift| SHAPES.get(usize::from(packed >> shift & 15)).copied().unwrap_or_default())
}

fn threat_of(shapes: [Shape; 4]) -> Threat {
    let at_least = |wanted: Shape| shapes.iter().filter(|&&shape| shape >= wanted).count();
    match (at_least(Shape::Four), at_least(Shape::OpenThree)) {
        _ if at_least(Shape::Five) > 0 => Threat::Five,
        _ if at_least(Shape::OpenFour) > 0 => Threat::OpenFour,
        (2.., _) => Threat::OpenFour,
        (1, 2..) => Threat::FourAndThree,
        (1, _) => Threat::Four,
        (0, 2..) => Threat::TwoThrees,
        (0, 1) => Threat::Three,
        (0, 0) => Threat::None,
    }
}
