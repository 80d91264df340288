//! Sockets arriving, leaving and replacing one another, and questions about who is here.

use std::{collections::HashSet, time::Duration};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Search,
    api::Status,
    protocol::{Event, Refusal},
};

use super::{Lobby, stopping::Hours};
use crate::{
    accounts::TokenHash,
    identity::{AccountId, Identity},
    room::{Action, Pending},
    session::{Generation, Link, Output},
};

/// "Offline" is held back this long, so that a quick reconnection never shows.
const OFFLINE_DELAY: Duration = Duration::from_secs(2);

/// Makes `link` the account's one connection. If the account has a seat, its room is asked too.
#[derive(Message)]
#[rtype(result = "Result<Option<Pending>, Refusal>")]
pub struct Connect {
    pub identity: Identity,
    pub link: Link,
    pub token: TokenHash,
    pub blocked: HashSet<AccountId>,
}

impl Handler<Connect> for Lobby {
    type Result = Result<Option<Pending>, Refusal>;

    fn handle(&mut self, Connect { identity, link, token, blocked }: Connect, _: &mut Context<Self>) -> Self::Result {
        if self.hours == Hours::Closed {
            return Err(ErrorCode::HallStopping.into());
        }
        let account = identity.id;
        self.watchers.remove(&account);
        match self.presence.arrive(identity, link.clone(), token, blocked) {
            Some(older) if older.link.generation != link.generation => {
                older.link.send(Output::last_event(&Event::Replaced));
            }
            Some(_) => {}
            None => self.status_changed([account]),
        }
        self.repeat_invites(account);
        self.hours.warning().into_iter().for_each(|warning| link.send(warning));
        Ok(self.room_of(account).map(|listing| listing.room.attach(account, Action::Return, link)))
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub struct Disconnect {
    pub account: AccountId,
    pub generation: Generation,
}

impl Handler<Disconnect> for Lobby {
    type Result = ();

    fn handle(&mut self, Disconnect { account, generation }: Disconnect, _: &mut Context<Self>) {
        let Some(present) = self.presence.current(account, generation) else { return };
        present.connected = false;
        self.watchers.remove(&account);
        if let Some(listing) = self.room_of(account) {
            listing.room.disconnected(account);
        }
        self.later(OFFLINE_DELAY, move |lobby| {
            if lobby.presence.current(account, generation).is_some() {
                lobby.status_changed([account]);
                lobby.presence.remove(account);
            }
        });
    }
}

/// Whom the account's socket was opened as, and with which token.
#[derive(Message)]
#[rtype(result = "Option<(Identity, Link, TokenHash)>")]
pub struct ConnectionOf(pub AccountId);

impl Handler<ConnectionOf> for Lobby {
    type Result = Option<(Identity, Link, TokenHash)>;

    fn handle(&mut self, ConnectionOf(account): ConnectionOf, _: &mut Context<Self>) -> Self::Result {
        self.presence
            .get(account)
            .map(|present| (present.identity.clone(), present.link.clone(), present.token.clone()))
    }
}

#[derive(Message)]
#[rtype(result = "Status")]
pub struct StatusOf(pub AccountId);

impl Handler<StatusOf> for Lobby {
    type Result = MessageResult<StatusOf>;

    fn handle(&mut self, StatusOf(account): StatusOf, _: &mut Context<Self>) -> Self::Result {
        MessageResult(self.status(account))
    }
}

/// A page of those who are not offline, from just after a sort key.
#[derive(Message)]
#[rtype(result = "Vec<(Identity, Status)>")]
pub struct ListPresent {
    pub search: Search,
    pub after: String,
    pub limit: usize,
}

impl Handler<ListPresent> for Lobby {
    type Result = Vec<(Identity, Status)>;

    fn handle(&mut self, list: ListPresent, _: &mut Context<Self>) -> Self::Result {
        let found = self.presence.found_by(&list.search, &list.after, list.limit);
        found.into_iter().map(|identity| (identity.clone(), self.status(identity.id))).collect()
    }
}

/// Which of these accounts are not offline.
#[derive(Message)]
#[rtype(result = "HashSet<AccountId>")]
pub struct WhoIsPresent(pub Vec<AccountId>);

impl Handler<WhoIsPresent> for Lobby {
    type Result = MessageResult<WhoIsPresent>;

    fn handle(&mut self, WhoIsPresent(accounts): WhoIsPresent, _: &mut Context<Self>) -> Self::Result {
        MessageResult(accounts.into_iter().filter(|&account| self.presence.get(account).is_some()).collect())
    }
}

#[derive(Message)]
#[rtype(result = "usize")]
pub struct CountOnline;

impl Handler<CountOnline> for Lobby {
    type Result = usize;

    fn handle(&mut self, _: CountOnline, _: &mut Context<Self>) -> usize {
        self.presence.count()
    }
}

pub struct Census {
    pub players: usize,
    pub rooms: usize,
    pub matches: usize,
}

#[derive(Message)]
#[rtype(result = "Census")]
pub struct TakeCensus;

impl Handler<TakeCensus> for Lobby {
    type Result = MessageResult<TakeCensus>;

    fn handle(&mut self, _: TakeCensus, _: &mut Context<Self>) -> Self::Result {
        let matches = self.rooms.values().filter(|listing| listing.summary.playing).count();
        MessageResult(Census { players: self.presence.count(), rooms: self.rooms.len(), matches })
    }
}
