//! Sockets arriving, leaving and replacing one another, and questions about who is here.

use std::{collections::HashSet, time::Duration};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Search,
    api::Status,
    protocol::{Event, Refusal},
};
use serde::{Deserialize, Serialize};

use super::Lobby;
use crate::{
    identity::{AccountId, Identity},
    room::{Action, RoomAddress},
    session::{Generation, Link, Output},
};

/// "Offline" is held back this long, so that a quick reconnection never shows.
const OFFLINE_DELAY: Duration = Duration::from_secs(2);

/// All that the Lobby knows of a socket.
#[derive(Clone, Serialize, Deserialize)]
pub struct Arrival {
    pub identity: Identity,
    pub generation: Generation,
    /// When it said `hello`. Only this can tell the newer of two sockets that met no one Lobby.
    pub since_ms: i64,
    pub blocked: HashSet<AccountId>,
    pub watching: bool,
}

/// Makes a socket its account's one connection. If the account has a seat, gives the room once that has agreed.
#[derive(Clone, Message, Serialize, Deserialize)]
#[rtype(result = "Result<Option<RoomAddress>, Refusal>")]
pub struct Connect(pub Arrival);

impl Handler<Connect> for Lobby {
    type Result = ResponseFuture<Result<Option<RoomAddress>, Refusal>>;

    fn handle(&mut self, Connect(arrival): Connect, _: &mut Context<Self>) -> Self::Result {
        let account = arrival.identity.id;
        let seat = self.check_reach(arrival.generation).map(|()| {
            // Its own node has told it that it is replaced.
            if self.presence.get(account).is_some_and(|present| present.link.generation.follows(arrival.generation)) {
                return None;
            }
            let link = self.admit(arrival);
            let pending = self.room_of(account)?.room.attach(account, Action::Return, link);
            if self.blocks_anyone(account) {
                self.tell_room_of_blocks(account);
            }
            Some(pending)
        });
        Box::pin(async move {
            let Some(pending) = seat? else { return Ok(None) };
            match pending.answer().await {
                Err(refusal) if refusal.code == ErrorCode::NodeUnreachable => Err(refusal),
                answer => Ok(answer.ok()),
            }
        })
    }
}

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct Disconnect(pub Generation);

impl Handler<Disconnect> for Lobby {
    type Result = ();

    fn handle(&mut self, Disconnect(generation): Disconnect, _: &mut Context<Self>) {
        self.disconnect(generation);
    }
}

impl Lobby {
    pub(super) fn admit(&mut self, arrival: Arrival) -> Link {
        let (account, link) = (arrival.identity.id, self.services.link(arrival.generation));
        self.watchers.remove(&account);
        match self.presence.arrive(arrival, link.clone()) {
            Some(older) if older.link.generation != link.generation => {
                older.link.send(Output::last_event(&Event::Replaced));
            }
            Some(_) => {}
            None => self.status_changed([account]),
        }
        self.repeat_invites(account);
        link
    }

    pub(super) fn disconnect(&mut self, generation: Generation) {
        let Some(present) = self.presence.current(generation) else { return };
        present.connected = false;
        let account = generation.account;
        self.watchers.remove(&account);
        if let Some(listing) = self.room_of(account) {
            listing.room.disconnected(account, None);
        }
        self.later(OFFLINE_DELAY, move |lobby| {
            if lobby.presence.current(generation).is_some() {
                lobby.status_changed([account]);
                lobby.presence.remove(account);
            }
        });
    }
}

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "Status")]
pub struct StatusOf(pub AccountId);

impl Handler<StatusOf> for Lobby {
    type Result = MessageResult<StatusOf>;

    fn handle(&mut self, StatusOf(account): StatusOf, _: &mut Context<Self>) -> Self::Result {
        MessageResult(self.status(account))
    }
}

/// A page of those who are not offline, from just after a sort key.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "Vec<(Identity, Status)>")]
pub struct ListPresent {
    pub search: String,
    pub after: String,
    pub limit: usize,
}

impl Handler<ListPresent> for Lobby {
    type Result = Vec<(Identity, Status)>;

    fn handle(&mut self, list: ListPresent, _: &mut Context<Self>) -> Self::Result {
        let found = self.presence.found_by(&Search::new(&list.search), &list.after, list.limit);
        found.into_iter().map(|identity| (identity.clone(), self.status(identity.id))).collect()
    }
}

/// Which of these accounts are not offline.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "HashSet<AccountId>")]
pub struct WhoIsPresent(pub Vec<AccountId>);

impl Handler<WhoIsPresent> for Lobby {
    type Result = MessageResult<WhoIsPresent>;

    fn handle(&mut self, WhoIsPresent(accounts): WhoIsPresent, _: &mut Context<Self>) -> Self::Result {
        MessageResult(accounts.into_iter().filter(|&account| self.presence.get(account).is_some()).collect())
    }
}

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "usize")]
pub struct CountOnline;

impl Handler<CountOnline> for Lobby {
    type Result = usize;

    fn handle(&mut self, _: CountOnline, _: &mut Context<Self>) -> usize {
        self.presence.count()
    }
}
