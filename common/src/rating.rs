//! A board game's rating, as players see it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// By the game's id, for the games in which the player has had a ranked match.
pub type Ratings = BTreeMap<String, Rating>;

/// A Glicko-2 rating, as it stands now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Rating {
    pub rating: f64,
    /// It grows while the player is idle.
    pub deviation: f64,
    /// Whether the deviation is over 110.
    pub provisional: bool,
    pub games: u32,
}

/// What one match did to a rating, in whole points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RatingChange {
    pub before: i32,
    pub after: i32,
}
