//! The two formats of match: a race, and a board game. This is the one place that chooses between them.

use hoilang_common::{
    ErrorCode, Game, Refusal, SettingsMap,
    games::{
        BoardSettings,
        race::{Deal, RaceSettings, Until},
    },
};

use crate::{
    board_game::{BoardGame, BoardSetup},
    matches::Unfinished,
    play::{Match, RoomTimeouts, Setup},
    race::RaceSetup,
};

/// `day` is the date, if the deal is a day's.
pub fn setup_for(game: Game, deal: Option<Deal>, day: Option<String>, timeouts: RoomTimeouts) -> Box<dyn Setup> {
    match BoardSettings::of(game) {
        Some(settings) => Box::new(BoardSetup::new(settings, timeouts)),
        None => Box::new(RaceSetup::new(deal, day)),
    }
}

pub fn quick_match_settings(game: Game) -> SettingsMap {
    match BoardSettings::of(game) {
        Some(usual) => BoardSettings { base_seconds: 600, increment_seconds: 5, ..usual }.to_map(),
        None => RaceSettings::new(Some(20), Some(120)).to_map(),
    }
}

/// A quick match's settings with `changes` laid over them. A race lasts until everyone has finished.
pub fn contest_settings(game: Game, changes: &SettingsMap) -> Result<SettingsMap, Refusal> {
    let usual = quick_match_settings(game);
    let Some(board) = BoardSettings::of(game) else {
        let race = RaceSettings::default().merged(&usual)?.merged(changes)?;
        return Ok(RaceSettings { until: Some(Until::All), ..race }.to_map());
    };
    let board = board.merged(&usual)?.merged(changes)?;
    if board.options.is_set_up() {
        return Err(Refusal::new(ErrorCode::InvalidSettings, "A contest's games start from the usual position."));
    }
    Ok(board.to_map())
}

/// A game as its stored entries leave it, with time standing still. `None` if they are no game.
pub fn resume(game: Unfinished, timeouts: RoomTimeouts) -> Option<Box<dyn Match>> {
    let resumed = BoardGame::new(game.id, game.settings, game.entrants, game.entries, timeouts)?;
    Some(Box::new(resumed.restarted()))
}
