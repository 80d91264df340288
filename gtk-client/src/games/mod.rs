//! How each game looks and speaks: its card, its settings, its lesson, and a board game's board and words.
//!
//! A new board game is a folder here, with a line in [`board`].

mod caro;
mod co_tuong;
mod drawing;
mod editor;
mod entry;
mod o_an_quan;
mod race;
mod squares;
pub mod wording;

pub use co_tuong::look;
pub use drawing::{Drawn, fit, set_colour};
pub use entry::{BoardGameUi, GameUi, Setting, TurnBoard};
use hoilang_common::Game;

/// `None` for the race.
pub fn board(game: Game) -> Option<&'static dyn BoardGameUi> {
    match game {
        Game::NhatThoc => None,
        Game::OAnQuan => Some(&o_an_quan::OAnQuan),
        Game::Caro => Some(&caro::Caro),
        Game::CoTuong => Some(&co_tuong::CoTuong),
    }
}

pub fn of(game: Game) -> &'static dyn GameUi {
    match board(game) {
        Some(board_game) => board_game,
        None => &race::Race,
    }
}

/// The choices of a filter: all games together, and then each.
pub fn all_or_each() -> [Option<Game>; 1 + Game::ALL.len()] {
    std::array::from_fn(|nth| nth.checked_sub(1).map(|game| Game::ALL[game]))
}
