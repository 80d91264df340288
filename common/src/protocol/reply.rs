use serde::{Deserialize, Serialize};

use crate::{Refusal, RoomCode, api::Player};

/// The one answer that every request gets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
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
