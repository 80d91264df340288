//! The logic of the hall's rooms and matches. Nothing here does I/O or reads a clock: time is an argument.
//!
//! A [`room::Machine`] knows seats and phases. It holds the next match's terms as a [`play::Setup`] and a running match
//! as a [`play::Match`], and only those two know which game it is.

mod board_game;
pub mod contest;
mod formats;
mod ids;
pub mod matches;
pub mod paging;
pub mod play;
mod race;
mod rating;
pub mod room;
pub mod seats;
mod time;

pub use board_game::CLAIM_AFTER;
pub use ids::{AccountId, ConnectionId, Identity, NodeId, TableId, sort_key, words_of};
pub use rating::Rating;
pub use time::millis;
