//! Ô ăn quan in UCI's manner.

use std::{io, time::Duration};

use hoilang_common::games::{Options, Position};

use super::{say, uci};
use crate::{Budget, Score, TOP_LEVEL, analyse};

/// With no `movetime`.
const USUAL_TIME: Duration = Duration::from_millis(1500);
/// A search cannot be stopped, so none is longer.
const LONGEST_TIME: Duration = Duration::from_secs(60);

pub fn serve(lines: impl Iterator<Item = io::Result<String>>) -> io::Result<()> {
    let start = || Options::OAnQuan(Default::default());
    // `None` after a `position` that was refused, so that the one before is not played from by mistake.
    let mut position = Some(Position::new(start()));
    for line in lines {
        match line?.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["ucinewgame" | "stop" | "setoption", ..] => {}
            ["quit", ..] => break,
            ["uci", ..] => say(format!("{}\nuciok", uci::IDENTITY)),
            ["isready", ..] => say("readyok"),
            ["position", "startpos", "moves", ref moves @ ..] | ["position", "startpos", ref moves @ ..] => {
                let after = Position::after(start(), moves);
                position = after.map_err(|why| uci::complain(format!("a move cannot be played: {why}"))).ok();
            }
            ["position", ..] => {
                position = None;
                uci::complain("position takes startpos".to_owned());
            }
            ["go", ref words @ ..] => {
                let best = go(position.as_ref(), words).map_err(uci::complain).ok();
                say(format!("bestmove {}", best.as_deref().unwrap_or("(none)")));
            }
            [command, ..] => uci::complain(format!("{command:?} is not a command")),
        }
    }
    Ok(())
}

fn go(position: Option<&Position>, words: &[&str]) -> Result<String, String> {
    let position = position.ok_or("there is no position to play from")?;
    let time = uci::number(words, "movetime")?.map_or(USUAL_TIME, Duration::from_millis).min(LONGEST_TIME);
    let budget = Budget { nodes: uci::number(words, "nodes")?.unwrap_or(u64::MAX), ..Budget::of(time) };
    let found = analyse(position, TOP_LEVEL, &budget, rand::random()).ok_or("the game is over")?;
    let outlook = match found.score {
        _ if found.is_drawn => "string draws".to_owned(),
        score if score.is_a_win() => "string wins".to_owned(),
        score if (-score).is_a_win() => "string loses".to_owned(),
        Score(score) => format!("score cp {score} pv {}", found.line().join(" ")),
    };
    say(format!("info {outlook}"));
    Ok(found.best().clone())
}
