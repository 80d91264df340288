//! What is stored of a board game as it is played, and what that adds up to.
//!
//! A room applies an entry only once it is stored, with the same code that replays it later.

use std::time::Duration;

use hoilang_common::rules::Side;
use serde::{Deserialize, Serialize};

/// One change to a game. Clocks are the first mover's and then the second's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Entry {
    /// Play begins or resumes here.
    Position {
        /// The first mover's seat.
        first: usize,
        /// So many of the moves so far stay, and `moves` follow them.
        #[serde(default)]
        kept: usize,
        moves: Vec<String>,
        clocks_ms: Option<[u64; 2]>,
        elapsed_ms: u64,
    },
    Move {
        text: String,
        clocks_ms: Option<[u64; 2]>,
        elapsed_ms: u64,
    },
}

/// One player's part in a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Played {
    pub side: Side,
    pub moves: u32,
}

/// A game as its entries leave it.
#[derive(Clone, Debug, Default)]
pub struct MoveLog {
    pub first: usize,
    pub moves: Vec<String>,
    /// When each move was made, since the start.
    pub times_ms: Vec<u64>,
    /// What each move left on its player's clock. It is not known for the moves of a position that was set.
    pub left_ms: Vec<Option<u64>>,
    pub clocks: Option<[Duration; 2]>,
    pub elapsed: Duration,
}

impl MoveLog {
    pub fn of(entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut log = Self::default();
        for entry in entries {
            log.apply(entry);
        }
        log
    }

    pub fn apply(&mut self, entry: Entry) {
        let (Entry::Position { clocks_ms, elapsed_ms, .. } | Entry::Move { clocks_ms, elapsed_ms, .. }) = entry;
        match entry {
            Entry::Position { first, kept, moves, .. } => {
                let moves = Vec::from_iter(self.moves.iter().take(kept).cloned().chain(moves));
                self.times_ms.truncate(self.shared_with(&moves));
                self.left_ms.truncate(self.shared_with(&moves));
                self.left_ms.resize(moves.len(), None);
                self.first = first % 2;
                self.moves = moves;
            }
            Entry::Move { text, .. } => {
                self.left_ms.push(clocks_ms.map(|clocks| clocks[self.moves.len() % 2]));
                self.moves.push(text);
            }
        }
        self.times_ms.resize(self.moves.len(), elapsed_ms);
        self.clocks = clocks_ms.map(|clocks| clocks.map(Duration::from_millis));
        self.elapsed = Duration::from_millis(elapsed_ms);
    }

    /// How many moves this log and those have in common, from the start.
    pub fn shared_with(&self, moves: &[String]) -> usize {
        self.moves.iter().zip(moves).take_while(|(own, other)| own == other).count()
    }

    /// The seat that makes the move after `ply` others.
    pub fn seat_at(&self, ply: usize) -> usize {
        (self.first + ply) % 2
    }

    pub fn played_by(&self, seat: usize) -> Played {
        let side = Side::at(seat + self.first);
        Played { side, moves: (self.moves.len() + 1 - side.index()) as u32 / 2 }
    }

    pub fn mover(&self) -> usize {
        self.seat_at(self.moves.len())
    }
}
