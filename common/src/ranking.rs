//! What the leaderboards count, and which matches a hall leaves out of them.

use derive_new::new;
use serde::{Deserialize, Serialize};

/// The totals of a player's ranked matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Totals {
    pub points: i64,
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
}

/// What a hall allows accounts that have no password.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Guests {
    /// A match with a guest in it is not ranked.
    Unranked,
    /// No more are made, and those that there are play unranked.
    Off,
    #[default]
    #[serde(other)]
    Ranked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unranked {
    /// One of the players has no password.
    Guest,
    /// Every two of the players have had all of today's ranked matches with each other.
    DailyCap,
    #[serde(other)]
    Other,
}
