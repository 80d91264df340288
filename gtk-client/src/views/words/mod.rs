//! Values as the current language says them.

pub mod co_tuong;

use hoilang_common::{
    Game,
    caro::Rule,
    co_tuong::{Move, Notation},
    o_an_quan::End,
    o_an_quan::{Sowing, Stones},
    protocol::{Phase, Reason, SettingsMap, Unranked},
    race,
    record::{Lost, OUTSIDE_ENGINE, Record},
    turn::{Options, Position, Settings, Side, Verdict},
};

use crate::{
    i18n::tr,
    model::{BoardGame, Visit},
};

/// `1:05`.
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A race time to the hundredth: `12.34 s`.
pub fn race_time(ms: u64) -> String {
    tr!("race-time", seconds = (ms / 1000).to_string(), hundredths = format!("{:02}", ms % 1000 / 10))
}

pub fn speed(level: u8) -> String {
    match level {
        ..=1 => tr!("speed-slow"),
        2 => tr!("speed-steady"),
        3.. => tr!("speed-fast"),
    }
}

/// The label that every computer player carries.
pub fn computer(game: Game, level: u8) -> String {
    match (game, level) {
        (Game::NhatThoc, 0) => tr!("ghost"),
        (Game::NhatThoc, _) => tr!("computer-badge", speed = speed(level)),
        (_, OUTSIDE_ENGINE) => tr!("computer"),
        _ => tr!("computer-of-level", level = level),
    }
}

pub fn player(game: &BoardGame, side: Side) -> String {
    match game.record.names[side.index()].trim() {
        "" if side == Side::First => tr!("first-player"),
        "" => tr!("second-player"),
        // A file can hold a name of any length.
        name => name.chars().take(48).collect(),
    }
}

pub fn verdict(game: &BoardGame, verdict: Verdict) -> String {
    match verdict {
        Verdict::Win(side) if game.my_side() == Some(side) => tr!("you-win"),
        Verdict::Win(side) => tr!("wins", name = player(game, side)),
        Verdict::Draw => tr!("drawn"),
    }
}

/// Why the game ended as it did.
pub fn ending(game: &BoardGame, verdict: Verdict) -> String {
    let loser = if let Verdict::Win(side) = verdict { player(game, side.other()) } else { String::new() };
    let decision = game.record.decision.filter(|_| game.record.ply == game.record.moves.len());
    match (decision.map(|(_, reason)| reason), &game.position) {
        (Some(Reason::Resigned), _) => tr!("ending-resigned", name = loser),
        (Some(Reason::Timeout), _) if verdict == Verdict::Draw => tr!("ending-timeout-draw"),
        (Some(Reason::Timeout), _) => tr!("ending-timeout", name = loser),
        (Some(Reason::Claimed), _) => tr!("ending-claimed", name = loser),
        (Some(Reason::Agreed), _) => tr!("ending-agreed"),
        (None, Position::Caro(_)) if verdict == Verdict::Draw => tr!("ending-board-full"),
        (None, Position::Caro(_)) => tr!("ending-five"),
        (None, Position::CoTuong(board)) => board.end().map(|end| co_tuong::ending(game, end)).unwrap_or_default(),
        (None, Position::OAnQuan(board)) => match board.end() {
            Some(End::NoRefill) => tr!("ending-no-refill"),
            Some(End::Repetition) => tr!("ending-repetition"),
            _ => tr!("ending-mandarins"),
        },
        _ => String::new(),
    }
}

/// The options in force.
pub fn rules(options: Options) -> String {
    match options {
        Options::Caro(options) => caro_rule(options.rule()),
        Options::OAnQuan(options) => {
            format!("{} {}", mandarin_value(options.mandarin_value()), young_mandarin(options.young_mandarin()))
        }
        _ => String::new(),
    }
}

/// A room's settings in one line, for someone who is deciding whether to come in.
pub fn terms(game: Game, settings: &SettingsMap) -> String {
    let parts = match Settings::of(game) {
        Some(usual) => board_terms(usual.merged(settings).unwrap_or(usual)),
        None => {
            let race = race::Settings::default().merged(settings).unwrap_or_default();
            let grains = race.grains.map(|count| tr!("terms-grains", count = count));
            grains.into_iter().chain(race.seconds.map(|seconds| clock(seconds.into()))).collect()
        }
    };
    if parts.is_empty() { tr!("terms-open") } else { parts.join(" · ") }
}

