//! How the other actors speak to a room, on this node or another.

use std::{sync::Arc, time::Instant};

use actix::prelude::*;
use hoilang_common::{ErrorCode, RoomCode, protocol::Refusal};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::{Action, Room, machine::Input};
use crate::{
    cluster::{Awaited, Letter, Query},
    identity::{AccountId, NodeId},
    reach::Way,
    session::{Generation, Link},
};

pub(super) type Answer = Result<(), Refusal>;

/// A player's request. `link` comes with those that attach a connection to a seat.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Ask {
    pub from: AccountId,
    pub action: Action,
    pub link: Option<Link>,
    pub answer: oneshot::Sender<Answer>,
}

/// News that needs no answer.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Note(pub Input);

/// A connection has closed. With no generation, the account has none at all.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct HungUp(pub AccountId, pub Option<Generation>);

/// Messages between this node and that one may have been lost since then.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct LineBroke(pub NodeId, pub Instant);

/// Asks the room to tell the Lobby all that it should know.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Recall;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomAddress {
    pub node: NodeId,
    pub code: RoomCode,
}

/// A room on this node. Cloning an address itself allocates, and every request clones a handle.
#[derive(Clone)]
pub struct LocalRoom(pub(super) Arc<Addr<Room>>);

impl LocalRoom {
    pub fn drain(&self) {
        self.0.do_send(Note(Input::Drain));
    }

    pub fn stop(&self) {
        self.0.do_send(Note(Input::Stop));
    }

    pub fn withdraw_name(&self, account: AccountId) {
        self.0.do_send(Note(Input::NameWithdrawn(account)));
    }

    pub fn line_broke(&self, to: NodeId, since: Instant) {
        self.0.do_send(LineBroke(to, since));
    }

    pub async fn recall(&self) {
        let _ = self.0.send(Recall).await;
    }
}

/// Every call posts its message at once, so a room hears one caller in the order of the calls.
#[derive(Clone)]
pub struct RoomHandle {
    pub address: RoomAddress,
    pub way: Way<LocalRoom>,
}

impl RoomHandle {
    pub fn code(&self) -> RoomCode {
        self.address.code
    }

    pub fn ask(&self, from: AccountId, action: Action) -> Pending {
        self.post(from, action, None)
    }

    /// Asks to join or to return, with the connection that the seat's events should go to.
    pub fn attach(&self, from: AccountId, action: Action, link: Link) -> Pending {
        self.post(from, action, Some(link))
    }

    pub fn disconnected(&self, account: AccountId, generation: Option<Generation>) {
        let RoomAddress { node, code } = self.address;
        match &self.way {
            Way::Here(room) => room.0.do_send(HungUp(account, generation)),
            Way::By(post) => post.send(node, Letter::HungUp(code, account, generation)),
            Way::Gone => {}
        }
    }

    fn post(&self, from: AccountId, action: Action, link: Option<Link>) -> Pending {
        let RoomAddress { node, code } = self.address;
        let answer = match &self.way {
            Way::Here(room) => {
                let (answer, answered) = oneshot::channel();
                room.0.do_send(Ask { from, action, link, answer });
                Coming::Here(answered)
            }
            Way::By(post) => {
                Coming::ByPost(post.ask(node, Query::Room(code, from, action, link.map(|link| link.generation))))
            }
            Way::Gone => Coming::Here(oneshot::channel().1),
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
    Here(oneshot::Receiver<Answer>),
    ByPost(Awaited),
}

impl Pending {
    /// The room, if it agreed. A room that has closed seats nobody.
    pub async fn answer(self) -> Result<RoomAddress, Refusal> {
        let answer: Answer = match self.answer {
            Coming::Here(answered) => answered.await.unwrap_or_else(|_| Err(ErrorCode::NotInRoom.into())),
            Coming::ByPost(awaited) => awaited.answer().await?,
        };
        answer.map(|()| self.room)
    }
}
