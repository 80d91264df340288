//! What a room needs of any game: the terms of its next match, and a match that is running.

mod io;

use std::{
    fmt::Debug,
    time::{Duration, Instant},
};

use hoilang_common::{
    Refusal, SettingsMap,
    protocol::{Event, Phase, SetPosition},
};
pub use io::{Decision, MatchAction, MatchEffect, MatchInput, PositionId, SearchRequest, Ticket};
use rand::rngs::SmallRng;

use crate::{
    ids::AccountId,
    matches::{Ghost, MatchEnd, MatchStart, Opening},
    seats::{SeatKind, Seats},
};

/// What a match and one entry of it add to the database, in bytes with the indexes.
pub const MATCH_BYTES: usize = 1000;
pub const ENTRY_BYTES: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct RoomTimeouts {
    /// How long a waiting room keeps the seat of someone who is not connected. A host who only watches has longer.
    pub seat: Duration,
    /// How long a player with no clock may take over a move before the other can claim the game.
    pub stall: Duration,
}

impl Default for RoomTimeouts {
    fn default() -> Self {
        Self { seat: Duration::from_secs(60), stall: Duration::from_secs(600) }
    }
}

/// As much of its room as a match may see.
pub struct Table<'a> {
    pub now: Instant,
    pub seats: &'a Seats,
    pub has_spectators: bool,
    pub rng: &'a mut SmallRng,
}

/// How a match is asked for.
pub enum StartRequest {
    Fresh,
    Rematch,
    /// By a contest, whose first mover sits first.
    Paired,
    /// From a position that the one person in it has set.
    At(SetPosition),
}

/// The terms of a waiting room's next match.
pub trait Setup: Debug + Send {
    fn settings(&self) -> SettingsMap;

    fn configure(&mut self, changes: &SettingsMap) -> Result<(), Refusal>;

    /// Whether the game has a place for a player of that kind.
    fn check_seat(&self, kind: SeatKind) -> Result<(), Refusal>;

    /// Sets or removes the run that the ghost's seat replays.
    fn set_ghost(&mut self, _ghost: Option<Ghost>) {}

    /// Whether a match can go on with its host only watching.
    fn lets_host_sit_out(&self) -> bool;

    /// Whether each change is stored as it is made, so that a match can go on after a restart.
    fn is_resumable(&self) -> bool;

    /// `last_first` is the seat that moved first in these players' last match.
    fn opening(
        &self,
        request: StartRequest,
        last_first: Option<usize>,
        table: &mut Table<'_>,
    ) -> Result<Opening, Refusal>;

    /// The match that has been stored with this start.
    fn begin(&self, id: String, start: MatchStart, table: &mut Table<'_>) -> Option<Box<dyn Match>>;

    /// What a match on these terms adds to the database.
    fn bytes_to_store(&self) -> usize;
}

/// A running match. It handles its own inputs, and leaves effects for its room to take.
pub trait Match: Debug + Send {
    fn id(&self) -> &str;

    fn phase(&self) -> Phase;

    fn request(
        &mut self,
        table: &mut Table<'_>,
        ticket: Ticket,
        from: AccountId,
        action: MatchAction,
    ) -> Result<(), Refusal>;

    fn hear(&mut self, table: &mut Table<'_>, input: MatchInput);

    fn take_effects(&mut self) -> Vec<MatchEffect>;

    fn next_deadline(&self, seats: &Seats) -> Option<Instant>;

    /// What a spectator, or a player who returns, needs to carry on.
    fn catch_up(&self, now: Instant, account: AccountId) -> Vec<Event>;

    /// Everyone's result, given who is still seated and connected at the deciding moment.
    fn settle(&self, decision: Decision, seats: &Seats) -> MatchEnd;

    /// Whether a change is being stored. Requests wait meanwhile.
    fn is_saving(&self) -> bool {
        false
    }

    /// The request that is answered once that change is stored.
    fn ticket_awaiting_store(&self) -> Option<Ticket> {
        None
    }

    /// The seat that moved first, which a rematch swaps.
    fn first_mover(&self) -> Option<usize> {
        None
    }

    /// How long a player has to be gone before the others can claim the match.
    fn claimable_after(&self) -> Option<Duration> {
        None
    }

    /// The player whose flag the next input would bring down.
    fn out_of_time(&self, _now: Instant) -> Option<AccountId> {
        None
    }

    /// The position that wants a search now. Any search for another can be called off.
    fn position_to_search(&self) -> Option<PositionId> {
        None
    }

    fn search_request(&self) -> Option<SearchRequest> {
        None
    }

    /// What the request would add to the database.
    fn bytes_to_store(&self, _action: &MatchAction) -> usize {
        0
    }
}

/// What a list of moves takes in the database.
pub fn bytes_of(moves: &[String]) -> usize {
    moves.iter().map(|text| text.len() + r#""","#.len()).sum()
}
