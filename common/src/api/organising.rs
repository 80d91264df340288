//! What is asked of a contest.

use serde::{Deserialize, Serialize};

use super::contests::EntrantState;
use crate::{ContestFormat, Game, SettingsMap};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NewContest {
    pub name: String,
    pub game: Game,
    pub format: ContestFormat,
    /// Laid over those of a quick match.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub settings: Option<SettingsMap>,
    #[serde(flatten)]
    pub options: ContestOptions,
}

/// What is left out stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ContestOptions {
    /// For a Swiss or a series. By default a Swiss has enough to find a winner, and a series has 3.
    pub rounds: Option<usize>,
    /// True by default.
    pub open_entry: Option<bool>,
    /// False by default.
    pub auto_rounds: Option<bool>,
    /// 120 by default.
    pub grace_seconds: Option<u32>,
}

/// Whom to enter: a player or a group, and not both. With neither, it is the caller.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NewEntrants {
    pub name: Option<String>,
    pub group: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EntrantChange {
    pub state: EntrantState,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NewOrganiser {
    pub name: String,
}

/// A result as the organiser enters or corrects it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Ruling {
    /// From 1.
    pub round: usize,
    /// A racer, or either player of a pairing.
    pub name: String,
    /// In a board game, what that player and then their opponent score: `[1, 0]`, `[0.5, 0.5]`, `[0, 1]` or `[0, 0]`.
    #[cfg_attr(feature = "openapi", schema(min_items = 2, max_items = 2))]
    pub scores: Option<[f64; 2]>,
    /// In a series, the racer's time. With none, they were absent.
    pub time_ms: Option<u64>,
}
