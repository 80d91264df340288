//! The nodes that the Lobby's sockets and rooms are on. A hall that runs alone is one such node.
//!
//! Only the Lobby gives seats, so what it last heard from a node errs on the safe side. A new Lobby has heard
//! nothing, and gives none until every node has reported.

use std::collections::{BTreeMap, HashSet};

use actix::prelude::*;
use hoilang_common::{ErrorCode, RoomCode, api::Status, protocol::Event};
use hoilang_core::{
    AccountId, ConnectionId, NodeId,
    room::{Orphan, Summary},
};

use super::{Listing, Lobby};
use crate::bus::{
    AskError, Output,
    lobby::{NodeClosing, NodeLost, Reported, RoomFound, SocketFound, TakeOver, WouldStopVoid},
};

pub(super) struct Nodes {
    /// Every node that has ever reported, until it has gone.
    known: BTreeMap<NodeId, NodeState>,
    /// Those whose first report is awaited. `None` until it is known who they are.
    awaited: Option<Vec<NodeId>>,
    pub is_whole: bool,
    orphans: Vec<Orphan>,
    /// Those who have yet to be made to leave their room.
    pub banned: Vec<AccountId>,
}

#[derive(Clone, Copy, PartialEq)]
enum NodeState {
    Open,
    Closing,
    /// Messages to it and from it may be lost, until it reports again.
    Lost,
}

impl Nodes {
    pub fn new(alone: bool) -> Self {
        let known = alone.then_some((NodeId::ONLY, NodeState::Open)).into_iter().collect();
        Self { known, awaited: None, is_whole: false, orphans: Vec::new(), banned: Vec::new() }
    }

    pub fn check_whole(&self) -> Result<(), AskError> {
        self.is_whole.then_some(()).ok_or(AskError::Unreachable)
    }

    pub fn check_heard(&self, node: NodeId) -> Result<(), AskError> {
        let is_heard = self.is_whole && self.known.get(&node).is_some_and(|&state| state != NodeState::Lost);
        is_heard.then_some(()).ok_or(AskError::Unreachable)
    }

    pub fn check_open(&self, node: NodeId) -> Result<(), AskError> {
        self.check_heard(node)?;
        if self.known.get(&node) == Some(&NodeState::Open) { Ok(()) } else { Err(ErrorCode::HallStopping.into()) }
    }

    /// Its creator's node, unless that is closing. The youngest is the last that a rolling restart would stop.
    pub fn home_for_room(&self, creators: NodeId) -> Result<NodeId, AskError> {
        let mut nodes = [creators].into_iter().chain(self.known.keys().rev().copied());
        nodes.find(|&node| self.check_open(node).is_ok()).ok_or(ErrorCode::HallStopping.into())
    }
}

impl Handler<NodeClosing> for Lobby {
    type Result = ();

    fn handle(&mut self, NodeClosing(node): NodeClosing, _: &mut Context<Self>) {
        if let Some(state @ NodeState::Open) = self.nodes.known.get_mut(&node) {
            *state = NodeState::Closing;
        }
    }
}

impl Handler<NodeLost> for Lobby {
    type Result = ();

    fn handle(&mut self, NodeLost(node): NodeLost, _: &mut Context<Self>) {
        self.nodes.known.entry(node).and_modify(|state| *state = NodeState::Lost);
        if node == self.parts.bus.node {
            // The next Lobby will know nothing of them.
            self.withdraw_all_invites();
        }
    }
}

impl Handler<WouldStopVoid> for Lobby {
    type Result = bool;

    fn handle(&mut self, WouldStopVoid(node): WouldStopVoid, _: &mut Context<Self>) -> bool {
        let at_risk =
            self.rooms.values().filter(|listing| listing.summary.cannot_resume && listing.room.address.node == node);
        !self.nodes.is_whole
            || at_risk.flat_map(|listing| &listing.members).any(|&account| self.status(account) == Status::Playing)
    }
}

impl Handler<RoomFound> for Lobby {
    type Result = ();

    fn handle(&mut self, room: RoomFound, _: &mut Context<Self>) {
        self.list_room(room);
    }
}

impl Handler<SocketFound> for Lobby {
    type Result = ();

    fn handle(&mut self, SocketFound(arrival): SocketFound, _: &mut Context<Self>) {
        let account = arrival.identity.id;
        if self.presence.get(account).is_some_and(|present| present.since_ms > arrival.since_ms) {
            return self.parts.bus.session(arrival.connection).send(Output::last_event(&Event::Replaced));
        }
        self.admit(arrival);
    }
}

impl Handler<Reported> for Lobby {
    type Result = ();

    fn handle(&mut self, Reported { node, is_open, rooms, sockets }: Reported, _: &mut Context<Self>) {
        self.forget(node, &rooms, &sockets);
        self.nodes.known.insert(node, if is_open { NodeState::Open } else { NodeState::Closing });
        self.settle();
    }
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
    pub(super) fn check_reach(&self, socket: ConnectionId) -> Result<(), AskError> {
        self.nodes.check_heard(socket.node)?;
        self.room_of(socket.account).map_or(Ok(()), |listing| self.nodes.check_heard(listing.room.address.node))
    }

    /// Whether the room's node takes newcomers to it.
    pub(super) fn check_node_of(&self, listing: &Listing) -> Result<(), AskError> {
        let node = listing.room.address.node;
        if self.parts.bus.outlives_its_node(listing.game) {
            self.nodes.check_heard(node)
        } else {
            self.nodes.check_open(node)
        }
    }

    fn forget(&mut self, node: NodeId, kept_rooms: &HashSet<RoomCode>, kept_sockets: &HashSet<AccountId>) {
        let rooms = self.rooms.values().map(|listing| listing.room.address);
        for room in Vec::from_iter(rooms.filter(|room| room.node == node && !kept_rooms.contains(&room.code))) {
            self.strike_off(room.code);
        }
        let sockets = self.presence.sessions().map(|session| session.connection);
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
            let absent = listing.members.iter().filter(|&&account| self.presence.session(account).is_none());
            for &account in absent {
                listing.room.disconnected(account, None);
            }
        }
        for orphan in std::mem::take(&mut self.nodes.orphans) {
            self.reopen(orphan);
        }
        for account in std::mem::take(&mut self.nodes.banned) {
            self.unseat(account);
        }
    }

    fn reopen(&mut self, orphan: Orphan) {
        // A room is handed over as it would wait too, and then its game comes first. Or else a game's start was in
        // doubt, and its players have gone on to another.
        if self.rooms.contains_key(&orphan.code()) || orphan.people().any(|account| self.seats.contains_key(&account)) {
            self.parts.rooms.abandon(orphan);
        } else if let Some(room) = self.parts.rooms.reopen(orphan) {
            self.list_room(room);
        }
    }

    fn list_room(&mut self, RoomFound { address, game, summary, preview, players, spectators }: RoomFound) {
        let code = address.code;
        let room = self.parts.bus.room(address);
        let listing = self.rooms.entry(code).or_insert_with(|| Listing::new(room, game, Summary::default()));
        let members = HashSet::from_iter(players.into_iter().chain(spectators.iter().copied()));
        let left = Vec::from_iter(listing.members.difference(&members).copied());
        self.seats.extend(members.iter().map(|&account| (account, code)));
        listing.members.extend(members);
        listing.spectators = HashSet::from_iter(spectators);
        for account in left {
            self.vacate(account, code);
        }
        self.update_listing(code, summary, preview);
    }
}
