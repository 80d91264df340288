//! WebSocket frames in and out. This is the only file that uses actix-web-actors.

use std::{
    convert::Infallible,
    future::ready,
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use actix::prelude::*;
use actix_http::ws::Item;
use actix_web::{HttpRequest, HttpResponse, web};
pub use actix_web_actors::ws::CloseCode;
use actix_web_actors::ws::{self, Message, ProtocolError};
use futures_util::{StreamExt, stream};
use tokio::sync::{Semaphore, mpsc};

use super::Session;
use crate::services::Services;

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
pub fn accept(request: &HttpRequest, payload: web::Payload, services: Services) -> Result<HttpResponse, String> {
    let mut response = ws::handshake(request).map_err(|error| error.to_string())?;
    // Ending at an error, rather than passing it on, lets the frames before it be read.
    let incoming = payload.take_while(|chunk| ready(chunk.is_ok()));
    let outgoing = Socket::create(Session::new(services), incoming);

    let (sender, mut backlog) = mpsc::unbounded_channel();
    actix::spawn(async move {
        let space = Arc::new(Semaphore::new(LONGEST_BACKLOG));
        let mut outgoing = pin!(outgoing);
        while let Some(Ok(bytes)) = outgoing.next().await {
            let size = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
            let Ok(taken) = space.clone().try_acquire_many_owned(size) else {
                return tracing::info!("dropped a client that stopped reading");
            };
            // If the socket has gone, the Session still reads what arrived before it went.
            let _ = sender.send((bytes, taken));
        }
    });
    let body = stream::poll_fn(move |cx| backlog.poll_recv(cx));
    Ok(response.streaming(body.map(|(bytes, _taken)| Ok::<_, Infallible>(bytes))))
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
            Ok(Message::Text(text)) => self.receive(&text, socket),
            Ok(Message::Binary(bytes)) => self.receive_bytes(&bytes, socket),
            Ok(Message::Continuation(fragment)) => self.assemble(fragment, socket),
            Ok(Message::Ping(payload)) => socket.pong(&payload),
            Ok(Message::Pong(payload)) => self.confirm_ending(&payload),
            Ok(Message::Nop) => {}
            Ok(Message::Close(_)) => close(socket, CloseCode::Normal),
            // An error repeats for ever, so one that is ignored spins the worker.
            Err(ProtocolError::Overflow) => close(socket, CloseCode::Size),
            Err(_) => close(socket, CloseCode::Protocol),
        }
    }
}

impl Session {
    fn assemble(&mut self, fragment: Item, socket: &mut Socket) {
        let (Item::FirstText(bytes) | Item::FirstBinary(bytes) | Item::Continue(bytes) | Item::Last(bytes)) = &fragment;
        if self.fragments.len() + bytes.len() > LONGEST_MESSAGE {
            return close(socket, CloseCode::Size);
        }
        self.fragments.extend_from_slice(bytes);
        if matches!(fragment, Item::Last(_)) {
            let whole = std::mem::take(&mut self.fragments);
            self.receive_bytes(&whole, socket);
        }
    }

    fn receive_bytes(&mut self, bytes: &[u8], socket: &mut Socket) {
        self.receive(&String::from_utf8_lossy(bytes), socket);
    }
}
