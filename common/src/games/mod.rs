//! The hall's games. A board game is a module here that implements [`Rules`], and a line in the list below.
//!
//! ```
//! use hoilang_common::{Game, games::{BoardSettings, Position}, rules::{Side, Verdict}};
//!
//! let settings = BoardSettings::of(Game::Caro).ok_or("not a board game")?;
//! let position = Position::after(settings.options, "0,0 0,1 1,0 1,1 2,0 2,1 3,0 3,1 4,0".split(' '))?;
//! assert_eq!(position.verdict(), Some(Verdict::Win(Side::First)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Rules`]: crate::rules::Rules

pub mod caro;
pub mod co_tuong;
mod dispatch;
pub mod o_an_quan;
pub mod race;
mod settings;

pub use settings::{BASE_SECONDS, BoardSettings, HostSide, INCREMENT_SECONDS};

dispatch::board_games! {
    OAnQuan => o_an_quan,
    Caro => caro,
    CoTuong => co_tuong,
}
