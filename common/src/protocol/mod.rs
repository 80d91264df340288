//! The WebSocket's messages, which `docs/protocol.md` describes.
//!
//! A release only adds to them. A struct is therefore built with its `new`, and fields that come
//! later start at their defaults.

mod board;
mod company;
mod event;
mod reply;
mod request;

pub use board::{
    Clock, Countdowns, GameState, Hand, Moved, Offer, OfferEnded, OfferKind, SetPosition, Throwing, Thrown,
};
pub use company::{Channel, Chat, LONGEST_CHAT, ListedRoom};
pub use event::{
    Dealt, Event, Invitation, InviteEnd, InviteEnded, MatchResult, Phase, Placing, Progress, Reason, Room, RoomPlayer,
    Unranked, Voided,
};
pub use reply::{Ack, Refusal, Reply};
pub use request::{CreateRoom, Envelope, Hello, Request};

/// The number that `hello` carries.
pub const VERSION: i64 = 1;

/// A room's settings as they travel. Each game reads its own keys.
pub type SettingsMap = serde_json::Map<String, serde_json::Value>;
