//! The computer players of the board games, and the protocols that engines speak. They know the rules and a budget,
//! and nothing of rooms.
//!
//! ```
//! use std::time::Duration;
//!
//! use hoilang_common::{Game, games::{Options, Position}};
//! use hoilang_engines::{Budget, analyse};
//!
//! let options = Options::of(Game::Caro).ok_or("not a board game")?;
//! let four_in_a_row = Position::after(options, "0,0 0,1 1,0 1,1 2,0 2,1 3,0 9,9".split(' '))?;
//! let found = analyse(&four_in_a_row, 5, &Budget::of(Duration::from_secs(1)), 0).ok_or("the game is over")?;
//! assert_eq!(found.best(), "4,0");
//! assert_eq!(found.score.plies_to_win(), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod budget;
mod caro;
mod co_tuong;
mod o_an_quan;

pub mod protocols;
mod table;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Score};
pub use budget::{Budget, Stop};
use hoilang_common::games::Position;

/// How a level sees a position. The `seed` decides what it overlooks, and between equal moves. `None` if the game is over.
pub fn analyse(position: &Position, level: u8, budget: &Budget, seed: u64) -> Option<Analysis> {
    if position.verdict().is_some() {
        return None;
    }
    match position {
        Position::OAnQuan(board) => o_an_quan::analyse(board, level, budget, seed).map(Analysis::into_text),
        Position::Caro(board) => caro::analyse(board, level, budget, seed).map(Analysis::into_text),
        Position::CoTuong(board) => co_tuong::analyse(board, level, budget, seed).map(Analysis::into_text),
    }
}
