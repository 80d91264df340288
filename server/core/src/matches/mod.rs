//! What a room hands to the store as a match begins and ends, and what the store gives back.

mod ghost;
mod journal;
mod stored;

use std::time::Duration;

pub use ghost::Ghost;
use hoilang_common::{
    Game, Outcome, Reason, RoomCode, SettingsMap,
    games::{BoardSettings, race::Deal},
};
pub use journal::{Entry, MoveLog, Played};
pub use stored::{Ending, StoredMatch, StoredPlay, StoredSeat, WholeMatch};

use crate::{
    ids::{AccountId, TableId},
    seats::{Blocks, Entrant, people},
};

#[derive(Clone, Debug)]
pub struct MatchStart {
    pub game: Game,
    pub settings: SettingsMap,
    /// In seat order.
    pub entrants: Vec<Entrant>,
    /// The host, if they only watch.
    pub watching_host: Option<Entrant>,
    pub opening: Opening,
    /// The date, if it is a try at a day's deal.
    pub day: Option<String>,
    /// The room to reopen it in, if the match can go on after a restart. Any other is then void.
    pub resumable_in: Option<HomeRoom>,
    /// In a contest, its table and the room where it can be watched.
    pub table: Option<(TableId, RoomCode)>,
}

/// What a room is found by again.
#[derive(Clone, Copy, Debug)]
pub struct HomeRoom {
    pub code: RoomCode,
    pub listed: bool,
}

#[derive(Clone, Debug)]
pub enum Opening {
    Deal(Deal),
    /// With no position, the throws decide who starts.
    Board(Option<Entry>),
}

/// A board game that is still running.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub id: String,
    pub ranked: bool,
    pub room: HomeRoom,
    pub table: Option<TableId>,
    pub settings: BoardSettings,
    pub entrants: Vec<Entrant>,
    pub blocks: Blocks,
    pub entries: Vec<Entry>,
}

impl Unfinished {
    pub fn people(&self) -> impl Iterator<Item = AccountId> {
        people(&self.entrants)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchEnd {
    pub id: String,
    pub reason: Reason,
    /// A board game that ends before each side has moved never began, and is not ranked.
    pub began: bool,
    /// In the order of the start's `entrants`.
    pub results: Vec<SeatResult>,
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
pub struct SeatResult {
    pub outcome: Outcome,
    /// What it earns if the match is ranked.
    pub points: u32,
    pub left: bool,
    /// The grains sorted, or a board game's score.
    pub score: Option<i32>,
    /// In a board game whose sides were decided.
    pub played: Option<Played>,
    /// In a race, a finisher's time.
    pub time: Option<Duration>,
    /// In a race, from 1.
    pub place: Option<u32>,
}

/// One grain that reached its basket.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sorted {
    pub seat: usize,
    pub grain: usize,
    /// The time since the start.
    pub after: Duration,
}
