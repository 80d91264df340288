//! One socket. It is lean, since ten thousand of them share the server's cores.

use std::{
    collections::VecDeque,
    future::poll_fn,
    io,
    mem::MaybeUninit,
    pin::Pin,
    task::{Poll, ready},
    time::Duration,
};

use actix_codec::{Decoder, Encoder};
use actix_http::ws::{Codec, Frame, Message};
use actix_web::web::BytesMut;
use bytestring::ByteString;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncRead, ReadBuf},
    net::TcpStream,
    time::{Instant, timeout, timeout_at},
};

use crate::{Outcome, hall::Guest};

/// What has not come by then is missing.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Player {
    stream: TcpStream,
    codec: Codec,
    bytes: BytesMut,
    /// The events that came while a reply was awaited.
    unread: VecDeque<ByteString>,
    last_id: u64,
}

/// The little that is read of most messages.
#[derive(Deserialize)]
pub struct Glance<'a> {
    #[serde(rename = "type")]
    pub kind: &'a str,
    pub id: Option<u64>,
}

impl Player {
    pub async fn open(address: &str) -> Outcome<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        // tungstenite clears a whole buffer before each read, and so only shakes hands.
        let (socket, _) = tokio_tungstenite::client_async(format!("ws://{address}/api/v1/ws"), stream).await?;
        let codec = Codec::new().client_mode().max_size(usize::MAX);
        Ok(Self { stream: socket.into_inner(), codec, bytes: BytesMut::new(), unread: VecDeque::new(), last_id: 0 })
    }

    /// Sends a request's fields without waiting, and gives its id.
    pub fn send(&mut self, fields: std::fmt::Arguments<'_>) -> Outcome<u64> {
        self.last_id += 1;
        self.write(Message::Text(format!(r#"{{"id":{},{fields}}}"#, self.last_id).into()))?;
        Ok(self.last_id)
    }

    fn write(&mut self, message: Message) -> Outcome {
        let mut frame = BytesMut::new();
        self.codec.encode(message, &mut frame)?;
        if self.stream.try_write(&frame)? == frame.len() { Ok(()) } else { Err("the hall has stopped reading".into()) }
    }

    async fn read(&mut self) -> Outcome<ByteString> {
        loop {
            match self.codec.decode(&mut self.bytes)? {
                Some(Frame::Text(text)) => return Ok(text.try_into()?),
                Some(Frame::Ping(payload)) => self.write(Message::Pong(payload))?,
                Some(other) => return Err(format!("the hall sent {other:?}").into()),
                None => self.receive().await?,
            }
        }
    }

    /// A socket that waits holds no buffer, which would only crowd the server out of the caches.
    async fn receive(&mut self) -> io::Result<()> {
        if self.bytes.is_empty() {
            self.bytes = BytesMut::new();
        }
        poll_fn(|cx| {
            let mut space = [MaybeUninit::uninit(); 4096];
            let mut read = ReadBuf::uninit(&mut space);
            ready!(Pin::new(&mut self.stream).poll_read(cx, &mut read))?;
            self.bytes.extend_from_slice(read.filled());
            Poll::Ready(if read.filled().is_empty() { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) })
        })
        .await
    }

    pub async fn next(&mut self) -> Outcome<ByteString> {
        match self.unread.pop_front() {
            Some(text) => Ok(text),
            None => self.read().await,
        }
    }

    /// The reply, which has to be `ok`.
    pub async fn ask(&mut self, request: Value) -> Outcome<Value> {
        let text = request.to_string();
        let id = self.send(format_args!("{}", &text[1..text.len() - 1]))?;
        loop {
            let text = timeout(PATIENCE, self.read()).await.map_err(|_| format!("{request} got no reply"))??;
            match serde_json::from_str(&text)? {
                Glance { kind: "ok", id: Some(answered) } if answered == id => return Ok(text.parse()?),
                Glance { id: Some(_), .. } => return Err(format!("{request} got {text}").into()),
                _ => self.unread.push_back(text),
            }
        }
    }

    /// The next event of that type. Those before it are passed over.
    pub async fn event(&mut self, kind: &str) -> Outcome<Value> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let text = timeout_at(deadline, self.next()).await.map_err(|_| format!("no {kind} came"))??;
            if serde_json::from_str::<Glance>(&text)?.kind == kind {
                return Ok(text.parse()?);
            }
        }
    }

    pub async fn event_with(&mut self, kind: &str, field: &str, value: impl Into<Value>) -> Outcome<Value> {
        let value = value.into();
        loop {
            let event = self.event(kind).await?;
            if event[field] == value {
                return Ok(event);
            }
        }
    }

    pub fn forget_events(&mut self) {
        self.unread.clear();
    }

    /// Answers pings and passes over events until then.
    pub async fn idle_until(&mut self, then: Instant) -> Outcome {
        while let Ok(text) = timeout_at(then, self.next()).await {
            text?;
        }
        Ok(())
    }
}

/// Connects these guests and seats them in a new room, which the first hosts. They watch none of the hall's lists.
pub async fn seat(guests: &[Guest], game: &str) -> Outcome<Vec<Player>> {
    let mut players = vec![guests[0].connect().await?];
    let code = players[0].ask(json!({"type": "create_room", "game": game})).await?["code"].take();
    for guest in &guests[1..] {
        let mut player = guest.connect().await?;
        player.ask(json!({"type": "join_room", "code": code})).await?;
        players.push(player);
    }
    Ok(players)
}
