//! The Lobby's messages.

use std::{collections::HashSet, time::Duration};

use actix::Message;
use hoilang_common::{Game, Rating, Refusal, RoomCode, api::Status, protocol::Channel};
use hoilang_core::{
    AccountId, ConnectionId, Identity, NodeId, TableId,
    room::{Orphan, RoomPreview, RoomSpec, Summary},
};
use serde::{Deserialize, Serialize};

use super::{AskError, Output, RoomAddress};

// Connections

/// All that the Lobby knows of a socket.
#[derive(Clone, Serialize, Deserialize)]
pub struct Arrival {
    pub identity: Identity,
    pub connection: ConnectionId,
    /// When it said `hello`. Only this can tell the newer of two sockets that met no one Lobby.
    pub since_ms: i64,
    pub blocked: HashSet<AccountId>,
}

/// Makes a socket its account's one connection. If the account has a seat, gives the room once that has agreed.
#[derive(Clone, Message, Serialize, Deserialize)]
#[rtype(result = "Result<Option<RoomAddress>, AskError>")]
pub struct Connect(pub Arrival);

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct Disconnect(pub ConnectionId);

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "Status")]
pub struct StatusOf(pub AccountId);

/// A page of those who are not offline, from just after a sort key.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "Vec<(Identity, Status)>")]
pub struct ListPresent {
    pub search: String,
    pub after: String,
    pub limit: usize,
}

/// Which of these accounts are not offline.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "HashSet<AccountId>")]
pub struct WhoIsPresent(pub Vec<AccountId>);

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "usize")]
pub struct CountOnline;

// Seats and rooms

#[derive(Clone, Serialize, Deserialize)]
pub enum SeatRequest {
    /// The first seat of a new room.
    Open(Box<RoomSpec>),
    Join(RoomCode),
    /// The same, but once any running match has ended.
    Queue(RoomCode),
    /// The seat that a room keeps for a player who has accepted its invite, and has left any other room.
    Reserved(RoomCode),
    /// In a board game, with the asker's rating.
    Quick(Game, Option<Rating>),
    Spectate(RoomCode),
}

/// All that a contest wants just now. The Lobby opens a room for each due table that has none and whose players are
/// free, and closes the contest's rooms that are not listed. So it can be sent any number of times.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "Result<Seating, AskError>")]
pub struct SeatTables {
    pub contest: i64,
    /// `None` for a contest that has been deleted.
    pub round: Option<DueRound>,
    /// All that have no result yet.
    pub unfinished: HashSet<TableId>,
}

#[derive(Serialize, Deserialize)]
pub struct DueRound {
    pub name: String,
    pub spec: RoomSpec,
    pub tables: Vec<DueTable>,
}

#[derive(Serialize, Deserialize)]
pub struct DueTable {
    pub id: TableId,
    pub players: Vec<AccountId>,
    pub grace_left: Duration,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Seating {
    /// Whom each due table is waiting for.
    pub absent: Vec<(TableId, Vec<AccountId>)>,
    /// Whether some are leaving other rooms, so that their table can be opened in a moment.
    pub is_moving: bool,
}

/// Reserves a place, and gives the room once that has agreed.
#[derive(Clone, Message, Serialize, Deserialize)]
#[rtype(result = "Result<RoomAddress, AskError>")]
pub struct TakeSeat(pub ConnectionId, pub SeatRequest);

/// Makes an account leave its room, as if it had asked to.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Unseat(pub AccountId);

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct Vacated {
    pub account: AccountId,
    pub code: RoomCode,
}

/// The host has taken the account out, so an earlier invite no longer lets it back.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct Uninvited {
    pub account: AccountId,
    pub code: RoomCode,
}

/// A spectator who was in the queue has a seat now.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct Seated {
    pub account: AccountId,
    pub code: RoomCode,
}

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct RoomChanged {
    pub code: RoomCode,
    pub summary: Summary,
    pub preview: RoomPreview,
}

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct RoomClosed(pub RoomCode);

// Invites

/// Invites a player to the sender's room. Inviting them again renews the invite that they hold.
#[derive(Clone, Message, Serialize, Deserialize)]
#[rtype(result = "Result<(), AskError>")]
pub struct Invite {
    pub from: AccountId,
    pub name: String,
}

/// Has the room that an invite leads to keep a seat, so that nobody leaves one room for another that will not have them.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "Result<RoomAddress, AskError>")]
pub struct Accept {
    pub account: AccountId,
    pub invite: String,
    /// The player is willing to leave a running match for it.
    pub forfeit: bool,
}

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "Result<(), Refusal>")]
pub struct Decline {
    pub account: AccountId,
    pub invite: String,
}

// Chat and the room list

#[derive(Clone, Message, Serialize, Deserialize)]
#[rtype(result = "Result<(), AskError>")]
pub struct Say {
    pub account: AccountId,
    pub channel: Channel,
    pub text: String,
}

/// A block that has been stored, or lifted.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct SetBlocked {
    pub account: AccountId,
    pub other: AccountId,
    pub blocked: bool,
}

/// Each node is told when the list has changed, and asks for it if anyone there is watching.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "Result<RoomList, AskError>")]
pub struct ListRooms;

#[derive(Serialize, Deserialize)]
pub struct RoomList {
    /// The `rooms` event.
    pub list: Output,
    /// How long newcomers may be given it without asking again.
    pub good_for: Duration,
}

// Nodes

/// No more rooms are opened on the node, and nobody more is seated there.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct NodeClosing(pub NodeId);

/// The node cannot be reached, or is about to close its rooms.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct NodeLost(pub NodeId);

/// Whether stopping that node now would void a match of someone who shows as online.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "bool")]
pub struct WouldStopVoid(pub NodeId);

/// A part of a node's report: one room as it is.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct RoomFound {
    pub address: RoomAddress,
    pub game: Game,
    pub summary: Summary,
    pub preview: RoomPreview,
    pub players: Vec<AccountId>,
    pub spectators: Vec<AccountId>,
}

/// A part of a node's report: one socket as it is.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct SocketFound(pub Arrival);

/// The end of a node's report. It has no other rooms and sockets than these.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct Reported {
    pub node: NodeId,
    pub is_open: bool,
    pub rooms: HashSet<RoomCode>,
    pub sockets: HashSet<AccountId>,
}

/// Which nodes hold a lease and which no longer do, with the rooms that this node has taken over.
#[derive(Message)]
#[rtype(result = "()")]
pub struct TakeOver {
    pub live: Vec<NodeId>,
    pub gone: Vec<NodeId>,
    pub orphans: Vec<Orphan>,
    /// Those who were banned while no Lobby could make them leave their game.
    pub banned: Vec<AccountId>,
}
