//! Values as the current language says them.

use hoilang_common::{
    Game, PlayerKind, Rating, RatingChange, Reason, Unranked,
    api::Placing,
    games::race::RaceSettings,
    protocol::{Phase, Room, RoomPlayer},
    record::Record,
    rules::{Side, Verdict},
};
use hoilang_model::{BoardGame, HallState};

use crate::i18n::tr;

/// `1:05`.
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A race time to the hundredth: `12.34 s`.
pub fn race_time(ms: u64) -> String {
    tr!("race-time", seconds = seconds(ms))
}

/// The same without its unit.
pub fn seconds(ms: u64) -> String {
    tr!("decimal", whole = (ms / 1000).to_string(), hundredths = format!("{:02}", ms % 1000 / 10))
}

/// `1742`, or `1742?` while it is provisional.
pub fn rating(rating: Rating) -> String {
    format!("{:.0}{}", rating.rating, if rating.provisional { "?" } else { "" })
}

/// `1742 (+12)`.
pub fn rating_change(RatingChange { before, after }: RatingChange) -> String {
    format!("{after} ({}{})", if after < before { "−" } else { "+" }, after.abs_diff(before))
}

/// A racer's time, or else their grains.
pub fn showing(player: &Placing, grains: u32) -> String {
    player.time_ms.map_or_else(|| format!("{}/{grains}", player.sorted.unwrap_or(0)), race_time)
}

/// A day that is written year first, as the hall and game files write it. Any other text stays as it is.
pub fn date(text: &str) -> String {
    match Vec::from_iter(text.split(['-', '.']))[..] {
        [year, month, day] if year.len() == 4 => tr!("date", year = year, month = month, day = day),
        _ => text.to_owned(),
    }
}

/// One of the hall's timestamps, in this computer's time zone.
pub fn moment(timestamp: &str) -> Option<String> {
    let local = gtk::glib::DateTime::from_iso8601(timestamp, None).ok()?.to_local().ok()?;
    Some(format!("{} {}", date(&local.format("%F").ok()?), local.format("%R").ok()?))
}

/// For a host, how many want the next match.
pub fn readiness(hall: &HallState) -> Option<String> {
    let (ready, others) = hall.readiness();
    (hall.is_host() && ready > 0).then(|| tr!("want-another", count = ready, others = others))
}

/// What a player should know of terms that nobody could finish on.
pub fn hopeless(room: &Room) -> Option<String> {
    let settings = RaceSettings::default().merged(&room.settings).ok().filter(|settings| settings.is_hopeless())?;
    Some(tr!("hopeless", grains = settings.grains?, seconds = settings.seconds?))
}

pub fn voided(reason: Reason) -> String {
    match reason {
        Reason::CutOff => tr!("voided-cut-off"),
        Reason::CalledOff => tr!("voided-called-off"),
        _ => tr!("voided-detail"),
    }
}

/// What stands out about a seat.
pub fn seat_note(room: &Room, player: &RoomPlayer) -> Option<String> {
    match badge(room.game, player.kind()) {
        Some(badge) => Some(badge),
        None if !player.connected => Some(tr!("connection-lost")),
        None if player.sits_out => Some(tr!("host-watching")),
        None if player.name == room.host => Some(tr!("host")),
        None => player.ready.then(|| tr!("ready")),
    }
}

pub fn speed(level: u8) -> String {
    match level {
        ..=1 => tr!("speed-slow"),
        2 => tr!("speed-steady"),
        3.. => tr!("speed-fast"),
    }
}

/// The label that every player but a person carries.
pub fn badge(game: Game, kind: PlayerKind) -> Option<String> {
    Some(match kind {
        PlayerKind::Person => return None,
        PlayerKind::Shared => tr!("same-screen"),
        PlayerKind::Ghost => tr!("ghost"),
        PlayerKind::Engine => tr!("computer"),
        PlayerKind::Computer { level } if game == Game::NhatThoc => tr!("computer-badge", speed = speed(level)),
        PlayerKind::Computer { level } => tr!("computer-of-level", level = level),
    })
}

pub fn player(game: &BoardGame, side: Side) -> String {
    match game.record.names[side.index()].trim() {
        "" if game.record.settings.game() == Game::CoTuong => {
            if game.record.settings.options.listed(side) == Side::First {
                tr!("colour-red")
            } else {
                tr!("colour-black")
            }
        }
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

/// The event and the date that a file gives.
pub fn occasion(record: &Record) -> Option<String> {
    let told = |name: &str| record.tag(name).filter(|value| value.contains(char::is_alphanumeric));
    let event = told("Event").or(told("Title")).map(str::to_owned);
    let parts = Vec::from_iter(event.into_iter().chain(told("Date").map(date)));
    (!parts.is_empty()).then(|| parts.join(", ").chars().take(80).collect())
}

/// Who is watching the room.
pub fn audience(hall: &HallState) -> Option<String> {
    let count = hall.room.as_ref()?.spectators;
    if hall.is_spectator() {
        Some(tr!("you-are-watching"))
    } else {
        (count > 0).then(|| tr!("spectators", count = count))
    }
}

pub fn unranked(why: Unranked) -> String {
    tr!("no-points", why = why_unranked(why))
}

/// For the screens from which a match can be played again without going back to its room.
pub fn next_unranked(hall: &HallState) -> Option<String> {
    let why = hall.room.as_ref().filter(|room| room.phase == Phase::Waiting)?.unranked?;
    Some(tr!("no-points-next", why = why_unranked(why)))
}

fn why_unranked(why: Unranked) -> String {
    match why {
        Unranked::Guest => tr!("unranked-guest"),
        Unranked::DailyCap => tr!("unranked-daily-cap"),
        Unranked::Other => tr!("unranked-other"),
    }
}
