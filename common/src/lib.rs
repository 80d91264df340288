//! The rules and wire types that Hội Làng's server and client share.
//!
//! Nothing here does I/O or reads a clock, and randomness comes in as an argument.
//!
//! ```
//! use hoilang_common::race::{Deal, Sorting};
//!
//! let deal = Deal::random(10, &mut rand::rng());
//! let mut sorting = Sorting::default();
//! for (grain, &basket) in deal.grains.iter().enumerate() {
//!     sorting.sort(&deal, grain, basket)?;
//! }
//! assert!(sorting.is_complete(&deal));
//! # Ok::<(), hoilang_common::race::SortError>(())
//! ```

pub mod api;
pub mod caro;
pub mod co_tuong;
mod error_code;
mod game;
mod name;
pub mod o_an_quan;
mod password;
pub mod protocol;
pub mod race;
pub mod record;
mod room_code;
mod search;
mod setting;
pub mod turn;

pub use error_code::ErrorCode;
pub use game::{Game, Outcome};
pub use name::{Name, NameError};
pub use password::Password;
pub use room_code::{RoomCode, RoomCodeError};
pub use search::Search;
pub use setting::SettingsError;
