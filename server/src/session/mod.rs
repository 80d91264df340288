//! A Session: the actor behind one WebSocket.
//!
//! It takes one request at a time, so replies keep the requests' order and no client can fill
//! another actor's mailbox.

mod hello;
mod link;
mod requests;
mod transport;

use std::time::{Duration, Instant};

use actix::prelude::*;
use hoilang_common::protocol::{Ack, Envelope, Refusal, Reply};

use link::json;
pub use link::{Generation, Link, Output};
use transport::{CloseCode, Socket, close};
pub use transport::{STALL_TIMEOUT, accept};

use crate::{directory, identity::Identity, lobby, room::RoomHandle, services::Services};

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);
/// How many pings a client is sent before its silence counts as a lost connection.
const PINGS_TO_TIMEOUT: u32 = 3;

pub struct Session {
    services: Services,
    generation: Generation,
    /// Known from `hello` on.
    identity: Option<Identity>,
    /// The room that last gave this player a seat. It knows whether they still have it.
    room: Option<RoomHandle>,
    last_heard: Instant,
    last_ending: Option<SentEnding>,
    /// The start of a message that is arriving in fragments.
    fragments: Vec<u8>,
}

/// A `result` or `voided` written to the socket. The pong to a later ping proves that it arrived.
struct SentEnding {
    match_id: String,
    confirmed: bool,
}

impl Session {
    fn new(services: Services) -> Self {
        Self {
            services,
            generation: Generation::next(),
            identity: None,
            room: None,
            last_heard: Instant::now(),
            last_ending: None,
            fragments: Vec::new(),
        }
    }

    fn link(&self, socket: &Socket) -> Link {
        Link { generation: self.generation, session: socket.address() }
    }

    fn start_heartbeat(&self, socket: &mut Socket) {
        let timeout = self.services.config.timeouts.heartbeat;
        socket.run_interval(timeout / PINGS_TO_TIMEOUT, move |session, socket| {
            if session.last_heard.elapsed() >= timeout {
                close(socket, CloseCode::Policy);
            } else {
                session.ping(socket);
            }
        });
        socket.run_later(HELLO_TIMEOUT, |session, socket| {
            if session.identity.is_none() {
                close(socket, CloseCode::Policy);
            }
        });
    }

    /// Every ping names the last ending, because a client may answer only the newest ping.
    fn ping(&self, socket: &mut Socket) {
        socket.ping(self.last_ending.as_ref().map_or(&[], |ending| ending.match_id.as_bytes()));
    }

    fn confirm_ending(&mut self, pong: &[u8]) {
        let (Some(ending), Some(identity)) = (&mut self.last_ending, &self.identity) else { return };
        if ending.match_id.as_bytes() == pong && !std::mem::replace(&mut ending.confirmed, true) {
            let (store, account, match_id) = (self.services.store.clone(), identity.id, ending.match_id.clone());
            actix::spawn(async move {
                if let Err(error) = store.mark_told(&match_id, account).await {
                    tracing::warn!(%error, "a player will be sent a result twice");
                }
            });
        }
    }

    fn receive(&mut self, text: &str, socket: &mut Socket) {
        match Envelope::parse(text) {
            Ok(Envelope { id, request, .. }) => self.serve(id, request, socket),
            Err(reply) => socket.text(json(&reply)),
        }
    }
}

fn reply(socket: &mut Socket, id: i64, answer: Result<Ack, Refusal>) {
    socket.text(json(&match answer {
        Ok(ack) => Reply::Ok { id, ack },
        Err(refusal) => Reply::Error { id: Some(id), refusal },
    }));
}

impl Handler<Output> for Session {
    type Result = ();

    fn handle(&mut self, output: Output, socket: &mut Socket) {
        match output {
            Output::Text(text) => socket.text(text),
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
            Output::HallStopping => close(socket, CloseCode::Away),
        }
    }
}

/// Not `stopped`, which is skipped when the transport drops a Session.
impl Drop for Session {
    fn drop(&mut self) {
        if let Some(identity) = &self.identity {
            self.services.lobby.do_send(lobby::Disconnect { account: identity.id, generation: self.generation });
            self.services.directory.do_send(directory::Unwatch(self.generation));
        }
    }
}
