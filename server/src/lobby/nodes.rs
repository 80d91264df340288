//! The nodes that the Lobby's sockets and rooms are on. A hall that runs alone is one such node.
//!
//! Only the Lobby gives seats, so what it last heard from a node errs on the safe side. A new Lobby has heard
//! nothing, and gives none until every node has reported.

use std::collections::{BTreeMap, HashSet};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Game, RoomCode,
    api::Status,
    protocol::{Event, Reason, Refusal},
};
use serde::{Deserialize, Serialize};

use super::{Arrival, Listing, Lobby};
use crate::{
    identity::{AccountId, NodeId},
    reach,
    record::Orphan,
    room::{self, Poster, RoomAddress, Summary},
    session::{Generation, Output},
};

pub(super) struct Nodes {
    /// Every node that has ever reported, until it has gone.
    known: BTreeMap<NodeId, Standing>,
    /// Those whose first report is awaited. `None` until it is known who they are.
    awaited: Option<Vec<NodeId>>,
    pub is_whole: bool,
    orphans: Vec<Orphan>,
    /// Those who have yet to be made to leave their room.
    pub banned: Vec<AccountId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Open,
    Closing,
    /// Messages to it and from it may be lost, until it reports again.
    Lost,
}

impl Nodes {
    pub fn new(alone: bool) -> Self {
        let known = alone.then_some((NodeId::ONLY, Standing::Open)).into_iter().collect();
        Self { known, awaited: None, is_whole: false, orphans: Vec::new(), banned: Vec::new() }
    }

    pub fn check_heard(&self, node: NodeId) -> Result<(), Refusal> {
        let is_heard = self.is_whole && self.known.get(&node).is_some_and(|&standing| standing != Standing::Lost);
        is_heard.then_some(()).ok_or_else(reach::unreachable)
    }

    pub fn check_open(&self, node: NodeId) -> Result<(), Refusal> {
        self.check_heard(node)?;
        if self.known.get(&node) == Some(&Standing::Open) { Ok(()) } else { Err(ErrorCode::HallStopping.into()) }
    }

    /// Its creator's node, unless that is closing. The youngest is the last that a rolling restart would stop.
    pub fn home_for_room(&self, creators: NodeId) -> Result<NodeId, Refusal> {
        let mut nodes = [creators].into_iter().chain(self.known.keys().rev().copied());
        nodes.find(|&node| self.check_open(node).is_ok()).ok_or(ErrorCode::HallStopping.into())
    }
}

/// No more rooms are opened on the node, and nobody more is seated there.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct NodeClosing(pub NodeId);

impl Handler<NodeClosing> for Lobby {
    type Result = ();

    fn handle(&mut self, NodeClosing(node): NodeClosing, _: &mut Context<Self>) {
        if let Some(standing @ Standing::Open) = self.nodes.known.get_mut(&node) {
            *standing = Standing::Closing;
        }
    }
}

/// The node cannot be reached, or is about to close its rooms.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct NodeLost(pub NodeId);

impl Handler<NodeLost> for Lobby {
    type Result = ();

    fn handle(&mut self, NodeLost(node): NodeLost, _: &mut Context<Self>) {
        self.nodes.known.entry(node).and_modify(|standing| *standing = Standing::Lost);
        if node == self.services.node {
            // The next Lobby will know nothing of them.
            self.withdraw_all_invites();
        }
    }
}

/// Whether anyone who shows as online is in a race on that node.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "bool")]
pub struct AnyoneRacing(pub NodeId);

impl Handler<AnyoneRacing> for Lobby {
    type Result = bool;

    fn handle(&mut self, AnyoneRacing(node): AnyoneRacing, _: &mut Context<Self>) -> bool {
        let races =
            self.rooms.values().filter(|listing| (listing.game, listing.room.address.node) == (Game::NhatThoc, node));
        !self.nodes.is_whole
            || races.flat_map(|listing| &listing.members).any(|&account| self.status(account) == Status::Playing)
    }
}

/// A part of a node's report: one room as it is.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct RoomFound {
    pub address: RoomAddress,
    pub game: Game,
    pub summary: Summary,
    pub poster: Poster,
    pub players: Vec<AccountId>,
    pub spectators: Vec<AccountId>,
}

impl Handler<RoomFound> for Lobby {
    type Result = ();

    fn handle(&mut self, room: RoomFound, _: &mut Context<Self>) {
        self.list_room(room);
    }
}

/// A part of a node's report: one socket as it is.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct SocketFound(pub Arrival);

impl Handler<SocketFound> for Lobby {
    type Result = ();

