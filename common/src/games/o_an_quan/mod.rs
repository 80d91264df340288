//! Ô ăn quan: sowing and capturing pebbles round a ring of twelve pits.
//!
//! Pits 0 and 6 are the mandarins', 1 to 5 the first mover's and 7 to 11 the second's.

mod set_up;
mod stones;
mod turn;
mod view;

use std::{cmp::Ordering, fmt, str::FromStr, time::Duration};

use derive_new::new;
use serde_json::Value;
pub use set_up::{CITIZENS, Heap, SetUp, SetUpError};
pub use stones::{Holding, Pits, Step, Stones};
pub use turn::{Stop, Turn};

use crate::{
    SettingsError, SettingsMap,
    rules::{Impact, MoveError, RuleOptions, Rules, Side, Verdict},
    settings,
};

pub const PITS: usize = 12;
/// The time that one stone takes to be sown at the fast speed.
pub const FAST_BEAT: Duration = Duration::from_millis(110);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    mandarin_value: u8,
    young_mandarin: bool,
    start: SetUp,
}

impl Default for Options {
    fn default() -> Self {
        Self { mandarin_value: 5, young_mandarin: false, start: SetUp::default() }
    }
}

impl Options {
    /// How many citizens a mandarin is worth: 5 or 10.
    pub fn mandarin_value(self) -> u8 {
        self.mandarin_value
    }

    /// Quan non: whether a mandarin with fewer than five citizens beside it is safe.
    pub fn young_mandarin(self) -> bool {
        self.young_mandarin
    }
}

impl RuleOptions for Options {
    fn merged(self, changes: &SettingsMap) -> Result<Self, SettingsError> {
        let value = settings::read(changes, "mandarin_value", "5 or 10", |value| matches!(value, 5 | 10))?;
        let young = settings::read(changes, "young_mandarin", "true or false", |_| true)?;
        let start = |text: &Option<String>| text.as_deref().map_or(Ok(SetUp::default()), str::parse);
        let text =
            settings::read(changes, "fen", "the text of a possible position, or null", |text| start(text).is_ok())?;
        Ok(Self {
            start: text.and_then(|text| start(&text).ok()).unwrap_or(self.start),
            mandarin_value: value.unwrap_or(self.mandarin_value),
            young_mandarin: young.unwrap_or(self.young_mandarin),
        })
    }

    fn entries(self) -> Vec<(&'static str, Value)> {
        let rules = [("mandarin_value", self.mandarin_value.into()), ("young_mandarin", self.young_mandarin.into())];
        rules.into_iter().chain(self.is_set_up().then(|| ("fen", self.start.to_string().into()))).collect()
    }

    fn is_set_up(self) -> bool {
        self.start != SetUp::default()
    }
}

/// A move: `3+` sows from pit 3 towards higher numbers, and `3-` towards lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, new)]
pub struct Sowing {
    pub pit: usize,
    pub upwards: bool,
}

impl Sowing {
    /// The pit that is `steps` on from `pit` in this sowing's direction.
    pub fn ahead(self, pit: usize, steps: usize) -> usize {
        (pit % PITS + if self.upwards { steps % PITS } else { PITS - steps % PITS }) % PITS
    }
}

impl FromStr for Sowing {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        // Word processors turn a hyphen into a dash or a minus sign.
        let digits = text.strip_suffix(['+', '-', '–', '−']).filter(|digits| !digits.starts_with('+'));
        match digits.and_then(|digits| digits.parse().ok()).ok_or(MoveError::Notation)? {
            pit @ ..PITS => Ok(Self { pit, upwards: text.ends_with('+') }),
            _ => Err(MoveError::OffBoard),
        }
    }
}

impl fmt::Display for Sowing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.pit, if self.upwards { '+' } else { '-' })
    }
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Both mandarin pits are wholly empty.
    MandarinsGone,
    /// The two players together hold too few citizens to refill a row.
    NoRefill,
    /// The position has come up a third time.
    Repetition,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    options: Options,
    stones: Stones,
    /// The pits at the start of each turn so far, after any refill. Its length is one more than the ply.
    turns: Vec<Pits>,
    end: Option<End>,
}

