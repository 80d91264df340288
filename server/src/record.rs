//! What a room hands to the store as a match begins and ends.

use std::time::Duration;

use hoilang_common::{
    Game, Outcome,
    protocol::{Reason, SettingsMap},
    race::Deal,
};

use crate::identity::AccountId;

#[derive(Clone, Debug)]
pub struct MatchStart {
    pub game: Game,
    pub settings: SettingsMap,
    /// In seat order.
    pub entrants: Vec<Entrant>,
    pub deal: Deal,
}

impl MatchStart {
    pub fn is_ranked(&self) -> bool {
        self.people() == self.entrants.len()
    }

    /// A match played alone is shown only to its owner.
    pub fn is_private(&self) -> bool {
        self.people() == 1
    }

    fn people(&self) -> usize {
        self.entrants.iter().filter_map(|entrant| entrant.who.account()).count()
    }
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub who: Who,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Person(AccountId),
    Computer { level: u8 },
}

impl Who {
    pub fn account(self) -> Option<AccountId> {
        match self {
            Self::Person(account) => Some(account),
            Self::Computer { .. } => None,
        }
    }

    pub fn computer(self) -> Option<u8> {
        match self {
            Self::Person(_) => None,
            Self::Computer { level } => Some(level),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchEnd {
    pub id: String,
    pub reason: Reason,
    /// In the order of the start's `entrants`.
    pub fates: Vec<Fate>,
    pub sorts: Vec<Sorted>,
}

/// How a match ended for one entrant.
#[derive(Clone, Debug, PartialEq)]
pub struct Fate {
    pub outcome: Outcome,
    pub points: u32,
    pub left: bool,
    pub sorted: u32,
    pub time: Option<Duration>,
}

/// One grain that reached its basket.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sorted {
    pub seat: usize,
    pub grain: usize,
    /// The time since the start.
    pub after: Duration,
}

/// A duration as it is stored and sent.
pub fn millis(duration: Duration) -> u64 {
    u64::try_from(duration.as_millis()).unwrap_or(u64::MAX)
}
