//! The tags of a saved game. Names, clocks and results list Red first, even where Black moves first.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Cause, Record, error::excerpt};
use crate::{
    Game, Reason, SettingsMap,
    games::co_tuong::Layout,
    record::Opponent,
    rules::{LEVELS, Side, Verdict},
};

/// What xiangqi programs expect the `Game` tag to say.
pub const XIANGQI: &str = "Chinese Chess";

/// The tags that set a game's options, with the settings' keys for them.
const OPTIONS: [(&str, &str); 5] = [
    ("Size", "size"),
    ("Rule", "rule"),
    ("MandarinValue", "mandarin_value"),
    ("YoungMandarin", "young_mandarin"),
    ("FEN", "fen"),
];
/// The `ComputerLevel` of another program.
const OUTSIDE_ENGINE: u8 = 0;
const SIDES: [&str; 2] = ["first", "second"];
const LONGEST_TIME: Duration = Duration::from_secs(1_000_000_000);

/// What the tags say that can be applied only once the moves are known.
#[derive(Default)]
pub struct Later {
    pub ply: Option<usize>,
    pub clocks: Option<[Duration; 2]>,
    pub verdict: Option<Verdict>,
    pub reason: Option<Reason>,
}

pub fn refusal(name: &str, value: &str) -> Cause {
    Cause::Tag { name: excerpt(name), value: excerpt(value) }
}

pub fn read(record: &mut Record, later: &mut Later, name: &str, value: &str) -> Result<(), Cause> {
    let key = name.to_ascii_lowercase();
    // As it will be written, so that it means the same when it is read again.
    let value = &value.replace(char::is_control, " ");
    let xiangqi = record.settings.game() == Game::CoTuong;
    if xiangqi && value.trim().is_empty() {
        return Ok(());
    }
    if xiangqi && key == "fen" {
        value.parse::<Layout>().map_err(Cause::Start)?;
    }
    match apply(record, later, name, value) {
        Some(true) => {}
        // Other programs fill these in their own ways.
        None if xiangqi && key == "result" => {}
        None if !xiangqi || key != "timecontrol" => return Err(refusal(name, value)),
        _ => record.about.push((name.to_owned(), value.to_owned())),
    }
    Ok(())
}

/// Says whether the tag is one that is acted on. `None` if the value is not one that it can have.
fn apply(record: &mut Record, later: &mut Later, name: &str, value: &str) -> Option<bool> {
    let mut configure =
        |changes: Value| record.settings.merged(changes.as_object()?).ok().map(|merged| record.settings = merged);
    let plain = value.trim().to_lowercase();
    if let Some((_, key)) = OPTIONS.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)) {
        let value = match plain.as_str() {
            _ if *key == "fen" => value.into(),
            "true" | "yes" | "on" | "1" => true.into(),
            "false" | "no" | "off" | "0" => false.into(),
            other => other.parse::<u32>().map_or_else(|_| other.into(), Value::from),
        };
        return configure(SettingsMap::from_iter([((*key).to_owned(), value)]).into()).map(|()| true);
    }
    match name.to_ascii_lowercase().as_str() {
        "timecontrol" if matches!(plain.as_str(), "-" | "?") => {}
        "timecontrol" => {
            let (base, increment) = plain.split_once('+').unwrap_or((&plain, "0"));
            configure(
                json!({"base_seconds": base.parse::<u32>().ok()?, "increment_seconds": increment.parse::<u32>().ok()?}),
            )?;
        }
        "first" | "red" | "white" => record.names[0] = value.to_owned(),
        "second" | "black" => record.names[1] = value.to_owned(),
        "computer" => record.computer = Some(Side::at(SIDES.iter().position(|side| *side == plain)?)),
        "computerlevel" => {
            record.opponent = match plain.parse().ok()? {
                OUTSIDE_ENGINE => Opponent::Engine,
                level => LEVELS.contains(&level).then_some(Opponent::Level(level))?,
            }
        }
        "elapsed" => record.elapsed = time(&plain)?,
        "clocks" => {
            later.clocks = Some(plain.split_once(' ').and_then(|(first, second)| Some([time(first)?, time(second)?]))?)
        }
        "ply" => later.ply = Some(plain.parse().ok()?),
        "result" => later.verdict = result(&plain).or_else(|| result_in_words(&plain).map(Some))?,
        "termination" => later.reason = plain.parse().ok(),
        // These describe the text, and are written afresh.
        "game" | "format" | "variant" | "setup" | "plycount" => {}
        _ => return Some(false),
    }
    Some(true)
}

