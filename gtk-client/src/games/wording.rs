//! Words about a game, whichever it is.

use hoilang_common::{
    Game, Reason, SettingsMap,
    games::{
        BoardSettings, HostSide,
        race::{DAILY_KEY, RaceSettings, Until},
    },
    rules::Verdict,
};
use hoilang_engines::Analysis;
use hoilang_model::BoardGame;

use super::board;
use crate::{
    i18n::tr,
    ui::words::{clock, player},
};

/// Why the game ended as it did.
pub fn ending(game: &BoardGame, verdict: Verdict) -> String {
    let loser = if let Verdict::Win(side) = verdict { player(game, side.other()) } else { String::new() };
    let decision = game.record.decision.filter(|_| game.record.ply == game.record.moves.len());
    match decision.map(|(_, reason)| reason) {
        Some(Reason::Resigned) => tr!("ending-resigned", name = loser),
        Some(Reason::Timeout) if verdict == Verdict::Draw => tr!("ending-timeout-draw"),
        Some(Reason::Timeout) => tr!("ending-timeout", name = loser),
        Some(Reason::Claimed) => tr!("ending-claimed", name = loser),
        Some(Reason::Agreed) => tr!("ending-agreed"),
        Some(_) => String::new(),
        None => board(game.record.settings.game()).map(|ui| ui.ending(game, verdict)).unwrap_or_default(),
    }
}

/// What is certain of a suggested move.
pub fn certainty(found: &Analysis) -> Option<String> {
    match found.score {
        _ if found.is_drawn => Some(tr!("it-draws")),
        score if score.is_a_win() => Some(tr!("it-wins")),
        score => (-score).is_a_win().then(|| tr!("all-lose")),
    }
}

/// A room's settings in one line, for someone who is deciding whether to come in.
pub fn terms(game: Game, settings: &SettingsMap) -> String {
    let parts = match BoardSettings::of(game) {
        Some(usual) => board_terms(usual.merged(settings).unwrap_or(usual)),
        None if settings.contains_key(DAILY_KEY) => vec![tr!("daily")],
        None => {
            let race = RaceSettings::default().merged(settings).unwrap_or_default();
            let grains = race.grains.map(|count| tr!("terms-grains", count = count));
            let until = (race.until == Some(Until::All)).then(|| tr!("terms-until-all"));
            [grains, race.seconds.map(|seconds| clock(seconds.into())), until].into_iter().flatten().collect()
        }
    };
    if parts.is_empty() { tr!("terms-open") } else { parts.join(" · ") }
}

/// The same for someone who is asked to play, and should know if the host has chosen a side.
pub fn offered_terms(game: Game, settings: &SettingsMap) -> String {
    match HostSide::read(settings) {
        Ok(Some(HostSide::First)) => format!("{} · {}", terms(game, settings), tr!("terms-host-first")),
        Ok(Some(HostSide::Second)) => format!("{} · {}", terms(game, settings), tr!("terms-host-second")),
        _ => terms(game, settings),
    }
}

fn board_terms(settings: BoardSettings) -> Vec<String> {
    let mut parts = vec![match (settings.base_seconds, settings.increment_seconds) {
        (0, _) => tr!("terms-no-clock"),
        (base, 0) => tr!("terms-clock", time = clock(base.into())),
        (base, increment) => tr!("terms-increment", time = clock(base.into()), seconds = increment),
    }];
    parts.extend(board(settings.game()).into_iter().flat_map(|ui| ui.terms(settings.options)));
    parts
}

/// The title and the text of the lesson with this id.
pub fn lesson(id: &str) -> Option<(String, String)> {
    Some(match id {
        "chariot" => (tr!("help-chariot-title"), tr!("lesson-chariot")),
        "horse" => (tr!("help-horse-title"), tr!("lesson-horse")),
        "cannon" => (tr!("help-cannon-title"), tr!("lesson-cannon")),
        "soldier" => (tr!("help-soldier-title"), tr!("lesson-soldier")),
        "advisor" => (tr!("help-advisor-title"), tr!("lesson-advisor")),
        "elephant" => (tr!("help-elephant-title"), tr!("lesson-elephant")),
        "general" => (tr!("help-general-title"), tr!("lesson-general")),
        "two-cannons" => (tr!("lesson-two-cannons-title"), tr!("lesson-two-cannons")),
        "five" => (tr!("lesson-five-title"), tr!("lesson-five")),
        "block-four" => (tr!("lesson-block-four-title"), tr!("lesson-block-four")),
        "open-four" => (tr!("lesson-open-four-title"), tr!("lesson-open-four")),
        "block-three" => (tr!("lesson-block-three-title"), tr!("lesson-block-three")),
        "four-three" => (tr!("lesson-four-three-title"), tr!("lesson-four-three")),
        "two-threes" => (tr!("lesson-two-threes-title"), tr!("lesson-two-threes")),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use hoilang_engines::puzzles::{self, Source};

    use super::*;

    #[test]
    fn every_lesson_has_its_words() {
        let mut lessons = Game::ALL.into_iter().flat_map(puzzles::of).filter(|puzzle| puzzle.source == Source::Lesson);
        assert_eq!(lessons.find(|puzzle| lesson(puzzle.id).is_none()), None);
    }
}
