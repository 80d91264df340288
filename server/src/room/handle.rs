//! How the other actors speak to a room.

use std::sync::Arc;

use actix::prelude::*;
use hoilang_common::{ErrorCode, RoomCode, protocol::Refusal};
use tokio::sync::oneshot;

use super::{Action, Room, machine::Input};
use crate::{identity::AccountId, session::Link};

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

/// Every call posts its message at once, so a room hears one caller in the order of the calls.
#[derive(Clone)]
pub struct RoomHandle {
    pub code: RoomCode,
    /// Cloning an address itself allocates, and every request clones a handle.
    address: Arc<Addr<Room>>,
}

impl RoomHandle {
    pub(super) fn new(code: RoomCode, address: Addr<Room>) -> Self {
        Self { code, address: address.into() }
    }

    pub fn ask(&self, from: AccountId, action: Action) -> Pending {
        self.post(from, action, None)
    }

    /// Asks to join or to return, with the connection that the seat's events should go to.
    pub fn attach(&self, from: AccountId, action: Action, link: Link) -> Pending {
        self.post(from, action, Some(link))
    }

    pub fn disconnected(&self, account: AccountId) {
        self.address.do_send(Note(Input::Disconnected(account)));
    }

    pub fn drain(&self) {
        self.address.do_send(Note(Input::Drain));
    }

    pub fn stop(&self) {
        self.address.do_send(Note(Input::Stop));
    }

    fn post(&self, from: AccountId, action: Action, link: Option<Link>) -> Pending {
        let (answer, answered) = oneshot::channel();
        self.address.do_send(Ask { from, action, link, answer });
        Pending { room: self.clone(), answered }
    }
}

/// A request that a room has yet to answer.
pub struct Pending {
    room: RoomHandle,
    answered: oneshot::Receiver<Answer>,
}

impl Pending {
    /// The room, if it agreed. A room that has closed seats nobody.
    pub async fn answer(self) -> Result<RoomHandle, Refusal> {
        self.answered.await.unwrap_or_else(|_| Err(ErrorCode::NotInRoom.into())).map(|()| self.room)
    }
}
