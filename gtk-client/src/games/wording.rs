//! Words about a game, whichever it is.

use hoilang_common::{
    Game, Reason, SettingsMap,
    games::{
        BoardSettings, HostSide,
        race::{DAILY_KEY, RaceSettings, Until},
    },
    rules::Verdict,
};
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
