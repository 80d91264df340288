//! Computer players. They know the rules and a budget, and nothing of rooms.

mod budget;
pub mod caro;
pub mod co_tuong;
mod o_an_quan;
mod racer;
mod table;
#[cfg(test)]
mod tests;

use hoilang_common::turn::{Position, Rules};

pub use budget::{Budget, Stop};
pub use racer::{ComputerRacer, Ghost, Step};

/// What ends every computer's name. No account's name can hold a bracket, so none is mistaken for a person.
pub const LABEL: &str = " (máy)";

/// The first name for a computer of this level that is not `taken`.
pub fn name(level: u8, taken: impl Fn(&str) -> bool) -> String {
    // The turtle, the hen, the sparrow that sorts Tấm's grain in the tale, the tiger and the dragon.
    let animal = match level {
        ..=1 => "Rùa",
        2 => "Gà",
        3 => "Chim sẻ",
        4 => "Hổ",
        5.. => "Rồng",
    };
    let mut name = format!("{animal}{LABEL}");
    let mut number = 1;
    while taken(&name) {
        number += 1;
        name = format!("{animal} {number}{LABEL}");
    }
    name
}

/// The move that a level makes in a board game. The `seed` decides what it overlooks, and between equal moves.
pub fn choose(position: &Position, level: u8, budget: &Budget, seed: u64) -> Option<String> {
    let effort = (budget, seed);
    match position {
        _ if position.verdict().is_some() => None,
        Position::Caro(board) => {
            caro::choose(caro::Grid::of(board), board.mover(), level, effort).map(|c| c.to_string())
        }
        Position::OAnQuan(board) => o_an_quan::choose(board, level, effort).map(|sowing| sowing.to_string()),
        Position::CoTuong(board) => {
            let style = co_tuong::Style::of(level);
            co_tuong::choose(board, board.legal_moves(), style, effort, drop).map(|next| next.to_string())
        }
        other => other.legal_moves().pop(),
    }
}
