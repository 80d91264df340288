//! Playing for other programs over standard input and output, and having another program play.

mod gomocup;
mod outside;
mod sowing;
mod uci;

use std::io::{self, BufRead, Write};

pub use outside::{EngineFault, OutsideEngine, Settings};

/// Plays Cờ tướng over UCCI and UCI, until told to quit.
pub fn serve_uci() -> io::Result<()> {
    uci::serve(input())
}

/// Plays Caro over Gomocup's protocol, until told to end.
pub fn serve_gomocup() -> io::Result<()> {
    gomocup::serve(input())
}

/// Plays Ô ăn quan in UCI's manner, until told to quit.
pub fn serve_sowing() -> io::Result<()> {
    sowing::serve(input())
}

/// A stray byte spoils its own line and no more.
fn input() -> impl Iterator<Item = io::Result<String>> {
    io::stdin().lock().split(b'\n').map(|line| Ok(String::from_utf8_lossy(&line?).into_owned()))
}

/// A program that has stopped listening closes the input too, which ends the engine.
fn say(line: impl AsRef<str>) {
    let _ = writeln!(io::stdout(), "{}", line.as_ref());
}
