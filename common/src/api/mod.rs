//! The HTTP API's queries and bodies, which `docs/http-api.md` describes.

mod accounts;
mod admin;
mod contests;
mod daily;
mod groups;
mod hall;
mod leaderboard;
mod matches;
mod news;
mod organising;
mod players;
mod ratings;

pub use accounts::{AccountDeletion, AccountExport, Credentials, NewAccount, PasswordChange, ProfileClaim, SignedIn};
pub use admin::{AdminAction, AdminLog, PageQuery, RecordedAction, Sanction};
pub use contests::{
    Contest, ContestPage, EntrantState, Heat, Pairing, Round, Run, RunningBoard, RunningBoards, Standing,
};
pub use daily::{DailyBoard, DailyEntry, DailyQuery, OwnDaily};
use derive_new::new;
pub use groups::{Enrolment, Group, GroupList, GroupSummary, Import, MOST_IMPORTED, Pupil};
pub use hall::{HallInfo, Readers, Registration, Share, Shared};
pub use leaderboard::{Bounds, Entry, Leaderboard, LeaderboardQuery};
pub use matches::{HistoryQuery, Match, MatchPage, MatchQuery, MatchRecord, Move, Placing};
pub use news::News;
pub use organising::{ContestOptions, EntrantChange, NewContest, NewEntrants, NewOrganiser, Ruling};
pub use players::{Achievements, GameTotals, Player, PlayerPage, PlayerQuery, RaceTime, Status};
pub use ratings::{RatingEntry, RatingPage, RatingQuery};
use serde::{Deserialize, Serialize};

use crate::ErrorCode;

/// The port that a hall listens on unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 8484;
/// What halls announce themselves as.
pub const MDNS_SERVICE: &str = "_hoilang._tcp.local.";

/// An RFC 9457 problem document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Problem {
    #[serde(rename = "type")]
    #[new(value = r#""about:blank".to_owned()"#)]
    pub kind: String,
    pub status: u16,
    pub title: String,
    pub detail: String,
    pub code: ErrorCode,
}
