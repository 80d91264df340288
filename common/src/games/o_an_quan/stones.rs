//! Where every stone is, and how a turn moves them.

use std::{mem, ops::RangeInclusive};

use super::{Heap, Options, PITS, Sowing};
use crate::rules::Side;

const ROW: u8 = 5;
/// With quan non, a mandarin needs this many citizens beside it to be captured.
const GROWN: u8 = 5;

/// Each pit's citizens, and whether each mandarin is still in its pit.
pub type Pits = ([u8; PITS], [bool; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stones {
    citizens: [u8; PITS],
    mandarins: [bool; 2],
    hand: u8,
    holdings: [Holding; 2],
}

/// What one side has off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holding {
    pub citizens: u8,
    pub mandarins: u8,
    /// The citizens left in its own row, which it takes as the game ends.
    pub gathered: u8,
    /// Citizens lent to the other side, less those borrowed from it.
    pub lent: i32,
}

impl Holding {
    pub fn score(self, options: Options) -> i32 {
        i32::from(self.citizens + self.gathered + self.mandarins * options.mandarin_value) + self.lent
    }
}

/// One thing that happens in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    PickUp {
        pit: usize,
    },
    Drop {
        pit: usize,
    },
    Capture {
        side: Side,
        pit: usize,
    },
    /// A capture that quan non forbids, which ends the turn.
    Spare {
        pit: usize,
    },
    Borrow {
        side: Side,
        count: u8,
    },
    Refill {
        side: Side,
        pit: usize,
    },
    Gather {
        side: Side,
        pit: usize,
    },
}

impl Step {
    /// How many beats it is shown for. What needs explaining lasts longer than one more stone.
    pub fn beats(self) -> u32 {
        match self {
            Self::Drop { .. } | Self::Refill { .. } | Self::Gather { .. } => 1,
            Self::PickUp { .. } => 2,
            Self::Capture { .. } | Self::Spare { .. } | Self::Borrow { .. } => 4,
        }
    }
}

impl Stones {
    /// The pits, and then each side's captures.
    pub fn of(heaps: [Heap; PITS + 2]) -> Self {
        let holding = |(mandarins, citizens): Heap| Holding { citizens, mandarins, ..Holding::default() };
        Self {
            citizens: std::array::from_fn(|pit| heaps[pit].1),
            mandarins: [0, PITS / 2].map(|pit| heaps[pit].0 > 0),
            hand: 0,
            holdings: [PITS, PITS + 1].map(|at| holding(heaps[at])),
        }
    }

    /// A side's five square pits.
    pub fn row(side: Side) -> RangeInclusive<usize> {
        if side == Side::First { 1..=5 } else { 7..=11 }
    }

    /// Whether it is one of the two half-round pits.
    pub fn is_mandarins(pit: usize) -> bool {
        pit.is_multiple_of(PITS / 2)
    }

    pub fn citizens(&self, pit: usize) -> u8 {
        self.citizens[pit % PITS]
    }

    pub fn has_mandarin(&self, pit: usize) -> bool {
        Self::is_mandarins(pit) && self.mandarins[pit % PITS / 6]
    }

    /// The citizens being sown. Between turns there are none.
    pub fn in_hand(&self) -> u8 {
        self.hand
    }

    pub fn holding(&self, side: Side) -> Holding {
        self.holdings[side.index()]
    }

    pub(super) fn is_empty(&self, pit: usize) -> bool {
        self.citizens(pit) == 0 && !self.has_mandarin(pit)
    }

    pub(super) fn pits(&self) -> Pits {
        (self.citizens, self.mandarins)
    }

    /// Every lap leaves a stone in a mandarin pit, where none is picked up, so this always ends.
    pub(super) fn sow(
        &mut self,
        side: Side,
        sowing: Sowing,
        young_mandarin: bool,
        watch: &mut impl FnMut(Step, &Self),
    ) {
        let mut pit = sowing.pit;
        while !Self::is_mandarins(pit) && !self.is_empty(pit) {
            self.hand = mem::take(&mut self.citizens[pit]);
            watch(Step::PickUp { pit }, self);
            while self.hand > 0 {
                pit = sowing.ahead(pit, 1);
                self.hand -= 1;
                self.citizens[pit] += 1;
                watch(Step::Drop { pit }, self);
            }
            pit = sowing.ahead(pit, 1);
        }
        while self.is_empty(pit) && !self.is_empty(sowing.ahead(pit, 1)) {
            pit = sowing.ahead(pit, 1);
            let mandarin = self.has_mandarin(pit);
            if young_mandarin && mandarin && self.citizens[pit] < GROWN {
                return watch(Step::Spare { pit }, self);
            }
            let holding = &mut self.holdings[side.index()];
            holding.citizens += mem::take(&mut self.citizens[pit]);
            if mandarin {
                holding.mandarins += 1;
                self.mandarins[pit / 6] = false;
            }
            watch(Step::Capture { side, pit }, self);
            pit = sowing.ahead(pit, 1);
        }
    }

    /// Refills the side's row if it is empty. Says whether the side can now move.
    pub(super) fn refill(&mut self, side: Side, watch: &mut impl FnMut(Step, &Self)) -> bool {
        if Self::row(side).any(|pit| !self.is_empty(pit)) {
            return true;
        }
        let own = side.index();
        let other = side.other().index();
        let count = ROW.saturating_sub(self.holdings[own].citizens);
        if count > self.holdings[other].citizens {
            return false;
        }
        if count > 0 {
            self.holdings[other].citizens -= count;
            self.holdings[other].lent += i32::from(count);
            self.holdings[own].citizens += count;
            self.holdings[own].lent -= i32::from(count);
            watch(Step::Borrow { side, count }, self);
        }
        for pit in Self::row(side) {
            self.holdings[own].citizens -= 1;
            self.citizens[pit] = 1;
            watch(Step::Refill { side, pit }, self);
        }
        true
    }

    /// Each side takes what lies in its own row. What is in a mandarin pit counts for nobody.
    pub(super) fn gather(&mut self, watch: &mut impl FnMut(Step, &Self)) {
        for side in Side::BOTH {
            for pit in Self::row(side) {
                if !self.is_empty(pit) {
                    self.holdings[side.index()].gathered += mem::take(&mut self.citizens[pit]);
                    watch(Step::Gather { side, pit }, self);
                }
            }
        }
    }
}
