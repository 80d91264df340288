//! One socket. It is lean, since ten thousand of them share the server's cores.

use std::{collections::VecDeque, time::Duration};

use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{
    net::TcpStream,
    time::{Instant, timeout, timeout_at},
};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tungstenite::{Message, Utf8Bytes, protocol::WebSocketConfig};

use crate::{Outcome, hall::Guest};

/// What has not come by then is missing.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Player {
    socket: WebSocketStream<TcpStream>,
    /// The events that came while a reply was awaited.
    unread: VecDeque<Utf8Bytes>,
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
        let config = WebSocketConfig::default().read_buffer_size(2048).write_buffer_size(0);
        let (socket, _) = client_async_with_config(format!("ws://{address}/api/v1/ws"), stream, Some(config)).await?;
        Ok(Self { socket, unread: VecDeque::new(), last_id: 0 })
    }

    /// Sends a request's fields without waiting, and gives its id.
    pub async fn send(&mut self, fields: std::fmt::Arguments<'_>) -> Outcome<u64> {
        self.last_id += 1;
        self.socket.send(Message::text(format!(r#"{{"id":{},{fields}}}"#, self.last_id))).await?;
        Ok(self.last_id)
    }

    async fn read(&mut self) -> Outcome<Utf8Bytes> {
        loop {
            match self.socket.next().await.ok_or("the socket has closed")?? {
                Message::Text(text) => return Ok(text),
                Message::Close(why) => return Err(format!("the hall closed a socket: {why:?}").into()),
                _ => {}
            }
        }
    }

    pub async fn next(&mut self) -> Outcome<Utf8Bytes> {
        match self.unread.pop_front() {
            Some(text) => Ok(text),
            None => self.read().await,
        }
    }

    /// The reply, which has to be `ok`.
    pub async fn ask(&mut self, request: Value) -> Outcome<Value> {
        let text = request.to_string();
        let id = self.send(format_args!("{}", &text[1..text.len() - 1])).await?;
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

    /// Answers pings and passes over events until then.
    pub async fn idle_until(&mut self, then: Instant) -> Outcome {
        while let Ok(text) = timeout_at(then, self.next()).await {
            text?;
        }
        Ok(())
    }
}

/// Connects these guests and seats them in a new room, which the first hosts.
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
