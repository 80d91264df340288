//! Players, as anyone may see them.

use derive_new::new;
use serde::{Deserialize, Serialize};

use super::admin::Sanction;
use crate::{Game, Rating, Ratings, Totals};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Playing,
    Offline,
    /// It also stands for a status that a later release adds.
    #[serde(other)]
    Online,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Player {
    /// It outlasts a rename, and is never given to another.
    #[serde(default)]
    pub id: i64,
    pub name: String,
    pub status: Status,
    #[serde(flatten)]
    pub totals: Totals,
    /// The place on the overall leaderboard. Left out of lists, and before a first ranked match.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u64>,
    /// Whether the account has no password. Told only to its owner.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guest: Option<bool>,
    /// By the game's id, for the board games in which the player has had a ranked match.
    #[new(default)]
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(value_type = std::collections::BTreeMap<String, Rating>))]
    pub ratings: Ratings,
    /// Whether the player keeps the hall. It and the next two are told only to that player and to keepers.
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keeper: bool,
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub muted: Option<Sanction>,
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub banned: Option<Sanction>,
}

impl Player {
    pub fn rating_in(&self, game: Game) -> Option<Rating> {
        self.ratings.get(<&str>::from(game)).copied()
    }
}

/// What a player has achieved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Achievements {
    #[serde(deserialize_with = "crate::lenient::known_items")]
    pub games: Vec<GameTotals>,
    /// For each number of grains, from the fewest.
    pub best_times: Vec<RaceTime>,
    /// The last 100 finishes, newest first. Told only to their player.
    #[new(default)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub recent_times: Vec<RaceTime>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct GameTotals {
    pub game: Game,
    #[serde(flatten)]
    pub totals: Totals,
    /// In a board game, the rating after each of the last 100 ranked matches, oldest first.
    #[new(default)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub recent_ratings: Vec<i32>,
}

/// A player's finish in a race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RaceTime {
    pub grains: u32,
    pub ms: u64,
    #[serde(rename = "match")]
    pub match_id: String,
}

/// Which page of the player list to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct PlayerQuery {
    /// Each word must start a word of the name. Case and diacritics are ignored.
    #[cfg_attr(feature = "openapi", param(max_length = 64))]
    pub q: Option<String>,
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<u32>,
    /// The previous page's `next_cursor`.
    pub cursor: Option<String>,
}

/// Players by name, the connected ones first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PlayerPage {
    pub players: Vec<Player>,
    /// Null on the last page.
    pub next_cursor: Option<String>,
}
