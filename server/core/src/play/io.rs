//! What a room tells its match, and what the match asks of it.

use std::time::{Duration, Instant};

use hoilang_common::{
    Reason, Refusal,
    games::{Position, race::Grain},
    protocol::{Event, Hand, OfferKind, SetPosition},
};
use serde::{Deserialize, Serialize};

use crate::{ids::AccountId, matches::Entry};

/// Pairs a request with its one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket(pub u64);

/// A player's request in a match. One that its game does not have is refused.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum MatchAction {
    Sort {
        grain: usize,
        basket: Grain,
    },
    Finish,
    /// The room lets only its host ask.
    CallOff,
    Throw(Hand),
    Play {
        ply: usize,
        text: String,
    },
    Resign {
        name: Option<String>,
    },
    Pause(bool),
    Offer(OfferKind),
    Answer(OfferKind, bool),
    Claim,
    Hint,
    SetPosition(SetPosition),
}

/// All that a match hears besides requests.
#[derive(Debug)]
pub enum MatchInput {
    /// It has been stored, and the room has announced its phase.
    Begun,
    /// Its next deadline is now.
    Deadline,
    Disconnected,
    /// The hall itself has failed to carry the player's messages since then.
    CutOff(AccountId, Instant),
    /// The player has a new connection, which knows nothing yet.
    Returned(AccountId),
    /// Someone may have given up their seat.
    SeatsChanged,
    /// The ghost's runner is no longer to be named.
    GhostUnnamed,
    /// Whether the entry of [`MatchEffect::Store`] was stored.
    EntryStored(bool),
    /// The move that was found for that position.
    SearchDone(PositionId, Option<String>),
}

#[derive(Debug)]
pub enum MatchEffect {
    PhaseChanged,
    Announce(Event),
    Tell {
        event: Event,
        players: Vec<AccountId>,
        spectators: bool,
    },
    /// Answers a request that had to wait for the store.
    Answer(Ticket, Result<(), Refusal>),
    /// Store the match's `number`th entry.
    Store {
        number: usize,
        entry: Entry,
    },
    Decided(Decision),
    /// It ends with no result, and its players stay.
    Voided(Reason),
    /// It ends with no result, since nobody is there. Only a match between people is worth telling of.
    Deserted {
        is_between_people: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub reason: Reason,
    /// The winner's seat.
    pub winner: Option<usize>,
}

impl Decision {
    pub fn new(reason: Reason, winner: Option<usize>) -> Self {
        Self { reason, winner }
    }
}

/// Names a position of a match: how many entries had been stored.
pub type PositionId = usize;

/// A position that wants a move from the computer.
#[derive(Clone, Debug)]
pub struct SearchRequest {
    pub position: Position,
    pub level: u8,
    /// The mover's time, if there is a clock.
    pub time_left: Option<Duration>,
    pub increment: Duration,
}
