//! What a race and a board game have in common, as the room sees them.

use std::time::{Duration, Instant};

use hoilang_common::{
    Game, SettingsError,
    protocol::{Event, Phase, Reason, Refusal, SettingsMap},
    race, turn,
};

use super::{Ticket, race::Race, seats::Seats, turns::Turns};
use crate::{identity::AccountId, journal::Entry, record::MatchEnd};

#[derive(Clone, Copy, Debug)]
pub enum Settings {
    Race(race::Settings),
    Board(turn::Settings),
}

impl Settings {
    pub fn of(game: Game) -> Self {
        turn::Settings::of(game).map_or(Self::Race(race::Settings::default()), Self::Board)
    }

    pub fn merged(self, changes: &SettingsMap) -> Result<Self, SettingsError> {
        match self {
            Self::Race(settings) => settings.merged(changes).map(Self::Race),
            Self::Board(settings) => settings.merged(changes).map(Self::Board),
        }
    }

    pub fn to_map(self) -> SettingsMap {
        match self {
            Self::Race(settings) => settings.to_map(),
            Self::Board(settings) => settings.to_map(),
        }
    }
}

#[derive(Debug)]
pub enum Play {
    Race(Race),
    Turns(Box<Turns>),
}

/// What a match asks of its room.
#[derive(Debug)]
pub enum Happening {
    PhaseChanged,
    Announce(Event),
    Progress {
        event: Event,
        racers: Vec<AccountId>,
        spectators: bool,
    },
    Answer(Ticket, Result<(), Refusal>),
    /// Store the match's `number`th entry.
    Store {
        number: usize,
        entry: Entry,
    },
    Decided(Decision),
}

#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub reason: Reason,
    /// The winner's seat.
    pub winner: Option<usize>,
    /// A race winner's time.
    pub time: Option<Duration>,
}

impl Decision {
    pub fn new(reason: Reason, winner: Option<usize>) -> Self {
        Self { reason, winner, time: None }
    }
}

impl Play {
    pub fn id(&self) -> &str {
        match self {
            Self::Race(race) => &race.id,
            Self::Turns(turns) => &turns.id,
        }
    }

    pub fn phase(&self) -> Phase {
        match self {
            Self::Race(race) => race.phase(),
            Self::Turns(_) => Phase::Playing,
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        match self {
            Self::Race(race) => race.next_timer().map(|(due, _)| due),
            Self::Turns(turns) => turns.next_timer().map(|(due, _)| due),
        }
    }

    /// What a player who returns needs to carry on.
    pub fn catch_up(&self, now: Instant, account: AccountId) -> Vec<Event> {
        match self {
            Self::Race(race) => race.catch_up(now, account).collect(),
            Self::Turns(turns) => turns.catch_up(now),
        }
    }

    /// Everyone's fate, given who is still seated and connected at the deciding moment.
    pub fn settle(&self, decision: Decision, seats: &Seats) -> MatchEnd {
        match self {
            Self::Race(race) => race.settle(decision, seats),
            Self::Turns(turns) => turns.settle(decision, seats),
        }
    }
}
