//! The messages of the board games.

use derive_new::new;
use serde::{Deserialize, Serialize};

/// A throw of oẳn tù tì.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hand {
    Rock,
    Paper,
    Scissors,
}

impl Hand {
    pub const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    pub fn beats(self, other: Self) -> bool {
        matches!(
            (self, other),
            (Self::Rock, Self::Scissors) | (Self::Paper, Self::Rock) | (Self::Scissors, Self::Paper)
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Thrown {
    pub name: String,
    pub hand: Hand,
}

/// The hall is waiting for throws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Throwing {
    #[serde(rename = "match")]
    pub match_id: String,
    /// Those who have yet to throw.
    pub waiting_for: Vec<String>,
    /// After this the hall throws for them.
    pub ends_in_ms: u64,
}

/// The time that a player has left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Clock {
    pub name: String,
    pub ms: u64,
}

/// A board game as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct GameState {
    #[serde(rename = "match")]
    pub match_id: String,
    pub moves: Vec<String>,
    pub first: String,
    pub to_move: String,
    /// The first mover's and then the second's. Null with no clock.
    pub clocks: Option<Vec<Clock>>,
    pub elapsed_ms: u64,
    /// Time stands still: on request, or after a restart of the hall until the mover is back.
    pub paused: bool,
    #[new(default)]
    #[serde(flatten)]
    pub countdowns: Countdowns,
}

/// What is due in the mover's turn, besides their flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Countdowns {
    /// How long the mover's clock waits for the last sowing to be shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_starts_in_ms: Option<u64>,
    /// Between two people with no clock, how long until the mover can be claimed against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimable_in_ms: Option<u64>,
}

/// A move that has been stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Moved {
    /// How many moves came before it.
    pub ply: usize,
    #[serde(rename = "move")]
    pub text: String,
    pub to_move: String,
    pub clocks: Option<Vec<Clock>>,
    pub elapsed_ms: u64,
    #[new(default)]
    #[serde(flatten)]
    pub countdowns: Countdowns,
}

/// Where a game at one screen or against the computer should stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct SetPosition {
    pub moves: Vec<String>,
    /// The name of the seat that made the first move.
    pub first: String,
    /// The first mover's time and the second's. By default they stay as they are.
    #[new(default)]
    pub clocks_ms: Option<[u64; 2]>,
    #[new(default)]
    pub elapsed_ms: Option<u64>,
}

/// Something that needs both players' consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Offer {
    pub kind: OfferKind,
    pub from: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct OfferEnded {
    #[serde(flatten)]
    pub offer: Offer,
    /// False if it was accepted, or has lapsed.
    pub declined: bool,
}
