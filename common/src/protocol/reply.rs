use derive_new::new;
use serde::{Deserialize, Serialize};

use crate::{ErrorCode, RoomCode, api::Player};

/// The one answer that every request gets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    Ok {
        id: i64,
        #[serde(flatten)]
        ack: Ack,
    },
    Error {
        /// Absent if the request's own could not be read.
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<i64>,
        #[serde(flatten)]
        refusal: Refusal,
    },
}

/// What an `ok` adds, for the requests that add something.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ack {
    /// After `hello`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Player>,
    /// After `hello`, if the player has a seat, and after any request that takes one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<RoomCode>,
    /// After `hello`: whether the hall has chat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat: Option<bool>,
    /// After `hello`: those whom the player has blocked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked: Option<Vec<String>>,
}

/// A stable code for programs, and an English sentence for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, new, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    pub code: ErrorCode,
    #[new(into)]
    pub message: String,
    /// After a limit was reached: the seconds to wait.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u32>,
}

impl From<ErrorCode> for Refusal {
    fn from(code: ErrorCode) -> Self {
        Self::new(code, code.to_string())
    }
}
