//! What a room hands to the store as a match begins and ends, and what it is reopened from.

use std::time::Duration;

use hoilang_common::{
    Game, Outcome, RoomCode,
    protocol::{Reason, SettingsMap},
    race::Deal,
    turn,
};
use serde::{Deserialize, Serialize};

use crate::{computer, identity::AccountId, journal::Entry, room::Access};

#[derive(Clone, Debug)]
pub struct MatchStart {
    pub game: Game,
    pub settings: SettingsMap,
    /// In seat order.
    pub entrants: Vec<Entrant>,
    pub opening: Opening,
}

#[derive(Clone, Debug)]
pub enum Opening {
    Deal(Deal),
    /// The room's code is kept so that the game can go on after a restart.
    Board {
        code: RoomCode,
        listed: bool,
        position: Option<Entry>,
    },
}

/// Whether every seat is a different person's. Such a match is ranked, unless the hall's settings say otherwise.
pub fn is_between_people(entrants: &[Entrant]) -> bool {
    people(entrants).count() == entrants.len()
}

/// A match played alone or at one screen is shown only to its owner.
pub fn is_private(entrants: &[Entrant]) -> bool {
    people(entrants).count() == 1
}

pub fn people(entrants: &[Entrant]) -> impl Iterator<Item = AccountId> {
    entrants.iter().filter_map(|entrant| entrant.who.account())
}

/// What the second player at someone's screen is called. No account's name can hold a bracket.
pub fn partner_name(host: &str) -> String {
    format!("{host} (2)")
}

/// A room whose node has gone, or that an earlier run of the hall left.
#[derive(Clone, Debug)]
pub enum Orphan {
    Playing(Unfinished),
    Waiting(Parked),
}

impl Orphan {
    pub fn code(&self) -> RoomCode {
        let (Self::Playing(Unfinished { code, .. }) | Self::Waiting(Parked { code, .. })) = self;
        *code
    }

    pub fn people(&self) -> impl Iterator<Item = AccountId> {
        let (Self::Playing(Unfinished { entrants, .. }) | Self::Waiting(Parked { entrants, .. })) = self;
        people(entrants)
    }
}

/// A room as a stopping node hands it over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parked {
    pub code: RoomCode,
    pub game: Game,
    pub access: Access,
    pub settings: SettingsMap,
    pub entrants: Vec<Entrant>,
    pub sitting_out: Vec<AccountId>,
    pub last_first: Option<usize>,
    #[serde(default)]
    pub kicked: Vec<AccountId>,
}

/// A board game that is still running.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub id: String,
    pub ranked: bool,
    pub listed: bool,
    pub code: RoomCode,
    pub settings: turn::Settings,
    pub entrants: Vec<Entrant>,
    pub entries: Vec<Entry>,
}

impl Unfinished {
    pub fn people(&self) -> impl Iterator<Item = AccountId> {
        people(&self.entrants)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub who: Who,
}

impl Entrant {
    /// Whether the host's client makes this seat's moves with an engine of its own.
    pub fn is_engine(&self) -> bool {
        self.who == Who::Partner && self.name.ends_with(computer::LABEL)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Who {
    Person(AccountId),
    Computer {
        level: u8,
    },
    /// The second player at the one person's screen.
    Partner,
}

impl Who {
    pub fn account(self) -> Option<AccountId> {
        match self {
            Self::Person(account) => Some(account),
            Self::Computer { .. } | Self::Partner => None,
        }
    }

    pub fn computer(self) -> Option<u8> {
        match self {
            Self::Person(_) | Self::Partner => None,
            Self::Computer { level } => Some(level),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchEnd {
    pub id: String,
    pub reason: Reason,
    /// A board game that ends before each side has moved never began, and is not ranked.
    pub began: bool,
    /// In the order of the start's `entrants`.
    pub fates: Vec<Fate>,
    pub trace: Trace,
}

/// What was done in a match.
#[derive(Clone, Debug, PartialEq)]
pub enum Trace {
    Sorts(Vec<Sorted>),
    /// A board game's entries are stored as they are made. This many count.
    Entries(usize),
}

/// How a match ended for one entrant.
#[derive(Clone, Debug, PartialEq)]
pub struct Fate {
    pub outcome: Outcome,
    /// What it earns if the match is ranked.
    pub points: u32,
    pub left: bool,
    /// The grains sorted, or a board game's score.
    pub score: Option<i32>,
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
