//! `engine`: the computer players, for other programs to play against.

use std::io;

use clap::ValueEnum;
use hoilang_engines::protocols;

#[derive(Clone, Copy, ValueEnum)]
pub enum Engine {
    /// Speaks UCCI and UCI, with ranks from 0 to 9
    CoTuong,
    /// Speaks Gomocup's protocol
    Caro,
    /// Speaks in UCI's manner, with moves such as 3+
    OAnQuan,
}

impl Engine {
    pub fn run(self) -> io::Result<()> {
        match self {
            Self::CoTuong => protocols::serve_uci(),
            Self::OAnQuan => protocols::serve_sowing(),
            Self::Caro => protocols::serve_gomocup(),
        }
    }
}
