//! A Session: the actor behind one WebSocket.
//!
//! It takes one request at a time, so replies keep the requests' order and no client can fill
//! another actor's mailbox.

mod hello;
mod requests;
mod transport;
mod views;
mod wire;

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Refusal,
    protocol::{Ack, Envelope, Reply},
};
use hoilang_store::Store;
pub use transport::accept;
use transport::{CloseCode, Socket, close};
use views::Views;
pub use wire::{STALL_TIMEOUT, Wire};

use crate::{
    accounts::Players,
    bus::{
        Bus, DirectoryMessage, NoticeboardMessage, Output, RoomAddress, RoomHandle, SessionHandle, SessionMessage,
        json, lobby,
    },
    runtime::{
        HallTerms, Metrics, coalescing, limits,
        limits::{Limits, Pace, Pass, Rate, Source},
    },
};

/// A message counts as one more for each this many bytes.
const BYTES_A_TURN: usize = 1024;
/// A client that goes on this far beyond its allowance is not waiting when told to, and is dropped.
const FLOOD: Rate = Rate { burst: 500, interval: Duration::from_millis(100) };
/// How many pings a client is sent before its silence counts as a lost connection.
const PINGS_TO_TIMEOUT: u32 = 3;

/// What a Session uses of the hall.
pub struct SessionParts {
    pub bus: Arc<Bus>,
    pub store: Store,
    pub players: Players,
    pub limits: Arc<Limits>,
    pub metrics: Arc<Metrics>,
    pub terms: Arc<HallTerms>,
    /// How long a new connection has to say `hello`.
    pub hello_timeout: Duration,
    /// The silence after which a connection counts as lost.
    pub heartbeat_timeout: Duration,
}

pub struct Session {
    parts: Arc<SessionParts>,
    source: Source,
    /// Counts a connection that came through a proxy against its own address.
    _pass: Option<Pass<Source>>,
    messages: Pace,
    excess: Pace,
    /// When the request that is being served came.
    asked: Instant,
    /// Known from `hello` on.
    handle: Option<SessionHandle>,
    /// It is cancelled at `hello`, since an actor polls each of its timers at every message.
    hello_timer: Option<SpawnHandle>,
    /// The last that this player was given. The room knows whether they still have it.
    seat: Option<Seat>,
    last_heard: Instant,
    last_ending: Option<SentEnding>,
    /// From `watch_views` on.
    views: Option<Box<Views>>,
    /// The start of a message that is arriving in fragments.
    fragments: Vec<u8>,
    /// Tells the [`Wire`] that there will be no more to write.
    stopped: Arc<AtomicBool>,
}

struct Seat {
    room: RoomHandle,
    /// Nothing that the room has sent to this socket is older.
    asked: Instant,
}

impl Seat {
    fn new(bus: &Bus, handle: &SessionHandle, room: RoomAddress, asked: Instant) -> Self {
        // The Lobby knows only that it can reach both itself.
        if !bus.reaches(room.node) {
            handle.send(Output::ComeAgain);
        }
        Self { room: bus.room(room), asked }
    }
}

/// A `result` or `voided` written to the socket. The pong to a later ping proves that it arrived.
struct SentEnding {
    match_id: String,
    confirmed: bool,
}

impl Session {
    pub fn new(parts: Arc<SessionParts>, source: Source, pass: Option<Pass<Source>>) -> Self {
        let now = Instant::now();
        Self {
            parts,
            source,
            _pass: pass,
            messages: Pace::new(now),
            excess: Pace::new(now),
            asked: now,
            handle: None,
            hello_timer: None,
            seat: None,
            last_heard: now,
            last_ending: None,
            views: None,
            fragments: Vec::new(),
            stopped: Arc::default(),
        }
    }

    fn start_heartbeat(&mut self, socket: &mut Socket) {
        let timeout = self.parts.heartbeat_timeout;
        let interval = timeout / PINGS_TO_TIMEOUT;
        socket.run_interval(interval, move |session, socket| {
            if session.last_heard.elapsed() >= timeout {
                session.expel("silent", CloseCode::Policy, socket);
            } else if session.last_heard.elapsed() >= interval / 2 {
                // One who is playing needs no asking.
                session.ping(socket);
            }
        });
        let expel = |session: &mut Self, socket: &mut Socket| session.expel("no_hello", CloseCode::Policy, socket);
        self.hello_timer = Some(socket.run_later(self.parts.hello_timeout, expel));
    }

    /// Every ping names the last ending, because a client may answer only the newest ping.
    fn ping(&self, socket: &mut Socket) {
        socket.ping(self.last_ending.as_ref().map_or(&[], |ending| ending.match_id.as_bytes()));
    }

