//! A position that is set up, and its text: the twelve pits from 0, and then what each side has captured.
//!
//! Each is its citizens, after a `Q` for each mandarin. A game starts as `Q0 5 5 5 5 5 Q0 5 5 5 5 5 0 0`.

use std::{fmt, str::FromStr};

use super::{PITS, Stones};
use crate::rules::Side;

pub const CITIZENS: u8 = 50;

/// The mandarins and the citizens in a pit, or among a side's captures.
pub type Heap = (u8, u8);

/// The first mover is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetUp([Heap; PITS + 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetUpError {
    #[error("it must have twelve pits and two sides' captures")]
    Shape,
    #[error("there must be 50 citizens, and two mandarins that are captured or in their own pits")]
    Count,
    #[error("the mover has nothing to sow, or both mandarins' pits are empty")]
    Over,
}

impl Default for SetUp {
    fn default() -> Self {
        Self(std::array::from_fn(|at| match at {
            PITS.. => (0, 0),
            pit if Stones::is_mandarins(pit) => (1, 0),
            _ => (0, 5),
        }))
    }
}

impl SetUp {
    pub fn new(heaps: [Heap; PITS + 2]) -> Result<Self, SetUpError> {
        let total = |part: fn(&Heap) -> u8| heaps.iter().map(|heap| u32::from(part(heap))).sum::<u32>();
        let is_astray = (0..PITS).any(|pit| heaps[pit].0 > u8::from(Stones::is_mandarins(pit)));
        let is_empty = |pit: usize| heaps[pit] == (0, 0);
        if is_astray || total(|heap| heap.0) != 2 || total(|heap| heap.1) != u32::from(CITIZENS) {
            Err(SetUpError::Count)
        } else if Stones::row(Side::First).all(is_empty) || [0, PITS / 2].into_iter().all(is_empty) {
            Err(SetUpError::Over)
        } else {
            Ok(Self(heaps))
        }
    }

    pub fn heaps(self) -> [Heap; PITS + 2] {
        self.0
    }
}

impl FromStr for SetUp {
    type Err = SetUpError;

    fn from_str(text: &str) -> Result<Self, SetUpError> {
        let heap = |word: &str| {
            let citizens = word.trim_start_matches(['Q', 'q']);
            Some((u8::try_from(word.len() - citizens.len()).ok()?, citizens.parse().ok()?))
        };
        let heaps: Option<Vec<Heap>> = text.split_whitespace().map(heap).collect();
        Self::new(heaps.and_then(|heaps| heaps.try_into().ok()).ok_or(SetUpError::Shape)?)
    }
}

impl fmt::Display for SetUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.0.map(|(mandarins, citizens)| format!("{}{citizens}", "Q".repeat(mandarins.into()))).join(" "),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{self, Format};

    #[test]
    fn a_position_is_played_from_and_saved_and_an_impossible_one_is_refused() {
        let text = "[Game \"o_an_quan\"]\n[FEN \"0 0 0 1 0 0 Q2 1 0 0 0 0 Q20 26\"]\n1. 3+";
        let game = record::read(text.as_bytes(), Some("oanquan")).unwrap().remove(0).whole().unwrap();
        assert_eq!(game.position_at(1).unwrap().scores(), Some([33, 27]));
        assert_eq!(record::read(game.write(Format::Own).unwrap().as_bytes(), None).unwrap()[0].record, game);
        for (text, error) in [
            ("Q0 5 5", SetUpError::Shape),
            ("Q0 5 5 5 5 5 Q0 5 5 5 5 5 0 1", SetUpError::Count),
            ("Q0 Q5 5 5 5 5 0 5 5 5 5 5 0 0", SetUpError::Count),
            ("Q0 0 0 0 0 0 Q0 5 5 5 5 5 25 0", SetUpError::Over),
            ("0 5 5 5 5 5 0 5 5 5 5 5 QQ0 0", SetUpError::Over),
        ] {
            assert_eq!(text.parse::<SetUp>(), Err(error), "{text}");
        }
    }
}
