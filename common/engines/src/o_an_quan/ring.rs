//! The twelve pits in one number, as the mover sees them, so that a handful is sown by one addition.

use std::sync::LazyLock;

use hoilang_common::{
    games::o_an_quan::{Options, PITS, Pits, Sowing},
    rules::Side,
};

/// The bit of a pit's byte that stands for its mandarin.
const MANDARIN: u8 = 64;
const HALF: u128 = (1 << 48) - 1;
const ONE_IN_EACH: u128 = 0x0101_0101_0100;
const CITIZENS: usize = 50;

/// For each size of handful, direction and pit: what sowing it adds to the ring, and in the top byte the next pit.
static HANDFULS: LazyLock<Vec<u128>> = LazyLock::new(|| {
    let handful = |count: usize, sowing: Sowing| {
        let dropped: u128 = (1..=count).map(|step| 1 << (8 * sowing.ahead(sowing.pit, step))).sum();
        let change = dropped.wrapping_sub((count as u128) << (8 * sowing.pit));
        change & Ring::ALL | (sowing.ahead(sowing.pit, count + 1) as u128) << 120
    };
    let sowings = || [false, true].into_iter().flat_map(|upwards| (0..PITS).map(move |pit| Sowing { pit, upwards }));
    (0..=CITIZENS).flat_map(|count| sowings().map(move |sowing| handful(count, sowing))).collect()
});

/// A byte for each pit. The mover's row is pits 1 to 5.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ring(pub u128);

/// What comes of one turn.
#[derive(Clone, Copy, Default)]
pub struct Turn {
    /// Twice the pit less one, and one more if it is sown upwards.
    pub number: u8,
    /// As the next mover sees it.
    pub after: Ring,
    /// What the mover's lead grows by, with the other side's refill, or with both rows if the game ends.
    pub gain: i32,
    pub ends: bool,
    pub refills: bool,
    /// Whether a pit with its mandarin has changed, which can never be undone.
    pub is_final: bool,
}

impl Turn {
    pub fn sowing(self, mover: Side) -> Sowing {
        Sowing { pit: usize::from(self.number / 2) + 1 + 6 * mover.index(), upwards: self.number % 2 == 1 }
    }
}

impl Ring {
    const ALL: u128 = (1 << 96) - 1;

    pub fn of((citizens, mandarins): &Pits, mover: Side) -> Self {
        let byte = |pit: usize| citizens[pit] + MANDARIN * u8::from(pit.is_multiple_of(6) && mandarins[pit / 6]);
        let ring = Self((0..PITS).map(|pit| u128::from(byte(pit)) << (8 * pit)).sum());
        if mover == Side::First { ring } else { ring.turned() }
    }

    fn turned(self) -> Self {
        Self(self.0 >> 48 | (self.0 & HALF) << 48)
    }

    fn at(self, pit: usize) -> u8 {
        (self.0 >> (8 * pit)) as u8
    }

    fn row(self) -> i32 {
        ((self.0 as u64 & 0xffff_ffff_ff00).wrapping_mul(0x0101_0101_0101_0101) >> 56) as i32
    }

    /// How many more citizens lie in the mover's row than in the other.
    pub fn row_lead(self) -> i32 {
        self.row() - self.turned().row()
    }

    /// Whether the same mandarins are there, with as many citizens beside them. If not, neither ring leads to the other twice.
    pub fn has_the_mandarins_of(self, other: Self) -> bool {
        [0, 6].into_iter().all(|pit| self.at(pit) == other.at(pit) || self.at(pit).max(other.at(pit)) < MANDARIN)
    }

    /// Writes the mover's turns into `turns`, and gives those that were written.
    #[inline]
    pub fn turns(self, options: Options, turns: &mut [Turn; 10]) -> usize {
        let handfuls = HANDFULS.as_slice();
        let numbers = (0..10).filter(|number| self.at(usize::from(number / 2) + 1) > 0);
        numbers.zip(turns).map(|(number, turn)| *turn = self.turn(number, options, handfuls)).count()
    }

    #[inline]
    fn turn(self, number: u8, options: Options, handfuls: &[u128]) -> Turn {
        let upwards = usize::from(number % 2);
        let ahead = |pit: usize| (pit + [PITS - 1, 1][upwards]) % PITS;
        let mut pit = usize::from(number / 2) + 1;
        let mut ring = self;
        while pit != 0 && pit != 6 && ring.at(pit) > 0 {
            let handful = handfuls[(2 * usize::from(ring.at(pit)) + upwards) * PITS + pit];
            ring.0 = ring.0.wrapping_add(handful) & Self::ALL;
            pit = (handful >> 120) as usize;
        }
        let mut gain = 0;
        while ring.at(pit) == 0 {
            let prey = ring.at(ahead(pit));
            if prey == 0 || (options.young_mandarin() && (MANDARIN..MANDARIN + 5).contains(&prey)) {
                break;
            }
            gain += i32::from(prey % MANDARIN + prey / MANDARIN * options.mandarin_value());
            ring.0 -= u128::from(prey) << (8 * ahead(pit));
            pit = ahead(ahead(pit));
        }
        let mut after = ring.turned();
        let left = || ring.row() + i32::from(ring.at(0) % MANDARIN + ring.at(6) % MANDARIN);
        let is_bare = after.row() == 0;
        let ends = (ring.at(0) == 0 && ring.at(6) == 0) || (is_bare && left() + 5 > CITIZENS as i32);
        if ends {
            gain += ring.row_lead();
        } else if is_bare {
            after.0 += ONE_IN_EACH;
            gain += 5;
        }
        Turn { number, after, gain, ends, refills: is_bare, is_final: !ring.has_the_mandarins_of(self) }
    }
}

#[cfg(test)]
mod tests {
    use hoilang_common::{
        games::o_an_quan::{Board, End},
        rules::{RuleOptions, Rules},
    };
    use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};
    use serde_json::json;

    use super::*;
    use crate::o_an_quan::{lead, ring_of};

    #[test]
    fn a_turn_is_as_the_rules_have_it() {
        let mut rng = SmallRng::seed_from_u64(1);
        for game in 0..3000 {
            let settings = json!({"mandarin_value": 5 + game % 2 * 5, "young_mandarin": game % 3 == 0});
            let options = Options::default().merged(settings.as_object().unwrap()).unwrap();
            let mut board = Board::start(options);
            while board.end().is_none() {
                let mut turns = [Turn::default(); 10];
                let count = ring_of(&board).turns(options, &mut turns);
                assert_eq!(count, board.legal_moves().len());
                let (turn, before) = (turns[..count].choose(&mut rng).unwrap(), lead(&board));
                board.play(turn.sowing(board.mover())).unwrap();
                if board.end() != Some(End::Repetition) {
                    assert_eq!((turn.gain, turn.ends), (-lead(&board) - before, board.end().is_some()));
                    assert_eq!(turn.after, ring_of(&board));
                }
            }
        }
    }
}
