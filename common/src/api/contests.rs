//! A contest, as anyone may see it.

use serde::{Deserialize, Serialize};

use crate::{RoomCode, SettingsMap, contest::ContestSummary};

/// Those that have not ended, and then the others. Each part has the newest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ContestPage {
    #[serde(deserialize_with = "crate::lenient::known_items")]
    pub contests: Vec<ContestSummary>,
    /// Null on the last page.
    pub next_cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Contest {
    #[serde(flatten)]
    pub summary: ContestSummary,
    /// Those of each of its matches.
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub settings: SettingsMap,
    pub organisers: Vec<String>,
    /// Whether whoever asks is entered. Otherwise they are among the `applicants` until an organiser enters them.
    pub open_entry: bool,
    pub applicants: Vec<String>,
    /// Whether each round but the first starts by itself.
    pub auto_rounds: bool,
    /// How long a match waits for its players.
    pub grace_seconds: u32,
    pub rounds: Vec<Round>,
    /// Best first.
    pub standings: Vec<Standing>,
}

/// A board game's round has pairings, and a race's has heats and runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Round {
    pub finished: bool,
    pub pairings: Vec<Pairing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heats: Vec<Heat>,
    /// Of those whose heat has ended, best first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Pairing {
    /// From 1. In a knockout, the winners of tables 1 and 2 meet at the next round's table 1, and so on.
    pub table: usize,
    /// Who moves first.
    pub first: String,
    /// Null for a bye.
    pub second: Option<String>,
    /// What `first` and `second` have scored. Null until it is decided.
    pub scores: Option<[f64; 2]>,
    /// Whether it was decided by someone's absence.
    pub forfeit: bool,
    /// The match that decided it, or is being played.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// Where to watch it, while it is being played.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>))]
    pub room: Option<RoomCode>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Heat {
    pub racers: Vec<String>,
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// Where to watch it, while it is being raced.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>))]
    pub room: Option<RoomCode>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Run {
    pub name: String,
    /// Among all the heats.
    pub place: usize,
    pub score: f64,
    /// Null unless they finished.
    pub time_ms: Option<u64>,
    pub sorted: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Standing {
    /// Those whom no tie-break parts share a rank.
    pub rank: usize,
    pub name: String,
    pub score: f64,
    /// In a Swiss.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buchholz: Option<f64>,
    /// In a series. A round that they did not finish counts with its whole time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_ms: Option<u64>,
    /// In a board game, as they entered or as the first round was paired.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<i32>,
    pub state: EntrantState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum EntrantState {
    Playing,
    /// They are not waited for, and score nothing, until they are playing again.
    Excused,
    Withdrawn,
}

/// A contest's board games as they stand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RunningBoards {
    /// The first 64.
    pub boards: Vec<RunningBoard>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RunningBoard {
    #[serde(flatten)]
    pub pairing: Pairing,
    pub moves: Vec<String>,
}

impl Round {
    pub fn pairing_of(&self, name: &str) -> Option<&Pairing> {
        self.pairings.iter().find(|pairing| pairing.first == name || pairing.second.as_deref() == Some(name))
    }

    pub fn run_of(&self, name: &str) -> Option<&Run> {
        self.runs.iter().find(|run| run.name == name)
    }
}

impl Pairing {
    /// One player's opponent, and their own score.
    pub fn seen_by(&self, name: &str) -> (Option<&str>, Option<f64>) {
        match self.first == name {
            true => (self.second.as_deref(), self.scores.map(|[own, _]| own)),
            false => (Some(&self.first), self.scores.map(|[_, own]| own)),
        }
    }
}
