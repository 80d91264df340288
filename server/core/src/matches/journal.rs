//! What is stored of a board game as it is played, and what that adds up to.
//!
//! A room applies an entry only once it is stored, with the same code that replays it later.

use std::time::Duration;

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

/// A game as its entries leave it.
#[derive(Clone, Debug, Default)]
pub struct MoveLog {
    pub first: usize,
    pub moves: Vec<String>,
    /// When each move was made, since the start.
    pub times_ms: Vec<u64>,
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
                self.first = first % 2;
                self.moves = moves;
            }
            Entry::Move { text, .. } => self.moves.push(text),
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

    pub fn mover(&self) -> usize {
        self.seat_at(self.moves.len())
    }
}
