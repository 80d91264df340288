//! How a match ends, and what that earns.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

/// How a match ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Outcome {
    /// What the outcome earns in a ranked match.
    pub fn points(self) -> u32 {
        match self {
            Self::Win => 5,
            Self::Draw => 1,
            Self::Loss => 0,
        }
    }
}

/// Why a match ended. Later releases add to the set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    /// A racer finished, or a board game's rules ended it.
    Finished,
    Timeout,
    Resigned,
    /// Both players agreed to a draw.
    Agreed,
    /// The loser was gone, or did not move, for too long.
    Claimed,
    /// Every person in the match left it.
    Abandoned,
    /// Every person in the race had lost their connection when it ended.
    CutOff,
    /// The host stopped the race before anyone had finished.
    CalledOff,
    ServerStopped,
    /// The room failed.
    ServerError,
    /// The hall's admin took the result back.
    Annulled,
    #[serde(other)]
    Other,
}
