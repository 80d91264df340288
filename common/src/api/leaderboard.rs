//! The leaderboard.

use derive_new::new;
use serde::{Deserialize, Serialize};

use crate::{Game, Span, Totals};

/// Which page of which leaderboard to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct LeaderboardQuery {
    /// One game. By default, all together.
    pub game: Option<Game>,
    /// `all`, `month`, `week` or `day`, or one such as `2026-12`, `2026-W53` or `2026-12-29`.
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub period: Option<Span>,
    /// Only that group's members, ranked among themselves.
    pub group: Option<String>,
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<u32>,
    /// The previous page's `next_cursor`. It outranks `around`.
    pub cursor: Option<String>,
    /// A player to centre the page on. One who is not on this leaderboard gives its first page.
    pub around: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Leaderboard {
    pub entries: Vec<Entry>,
    /// How many players the whole leaderboard lists.
    pub total: u64,
    /// Null on the last page.
    pub next_cursor: Option<String>,
    #[new(default)]
    #[serde(default)]
    pub period: Bounds,
}

/// The time that a leaderboard covers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Bounds {
    /// As the `period` parameter names it: `2026-W53`, or `all`.
    pub name: String,
    /// Its first moment, and the first after it. Both are null for `all`.
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub from: Option<String>,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub until: Option<String>,
    /// Such as `Asia/Ho_Chi_Minh`, or an offset if the hall's zone has no name.
    pub time_zone: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Entry {
    /// Equal points and wins share a rank: 1, 2, 2, 4.
    pub rank: u64,
    /// The player's. It outlasts a rename.
    #[serde(default)]
    pub id: i64,
    pub name: String,
    #[serde(flatten)]
    pub totals: Totals,
}
