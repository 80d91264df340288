//! The messages for finding company and talking to it.

use derive_new::new;
use serde::{Deserialize, Serialize};

use crate::{Game, RoomCode, SettingsMap};

/// The longest line of chat, in characters.
pub const LONGEST_CHAT: usize = 300;

/// A public room, as the lobby lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct ListedRoom {
    pub code: RoomCode,
    pub game: Game,
    /// The two who have sat longest.
    pub names: Vec<String>,
    /// How many seats are taken.
    pub seated: usize,
    pub playing: bool,
    pub spectators: usize,
    #[serde(default)]
    pub settings: SettingsMap,
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub locked: bool,
}

/// Who hears a line of chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Room,
    Lobby,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Chat {
    pub channel: Channel,
    pub from: String,
    pub text: String,
}
