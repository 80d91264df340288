//! What nodes say to each other. A packet is a header and then its messages, each one JSON value.

use hoilang_common::RoomCode;
use hoilang_core::{
    AccountId, ConnectionId, NodeId,
    room::{Action, RoomSpec},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{endings::MatchEnded, noticeboard::Post, peer_link::Stamp, session::Output};
use crate::bus::lobby_address::AnyLobbyMessage;

/// Raise it with any change that a node of the last release could not read. Nodes that differ in it never run together.
pub const NODE_PROTOCOL: i32 = 4;

#[derive(Serialize, Deserialize)]
pub struct Header(pub NodeId, pub Stamp);

#[derive(Serialize, Deserialize)]
pub enum NodeMessage {
    /// A broadcast crosses once for all of a node's sockets.
    Output(Vec<ConnectionId>, Output),
    /// Answered under the same number.
    Request(u64, NodeRequest),
    Answer(u64, Value),
    Lobby(AnyLobbyMessage),
    Open(RoomCode, RoomSpec),
    HungUp(RoomCode, AccountId, Option<ConnectionId>),
    PlayersChanged(Vec<String>),
    Posted(Post),
    MatchEnded(MatchEnded),
    ContestChanged(i64),
    /// For every socket of the node.
    ToEveryone(Output),
    /// Saves waiting for the next look at the leases.
    LeaseEnded,
}

#[derive(Serialize, Deserialize)]
pub enum NodeRequest {
    Lobby(AnyLobbyMessage),
    Room(RoomCode, AccountId, Action, Option<ConnectionId>),
    /// The sender is about to go. No request follows the answer, so none is left in doubt.
    Farewell,
}
