//! Asking an engine over UCCI or UCI.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use hoilang_common::games::co_tuong::Layout;

use super::{EngineFault, OutsideEngine, PATIENCE, Protocol, Said};
use crate::{
    Score, Stop,
    table::{WIN, WON},
};

/// How soon a search that is called off is told so.
const GLANCE: Duration = Duration::from_millis(50);
const MOST_OPTIONS: usize = 60;

/// UCCI is tried first, since an engine that speaks both may play chess under UCI.
pub fn greet(engine: &mut OutsideEngine) -> Result<(), EngineFault> {
    engine.protocol = if greet_by(engine, "ucci").is_ok() { Protocol::Ucci } else { Protocol::Uci };
    if engine.protocol == Protocol::Uci {
        greet_by(engine, "uci")?;
    }
    engine.process.tell(if engine.protocol == Protocol::Ucci { "setoption usemillisec true" } else { "ucinewgame" });
    Ok(())
}

fn greet_by(engine: &mut OutsideEngine, protocol: &str) -> Result<(), EngineFault> {
    engine.process.tell(protocol);
    let last = engine.process.hear(Instant::now() + PATIENCE, |line| {
        if let Some(name) = line.strip_prefix("id name ") {
            engine.name = name.to_owned();
        }
        engine.offered.extend(option(line).filter(|_| engine.offered.len() < MOST_OPTIONS));
        line.strip_suffix("ok") == Some(protocol) || line.starts_with("Unknown command")
    })?;
    last.ends_with("ok").then_some(()).ok_or(EngineFault::NotAnEngine)
}

/// Its name and its usual value. One that only acts, or that is set here, is not the player's to choose.
fn option(line: &str) -> Option<(String, String)> {
    let (name, rest) = line.strip_prefix("option ")?.trim_start_matches("name ").split_once(" type ")?;
    let (_, usual) = rest.split_once("default")?;
    let usual = usual.split_whitespace().take_while(|word| !["min", "max", "var", "<empty>"].contains(word));
    let is_ours =
        ["usemillisec", "multipv", "ponder", "protocol", "uci_variant"].contains(&name.to_lowercase().as_str());
    (!is_ours).then(|| (name.to_owned(), Vec::from_iter(usual).join(" ")))
}

pub fn think(
    engine: &OutsideEngine,
    start: Layout,
    moves: &[String],
    count: usize,
    time: Duration,
    stop: &Stop,
) -> Result<Vec<Said>, EngineFault> {
    let process = &engine.process;
    let history = if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
    engine.set("MultiPV", &count.to_string());
    process.tell(&format!("position fen {start}{history}"));
    // UCCI has no time for one move, so that search is given more and stopped.
    let ms = time.as_millis();
    let is_ucci = engine.protocol == Protocol::Ucci;
    process.tell(&if is_ucci { format!("go time {} movestogo 1", 3 * ms) } else { format!("go movetime {ms}") });
    let mut lines = BTreeMap::new();
    let mut is_answer = |line: &str| {
        lines.extend(info(line).filter(|(rank, _)| *rank <= count));
        // There is always a move here, so a `nobestmove` answers an earlier `stop` that came too late.
        line.starts_with("bestmove")
    };
    let deadline = Instant::now() + time;
    let answer = loop {
        if stop.is_raised() || Instant::now() >= deadline {
            process.tell("stop");
            break process.hear(Instant::now() + PATIENCE, &mut is_answer)?;
        }
        match process.hear(deadline.min(Instant::now() + GLANCE), &mut is_answer) {
            Err(EngineFault::Hung) => {}
            heard => break heard?,
        }
    };
    let best = answer.split_whitespace().nth(1).unwrap_or(&answer).to_owned();
    let (mut chosen, others): (Vec<_>, Vec<_>) =
        lines.into_values().partition(|line| line.moves.first() == Some(&best));
    chosen.resize_with(1, || Said { score: None, moves: vec![best.clone()] });
    Ok(chosen.into_iter().chain(others).take(count).collect())
}

/// A line of play, with its rank.
fn info(line: &str) -> Option<(usize, Said)> {
    let (facts, moves) = line.strip_prefix("info ")?.split_once(" pv ")?;
    let after = |key: &str| facts.split_whitespace().skip_while(|word| *word != key).nth(1)?.parse::<i32>().ok();
    let mate = after("mate").map(|moves| moves.clamp(-400, 400));
    let mate = mate.map(|moves| if moves > 0 { WIN + 1 - 2 * moves } else { -WIN - 2 * moves });
    let score = mate.or(after("cp").or(after("score")).map(|score| score.clamp(-WON / 2, WON / 2))).map(Score);
    let moves = moves.split_whitespace().map(str::to_owned).collect();
    Some((usize::try_from(after("multipv").unwrap_or(1)).ok()?, Said { score, moves }))
}
