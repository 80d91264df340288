//! The messages of a node's Noticeboard.

use actix::Message;
use hoilang_core::{AccountId, ConnectionId};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::session::{Output, SessionHandle};

#[derive(Message)]
#[rtype(result = "()")]
pub enum NoticeboardMessage {
    /// The sender is dropped once the connection has been sent the room list, or that could not be had.
    Watch(SessionHandle, oneshot::Sender<()>),
    Unwatch(ConnectionId),
    Posted(Post),
}

/// What the Lobby tells every node once, however many watch there.
#[derive(Clone, Serialize, Deserialize)]
pub enum Post {
    RoomsChanged,
    /// Of the lobby's chat. The speaker has had it.
    Line {
        speaker: AccountId,
        line: Output,
    },
}
