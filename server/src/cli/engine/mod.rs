//! `hoilang-server engine`: the computer players, for other programs to play against.

mod gomocup;
mod uci;

use std::io::{self, BufRead, Write};

use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub enum Engine {
    /// Speaks UCCI and UCI, with ranks from 0 to 9
    CoTuong,
    /// Speaks Gomocup's protocol
    Caro,
}

impl Engine {
    pub fn run(self) -> io::Result<()> {
        // A stray byte spoils its own line and no more.
        let lines = io::stdin().lock().split(b'\n').map(|line| Ok(String::from_utf8_lossy(&line?).into_owned()));
        match self {
            Self::CoTuong => uci::serve(lines),
            Self::Caro => gomocup::serve(lines),
        }
    }
}

/// A program that has stopped listening closes the input too, which ends the engine.
fn say(line: impl AsRef<str>) {
    let _ = writeln!(io::stdout(), "{}", line.as_ref());
}