    fn handle(&mut self, SocketFound(arrival): SocketFound, _: &mut Context<Self>) {
        let (account, watching) = (arrival.identity.id, arrival.watching);
        if self.presence.get(account).is_some_and(|present| present.since_ms > arrival.since_ms) {
            return self.services.link(arrival.generation).send(Output::last_event(&Event::Replaced));
        }
        self.admit(arrival);
        if watching {
            self.watch(account);
        }
    }
}

/// The end of a node's report. It has no other rooms and sockets than these.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct Reported {
    pub node: NodeId,
    pub is_open: bool,
    pub rooms: HashSet<RoomCode>,
    pub sockets: HashSet<AccountId>,
}

impl Handler<Reported> for Lobby {
    type Result = ();

    fn handle(&mut self, Reported { node, is_open, rooms, sockets }: Reported, _: &mut Context<Self>) {
        self.forget(node, &rooms, &sockets);
        self.nodes.known.insert(node, if is_open { Standing::Open } else { Standing::Closing });
        self.settle();
    }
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

impl Handler<TakeOver> for Lobby {
    type Result = ();

    fn handle(&mut self, TakeOver { live, gone, orphans, banned }: TakeOver, _: &mut Context<Self>) {
        for node in gone {
            self.nodes.known.remove(&node);
            self.forget(node, &HashSet::new(), &HashSet::new());
        }
        self.nodes.awaited = Some(live);
        self.nodes.orphans.extend(orphans);
        self.nodes.banned.extend(banned);
        self.settle();
    }
}

impl Lobby {
    /// Whether the socket's node is heard, and that of any room it has a seat in.
    pub(super) fn check_reach(&self, socket: Generation) -> Result<(), Refusal> {
        self.nodes.check_heard(socket.node)?;
        self.room_of(socket.account).map_or(Ok(()), |listing| self.nodes.check_heard(listing.room.address.node))
    }

    fn forget(&mut self, node: NodeId, kept_rooms: &HashSet<RoomCode>, kept_sockets: &HashSet<AccountId>) {
        let rooms = self.rooms.values().map(|listing| listing.room.address);
        for room in Vec::from_iter(rooms.filter(|room| room.node == node && !kept_rooms.contains(&room.code))) {
            self.strike_off(room.code);
        }
        let sockets = self.presence.links().map(|link| link.generation);
        for socket in Vec::from_iter(sockets.filter(|one| one.node == node && !kept_sockets.contains(&one.account))) {
            self.disconnect(socket);
        }
    }

    fn settle(&mut self) {
        let Nodes { known, awaited, is_whole, .. } = &mut self.nodes;
        *is_whole |= awaited.as_ref().is_some_and(|awaited| awaited.iter().all(|node| known.contains_key(node)));
        if !*is_whole {
            return;
        }
        // A room may have missed that a socket closed.
        for listing in self.rooms.values() {
            let absent = listing.members.iter().filter(|&&account| self.presence.link(account).is_none());
            absent.for_each(|&account| listing.room.disconnected(account, None));
        }
        std::mem::take(&mut self.nodes.orphans).into_iter().for_each(|orphan| self.reopen(orphan));
        std::mem::take(&mut self.nodes.banned).into_iter().for_each(|account| self.unseat(account));
    }

    fn reopen(&mut self, orphan: Orphan) {
        let id = if let Orphan::Playing(game) = &orphan { Some(game.id.clone()) } else { None };
        // A room is handed over as it would wait too, and then its game comes first. Or else a game's start was in
        // doubt, and its players have gone on to another.
        if self.rooms.contains_key(&orphan.code()) || orphan.people().any(|account| self.seats.contains_key(&account)) {
            id.map(|id| actix::spawn(room::void(self.services.store.clone(), id, Reason::Abandoned, false)));
        } else if let Some(room) = room::reopen(orphan, &self.services) {
            self.list_room(room);
        } else {
            tracing::error!(id, "a game's stored moves cannot be played, so it is void");
            id.map(|id| actix::spawn(room::void(self.services.store.clone(), id, Reason::ServerError, false)));
        }
    }

    fn list_room(&mut self, RoomFound { address, game, summary, poster, players, spectators }: RoomFound) {
        let (code, room) = (address.code, self.services.room(address));
        let listing = self.rooms.entry(code).or_insert_with(|| Listing::new(room, game, Summary::default()));
        let members = HashSet::from_iter(players.into_iter().chain(spectators.iter().copied()));
        let left = Vec::from_iter(listing.members.difference(&members).copied());
        self.seats.extend(members.iter().map(|&account| (account, code)));
        listing.members.extend(members);
        listing.spectators = HashSet::from_iter(spectators);
        left.into_iter().for_each(|account| self.vacate(account, code));
        self.update_listing(code, summary, poster);
    }
}
