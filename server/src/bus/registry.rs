//! The sockets and rooms of this process, and its last minute: no new matches, then no rooms, then no sockets.

use std::{collections::HashMap, mem, time::Instant};

use actix::{Arbiter, ArbiterHandle};
use hoilang_common::{ErrorCode, RoomCode, protocol::Event};
use hoilang_core::{
    AccountId, ConnectionId, Identity, NodeId, millis,
    room::{Input, Parked},
};
use hoilang_store::{Term, TokenHash};
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::{
    lobby::Arrival,
    room::LocalRoom,
    session::{Output, SessionHandle},
};
use crate::runtime::Census;

#[derive(Default)]
pub struct Registry {
    entries: Mutex<Entries>,
    emptied: Notify,
}

#[derive(Default)]
struct Entries {
    availability: Availability,
    /// Each account's newest socket, from its `hello` on.
    sockets: HashMap<AccountId, Box<Socket>>,
    /// Each with whether a match is on.
    rooms: HashMap<RoomCode, (LocalRoom, bool)>,
    parked: Vec<Parked>,
}

struct Socket {
    session: SessionHandle,
    worker: ArbiterHandle,
    token: TokenHash,
    muted: Option<Term>,
    /// Kept up to date, for a Lobby that has to be told again.
    arrival: Arrival,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Availability {
    #[default]
    Open,
    /// No match starts, and races have until then.
    Closing(Instant),
    Closed,
}

impl Entries {
    fn socket(&mut self, connection: ConnectionId) -> Option<&mut Box<Socket>> {
        self.sockets.get_mut(&connection.account).filter(|socket| socket.session.connection == connection)
    }
}

impl Registry {
    /// Takes in a socket that runs on this thread, in place of the account's older one.
    pub fn add_socket(&self, session: SessionHandle, token: TokenHash, arrival: Arrival) -> Result<(), ErrorCode> {
        let mut entries = self.entries.lock();
        match entries.availability {
            Availability::Open => {}
            Availability::Closing(end) => session.send(warning(end)),
            Availability::Closed => return Err(ErrorCode::HallStopping),
        }
        let socket = Socket { session, worker: Arbiter::current(), token, muted: None, arrival };
        if let Some(older) = entries.sockets.insert(socket.arrival.identity.id, socket.into()) {
            older.session.send(Output::last_event(&Event::Replaced));
        }
        Ok(())
    }

    pub fn remove_socket(&self, connection: ConnectionId) {
        let mut entries = self.entries.lock();
        if entries.socket(connection).is_some() {
            entries.sockets.remove(&connection.account);
        }
    }

    /// `None` if the socket has gone.
    pub fn update<T>(&self, connection: ConnectionId, change: impl FnOnce(&mut Arrival) -> T) -> Option<T> {
        self.entries.lock().socket(connection).map(|socket| change(&mut socket.arrival))
    }

    pub fn set_muted(&self, connection: ConnectionId, term: Option<Term>) {
        if let Some(socket) = self.entries.lock().socket(connection) {
            socket.muted = term;
        }
    }

    pub fn is_muted(&self, connection: ConnectionId) -> bool {
        self.entries.lock().socket(connection).and_then(|socket| socket.muted).is_some_and(Term::holds)
    }

    pub fn session(&self, connection: ConnectionId) -> Option<SessionHandle> {
        self.entries.lock().socket(connection).map(|socket| socket.session.clone())
    }

    pub fn worker_of(&self, connection: ConnectionId) -> Option<ArbiterHandle> {
        self.entries.lock().socket(connection).map(|socket| socket.worker.clone())
    }

    /// Whom the account's socket was opened as, and with which token.
    pub fn connection_of(&self, account: AccountId) -> Option<(Identity, SessionHandle, TokenHash)> {
        let entries = self.entries.lock();
        let socket = entries.sockets.get(&account)?;
        Some((socket.arrival.identity.clone(), socket.session.clone(), socket.token.clone()))
    }

    /// No socket comes or goes until `report` returns.
    pub fn with_arrivals(&self, report: impl FnOnce(Vec<Arrival>)) {
        let entries = self.entries.lock();
        report(entries.sockets.values().map(|socket| socket.arrival.clone()).collect());
    }

    pub fn tell_all(&self, output: &Output) {
        for socket in self.entries.lock().sockets.values() {
            socket.session.send(output.clone());
        }
    }

    /// Parts each room from its sockets on the other node, and each socket from its room there.
    /// Their clients reconnect, and `hello` brings the snapshot.
    pub fn part_from(&self, node: NodeId, heard: Instant) {
        let entries = self.entries.lock();
        for (room, _) in entries.rooms.values() {
            room.link_broke(node, heard);
        }
        for socket in entries.sockets.values() {
            socket.session.link_broke(node);
        }
    }

    pub fn add_room(&self, code: RoomCode, room: LocalRoom, playing: bool) {
        let mut entries = self.entries.lock();
        match entries.availability {
            Availability::Open => {}
            Availability::Closing(_) => room.tell(Input::Drain),
            Availability::Closed => room.tell(Input::Stop),
        }
        entries.rooms.insert(code, (room, playing));
    }

    pub fn remove_room(&self, code: RoomCode, parked: Option<Parked>) {
        let mut entries = self.entries.lock();
        entries.rooms.remove(&code);
        entries.parked.extend(parked);
        if entries.rooms.is_empty() {
            self.emptied.notify_one();
        }
    }

    pub fn set_playing(&self, code: RoomCode, playing: bool) {
        self.entries.lock().rooms.entry(code).and_modify(|room| room.1 = playing);
    }

    pub fn room(&self, code: RoomCode) -> Option<LocalRoom> {
        self.entries.lock().rooms.get(&code).map(|(room, _)| room.clone())
    }

    pub fn rooms(&self) -> Vec<(RoomCode, LocalRoom)> {
        self.entries.lock().rooms.iter().map(|(&code, (room, _))| (code, room.clone())).collect()
    }

    pub fn census(&self) -> Census {
        let entries = self.entries.lock();
        let matches = entries.rooms.values().filter(|(_, playing)| *playing).count();
        Census { players: entries.sockets.len(), rooms: entries.rooms.len(), matches }
    }

    pub fn is_open(&self) -> bool {
        self.entries.lock().availability == Availability::Open
    }

    pub fn is_closed(&self) -> bool {
        self.entries.lock().availability == Availability::Closed
    }

    /// Stops new matches, and tells everyone when their socket will close at the latest.
    pub fn drain(&self, end: Instant) {
        self.entries.lock().availability = Availability::Closing(end);
        for (_, room) in self.rooms().iter() {
            room.tell(Input::Drain);
        }
        self.tell_all(&warning(end));
    }

    /// Gives the rooms that still had players.
    pub async fn close_rooms(&self) -> Vec<Parked> {
        self.entries.lock().availability = Availability::Closed;
        for (_, room) in self.rooms().iter() {
            room.tell(Input::Stop);
        }
        while !self.entries.lock().rooms.is_empty() {
            self.emptied.notified().await;
        }
        mem::take(&mut self.entries.lock().parked)
    }
}

fn warning(end: Instant) -> Output {
    Output::event(&Event::Stopping { in_ms: millis(end.saturating_duration_since(Instant::now())) })
}
