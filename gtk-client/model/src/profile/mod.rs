//! What one player on this computer keeps: a name, a language, and halls with their tokens.

mod engines;
mod habits;
mod language;
mod sound;
mod tastes;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

pub use habits::{DailyHabit, LocalGame, LocalRival};
use hoilang_common::{Game, Name, RoomCode, SettingsMap, rules::LEVELS};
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
    /// Whether Caro's marks show their moves' numbers.
    pub caro_numbers: bool,
    /// The fastest computer that the player has beaten in a race.
    pub speed_beaten: u8,
    /// The second player at this screen, as last named.
    pub partner: Option<String>,
    pub last_local: Option<LocalGame>,
    /// Whether the game that Continue leads to is a guided first game.
    pub is_kept_guided: bool,
    pub daily: Option<DailyHabit>,
    /// The computer's level in the board games, as last chosen.
    pub computer_level: Option<u8>,
    /// The outside Cờ tướng engine that was last chosen.
    pub engine: Option<PathBuf>,
    pub caro_engine: Option<PathBuf>,
    /// For each engine's path, the options that the player has changed.
    pub engine_options: BTreeMap<String, BTreeMap<String, String>>,
    /// The ids of the games that their outside engine analyses.
    pub outside_analysis: BTreeSet<String>,
    /// The ids of the puzzles and lessons that have been solved.
    pub solved: BTreeSet<String>,
    /// Where other people are waiting for this player, in a board game or in a room.
    pub playing_at: Option<PlayingAt>,
    /// That room, unless it is a board game that waits.
    pub room: Option<RoomCode>,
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

    /// The computer to play: in a race, the next that is still to be beaten.
    pub fn level_in(&self, game: Game) -> u8 {
        if game == Game::NhatThoc {
            self.speed_beaten.saturating_add(1).min(*game.computer_levels().end())
        } else {
            self.level()
        }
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
