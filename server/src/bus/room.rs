//! How the other actors start a room and speak to it, on this node or another.

use std::{sync::Arc, time::Instant};

use actix::{Message, Recipient};
use hoilang_common::{ErrorCode, Refusal, RoomCode};
use hoilang_core::{
    AccountId, ConnectionId, NodeId,
    room::{Action, Input, Orphan, RoomSpec},
};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::{
    ask_error::AskError,
    lobby::RoomFound,
    node_message::{NodeMessage, NodeRequest},
    outbox::Awaited,
    routing::Target,
    session::SessionHandle,
};

#[derive(Message)]
#[rtype(result = "()")]
pub enum RoomMessage {
    Request(RoomRequest),
    /// News that needs no answer.
    Input(Box<Input>),
    /// A connection has closed. With `None`, the account has no connection at all.
    HungUp(AccountId, Option<ConnectionId>),
    /// Messages between this node and that one may have been lost since then.
    LinkBroke(NodeId, Instant),
    /// Asks the room to tell the Lobby all that it should know, and then to drop the sender.
    Report(oneshot::Sender<()>),
}

pub struct RoomRequest {
    pub from: AccountId,
    pub action: Action,
    /// It comes with the requests that attach a connection to a seat.
    pub session: Option<SessionHandle>,
    pub answer: oneshot::Sender<Result<(), Refusal>>,
}

/// Starts rooms on this node, and enters them in its registry.
pub trait RoomStarter: Send + Sync {
    /// The room closes again unless someone takes a seat soon.
    fn open(&self, code: RoomCode, spec: RoomSpec);

    /// `None` if the orphan's moves are no game, which is then void.
    fn reopen(&self, orphan: Orphan) -> Option<RoomFound>;

    /// Voids any match of an orphan that is not to be reopened.
    fn abandon(&self, orphan: Orphan);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomAddress {
    pub node: NodeId,
    pub code: RoomCode,
}

/// A room on this node. Cloning a `Recipient` itself allocates, and every request clones a handle.
#[derive(Clone)]
pub struct LocalRoom(Arc<Recipient<RoomMessage>>);

impl LocalRoom {
    pub fn new(room: Recipient<RoomMessage>) -> Self {
        Self(Arc::new(room))
    }

    pub fn tell(&self, input: Input) {
        self.0.do_send(RoomMessage::Input(Box::new(input)));
    }

    pub fn link_broke(&self, to: NodeId, since: Instant) {
        self.0.do_send(RoomMessage::LinkBroke(to, since));
    }

    /// Returns once the room has reported to the Lobby, or has closed.
    pub async fn report(&self) {
        let (done, reported) = oneshot::channel();
        self.0.do_send(RoomMessage::Report(done));
        let _ = reported.await;
    }
}

/// Every call sends its message at once, so a room hears one caller in the order of the calls.
#[derive(Clone)]
pub struct RoomHandle {
    pub address: RoomAddress,
    pub(super) target: Target<LocalRoom>,
}

impl RoomHandle {
    pub fn code(&self) -> RoomCode {
        self.address.code
    }

    pub fn ask(&self, from: AccountId, action: Action) -> Pending {
        self.request(from, action, None)
    }

    /// Asks to join or to return, with the connection that the seat's events should go to.
    pub fn attach(&self, from: AccountId, action: Action, session: SessionHandle) -> Pending {
        self.request(from, action, Some(session))
    }

    pub fn disconnected(&self, account: AccountId, connection: Option<ConnectionId>) {
        let RoomAddress { node, code } = self.address;
        match &self.target {
            Target::Local(room) => room.0.do_send(RoomMessage::HungUp(account, connection)),
            Target::Remote(outbox) => outbox.send(node, NodeMessage::HungUp(code, account, connection)),
            Target::Gone => {}
        }
    }

    fn request(&self, from: AccountId, action: Action, session: Option<SessionHandle>) -> Pending {
        let RoomAddress { node, code } = self.address;
        let answer = match &self.target {
            Target::Local(room) => {
                let (answer, answered) = oneshot::channel();
                room.0.do_send(RoomMessage::Request(RoomRequest { from, action, session, answer }));
                Coming::Local(answered)
            }
            Target::Remote(outbox) => {
                let connection = session.map(|session| session.connection);
                Coming::Remote(outbox.ask(node, NodeRequest::Room(code, from, action, connection)))
            }
            Target::Gone => Coming::Local(oneshot::channel().1),
        };
        Pending { room: self.address, answer }
    }
}

/// A request that a room has yet to answer.
pub struct Pending {
    room: RoomAddress,
    answer: Coming,
}

enum Coming {
    Local(oneshot::Receiver<Result<(), Refusal>>),
    Remote(Awaited),
}

impl Pending {
    /// The room, if it agreed. A room that has closed seats nobody.
    pub async fn answer(self) -> Result<RoomAddress, AskError> {
        match self.answer {
            Coming::Local(answered) => answered.await.map_err(|_| ErrorCode::NotInRoom)??,
            Coming::Remote(awaited) => awaited.answer::<Result<(), AskError>>().await??,
        }
        Ok(self.room)
    }
}
