//! What the host of a board game chooses: its options and its clock.

use std::{ops::RangeInclusive, time::Duration};

use serde::Deserialize;
use strum::IntoStaticStr;

use super::Side;
use crate::{Game, SettingsError, SettingsMap, games::Options, settings};

/// A clock's starting time. 0, for no clock, is allowed too.
pub const BASE_SECONDS: RangeInclusive<u32> = 5..=10_800;
/// What each move adds to its player's clock.
pub const INCREMENT_SECONDS: RangeInclusive<u32> = 0..=180;

/// However much of an increment a player has spent, giving it back leaves them time to move.
const LEAST_AFTER_TAKEBACK: Duration = Duration::from_secs(1);

/// Which side the host takes. It is a room's choice, and no part of the game that follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum HostSide {
    First,
    Second,
    Random,
}

impl HostSide {
    pub const KEY: &str = "host_side";

    pub fn read(settings: &SettingsMap) -> Result<Option<Self>, SettingsError> {
        settings::read(settings, Self::KEY, "first, second or random", |_| true)
    }

    pub fn write(self, settings: &mut SettingsMap) {
        settings.insert(Self::KEY.to_owned(), <&str>::from(self).into());
    }
}

/// A board game's options and its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSettings {
    pub options: Options,
    pub base_seconds: u32,
    pub increment_seconds: u32,
}

impl BoardSettings {
    /// A game's defaults, with no clock. `None` if it is not a board game.
    pub fn of(game: Game) -> Option<Self> {
        Options::of(game).map(Self::unclocked)
    }

    pub(crate) fn unclocked(options: Options) -> Self {
        Self { options, base_seconds: 0, increment_seconds: 0 }
    }

    pub fn game(self) -> Game {
        self.options.game()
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
        let base = settings::read(changes, "base_seconds", &allowed, |base| *base == 0 || BASE_SECONDS.contains(base))?;
        let increment = settings::number(changes, "increment_seconds", INCREMENT_SECONDS)?;
        Ok(Self {
            options: self.options.merged(changes)?,
            base_seconds: base.unwrap_or(self.base_seconds),
            increment_seconds: increment.unwrap_or(self.increment_seconds),
        })
    }

    pub fn to_map(self) -> SettingsMap {
        let clock = [("base_seconds", self.base_seconds.into()), ("increment_seconds", self.increment_seconds.into())];
        clock.into_iter().chain(self.options.entries()).map(|(key, value)| (key.to_owned(), value)).collect()
    }
}
