//! WebSocket frames in and out. This is the only file that uses actix-web-actors.

use std::{sync::atomic::Ordering, time::Instant};

use actix::prelude::*;
use actix_http::ws::{Frame, Item};
use actix_web::{Error, HttpRequest, HttpResponse, web::Bytes};
pub use actix_web_actors::ws::CloseCode;
use actix_web_actors::ws::{self, Message, ProtocolError};
use futures_util::{TryStreamExt, stream};

use super::Session;

/// The longest message, whole or in fragments. It is also actix's limit for a frame.
const LONGEST_MESSAGE: usize = 64 * 1024;

pub type Socket = ws::WebsocketContext<Session>;

/// Agrees to a WebSocket. The Session goes with the answer, to be given the connection.
pub fn accept(request: &HttpRequest, session: Session) -> Result<HttpResponse, String> {
    let mut response = ws::handshake(request).map_err(|error| error.to_string())?.finish();
    // Boxed, or each future that it passes through would keep room for it.
    response.extensions_mut().insert(Box::new(session));
    Ok(response)
}

/// The bytes that the Session writes. It runs only while they are being polled for.
pub(super) fn start(
    session: Session,
    frames: impl Stream<Item = Result<Frame, ProtocolError>> + 'static,
) -> impl Stream<Item = Result<Bytes, Error>> {
    // actix's own decoder would take all that there is of a flood before each frame.
    Socket::with_factory(stream::pending(), |socket| {
        socket.add_stream(frames.map_ok(message));
        session
    })
}

/// Text is read as bytes are, so that a stray one spoils its request and not the connection.
fn message(frame: Frame) -> Message {
    match frame {
        Frame::Text(bytes) | Frame::Binary(bytes) => Message::Binary(bytes),
        Frame::Continuation(fragment) => Message::Continuation(fragment),
        Frame::Ping(bytes) => Message::Ping(bytes),
        Frame::Pong(bytes) => Message::Pong(bytes),
        Frame::Close(reason) => Message::Close(reason),
    }
}

pub fn close(socket: &mut Socket, code: CloseCode) {
    socket.close(Some(code.into()));
    socket.stop();
}

impl Actor for Session {
    type Context = Socket;

    fn started(&mut self, socket: &mut Socket) {
        self.start_heartbeat(socket);
    }

    fn stopped(&mut self, _: &mut Socket) {
        self.stopped.store(true, Ordering::Relaxed);
    }
}

impl StreamHandler<Result<Message, ProtocolError>> for Session {
    fn handle(&mut self, message: Result<Message, ProtocolError>, socket: &mut Socket) {
        self.last_heard = Instant::now();
        match message {
            Ok(Message::Binary(bytes)) => self.receive(&bytes, socket),
            Ok(Message::Close(_)) => close(socket, CloseCode::Normal),
            Ok(other) => {
                // Only a request can be refused, but every frame counts towards a flood.
                let _ = self.pace(0, socket);
                match other {
                    Message::Continuation(fragment) => self.assemble(fragment, socket),
                    Message::Ping(payload) => socket.pong(&payload),
                    Message::Pong(payload) => self.confirm_ending(&payload),
                    _ => {}
                }
            }
            // An error repeats for ever, so one that is ignored spins the worker.
            Err(ProtocolError::Overflow) => self.expel("too_large", CloseCode::Size, socket),
            Err(_) => self.expel("broken_frame", CloseCode::Protocol, socket),
        }
    }
}

impl Session {
    fn assemble(&mut self, fragment: Item, socket: &mut Socket) {
        let (Item::FirstText(bytes) | Item::FirstBinary(bytes) | Item::Continue(bytes) | Item::Last(bytes)) = &fragment;
        if self.fragments.len() + bytes.len() > LONGEST_MESSAGE {
            return self.expel("too_large", CloseCode::Size, socket);
        }
        self.fragments.extend_from_slice(bytes);
        if matches!(fragment, Item::Last(_)) {
            let whole = std::mem::take(&mut self.fragments);
            self.receive(&whole, socket);
        }
    }

    /// Closes the socket for the client's own fault, and tells it which.
    pub(super) fn expel(&self, why: &'static str, code: CloseCode, socket: &mut Socket) {
        self.parts.metrics.dropped(why);
        socket.close(Some((code, why).into()));
        socket.stop();
    }
}
