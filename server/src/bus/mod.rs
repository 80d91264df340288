//! The actors' messages and addresses. Actors meet only here, so none imports another.
//!
//! An address works alike whether its actor is on this node or on another. In a hall that runs alone all are on this
//! one, and nothing is serialised.

mod ask_error;
mod contests;
mod directory;
mod endings;
pub mod lobby;
mod lobby_address;
mod node_message;
mod noticeboard;
mod outbox;
mod peer_link;
mod registry;
mod room;
mod routing;
mod session;
#[cfg(test)]
pub mod testing;

pub use ask_error::AskError;
pub use contests::ContestChanged;
pub use directory::{DirectoryMessage, Half, ListCursor, PageQuery};
pub use endings::MatchEnded;
pub use lobby_address::{LobbyAddress, LobbyMessage};
pub use node_message::{Header, NODE_PROTOCOL, NodeMessage, NodeRequest};
pub use noticeboard::{NoticeboardMessage, Post};
pub use outbox::Outbox;
pub use room::{LocalRoom, Pending, RoomAddress, RoomHandle, RoomMessage, RoomRequest, RoomStarter};
pub use routing::Bus;
pub use session::{Output, SessionHandle, SessionMessage, json, merge_delay};
