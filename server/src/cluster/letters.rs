//! What nodes say to each other. A packet is a header and then its letters, each one JSON value.

use hoilang_common::{Game, RoomCode};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::line::Stamp;
use crate::{
    identity::{AccountId, NodeId},
    lobby::AnyQuestion,
    room::{Access, Action},
    session::{Generation, Output},
};

/// Raise it with any change that a node of the last release could not read. Two dialects never run together.
pub const DIALECT: i32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Header(pub NodeId, pub Stamp);

#[derive(Serialize, Deserialize)]
pub enum Letter {
    /// A broadcast crosses once for all of a node's sockets.
    Output(Vec<Generation>, Output),
    /// Answered under the same number.
    Query(u64, Query),
    Answer(u64, Value),
    Lobby(AnyQuestion),
    Open(RoomCode, Game, Access, Generation),
    HungUp(RoomCode, AccountId, Option<Generation>),
    PlayersChanged(Vec<String>),
    /// Saves waiting for the next look at the leases.
    LeaseEnded,
}

#[derive(Serialize, Deserialize)]
pub enum Query {
    Lobby(AnyQuestion),
    Room(RoomCode, AccountId, Action, Option<Generation>),
}
