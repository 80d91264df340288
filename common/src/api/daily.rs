//! The day's deal, which everyone in a hall races alone.

use derive_new::new;
use serde::{Deserialize, Serialize};

/// Which page of which day's leaderboard to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct DailyQuery {
    /// Such as `2026-12-29`. By default, today in the hall's time zone.
    #[cfg_attr(feature = "openapi", param(format = Date))]
    pub date: Option<String>,
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<u32>,
    /// The previous page's `next_cursor`. It outranks `around`.
    pub cursor: Option<String>,
    /// A player to centre the page on. One who is not on this leaderboard gives its first page.
    pub around: Option<String>,
}

/// Those who finished a day's deal at their first try, the fastest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DailyBoard {
    #[cfg_attr(feature = "openapi", schema(format = Date))]
    pub date: String,
    pub entries: Vec<DailyEntry>,
    pub total: u64,
    /// Null on the last page.
    pub next_cursor: Option<String>,
    /// Told to a caller who sends a player's token.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mine: Option<OwnDaily>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DailyEntry {
    /// Equal times share a rank.
    pub rank: u64,
    pub name: String,
    pub ms: u64,
}

/// How one player stands on that day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct OwnDaily {
    /// Whether the try that counts has been dealt.
    pub tried: bool,
    /// The days in a row with a try, up to that day or the one before.
    pub streak: u32,
    /// Null unless that try was finished.
    pub entry: Option<DailyEntry>,
}
