//! What a race's result means for one racer.

use hoilang_common::{
    Game, Outcome, PlayerKind,
    api::Placing,
    games::race::{DAILY_KEY, LEVELS, RaceSettings},
    protocol::MatchResult,
};

/// One racer's part in a result.
pub struct Achievement<'a> {
    result: &'a MatchResult,
    pub placing: &'a Placing,
}

impl<'a> Achievement<'a> {
    /// `None` in a board game, and for someone who was not in the race.
    pub fn of(result: &'a MatchResult, name: &str) -> Option<Self> {
        let placing = result.players.iter().find(|player| player.name == name)?;
        (result.game == Game::NhatThoc).then_some(Self { result, placing })
    }

    pub fn grains(&self) -> u32 {
        RaceSettings::default().merged(&self.result.settings).unwrap_or_default().grains.unwrap_or(0)
    }

    pub fn is_daily(&self) -> bool {
        self.result.settings.contains_key(DAILY_KEY)
    }

    /// By how many milliseconds it beat the racer's best. It is below 0 if it was slower.
    pub fn gain_ms(&self) -> Option<i64> {
        Some(self.placing.best_ms?.cast_signed() - self.placing.time_ms?.cast_signed())
    }

    /// The fastest computer that the racer has beaten in it, with no other person there.
    pub fn speed_beaten(&self) -> Option<u8> {
        let people = self.result.players.iter().filter(|player| player.kind() == PlayerKind::Person).count();
        let speeds =
            self.result.players.iter().filter_map(|player| player.computer.filter(|level| LEVELS.contains(level)));
        speeds.max().filter(|_| people == 1 && self.placing.outcome == Outcome::Win)
    }

    pub fn next_speed(&self) -> Option<u8> {
        Some(self.speed_beaten()? + 1).filter(|next| LEVELS.contains(next))
    }
}
