//! The list of a board game's best ratings.

use derive_new::new;
use serde::{Deserialize, Serialize};

use crate::{Game, rating::Rating};

/// Which page of which game's ratings to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct RatingQuery {
    /// A board game.
    pub game: Game,
    #[new(default)]
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<u32>,
    /// The previous page's `next_cursor`. It outranks `around`.
    #[new(default)]
    pub cursor: Option<String>,
    /// A player to centre the page on. One who is not on the list gives its first page.
    #[new(default)]
    pub around: Option<String>,
}

/// The players whose rating is not provisional, best first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RatingPage {
    pub entries: Vec<RatingEntry>,
    pub total: u64,
    /// Null on the last page.
    pub next_cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RatingEntry {
    pub rank: u64,
    /// The player's. It outlasts a rename.
    #[serde(default)]
    pub id: i64,
    pub name: String,
    #[serde(flatten)]
    pub rating: Rating,
}
