//! A match that is over, as the store has it, and as clients are told it.

use hoilang_common::{
    Game, Outcome, PlayerKind, RatingChange, Reason, SettingsMap, api,
    api::Placing,
    games::race::Deal,
    protocol::{Event, MatchResult, Voided},
};
use jiff::Timestamp;

use super::{Entry, MoveLog, Sorted, journal::Played};
use crate::{ids::AccountId, time::millis};

#[derive(Clone, Debug, PartialEq)]
pub struct StoredMatch {
    pub id: String,
    pub game: Game,
    pub settings: SettingsMap,
    pub ranked: bool,
    pub reason: Reason,
    pub started_at: Timestamp,
    pub ended_at: Timestamp,
    pub seats: Vec<StoredSeat>,
    /// The name of a host who only watched.
    pub host: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredSeat {
    pub account: Option<AccountId>,
    pub name: String,
    pub kind: PlayerKind,
    pub outcome: Outcome,
    pub points: u32,
    pub left: bool,
    /// The grains sorted, or a board game's score.
    pub score: Option<i32>,
    pub played: Option<Played>,
    pub time_ms: Option<u64>,
    pub place: Option<u32>,
    /// The player's best time before this match. Only an [`Ending`] has it.
    pub best_ms: Option<u64>,
    pub rating: Option<RatingChange>,
}

/// How a match ended. It is a stored fact by the time that anyone holds one.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Result(StoredMatch),
    Void { id: String, reason: Reason },
}

/// A match with all that happened in it.
pub struct WholeMatch {
    pub summary: StoredMatch,
    pub play: StoredPlay,
}

pub enum StoredPlay {
    Race { deal: Deal, sorts: Vec<Sorted> },
    Board(Vec<Entry>),
}

impl StoredMatch {
    fn placings(&self) -> Vec<Placing> {
        let is_race = self.game == Game::NhatThoc;
        let placing = |seat: &StoredSeat| Placing {
            id: seat.account.map(|account| account.0),
            name: seat.name.clone(),
            outcome: seat.outcome,
            points: seat.points,
            left: seat.left,
            computer: seat.kind.computer_field(),
            shared: seat.kind.is_at_hosts_screen(),
            engine: seat.kind == PlayerKind::Engine,
            sorted: seat.score.filter(|_| is_race).map(i32::cast_unsigned),
            score: seat.score.filter(|_| !is_race),
            side: seat.played.map(|played| played.side),
            moves: seat.played.map(|played| played.moves),
            time_ms: seat.time_ms,
            place: seat.place,
            best_ms: seat.best_ms,
            rating: seat.rating,
        };
        self.seats.iter().map(placing).collect()
    }
}

impl From<StoredMatch> for api::Match {
    fn from(stored: StoredMatch) -> Self {
        Self {
            players: stored.placings(),
            id: stored.id,
            host: stored.host,
            game: stored.game,
            settings: stored.settings,
            ranked: stored.ranked,
            reason: stored.reason,
            started_at: stored.started_at.to_string(),
            ended_at: stored.ended_at.to_string(),
        }
    }
}

impl From<Ending> for api::News {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Void { id, .. } => Self::Voided { match_id: id },
            Ending::Result(stored) => Self::Result {
                players: stored.placings(),
                match_id: stored.id,
                game: stored.game,
                settings: stored.settings,
                reason: stored.reason,
                ranked: stored.ranked,
                ended_at: stored.ended_at.to_string(),
            },
        }
    }
}

impl From<Ending> for Event {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Void { id, reason } => Self::Voided(Voided::new(id, reason)),
            Ending::Result(stored) => Self::Result(MatchResult {
                players: stored.placings(),
                match_id: stored.id,
                game: stored.game,
                settings: stored.settings,
                reason: stored.reason,
                ranked: stored.ranked,
            }),
        }
    }
}

impl From<WholeMatch> for api::MatchRecord {
    fn from(WholeMatch { summary, play }: WholeMatch) -> Self {
        match play {
            StoredPlay::Race { deal, sorts } => {
                Self::new(summary.into(), Some(deal), sorts.iter().map(race_move).collect())
            }
            StoredPlay::Board(entries) => Self::new(summary.into(), None, board_moves(&MoveLog::of(entries))),
        }
    }
}

fn race_move(sort: &Sorted) -> api::Move {
    api::Move { seat: sort.seat, ms: millis(sort.after), grain: Some(sort.grain), text: None, clock_ms: None }
}

fn board_moves(log: &MoveLog) -> Vec<api::Move> {
    let played = |(ply, (text, &ms)): (usize, (&String, &u64))| api::Move {
        seat: log.seat_at(ply),
        ms,
        grain: None,
        text: Some(text.clone()),
        clock_ms: log.left_ms[ply],
    };
    log.moves.iter().zip(&log.times_ms).enumerate().map(played).collect()
}