fn board_terms(settings: Settings) -> Vec<String> {
    let mut parts = vec![match (settings.base_seconds, settings.increment_seconds) {
        (0, _) => tr!("terms-no-clock"),
        (base, 0) => tr!("terms-clock", time = clock(base.into())),
        (base, increment) => tr!("terms-increment", time = clock(base.into()), seconds = increment),
    }];
    match settings.options {
        Options::Caro(options) => {
            parts.push(format!("{0}×{0}", options.size()));
            // Each rule's sentence starts with its name.
            parts.extend(caro_rule(options.rule()).split_once(':').map(|(name, _)| name.to_owned()));
        }
        Options::OAnQuan(options) => {
            parts.push(tr!("terms-mandarin", count = options.mandarin_value()));
            parts.extend(options.young_mandarin().then(|| "Quan non".to_owned()));
        }
        _ => {}
    }
    parts
}

pub fn caro_rule(rule: Rule) -> String {
    match rule {
        Rule::Exact => tr!("rule-exact"),
        Rule::Blocked => tr!("rule-blocked"),
        Rule::ExactBlocked => tr!("rule-exact-blocked"),
        _ => tr!("rule-free"),
    }
}

pub fn mandarin_value(value: u8) -> String {
    tr!("mandarin-value", count = value)
}

pub fn young_mandarin(young: bool) -> String {
    if young { tr!("young-mandarin-on") } else { tr!("young-mandarin-off") }
}

/// The event and the date that a file gives.
pub fn occasion(record: &Record) -> Option<String> {
    let told = |name: &str| record.tag(name).filter(|value| value.contains(char::is_alphanumeric));
    let parts: Vec<&str> = [told("Event").or(told("Title")), told("Date")].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", ").chars().take(80).collect())
}

/// What a file holds that is neither shown nor saved.
pub fn lost(lost: Lost) -> Option<String> {
    match (lost.comments, lost.variations) {
        (true, true) => Some(tr!("lost-both")),
        (true, false) => Some(tr!("lost-comments")),
        (false, true) => Some(tr!("lost-variations")),
        (false, false) => None,
    }
}

/// The hinted move, as the player sees the board.
pub fn hint(game: &BoardGame, notation: Notation) -> Option<String> {
    let text = game.hint.as_ref()?;
    Some(match &game.position {
        Position::CoTuong(board) => tr!("hint-move", text = notation.write(board.layout(), text.parse().ok()?)),
        Position::OAnQuan(board) => {
            let (sowing, near) = (text.parse::<Sowing>().ok()?, board.mover() == game.my_side().unwrap_or(Side::First));
            let along = Stones::row(board.mover()).position(|pit| pit == sowing.pit)?;
            let number = if near { along + 1 } else { 5 - along };
            if sowing.upwards == near {
                tr!("hint-sow-right", number = number)
            } else {
                tr!("hint-sow-left", number = number)
            }
        }
        _ => tr!("hint-move", text = text.as_str()),
    })
}

/// The move that led to the position in sight, for a screen reader.
pub fn last_move(game: &BoardGame) -> Option<String> {
    let ply = game.record.ply.checked_sub(1)?;
    let (name, text) = (player(game, Side::at(ply)), game.record.moves.get(ply)?.as_str());
    Some(match &game.position {
        Position::CoTuong(_) => {
            let Position::CoTuong(before) = game.record.position_at(ply).ok()? else { return None };
            let (made, layout) = (text.parse::<Move>().ok()?, before.layout());
            let (piece, from, to) =
                (co_tuong::piece(layout.piece(made.from)?.kind), made.from.to_string(), made.to.to_string());
            match layout.piece(made.to).map(|taken| co_tuong::piece(taken.kind)) {
                Some(taken) => tr!("said-capture", name = name, piece = piece, from = from, to = to, taken = taken),
                None => tr!("said-move", name = name, piece = piece, from = from, to = to),
            }
        }
        Position::OAnQuan(board) => {
            let score = board.stones().holding(Side::at(ply)).score(board.options());
            tr!("said-sowing", name = name, number = text.parse::<Sowing>().ok()?.pit, count = score)
        }
        _ => tr!("said-mark", name = name, cell = text),
    })
}

/// Who is watching the room.
pub fn audience(visit: &Visit) -> Option<String> {
    let count = visit.room.as_ref()?.spectators;
    if visit.is_spectator() {
        Some(tr!("you-are-watching"))
    } else {
        (count > 0).then(|| tr!("spectators", count = count))
    }
}

pub fn unranked(why: Unranked) -> String {
    tr!("no-points", why = why_unranked(why))
}

/// For the screens from which a match can be played again without going back to its room.
pub fn next_unranked(visit: &Visit) -> Option<String> {
    let why = visit.room.as_ref().filter(|room| room.phase == Phase::Waiting)?.unranked?;
    Some(tr!("no-points-next", why = why_unranked(why)))
}

fn why_unranked(why: Unranked) -> String {
    match why {
        Unranked::Guest => tr!("unranked-guest"),
        Unranked::DailyCap => tr!("unranked-daily-cap"),
        _ => tr!("unranked-other"),
    }
}
