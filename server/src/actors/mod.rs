//! The actors. None imports another: they meet through the [`bus`](crate::bus).

pub mod contest;
pub mod directory;
pub mod lobby;
pub mod noticeboard;
pub mod room;
pub mod session;
