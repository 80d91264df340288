//! Makes the files that are compiled into `hoilang-engines`. `docs/computer.md` says how each was made.
//!
//! Where a file is made, budgets count positions and not time, so the same arguments give the same output on any machine.

mod fitting;
mod games;
mod mate;
mod mining;
mod solving;
mod strength;
mod tuning;

use std::{error::Error, path::PathBuf};

use clap::Parser;
use hoilang_common::Game;

type Failure = Box<dyn Error>;

/// Each command prints a file. GAME is `co_tuong`, `caro` or `o_an_quan`.
#[derive(Parser)]
enum Command {
    /// Plays the top level against itself, and prints each game's moves with their scores
    Play {
        game: Game,
        #[arg(long)]
        count: u64,
        /// The positions that are searched for a move
        #[arg(long)]
        nodes: u64,
        #[arg(long)]
        seed: u64,
    },
    /// Fits weights to games that `play` has printed
    Tune { weights: tuning::Weights, files: Vec<PathBuf> },
    /// Finds puzzles in games between the levels, and proves them
    Mine {
        game: Game,
        /// How many of each grade, from the first: 64,64,64,64,64
        #[arg(long, value_delimiter = ',', required = true)]
        counts: Vec<usize>,
        #[arg(long)]
        seed: u64,
    },
    /// Proves what it can of a file of Cờ tướng compositions, each a [FEN "…"] line
    Classics { file: PathBuf },
    /// Proves the verdict of each first move of Ô ăn quan
    Prove,
    /// Prints Ô ăn quan's book
    Solve {
        /// What an earlier run printed, to go on from
        earlier: Option<PathBuf>,
    },
    /// Counts the games of Ô ăn quan that the top level gives up after proving them won or drawn, by the clock
    Trial { games: usize },
    /// Plays the levels against each other and against other programs, by the clock
    Strength(strength::Matches),
}

fn main() -> Result<(), Failure> {
    match Command::parse() {
        Command::Play { game, count, nodes, seed } => games::play(game, count, nodes, seed),
        Command::Tune { weights, files } => tuning::tune(weights, &games::read(&files)?),
        Command::Mine { game, counts, seed } => mining::mine(game, &counts, seed),
        Command::Classics { file } => mining::classics(&file),
        Command::Prove => solving::first_moves(),
        Command::Solve { earlier } => {
            solving::book(&earlier.map(std::fs::read_to_string).transpose()?.unwrap_or_default())
        }
        Command::Trial { games } => solving::trial(games),
        Command::Strength(matches) => matches.play(),
    }
}