impl Board {
    pub fn options(&self) -> Options {
        self.options
    }

    pub fn stones(&self) -> &Stones {
        &self.stones
    }

    pub fn mover(&self) -> Side {
        Side::at(self.turns.len() - 1)
    }

    /// The pits at the start of each turn so far, the present one last.
    pub fn turns(&self) -> &[Pits] {
        &self.turns
    }

    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// Makes a move, and shows `watch` each step of it with the stones as that step leaves them.
    pub fn play_watched(&mut self, sowing: Sowing, mut watch: impl FnMut(Step, &Stones)) -> Result<(), MoveError> {
        let mover = self.mover();
        if self.end.is_some() {
            return Err(MoveError::GameOver);
        } else if !Stones::row(mover).contains(&sowing.pit) {
            return Err(MoveError::NotYourPit);
        } else if self.stones.citizens(sowing.pit) == 0 {
            return Err(MoveError::EmptyPit);
        }

        self.stones.sow(mover, sowing, self.options.young_mandarin, &mut watch);
        if self.stones.is_empty(0) && self.stones.is_empty(PITS / 2) {
            self.end = Some(End::MandarinsGone);
        } else if !self.stones.refill(mover.other(), &mut watch) {
            self.end = Some(End::NoRefill);
        }
        let pits = self.stones.pits();
        self.turns.push(pits);
        if self.end.is_none() && self.turns.iter().rev().step_by(2).filter(|&&earlier| earlier == pits).count() >= 3 {
            self.end = Some(End::Repetition);
        }
        if self.end.is_some() {
            self.stones.gather(&mut watch);
        }
        Ok(())
    }

    /// Makes a move, lets `look` see the board after it, and takes it back, as a search does.
    pub fn trying<T>(
        &mut self,
        sowing: Sowing,
        watch: impl FnMut(Step, &Stones),
        look: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, MoveError> {
        let stones = self.stones;
        let turns = self.turns.len();
        self.play_watched(sowing, watch)?;
        let seen = look(self);
        self.stones = stones;
        self.end = None;
        self.turns.truncate(turns);
        Ok(seen)
    }
}

impl Rules for Board {
    const TITLE: &str = "Ô ăn quan";
    const EXTENSION: &str = "oanquan";
    const STARTS_WITH_THROW: bool = true;

    type Options = Options;
    type Move = Sowing;

    fn start(options: Options) -> Self {
        let stones = Stones::of(options.start.heaps());
        Self { options, stones, turns: vec![stones.pits()], end: None }
    }

    fn play(&mut self, sowing: Sowing) -> Result<(), MoveError> {
        self.play_watched(sowing, |_, _| {})
    }

    fn legal_moves(&self) -> Vec<Sowing> {
        let pits = Stones::row(self.mover()).filter(|&pit| self.end.is_none() && self.stones.citizens(pit) > 0);
        pits.flat_map(|pit| [true, false].map(|upwards| Sowing { pit, upwards })).collect()
    }

    fn verdict(&self) -> Option<Verdict> {
        let [first, second] = self.end.and(self.scores())?;
        Some(match first.cmp(&second) {
            Ordering::Greater => Verdict::Win(Side::First),
            Ordering::Less => Verdict::Win(Side::Second),
            Ordering::Equal => Verdict::Draw,
        })
    }

    /// The running score, which at the end includes each side's own row.
    fn scores(&self) -> Option<[i32; 2]> {
        Some(Side::BOTH.map(|side| self.stones.holding(side).score(self.options)))
    }

    /// At the fast speed.
    fn time_to_show(&self, sowing: Sowing) -> Duration {
        let mut beats = 0;
        // A move that is refused has no steps.
        let _ = self.clone().play_watched(sowing, |step, _| beats += step.beats());
        FAST_BEAT * beats
    }

    fn last_impact(&self) -> Option<Impact> {
        None
    }
}
