//! The outside engines that a player has chosen.

use std::path::PathBuf;

use hoilang_common::Game;
use hoilang_engines::protocols::Settings;

use super::Profile;

impl Profile {
    /// The one that was last chosen for a game, with the options that were given to it.
    pub fn engine_for(&self, game: Game) -> Option<(PathBuf, Settings)> {
        let path = match game {
            Game::CoTuong => self.engine.clone(),
            Game::Caro => self.caro_engine.clone(),
            Game::OAnQuan | Game::NhatThoc => None,
        }?;
        let settings = self.engine_options.get(&*path.to_string_lossy()).cloned().unwrap_or_default();
        Some((path, settings))
    }

    pub fn choose_engine(&mut self, game: Game, path: PathBuf) {
        *if game == Game::Caro { &mut self.caro_engine } else { &mut self.engine } = Some(path);
    }

    pub fn analyses_outside(&self, game: Game) -> bool {
        self.outside_analysis.contains(<&str>::from(game)) && self.engine_for(game).is_some()
    }

    pub fn analyse_outside(&mut self, game: Game, does: bool) {
        self.outside_analysis.retain(|id| id != <&str>::from(game));
        self.outside_analysis.extend(does.then(|| <&str>::from(game).to_owned()));
    }
}
