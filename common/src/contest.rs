//! What a contest is, in brief. A hall stores each [`ContestSummary`] as JSON, so a new field needs a default.

use serde::{Deserialize, Serialize};

use crate::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum ContestFormat {
    Swiss,
    RoundRobin,
    Knockout,
    /// The one format of the race.
    Series,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ContestStatus {
    Open,
    Running,
    Ended,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ContestSummary {
    pub id: i64,
    pub name: String,
    pub game: Game,
    pub format: ContestFormat,
    pub status: ContestStatus,
    /// How many have entered and not withdrawn.
    pub entrants: usize,
    /// The round that is being played, or was last. 0 before the first.
    pub round: usize,
    /// Until the first round, it may change with the number of entrants.
    pub planned_rounds: usize,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub created_at: String,
}
