//! What a mark would make of one line, worked out from the rule and remembered.

use std::{
    iter,
    ops::Range,
    sync::{
        LazyLock,
        atomic::{AtomicU8, Ordering},
    },
};

use hoilang_common::games::caro::Rule;

/// Five cells to each side hold any five through the centre, and the cells that could block it.
pub const REACH: usize = 5;
const EMPTY: u32 = 0;
pub const MINE: u32 = 1;
pub const THEIRS: u32 = 2;
pub const EDGE: u32 = 3;

/// A shape is one move from the next of its kind: an open two from an open three, and that from an open four.
/// An open four cannot be stopped by one reply. A wide shape has more ways than usual to become the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    #[default]
    Nothing,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    Three,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
}

pub const SHAPES: [Shape; 12] = {
    use Shape::*;
    [Nothing, One, OpenOne, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four, OpenFour, Five]
};

/// For each rule and each line, one more than [`Shapes::packed`], or 0 until it is first needed.
static KNOWN: [LazyLock<Vec<AtomicU8>>; 4] =
    [const { LazyLock::new(|| iter::repeat_with(AtomicU8::default).take(1 << (4 * REACH)).collect()) }; 4];

/// The shapes of lines under one rule.
#[derive(Clone, Copy)]
pub struct Shapes {
    rule: Rule,
    known: &'static [AtomicU8],
}

impl Shapes {
    pub fn under(rule: Rule) -> Self {
        Self { rule, known: &KNOWN[rule as usize] }
    }

    /// The slots of a line that can matter. The outermost do only if a five can be too long, or blocked.
    pub fn slots(self) -> Range<usize> {
        if self.rule == Rule::Free { 1..2 * REACH - 1 } else { 0..2 * REACH }
    }

    pub fn of(self, line: Line) -> Shape {
        SHAPES[usize::from(self.packed(line) & 15)]
    }

    /// The number of the line's shape in the low four bits, and above them the other side's.
    #[inline]
    pub fn packed(self, line: Line) -> u8 {
        self.known[line.0 as usize].load(Ordering::Relaxed).checked_sub(1).unwrap_or_else(|| self.learn(line))
    }

    #[cold]
    fn learn(self, line: Line) -> u8 {
        let packed = self.work_out(line) as u8 | (self.work_out(line.swapped()) as u8) << 4;
        self.known[line.0 as usize].store(packed + 1, Ordering::Relaxed);
        packed
    }

    /// The empty slots of a line.
    pub fn gaps(self, line: Line) -> impl Iterator<Item = usize> {
        self.slots().filter(move |&slot| line.at(slot) == EMPTY)
    }

    fn work_out(self, line: Line) -> Shape {
        let threatens = |line: Line| self.gaps(line).any(|slot| line.toggled(slot, MINE).wins(self.rule));
        if line.wins(self.rule) {
            return Shape::Five;
        } else if threatens(line) {
            let is_open = self.gaps(line).all(|slot| threatens(line.toggled(slot, THEIRS)));
            return if is_open { Shape::OpenFour } else { Shape::Four };
        }
        let next = || self.gaps(line).map(|slot| self.of(line.toggled(slot, MINE)));
        let ways_to = |least: Shape| next().filter(|&shape| shape >= least).count();
        match next().max().unwrap_or_default() {
            Shape::OpenFour | Shape::Five if ways_to(Shape::OpenFour) >= 2 => Shape::WideThree,
            Shape::OpenFour | Shape::Five => Shape::OpenThree,
            Shape::Four => Shape::Three,
            Shape::OpenThree | Shape::WideThree if ways_to(Shape::OpenThree) >= 4 => Shape::WideTwo,
            Shape::OpenThree | Shape::WideThree => Shape::OpenTwo,
            Shape::Three => Shape::Two,
            Shape::OpenTwo | Shape::WideTwo => Shape::OpenOne,
            Shape::Two => Shape::One,
            Shape::Nothing | Shape::One | Shape::OpenOne => Shape::Nothing,
        }
    }
}

/// The cells around a centre, in two bits each, from one end to the other.
#[derive(Clone, Copy, Default)]
pub struct Line(u32);

impl Line {
    /// Puts something into an empty cell, or takes the same thing out again.
    #[must_use]
    pub fn toggled(self, slot: usize, what: u32) -> Self {
        Self(self.0 ^ what << (2 * slot))
    }

    /// The same line as the other side sees it.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self((self.0 & 0x5_5555) << 1 | self.0 >> 1 & 0x5_5555)
    }

    fn at(self, slot: usize) -> u32 {
        self.0 >> (2 * slot) & 3
    }

    fn wins(self, rule: Rule) -> bool {
        let [back, forth] = [[4, 3, 2, 1, 0], [5, 6, 7, 8, 9]].map(|slots| {
            let run = slots.iter().take_while(|&&slot| self.at(slot) == MINE).count();
            (run, slots.get(run).is_some_and(|&slot| self.at(slot) == THEIRS))
        });
        rule.wins(back.0 + 1 + forth.0, back.1 && forth.1)
    }
}
