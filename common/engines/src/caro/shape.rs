//! What a mark would make of one line, worked out from the rule and remembered.

use std::{
    iter,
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

/// Each is one move from the shape two places on. An open four cannot be stopped by one reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    #[default]
    Nothing,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

const SHAPES: [Shape; 8] = {
    use Shape::*;
    [Nothing, Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five]
};

/// For each rule and each line, one more than its shape's number, or 0 until it is first needed.
static KNOWN: [LazyLock<Vec<AtomicU8>>; 4] =
    [const { LazyLock::new(|| iter::repeat_with(AtomicU8::default).take(1 << (4 * REACH)).collect()) }; 4];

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

    pub fn gaps(self) -> impl Iterator<Item = usize> {
        (0..2 * REACH).filter(move |&slot| self.at(slot) == EMPTY)
    }

    pub fn shape(self, rule: Rule) -> Shape {
        let known = &KNOWN[rule as usize][self.0 as usize];
        if let Some(number) = known.load(Ordering::Relaxed).checked_sub(1) {
            return SHAPES[usize::from(number)];
        }
        let shape = self.work_out(rule);
        known.store(shape as u8 + 1, Ordering::Relaxed);
        shape
    }

    fn wins(self, rule: Rule) -> bool {
        let [back, forth] = [[4, 3, 2, 1, 0], [5, 6, 7, 8, 9]].map(|slots| {
            let run = slots.iter().take_while(|&&slot| self.at(slot) == MINE).count();
            (run, slots.get(run).is_some_and(|&slot| self.at(slot) == THEIRS))
        });
        rule.wins(back.0 + 1 + forth.0, back.1 && forth.1)
    }

    fn work_out(self, rule: Rule) -> Shape {
        let threatens = |line: Self| line.gaps().any(|slot| line.toggled(slot, MINE).wins(rule));
        if self.wins(rule) {
            Shape::Five
        } else if !threatens(self) {
            let next = self.gaps().map(|slot| self.toggled(slot, MINE).shape(rule)).max().unwrap_or_default();
            SHAPES[(next as usize).saturating_sub(2)]
        } else if self.gaps().all(|slot| threatens(self.toggled(slot, THEIRS))) {
            Shape::OpenFour
        } else {
            Shape::Four
        }
    }
}