    fn confirm_ending(&mut self, pong: &[u8]) {
        let Some(handle) = &self.handle else { return };
        let Some(ending) = &mut self.last_ending else { return };
        if ending.match_id.as_bytes() == pong && !std::mem::replace(&mut ending.confirmed, true) {
            let account = handle.connection.account;
            let match_id = ending.match_id.clone();
            let queue = self.parts.store.queue.clone();
            actix::spawn(async move {
                if let Err(error) = queue.mark_told(&match_id, account).await {
                    tracing::warn!(%error, "a player will be sent a result twice");
                }
            });
        }
    }

    fn pace(&mut self, bytes: usize, socket: &mut Socket) -> Result<(), Refusal> {
        let Some(rate) = self.parts.limits.messages else { return Ok(()) };
        let cost = u32::try_from(1 + bytes / BYTES_A_TURN).unwrap_or(u32::MAX);
        self.messages.take(rate, cost, self.last_heard).map_err(|time| {
            if self.excess.take(FLOOD, cost, self.last_heard).is_err() {
                self.expel("flood", CloseCode::Policy, socket);
            }
            limits::wait(ErrorCode::RateLimited, "Too many messages.", time)
        })
    }

    fn receive(&mut self, bytes: &[u8], socket: &mut Socket) {
        self.asked = self.last_heard;
        coalescing::count_request(self.asked);
        match (self.pace(bytes.len(), socket), Envelope::parse(&String::from_utf8_lossy(bytes))) {
            (Ok(()), Ok(Envelope { id, request, .. })) => self.serve(id, request, socket),
            (Err(refusal), Ok(Envelope { id, .. })) => self.reply(socket, id, Err(refusal)),
            (_, Err(reply)) => self.send_reply(socket, &reply),
        }
    }

    fn reply(&self, socket: &mut Socket, id: i64, answer: Result<Ack, Refusal>) {
        let reply = match answer {
            Ok(ack) => Reply::Ok { id, ack },
            // The client asks again on the next node.
            Err(_) if self.parts.bus.is_handing_over() => return close(socket, CloseCode::Away),
            Err(refusal) => Reply::Error { id: Some(id), refusal },
        };
        self.send_reply(socket, &reply);
    }

    fn send_reply(&self, socket: &mut Socket, reply: &Reply) {
        if let Reply::Error { refusal, .. } = reply {
            self.parts.metrics.refused(refusal.code);
        }
        self.parts.metrics.socket.observe(self.asked.elapsed().as_secs_f64());
        if self.parts.bus.owns_its_rooms() { socket.text(json(reply)) } else { close(socket, CloseCode::Restart) }
    }
}

impl Handler<SessionMessage> for Session {
    type Result = ();

    fn handle(&mut self, message: SessionMessage, socket: &mut Socket) {
        match message {
            SessionMessage::Output(output) => self.write(output, socket),
            SessionMessage::LinkBroke(node, until) => {
                if self.seat.as_ref().is_some_and(|seat| seat.room.address.node == node && seat.asked <= until) {
                    close(socket, CloseCode::Restart);
                }
            }
        }
    }
}

impl Session {
    fn write(&mut self, output: Output, socket: &mut Socket) {
        match output {
            _ if !self.parts.bus.owns_its_rooms() => close(socket, CloseCode::Restart),
            Output::Text(text) => {
                let view = self.views.as_mut().and_then(|views| views.follow(&text));
                socket.text(text);
                if let Some(view) = view {
                    socket.text(json(&view));
                }
            }
            // A match that ends during `hello` comes from both the room and the store.
            Output::Ending { match_id, .. }
                if self.last_ending.as_ref().is_some_and(|last| last.match_id == match_id) => {}
            Output::Ending { match_id, text } => {
                socket.text(text);
                self.last_ending = Some(SentEnding { match_id, confirmed: false });
                self.ping(socket);
            }
            Output::Last(text) => {
                socket.text(text);
                close(socket, CloseCode::Normal);
            }
            Output::Seated(room) => {
                self.seat = self.handle.as_ref().map(|handle| Seat::new(&self.parts.bus, handle, room, Instant::now()));
            }
            Output::HallStopping => close(socket, CloseCode::Away),
            Output::ComeAgain => close(socket, CloseCode::Restart),
        }
    }
}

/// Not `stopped`, which is skipped when the transport drops a Session.
impl Drop for Session {
    fn drop(&mut self) {
        let Some(SessionHandle { connection, .. }) = self.handle else { return };
        self.parts.bus.registry.remove_socket(connection);
        self.parts.bus.directory.do_send(DirectoryMessage::Unwatch(connection));
        self.parts.bus.noticeboard.do_send(NoticeboardMessage::Unwatch(connection));
        if self.parts.bus.registry.is_closed() {
            // The others learn of it as this node's going, for which no player is charged.
            return;
        }
        self.parts.bus.tell_lobby(lobby::Disconnect(connection));
        // The Lobby tells the room too, if it can be reached.
        if let Some(Seat { room, .. }) = self.seat.as_ref().filter(|_| self.parts.bus.outbox().is_some()) {
            room.disconnected(connection.account, Some(connection));
        }
    }
}
