//! One player in a seat, and what kind of player that is.

use hoilang_common::PlayerKind;
use serde::{Deserialize, Serialize};

use crate::ids::AccountId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub kind: SeatKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatKind {
    Person(AccountId),
    /// The second player at the host's screen.
    Shared,
    Computer {
        level: u8,
    },
    /// A stored run of a race.
    Ghost,
    /// A program that the host's client runs.
    Engine,
}

impl SeatKind {
    pub fn account(self) -> Option<AccountId> {
        if let Self::Person(account) = self { Some(account) } else { None }
    }

    /// The level of a computer that the hall itself plays.
    pub fn level(self) -> Option<u8> {
        if let Self::Computer { level } = self { Some(level) } else { None }
    }

    /// As others are told it.
    pub fn public(self) -> PlayerKind {
        match self {
            Self::Person(_) => PlayerKind::Person,
            Self::Shared => PlayerKind::Shared,
            Self::Computer { level } => PlayerKind::Computer { level },
            Self::Ghost => PlayerKind::Ghost,
            Self::Engine => PlayerKind::Engine,
        }
    }
}

pub fn people(entrants: &[Entrant]) -> impl Iterator<Item = AccountId> {
    entrants.iter().filter_map(|entrant| entrant.kind.account())
}

/// Whether there are several seats, each a person's. Such a match is ranked, unless the hall's settings say otherwise.
pub fn is_between_people(entrants: &[Entrant]) -> bool {
    entrants.len() > 1 && people(entrants).count() == entrants.len()
}

/// A match played alone or at one screen is shown only to its owner.
pub fn is_private(entrants: &[Entrant]) -> bool {
    people(entrants).count() == 1
}
