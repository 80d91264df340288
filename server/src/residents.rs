//! The sockets and rooms of this process, and its last minute: no new matches, then no rooms, then no sockets.

use std::{
    collections::HashMap,
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use actix::{Arbiter, ArbiterHandle};
use hoilang_common::{ErrorCode, RoomCode, protocol::Event};
use tokio::sync::Notify;

use crate::{
    accounts::TokenHash,
    identity::{AccountId, Identity, NodeId},
    lobby::Arrival,
    record::{Parked, millis},
    room::LocalRoom,
    session::{Generation, Link, Output},
};

#[derive(Default)]
pub struct Residents {
    register: Mutex<Register>,
    emptied: Notify,
}

#[derive(Default)]
struct Register {
    hours: Hours,
    /// Each account's newest socket, from its `hello` on.
    sockets: HashMap<AccountId, Box<Socket>>,
    /// Each with whether a match is on.
    rooms: HashMap<RoomCode, (LocalRoom, bool)>,
    parked: Vec<Parked>,
}

struct Socket {
    link: Link,
    lane: ArbiterHandle,
    token: TokenHash,
    /// Kept up to date, for a Lobby that has to be told again.
    arrival: Arrival,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Hours {
    #[default]
    Open,
    /// No match starts, and races have until then.
    Closing(Instant),
    Closed,
}

pub struct Census {
    pub players: usize,
    pub rooms: usize,
    pub matches: usize,
}

impl Register {
    fn socket(&mut self, generation: Generation) -> Option<&mut Box<Socket>> {
        self.sockets.get_mut(&generation.account).filter(|socket| socket.link.generation == generation)
    }
}

impl Residents {
    fn lock(&self) -> MutexGuard<'_, Register> {
        self.register.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes in a socket that runs on this thread, in place of the account's older one.
    pub fn add_socket(&self, link: Link, token: TokenHash, arrival: Arrival) -> Result<(), ErrorCode> {
        let mut register = self.lock();
        match register.hours {
            Hours::Open => {}
            Hours::Closing(end) => link.send(warning(end)),
            Hours::Closed => return Err(ErrorCode::HallStopping),
        }
        let socket = Socket { link, lane: Arbiter::current(), token, arrival };
        if let Some(older) = register.sockets.insert(socket.arrival.identity.id, socket.into()) {
            older.link.send(Output::last_event(&Event::Replaced));
        }
        Ok(())
    }

    pub fn remove_socket(&self, generation: Generation) {
        let mut register = self.lock();
        if register.socket(generation).is_some() {
            register.sockets.remove(&generation.account);
        }
    }

    /// `None` if the socket has gone.
    pub fn update<T>(&self, generation: Generation, change: impl FnOnce(&mut Arrival) -> T) -> Option<T> {
        self.lock().socket(generation).map(|socket| change(&mut socket.arrival))
    }

    pub fn link(&self, generation: Generation) -> Option<Link> {
        self.lock().socket(generation).map(|socket| socket.link.clone())
    }

    pub fn lane_of(&self, generation: Generation) -> Option<ArbiterHandle> {
        self.lock().socket(generation).map(|socket| socket.lane.clone())
    }

    /// Whom the account's socket was opened as, and with which token.
    pub fn connection_of(&self, account: AccountId) -> Option<(Identity, Link, TokenHash)> {
        let register = self.lock();
        let socket = register.sockets.get(&account)?;
        Some((socket.arrival.identity.clone(), socket.link.clone(), socket.token.clone()))
    }

    /// No socket comes or goes until `report` returns.
    pub fn with_arrivals(&self, report: impl FnOnce(Vec<Arrival>)) {
        let register = self.lock();
        report(register.sockets.values().map(|socket| socket.arrival.clone()).collect());
    }

    pub fn tell_all(&self, output: &Output) {
        self.lock().sockets.values().for_each(|socket| socket.link.send(output.clone()));
    }

    /// Parts each room from its sockets on the other node, and each socket from its room there.
    /// Their clients reconnect, and `hello` brings the snapshot.
    pub fn part_from(&self, node: NodeId, heard: Instant) {
        let register = self.lock();
        register.rooms.values().for_each(|(room, _)| room.line_broke(node, heard));
        register.sockets.values().for_each(|socket| socket.link.line_broke(node));
    }

    pub fn add_room(&self, code: RoomCode, room: LocalRoom, playing: bool) {
        let mut register = self.lock();
        match register.hours {
            Hours::Open => {}
            Hours::Closing(_) => room.drain(),
            Hours::Closed => room.stop(),
        }
        register.rooms.insert(code, (room, playing));
    }

    pub fn remove_room(&self, code: RoomCode, parked: Option<Parked>) {
        let mut register = self.lock();
        register.rooms.remove(&code);
        register.parked.extend(parked);
        if register.rooms.is_empty() {
            self.emptied.notify_one();
        }
    }

    pub fn set_playing(&self, code: RoomCode, playing: bool) {
        self.lock().rooms.entry(code).and_modify(|room| room.1 = playing);
    }

    pub fn room(&self, code: RoomCode) -> Option<LocalRoom> {
        self.lock().rooms.get(&code).map(|(room, _)| room.clone())
    }

    pub fn rooms(&self) -> Vec<(RoomCode, LocalRoom)> {
        self.lock().rooms.iter().map(|(&code, (room, _))| (code, room.clone())).collect()
    }

    pub fn census(&self) -> Census {
        let register = self.lock();
        let matches = register.rooms.values().filter(|(_, playing)| *playing).count();
        Census { players: register.sockets.len(), rooms: register.rooms.len(), matches }
    }

    pub fn is_open(&self) -> bool {
        self.lock().hours == Hours::Open
    }

    pub fn is_closed(&self) -> bool {
        self.lock().hours == Hours::Closed
    }

    /// Stops new matches, and tells everyone when their socket will close at the latest.
    pub fn drain(&self, end: Instant) {
        self.lock().hours = Hours::Closing(end);
        self.rooms().iter().for_each(|(_, room)| room.drain());
        self.tell_all(&warning(end));
    }

    /// Gives the rooms that still had players.
    pub async fn close_rooms(&self) -> Vec<Parked> {
        self.lock().hours = Hours::Closed;
        self.rooms().iter().for_each(|(_, room)| room.stop());
        while !self.lock().rooms.is_empty() {
            self.emptied.notified().await;
        }
        mem::take(&mut self.lock().parked)
    }
}

fn warning(end: Instant) -> Output {
    Output::event(&Event::Stopping { in_ms: millis(end.saturating_duration_since(Instant::now())) })
}
