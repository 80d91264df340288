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
    /// The last line played, with what each move left. Moves that are undone and then redone get their clocks from it.
    timed_line: Vec<(String, Option<u64>)>,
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
                let redone = self.timed_line.iter().zip(&moves).take_while(|((played, _), text)| played == *text);
                self.left_ms = redone.map(|(&(_, left), _)| left).collect();
                self.left_ms.resize(moves.len(), None);
                self.first = first % 2;
                self.moves = moves;
            }
            Entry::Move { text, .. } => {
                self.left_ms.push(clocks_ms.map(|clocks| clocks[self.moves.len() % 2]));
                self.moves.push(text);
                let kept = self.timed_line.iter().zip(&self.moves).take_while(|((played, _), text)| played == *text);
                let kept = kept.count().min(self.moves.len() - 1);
                self.timed_line.truncate(kept);
                self.timed_line.extend(self.moves.iter().cloned().zip(self.left_ms.iter().copied()).skip(kept));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_is_undone_and_redone_keeps_its_clock() {
        let played =
            |text: &str, left| Entry::Move { text: text.to_owned(), clocks_ms: Some([left; 2]), elapsed_ms: 0 };
        let set = |kept, moves: &[&str]| Entry::Position {
            first: 0,
            kept,
            moves: moves.iter().map(ToString::to_string).collect(),
            clocks_ms: Some([9; 2]),
            elapsed_ms: 0,
        };
        let mut log = MoveLog::of([set(0, &[]), played("a", 5), played("b", 4), set(0, &[]), set(0, &["a", "b", "c"])]);
        assert_eq!(log.left_ms, [Some(5), Some(4), None]);
        log.apply(set(1, &["d"]));
        assert_eq!(log.left_ms, [Some(5), None]);
    }
}
