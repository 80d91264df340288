//! Sockets arriving, leaving and replacing one another, and questions about who is here.

use std::time::Duration;

use actix::prelude::*;
use hoilang_common::{Search, api::Status, protocol::Event};
use hoilang_core::{ConnectionId, Identity, room::Action};

use super::Lobby;
use crate::bus::{
    AskError, Output, RoomAddress, SessionHandle,
    lobby::{Arrival, Connect, CountOnline, Disconnect, ListPresent, StatusOf, WhoIsPresent},
};

/// "Offline" is held back this long, so that a quick reconnection never shows.
const OFFLINE_DELAY: Duration = Duration::from_secs(2);

impl Handler<Connect> for Lobby {
    type Result = ResponseFuture<Result<Option<RoomAddress>, AskError>>;

    fn handle(&mut self, Connect(arrival): Connect, _: &mut Context<Self>) -> Self::Result {
        let account = arrival.identity.id;
        let seat = self.check_reach(arrival.connection).map(|()| {
            // Its own node has told it that it is replaced.
            if self.presence.get(account).is_some_and(|present| present.session.connection.follows(arrival.connection))
            {
                return None;
            }
            let session = self.admit(arrival);
            let pending = self.room_of(account)?.room.attach(account, Action::Return, session);
            if self.blocks_anyone(account) {
                self.tell_room_of_blocks(account);
            }
            Some(pending)
        });
        Box::pin(async move {
            let Some(pending) = seat? else { return Ok(None) };
            match pending.answer().await {
                Ok(room) => Ok(Some(room)),
                Err(AskError::Refused(_)) => Ok(None),
                Err(error @ (AskError::Unreachable | AskError::InDoubt)) => Err(error),
            }
        })
    }
}

impl Handler<Disconnect> for Lobby {
    type Result = ();

    fn handle(&mut self, Disconnect(connection): Disconnect, _: &mut Context<Self>) {
        self.disconnect(connection);
    }
}

impl Lobby {
    pub(super) fn admit(&mut self, arrival: Arrival) -> SessionHandle {
        let account = arrival.identity.id;
        let session = self.parts.bus.session(arrival.connection);
        match self.presence.arrive(arrival, session.clone()) {
            Some(older) if older.session.connection != session.connection => {
                older.session.send(Output::last_event(&Event::Replaced));
            }
            Some(_) => {}
            None => self.status_changed([account]),
        }
        self.repeat_invites(account);
        session
    }

    pub(super) fn disconnect(&mut self, connection: ConnectionId) {
        let Some(present) = self.presence.current(connection) else { return };
        present.connected = false;
        let account = connection.account;
        if let Some(listing) = self.room_of(account) {
            listing.room.disconnected(account, None);
        }
        self.later(OFFLINE_DELAY, move |lobby| {
            if lobby.presence.current(connection).is_some() {
                lobby.status_changed([account]);
                lobby.presence.remove(account);
            }
        });
    }
}

impl Handler<StatusOf> for Lobby {
    type Result = MessageResult<StatusOf>;

    fn handle(&mut self, StatusOf(account): StatusOf, _: &mut Context<Self>) -> Self::Result {
        MessageResult(self.status(account))
    }
}

impl Handler<ListPresent> for Lobby {
    type Result = Vec<(Identity, Status)>;

    fn handle(&mut self, list: ListPresent, _: &mut Context<Self>) -> Self::Result {
        let found = self.presence.found_by(&Search::new(&list.search), &list.after, list.limit);
        found.into_iter().map(|identity| (identity.clone(), self.status(identity.id))).collect()
    }
}

impl Handler<WhoIsPresent> for Lobby {
    type Result = MessageResult<WhoIsPresent>;

    fn handle(&mut self, WhoIsPresent(accounts): WhoIsPresent, _: &mut Context<Self>) -> Self::Result {
        MessageResult(accounts.into_iter().filter(|&account| self.presence.get(account).is_some()).collect())
    }
}

impl Handler<CountOnline> for Lobby {
    type Result = usize;

    fn handle(&mut self, _: CountOnline, _: &mut Context<Self>) -> usize {
        self.presence.count()
    }
}
