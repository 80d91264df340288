//! Asking an engine over Gomocup's protocol, which gives a move and no score.

use std::time::{Duration, Instant};

use hoilang_common::games::caro::{Options, Rule};

use super::{EngineFault, OutsideEngine, PATIENCE, Said};

pub fn greet(engine: &mut OutsideEngine) -> Result<(), EngineFault> {
    engine.process.tell("ABOUT");
    engine.process.tell(&format!("START {}", Options::default().size()));
    engine.offered = [("max_memory", "0"), ("thread_num", "1")].map(|(name, usual)| (name.into(), usual.into())).into();
    let started = engine.process.hear(Instant::now() + PATIENCE, |line| {
        if let Some(name) = line.strip_prefix("name=\"").and_then(|rest| rest.split('"').next()) {
            engine.name = name.to_owned();
        }
        line == "OK" || line.starts_with("ERROR")
    });
    started.map(drop)
}

pub fn think(engine: &OutsideEngine, options: Options, moves: &[String], time: Duration) -> Result<Said, EngineFault> {
    let process = &engine.process;
    let answer = |wanted: fn(&str) -> bool| {
        let line = process.hear(Instant::now() + time + PATIENCE, |line| wanted(line) || line.starts_with("ERROR"))?;
        if wanted(&line) { Ok(line) } else { Err(EngineFault::CannotStart(line.chars().take(80).collect())) }
    };
    process.tell(&format!("START {}", options.size()));
    answer(|line| line == "OK")?;
    let rule = match options.rule() {
        Rule::Free => "0",
        Rule::Exact => "1",
        Rule::Blocked => "8",
        Rule::ExactBlocked => "9",
    };
    engine.set("rule", rule);
    engine.set("timeout_turn", &time.as_millis().to_string());
    engine.set("time_left", &i32::MAX.to_string());
    let mark = |(ply, cell): (usize, &String)| format!("{cell},{}\n", 1 + (moves.len() - ply) % 2);
    process.tell(&format!("BOARD\n{}DONE", String::from_iter(moves.iter().enumerate().map(mark))));
    let cell = answer(|line| line.starts_with(|sign: char| sign.is_ascii_digit()))?;
    Ok(Said { score: None, moves: vec![cell.replace(' ', "")] })
}
