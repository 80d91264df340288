use std::{ops::RangeInclusive, time::Duration};

use super::Side;
use crate::{
    Game, SettingsError, caro,
    co_tuong::{self, Colour},
    o_an_quan,
    protocol::SettingsMap,
    setting,
};

/// A clock's starting time. 0, for no clock, is allowed too.
pub const BASE_SECONDS: RangeInclusive<u32> = 5..=10_800;
/// What each move adds to its player's clock.
pub const INCREMENT_SECONDS: RangeInclusive<u32> = 0..=180;

/// However much of an increment a player has spent, giving it back leaves them time to move.
const LEAST_AFTER_TAKEBACK: Duration = Duration::from_secs(1);

/// A board game, with the options that change its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Options {
    OAnQuan(o_an_quan::Options),
    Caro(caro::Options),
    CoTuong(co_tuong::Options),
}

impl Options {
    /// Where records list a side. They go by who moves first, except that Red always comes before Black.
    pub fn listed(self, side: Side) -> Side {
        match self {
            Self::CoTuong(options) if options.colour_of(Side::First) == Colour::Black => side.other(),
            _ => side,
        }
    }
}

/// All that the host of a board game chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    pub options: Options,
    pub base_seconds: u32,
    pub increment_seconds: u32,
}

impl Settings {
    /// A game's defaults, with no clock. `None` if it is not a board game.
    pub fn of(game: Game) -> Option<Self> {
        let options = match game {
            Game::NhatThoc => return None,
            Game::OAnQuan => Options::OAnQuan(o_an_quan::Options::default()),
            Game::Caro => Options::Caro(caro::Options::default()),
            Game::CoTuong => Options::CoTuong(co_tuong::Options::default()),
        };
        Some(Self::unclocked(options))
    }

    pub(crate) fn unclocked(options: Options) -> Self {
        Self { options, base_seconds: 0, increment_seconds: 0 }
    }

    pub fn game(self) -> Game {
        match self.options {
            Options::OAnQuan(_) => Game::OAnQuan,
            Options::Caro(_) => Game::Caro,
            Options::CoTuong(_) => Game::CoTuong,
        }
    }

    /// Both clocks as a game begins, if it has them.
    pub fn clocks(self) -> Option<[Duration; 2]> {
        (self.base_seconds > 0).then(|| [Duration::from_secs(self.base_seconds.into()); 2])
    }

    pub fn increment(self) -> Duration {
        Duration::from_secs(self.increment_seconds.into())
    }

    /// The clocks after going from one ply to another without moving. Each move that is taken back loses its increment,
    /// and each that is redone has it again. Time that was spent stays spent.
    pub fn clocks_across(self, mut clocks: [Duration; 2], from: usize, to: usize) -> [Duration; 2] {
        for undone in to..from {
            let left = &mut clocks[Side::at(undone).index()];
            *left = left.saturating_sub(self.increment()).max(LEAST_AFTER_TAKEBACK.min(*left));
        }
        for redone in from..to {
            clocks[Side::at(redone).index()] += self.increment();
        }
        clocks
    }

    /// These settings with `changes` laid over them. Unknown keys are ignored.
    pub fn merged(self, changes: &SettingsMap) -> Result<Self, SettingsError> {
        let allowed = format!("0, or from {} to {}", BASE_SECONDS.start(), BASE_SECONDS.end());
        let base = setting::read(changes, "base_seconds", &allowed, |base| *base == 0 || BASE_SECONDS.contains(base))?;
        let increment = setting::number(changes, "increment_seconds", INCREMENT_SECONDS)?;
        Ok(Self {
            options: match self.options {
                Options::OAnQuan(options) => Options::OAnQuan(options.merged(changes)?),
                Options::Caro(options) => Options::Caro(options.merged(changes)?),
                Options::CoTuong(options) => Options::CoTuong(options.merged(changes)?),
            },
            base_seconds: base.unwrap_or(self.base_seconds),
            increment_seconds: increment.unwrap_or(self.increment_seconds),
        })
    }

    pub fn to_map(self) -> SettingsMap {
        let options = match self.options {
            Options::OAnQuan(options) => options.entries().to_vec(),
            Options::Caro(options) => options.entries().to_vec(),
            Options::CoTuong(options) => Vec::from_iter(options.entries()),
        };
        let clock = [("base_seconds", self.base_seconds.into()), ("increment_seconds", self.increment_seconds.into())];
        clock.into_iter().chain(options).map(|(key, value)| (key.to_owned(), value)).collect()
    }
}
