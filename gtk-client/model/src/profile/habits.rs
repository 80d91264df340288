//! What a player did last, which the home screen leads back to.

use hoilang_common::Game;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::PlayingAt;

/// A kind of game that needs no other account.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LocalGame {
    /// Its id. It is text, since a later release may have more games.
    game: String,
    pub rival: LocalRival,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LocalRival {
    SameScreen,
    Engine,
    #[serde(other)]
    Computer,
}

impl LocalGame {
    pub fn new(game: Game, rival: LocalRival) -> Self {
        Self { game: <&str>::from(game).to_owned(), rival }
    }

    pub fn game(&self) -> Option<Game> {
        self.game.parse().ok()
    }
}

/// The player's last try at a day's deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DailyHabit {
    pub hall: PlayingAt,
    /// Such as `2026-12-29`.
    pub day: String,
    pub streak: u32,
}

impl DailyHabit {
    /// The streak lives until the end of the next day.
    pub fn streak_on(&self, today: &str) -> u32 {
        let next = self.day.parse::<Date>().and_then(Date::tomorrow);
        if self.day == today || next.is_ok_and(|next| next.to_string() == today) { self.streak } else { 0 }
    }
}
