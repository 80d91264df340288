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
pub mod caro;
pub mod co_tuong;
mod deepening;
pub mod o_an_quan;
pub mod protocols;
pub mod puzzles;
pub mod review;
mod table;
#[cfg(test)]
mod tests;
pub mod weights;

use std::str::FromStr;

pub use analysis::{Analysis, Score};
pub use budget::{Budget, Stop};
use hoilang_common::{games::Position, rules::Rules};

/// The level that plays as well as it can.
pub const TOP_LEVEL: u8 = 5;

/// What a level plays. The `seed` decides what it overlooks, and between equal moves. `None` if the game is over.
pub fn choose(position: &Position, level: u8, budget: &Budget, seed: u64) -> Option<String> {
    let from_the_book = match position {
        Position::CoTuong(board) if level >= TOP_LEVEL => co_tuong::book::choose(board.layout(), seed),
        _ => None,
    };
    from_the_book.map(|next| next.to_string()).or_else(|| Some(analyse(position, level, budget, seed)?.best().clone()))
}

/// How a level sees a position. `None` if the game is over.
pub fn analyse(position: &Position, level: u8, budget: &Budget, seed: u64) -> Option<Analysis> {
    analyse_without(position, &[], level, budget, seed)
}

/// Up to so many lines that begin with different moves, the best first. Each has the whole budget.
pub fn best_lines(position: &Position, count: usize, budget: &Budget) -> Vec<Analysis> {
    let mut lines: Vec<Analysis> = Vec::new();
    while lines.len() < count {
        let banned = Vec::from_iter(lines.iter().map(|line| line.best().clone()));
        let Some(line) = analyse_without(position, &banned, TOP_LEVEL, budget, 0) else { break };
        lines.push(line);
    }
    lines.sort_by_key(|line| -line.score);
    lines
}

fn analyse_without(position: &Position, banned: &[String], level: u8, budget: &Budget, seed: u64) -> Option<Analysis> {
    fn parsed<M: FromStr>(moves: &[String]) -> Vec<M> {
        moves.iter().filter_map(|text| text.parse().ok()).collect()
    }
    if position.verdict().is_some() {
        return None;
    }
    match position {
        Position::OAnQuan(board) => {
            o_an_quan::analyse(board, &parsed(banned), level, budget, seed).map(Analysis::into_text)
        }
        Position::Caro(board) => {
            let grid = caro::grid::Grid::of(board);
            caro::analyse(grid, board.mover(), &parsed(banned), level, budget, seed).map(Analysis::into_text)
        }
        Position::CoTuong(board) => {
            let banned = parsed(banned);
            let moves = board.legal_moves().into_iter().filter(|next| !banned.contains(next)).collect();
            co_tuong::analyse(board, moves, level, budget, seed, drop).map(Analysis::into_text)
        }
    }
}
