//! Sockets arriving, leaving and replacing one another, and questions about who is here.

use std::{collections::HashSet, time::Duration};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Game, Search,
    api::Status,
    protocol::{Event, Refusal},
};

use super::Lobby;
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
        if self.stopping {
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

    fn handle(&mut self, Disconnect { account, generation }: Disconnect, ctx: &mut Context<Self>) {
        let Some(present) = self.presence.current(account, generation) else { return };
        present.connected = false;
        self.watchers.remove(&account);
        if let Some(listing) = self.room_of(account) {
            listing.room.disconnected(account);
        }
        ctx.run_later(OFFLINE_DELAY, move |lobby, _| {
            if lobby.presence.current(account, generation).is_some() {
                lobby.status_changed([account]);
                lobby.presence.remove(account);
            }
        });
    }
}

/// Closes the account's socket if it was opened with one of these tokens.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Revoke {
    pub account: AccountId,
    pub tokens: Vec<TokenHash>,
}

impl Handler<Revoke> for Lobby {
    type Result = ();

    fn handle(&mut self, Revoke { account, tokens }: Revoke, _: &mut Context<Self>) {
        if let Some(present) = self.presence.get(account).filter(|present| tokens.contains(&present.token)) {
            present.link.send(Output::last_event(&Event::SignedOut));
        }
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
        let found = self.presence.found_by(&list.search, &list.after).take(list.limit);
        found.map(|identity| (identity.clone(), self.status(identity.id))).collect()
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

/// Whether anyone who shows as online is in a race.
#[derive(Message)]
#[rtype(result = "bool")]
pub struct AnyoneRacing;

impl Handler<AnyoneRacing> for Lobby {
    type Result = bool;

    fn handle(&mut self, _: AnyoneRacing, _: &mut Context<Self>) -> bool {
        let races = self.rooms.values().filter(|listing| listing.game == Game::NhatThoc);
        races.flat_map(|listing| &listing.members).any(|&account| self.status(account) == Status::Playing)
    }
}
