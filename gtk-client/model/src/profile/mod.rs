//! What one player on this computer keeps: a name, a language, and halls with their tokens.

mod language;
mod sound;
mod tastes;

use std::{collections::BTreeMap, path::PathBuf};

use hoilang_common::{Game, Name, SettingsMap, rules::LEVELS};
pub use language::Language;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
pub use sound::{Sound, Volume};
pub use tastes::{Look, Speed, Theme};
use url::Url;
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub name: Option<String>,
    /// `None` follows the desktop.
    pub language: Option<Language>,
    pub theme: Theme,
    pub sound: Sound,
    /// The id of the game chosen in the lobby. It is text, since a later release may have more games.
    pub game: Option<String>,
    /// For each game's id, the choices made when this player last hosted it.
    pub settings: BTreeMap<String, SettingsMap>,
    pub sowing_speed: Speed,
    pub co_tuong: Look,
    /// The computer's level in the board games, as last chosen.
    pub computer_level: Option<u8>,
    /// The outside Cờ tướng engine that was last chosen.
    pub engine: Option<PathBuf>,
    /// Where an online board game is waiting for this player.
    pub playing_at: Option<PlayingAt>,
    /// The last one visited first.
    pub halls: Vec<KnownHall>,
    /// What a later release has written, kept as it is.
    #[serde(flatten)]
    pub later: Map<String, Value>,
}

impl Profile {
    pub fn game(&self) -> Game {
        self.game.as_ref().and_then(|id| id.parse().ok()).unwrap_or(Game::NhatThoc)
    }

    pub fn level(&self) -> u8 {
        self.computer_level.filter(|level| LEVELS.contains(level)).unwrap_or(1)
    }

    /// The accounts that are signed in to a hall, at any of its addresses. The last one used comes first.
    pub fn signed_in_to<'a>(&'a self, hall_id: &'a str) -> impl Iterator<Item = &'a KnownHall> {
        self.halls.iter().filter(move |hall| hall.id == hall_id && hall.token.is_some())
    }

    /// Any server can claim a hall's id, so without the player's word a token goes only to the address it came from.
    pub fn token_of(&self, player: &str, hall_id: &str, address: &Url) -> Option<String> {
        self.signed_in_to(hall_id).find(|hall| hall.address == *address && hall.is_called(player))?.token.clone()
    }

    /// Puts a hall first. Another guest's entry always stays.
    pub fn remember(&mut self, hall: KnownHall) {
        let replaced = |old: &KnownHall| {
            old.id == hall.id
                && ((old.address == hall.address && !old.is_only_key())
                    || old.token.is_none()
                    || old.token == hall.token)
        };
        self.halls.retain(|old| !replaced(old));
        self.halls.insert(0, hall);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownHall {
    pub id: String,
    pub address: Url,
    pub name: String,
    pub player: String,
    /// A guest's token is the only key to the account.
    pub guest: bool,
    /// `None` after signing out.
    pub token: Option<String>,
}

impl KnownHall {
    /// Whether this entry holds the only key to an account.
    pub fn is_only_key(&self) -> bool {
        self.guest && self.token.is_some()
    }

    pub fn is_called(&self, typed: &str) -> bool {
        let key = |name: &str| name.parse::<Name>().ok().map(|name| name.key());
        key(typed).is_some_and(|typed| Some(typed) == key(&self.player))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayingAt {
    ThisComputer,
    Hall(Url),
}
