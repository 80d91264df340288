//! The rules, saved games and wire types that Hội Làng's server and client share.
//!
//! Nothing here does I/O or reads a clock, and randomness comes in as an argument.
//!
//! ```
//! use hoilang_common::games::race::{Deal, Sorting};
//!
//! let deal = Deal::random(10, &mut rand::rng());
//! let mut sorting = Sorting::default();
//! for (grain, &basket) in deal.grains.iter().enumerate() {
//!     sorting.sort(&deal, grain, basket)?;
//! }
//! assert!(sorting.is_complete(&deal));
//! # Ok::<(), hoilang_common::games::race::SortError>(())
//! ```

pub mod api;
mod contest;
mod error;
pub mod games;
pub mod given_name;
mod lenient;
mod line;
mod name;
mod outcome;
mod password;
mod period;
mod player_kind;
pub mod protocol;
mod ranking;
mod rating;
pub mod record;
mod room_code;
pub mod rules;
mod search;
mod settings;

pub use contest::{ContestFormat, ContestStatus, ContestSummary};
pub use error::{ErrorCode, Refusal};
pub use games::Game;
pub use line::one_line;
pub use name::{Name, NameError};
pub use outcome::{Outcome, Reason};
pub use password::Password;
pub use period::{Period, Span};
pub use player_kind::PlayerKind;
pub use ranking::{Guests, Totals, Unranked};
pub use rating::{Rating, RatingChange, Ratings};
pub use room_code::{RoomCode, RoomCodeError};
pub use search::Search;
pub use settings::{SettingsError, SettingsMap};
