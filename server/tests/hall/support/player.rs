use std::{
    cell::{Cell, RefCell},
    error::Error,
    net::TcpStream,
};

use tungstenite::{Message, WebSocket};

use super::*;

/// A client that speaks plain JSON. It reads, and so answers pings, only while it waits for something.
pub struct Player {
    pub token: String,
    pub socket: RefCell<WebSocket<TcpStream>>,
    pub inbox: RefCell<Vec<Value>>,
    last_id: Cell<i64>,
}

impl Player {
    /// A socket that has not said hello.
    pub fn unknown(address: &str, token: &str) -> Self {
        Self::try_unknown(address, token).unwrap()
    }

    fn try_unknown(address: &str, token: &str) -> Result<Self, Box<dyn Error>> {
        let stream = TcpStream::connect(address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        let (socket, _) = tungstenite::client(format!("ws://{address}/api/v1/ws"), stream)?;
        Ok(Self { token: token.to_owned(), socket: socket.into(), inbox: RefCell::default(), last_id: Cell::new(0) })
    }

    /// One try at connecting, as a client would make again. Gives the code of the player's room too.
    pub fn try_enter(address: &str, token: &str) -> Option<(Self, Value)> {
        let player = Self::try_unknown(address, token).ok()?;
        let id = player.try_send("hello", json!({"protocol": 1, "token": token})).ok()?;
        let reply = player.try_take(|reply| reply["id"] == id).ok()?;
        (reply["type"] == "ok").then(|| (player, reply["code"].clone()))
    }

    pub fn write(&self, message: impl Into<Message>) {
        self.socket.borrow_mut().send(message.into()).unwrap();
    }

    /// Sends a request without waiting, and gives its id.
    pub fn send(&self, kind: &str, fields: Value) -> i64 {
        self.try_send(kind, fields).unwrap()
    }

    pub fn try_send(&self, kind: &str, mut fields: Value) -> tungstenite::Result<i64> {
        self.last_id.set(self.last_id.get() + 1);
        fields["type"] = kind.into();
        fields["id"] = self.last_id.get().into();
        self.socket.borrow_mut().send(fields.to_string().into()).map(|()| self.last_id.get())
    }

    #[track_caller]
    pub fn take(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let taken = self.try_take(wanted);
        assert!(taken.is_ok(), "{taken:?}; there was {:?}", self.inbox.borrow());
        taken.unwrap()
    }

    /// Fails if the socket does.
    #[track_caller]
    pub fn try_take(&self, wanted: impl Fn(&Value) -> bool) -> tungstenite::Result<Value> {
        let mut inbox = self.inbox.borrow_mut();
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(at) = inbox.iter().position(&wanted) {
                return Ok(inbox.remove(at));
            }
            assert!(Instant::now() < deadline, "it did not come; there was {inbox:?}");
            if let Message::Text(text) = self.socket.borrow_mut().read()? {
                inbox.push(serde_json::from_str(&text).unwrap());
            }
        }
    }

    #[track_caller]
    pub fn reply(&self, id: i64) -> Value {
        self.take(|message| message["id"] == id)
    }

    #[track_caller]
    pub fn ok(&self, kind: &str, fields: Value) -> Value {
        let reply = self.reply(self.send(kind, fields));
        assert_eq!(reply["type"], "ok", "{kind}: {reply}");
        reply
    }

    /// The error code, or null if the request went through.
    #[track_caller]
    pub fn refusal(&self, kind: &str, fields: Value) -> Value {
        let reply = self.reply(self.send(kind, fields));
        if reply["type"] == "error" { reply["code"].clone() } else { Value::Null }
    }

    #[track_caller]
    pub fn event(&self, kind: &str) -> Value {
        self.take(|message| message["type"] == kind)
    }

    #[track_caller]
    pub fn event_with(&self, kind: &str, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        self.take(|message| message["type"] == kind && message[field] == value)
    }

    /// The types of all events that have come and not been taken, after a round trip.
    pub fn unread(&self) -> Value {
        self.ok("unwatch_players", json!({}));
        each(&Value::Array(self.inbox.take()), "type")
    }

    /// Reads until the hall closes the socket, and gives the close code if it sent one.
    #[track_caller]
    pub fn closed(&self) -> Option<u16> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            assert!(Instant::now() < deadline, "the socket stayed open");
            match self.socket.borrow_mut().read() {
                Ok(Message::Close(frame)) => return frame.map(|frame| frame.code.into()),
                Ok(Message::Text(text)) => self.inbox.borrow_mut().push(text.parse().unwrap()),
                Ok(_) => {}
                Err(_) => return None,
            }
        }
    }

    pub fn sort(&self, deal: &Value, grain: usize) {
        self.ok("sort", json!({"grain": grain, "basket": deal["grains"][grain]}));
    }

    pub fn win(&self, deal: &Value) {
        self.event_with("room", "phase", "playing");
        for grain in 0..4 {
            self.sort(deal, grain);
        }
        eventually("the finish was believed", || self.refusal("finish", json!({})).is_null());
    }
}
