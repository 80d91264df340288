//! Moves and scores as the study board writes them.

use hoilang_common::{Game, games::Position, rules::Side};
use hoilang_engines::{Score, review::Mark};
use hoilang_model::{BoardGame, Look};

use crate::{games::BoardGameUi, i18n::tr};

#[derive(Clone, Copy)]
pub struct Notation {
    pub ui: &'static dyn BoardGameUi,
    pub near: Side,
    pub look: Look,
    /// 1 if Black moves first, whose move is then the second half of the first.
    pub skipped: usize,
}

impl Notation {
    pub fn of(ui: &'static dyn BoardGameUi, game: &BoardGame, look: Look) -> Self {
        Self { ui, near: game.near_side(), look, skipped: game.record.settings.options.listed(Side::First).index() }
    }

    pub fn name(self, position: &Position, text: &str) -> String {
        self.ui.name_move(position, text, self.near, self.look).unwrap_or_else(|| text.to_owned())
    }

    /// What stands before the move after so many plies. The second of a pair has it only if it `begins` a line.
    pub fn number(self, ply: usize, begins: bool) -> String {
        let (pair, is_second) = ((ply + self.skipped) / 2 + 1, (ply + self.skipped) % 2 == 1);
        match (is_second, begins) {
            (false, _) => format!("{pair}.\u{a0}"),
            (true, true) => format!("{pair}…\u{a0}"),
            (true, false) => String::new(),
        }
    }

    pub fn line(self, position: &Position, moves: &[String]) -> String {
        let named = moves.iter().scan(position.clone(), |position, text| {
            let name = self.name(position, text);
            position.play(text).ok().map(|_| name)
        });
        Vec::from_iter(named).join("  ")
    }
}

/// For the side that it is the score of: in soldiers in Cờ tướng, and otherwise as a chance.
pub fn score(game: Game, score: Score) -> String {
    match score.plies_to_win().map(|plies| (plies + plies.signum()) / 2) {
        Some(moves @ 1..) => tr!("wins-in", count = moves),
        Some(moves @ ..=0) => tr!("loses-in", count = moves.abs()),
        _ if score.is_a_win() => tr!("score-wins"),
        _ if (-score).is_a_win() => tr!("score-loses"),
        _ if game == Game::CoTuong => format!("{:+.1}", f64::from(score.0) / 100.0).replace('-', "−"),
        _ => format!("{:.0}%", (100.0 * score.chance()).clamp(1.0, 99.0)),
    }
}

/// Its sign, its colour and its name.
pub fn mark(mark: Mark) -> (&'static str, u32, String) {
    match mark {
        Mark::Inaccuracy => ("?!", 0x3f86c9, tr!("inaccuracy")),
        Mark::Mistake => ("?", 0xc97a00, tr!("mistake")),
        Mark::Blunder => ("??", 0xdb4430, tr!("blunder")),
    }
}
