//! The WebSocket's messages, which `docs/protocol.md` describes.
//!
//! A release only adds to them, and a field that is added has a default.

mod board;
mod company;
mod event;
mod reply;
mod request;
mod view;

pub use board::{
    Clock, Countdowns, GameState, Hand, Moved, Offer, OfferEnded, OfferKind, SetPosition, Throwing, Thrown,
};
pub use company::{Channel, Chat, LONGEST_CHAT, ListedRoom};
pub use event::{
    ContestCall, Dealt, Event, Invitation, InviteEnd, InviteEnded, MatchResult, Phase, Progress, Room, RoomPlayer,
    Voided,
};
pub use reply::{Ack, Reply};
pub use request::{CreateRoom, Envelope, Hello, Request};
pub use view::{View, Viewer};

/// The number that `hello` carries.
pub const VERSION: i64 = 1;
