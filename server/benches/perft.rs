//! Perft 5 from the start, beside Fairy-Stockfish. Both are driven as engines, over standard input and output.

use std::{
    error::Error,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

const ROUNDS: usize = 5;
const COUNT: &str = "Nodes searched: 133312995";

/// The time from the order to the answer, which leaves out the program's start.
fn time(command: &mut Command) -> Result<Duration, Box<dyn Error>> {
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).ok_or("no pipes")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    writeln!(input, "ucci\nposition startpos\nisready")?;
    lines.find(|line| line == "readyok").ok_or("the engine never got ready")?;
    let began = Instant::now();
    writeln!(input, "go perft 5")?;
    let answer = lines.find(|line| line.starts_with("Nodes searched"));
    let taken = began.elapsed();
    writeln!(input, "quit")?;
    engine.wait()?;
    if answer.as_deref() == Some(COUNT) { Ok(taken) } else { Err(format!("{command:?} said {answer:?}").into()) }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut engines = [Command::new(env!("CARGO_BIN_EXE_hoilang-server")), Command::new("fairy-stockfish")];
    engines[0].args(["engine", "co-tuong"]);
    engines[1].env("PATH", std::env::var("PATH")? + ":/usr/games");
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (engine, times) in engines.iter_mut().zip(&mut times) {
            times.push(time(engine)?);
        }
    }
    for (name, mut times) in ["Hội Làng", "Fairy-Stockfish"].into_iter().zip(times) {
        times.sort();
        println!("{name}: median {:.2?}, from {:.2?} to {:.2?}", times[ROUNDS / 2], times[0], times[ROUNDS - 1]);
    }
    Ok(())
}
