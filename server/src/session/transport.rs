//! WebSocket frames in and out. This is the only file that uses actix-web-actors.

use std::{
    convert::Infallible,
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use actix::prelude::*;
use actix_codec::Decoder;
use actix_http::ws::{Codec, Frame, Item};
use actix_web::{HttpRequest, HttpResponse, web};
pub use actix_web_actors::ws::CloseCode;
use actix_web_actors::ws::{self, Message, ProtocolError};
use futures_util::{StreamExt, stream};
use tokio::sync::{Semaphore, mpsc};

use super::Session;

/// The longest message, whole or in fragments. It is also actix's limit for a frame.
const LONGEST_MESSAGE: usize = 64 * 1024;
/// How many bytes may wait for a client that is not reading before it is dropped.
const LONGEST_BACKLOG: usize = 512 * 1024;
/// How long the kernel keeps a connection whose peer takes no data.
pub const STALL_TIMEOUT: Duration = Duration::from_secs(30);

pub type Socket = ws::WebsocketContext<Session>;

/// Upgrades a request and gives the connection its Session.
///
/// actix polls a WebSocket actor only while the client reads, so one that stopped reading would
/// freeze its Session while the mailbox grew. A task of its own keeps the Session running instead.
pub fn accept(request: &HttpRequest, payload: web::Payload, session: Session) -> Result<HttpResponse, String> {
    let mut response = ws::handshake(request).map_err(|error| error.to_string())?;
    let metrics = session.services.metrics.clone();
    let outgoing = Socket::with_factory(stream::pending(), |socket| {
        socket.add_stream(messages(payload));
        session
    });

    let (sender, mut backlog) = mpsc::unbounded_channel();
    actix::spawn(async move {
        let space = Arc::new(Semaphore::new(LONGEST_BACKLOG));
        let mut outgoing = pin!(outgoing);
        while let Some(Ok(bytes)) = outgoing.next().await {
            let size = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
            let Ok(taken) = space.clone().try_acquire_many_owned(size) else {
                metrics.dropped("not_reading");
                return tracing::info!("dropped a client that stopped reading");
            };
            // If the socket has gone, the Session still reads what arrived before it went.
            let _ = sender.send((bytes, taken));
        }
    });
    let body = stream::poll_fn(move |cx| backlog.poll_recv(cx));
    Ok(response.streaming(body.map(|(bytes, _taken)| Ok::<_, Infallible>(bytes))))
}

/// Takes bytes from the connection only when no whole frame is left, so that a flood waits in the
/// sender's own buffers. actix's decoder takes all that there is before each frame.
fn messages(payload: web::Payload) -> impl Stream<Item = Result<Message, ProtocolError>> {
    stream::unfold((payload, Codec::new(), web::BytesMut::new()), async |(mut payload, mut codec, mut bytes)| {
        loop {
            match codec.decode(&mut bytes).transpose() {
                Some(frame) => return Some((frame.map(message), (payload, codec, bytes))),
                None => bytes.extend_from_slice(&payload.next().await?.ok()?),
            }
        }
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
        self.services.metrics.dropped(why);
        socket.close(Some((code, why).into()));
        socket.stop();
    }
}