pub fn write(record: &Record, verdict: Option<Verdict>) -> Vec<(&str, String)> {
    let settings = record.settings;
    let map = record.settings.to_map();
    let option = |(tag, key): (&'static str, &str)| {
        map.get(key).map(|value| (tag, value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
    };
    let timed = settings.base_seconds > 0 || settings.increment_seconds > 0;
    let xiangqi = settings.game() == Game::CoTuong;
    let (game, sides) =
        if xiangqi { (XIANGQI, ["Red", "Black"]) } else { (settings.game().into(), ["First", "Second"]) };
    let level = match record.opponent {
        Opponent::Level(level) => level,
        Opponent::Engine => OUTSIDE_ENGINE,
    };
    let optional = [
        (sides[0], Some(record.names[0].clone()).filter(|name| !name.is_empty())),
        (sides[1], Some(record.names[1].clone()).filter(|name| !name.is_empty())),
        ("Computer", record.computer.map(|side| SIDES[side.index()].to_owned())),
        ("ComputerLevel", record.computer.map(|_| level.to_string())),
        ("TimeControl", timed.then(|| format!("{}+{}", settings.base_seconds, settings.increment_seconds))),
        ("Clocks", record.clocks.map(|clocks| clocks.map(seconds).join(" "))),
        ("Elapsed", Some(seconds(record.elapsed))),
        ("Ply", (record.ply < record.moves.len()).then(|| record.ply.to_string())),
        ("Result", Some(result_text(verdict).to_owned())),
        ("Termination", record.decision.map(|(_, reason)| <&str>::from(reason).to_owned())),
        ("Variant", xiangqi.then(|| "xiangqi".to_owned())),
        ("Format", xiangqi.then(|| "ICCS".to_owned())),
    ];
    [("Game", game.to_owned())]
        .into_iter()
        .chain(record.about.iter().map(|(name, value)| (name.as_str(), value.clone())))
        .chain(OPTIONS.into_iter().filter_map(option))
        .chain(optional.into_iter().filter_map(|(tag, value)| Some((tag, value?))))
        .collect()
}

/// `Some(None)` for a game that goes on, and `None` for a word that is no result.
pub fn result(word: &str) -> Option<Option<Verdict>> {
    let known = [Some(Verdict::Win(Side::First)), Some(Verdict::Win(Side::Second)), Some(Verdict::Draw), None];
    let drawn = matches!(word, "1/2" | "0.5-0.5").then_some(Some(Verdict::Draw));
    known.into_iter().find(|&verdict| result_text(verdict) == word).or(drawn)
}

pub fn result_in_words(text: &str) -> Option<Verdict> {
    let plain = text.to_lowercase().replace('紅', "红").replace('勝', "胜").replace('負', "负").replace('先', "");
    match plain.trim_matches(|character: char| !character.is_alphanumeric()) {
        "1 - 0" | "红胜" | "红方胜" | "黑负" | "đỏ thắng" => Some(Verdict::Win(Side::First)),
        "0 - 1" | "黑胜" | "黑方胜" | "红负" | "đen thắng" => Some(Verdict::Win(Side::Second)),
        "和" | "和棋" | "和局" | "红和" | "hòa" | "hoà" | "hòa cờ" | "hoà cờ" => Some(Verdict::Draw),
        _ => None,
    }
}

pub fn result_text(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Win(Side::First)) => "1-0",
        Some(Verdict::Win(Side::Second)) => "0-1",
        Some(Verdict::Draw) => "1/2-1/2",
        None => "*",
    }
}

fn time(seconds: &str) -> Option<Duration> {
    let seconds =
        seconds.trim().parse::<f64>().ok().filter(|seconds| (0.0..=LONGEST_TIME.as_secs_f64()).contains(seconds))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

fn seconds(time: Duration) -> String {
    format!("{}.{:03}", time.as_secs(), time.subsec_millis())
}
