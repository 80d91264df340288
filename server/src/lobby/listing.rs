//! Finding a game: the list of public rooms, quick match and spectating.

use std::{cmp::Reverse, time::Duration};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Game, RoomCode,
    protocol::{Event, ListedRoom, Refusal},
};

use super::{Listing, Lobby, stopping::Hours};
use crate::{
    identity::AccountId,
    room::{Access, Action, Pending},
    session::Output,
};

/// Changes within this time share one `rooms` event.
const MERGE_DELAY: Duration = Duration::from_millis(250);
/// The list holds at most this many open rooms, and as many others.
const MOST_OF_A_KIND: usize = 25;

/// Starts or stops sending an account the room list and the lobby's chat.
#[derive(Message)]
#[rtype(result = "()")]
pub struct WatchLobby {
    pub account: AccountId,
    pub watching: bool,
}

impl Handler<WatchLobby> for Lobby {
    type Result = ();

    fn handle(&mut self, WatchLobby { account, watching }: WatchLobby, _: &mut Context<Self>) {
        if watching {
            self.watchers.insert(account);
            self.tell(account, &Event::Rooms { rooms: self.listed_rooms() });
        } else {
            self.watchers.remove(&account);
        }
    }
}

#[derive(Message)]
#[rtype(result = "Result<Pending, Refusal>")]
pub struct QuickMatch {
    pub account: AccountId,
    pub game: Game,
    pub arbiter: ArbiterHandle,
}

impl Handler<QuickMatch> for Lobby {
    type Result = Result<Pending, Refusal>;

    /// Whoever is waiting has a seat and the caller has none, so they are never one account.
    fn handle(&mut self, QuickMatch { account, game, arbiter }: QuickMatch, _: &mut Context<Self>) -> Self::Result {
        let player = self.unseated(account)?;
        let suits = |listing: &&Listing| {
            let mut players = listing.players();
            let waiting =
                players.next().filter(|_| listing.game == game && listing.summary.quick && players.next().is_none());
            waiting.is_some_and(|other| !self.blocks(account, other) && !self.blocks(other, account))
        };
        let code = match self.rooms.values().filter(suits).min_by_key(|listing| listing.opened) {
            Some(listing) if self.hours == Hours::Open => listing.room.code,
            _ => self.open_room(game, Access::Quick, &arbiter)?,
        };
        self.reserve(player, code)
    }
}

#[derive(Message)]
#[rtype(result = "Result<Pending, Refusal>")]
pub struct Spectate {
    pub account: AccountId,
    pub code: RoomCode,
}

impl Handler<Spectate> for Lobby {
    type Result = Result<Pending, Refusal>;

    fn handle(&mut self, Spectate { account, code }: Spectate, ctx: &mut Context<Self>) -> Self::Result {
        let again = self.room_of(account).is_some_and(|own| own.room.code == code && own.spectators.contains(&account));
        let (_, link) = if again { self.connected(account)? } else { self.unseated(account)? };
        self.rooms_changed(ctx);
        let listing = self.rooms.get_mut(&code).filter(|listing| again || listing.summary.listed);
        let listing = listing.ok_or(ErrorCode::NoSuchRoom)?;
        listing.members.insert(account);
        listing.spectators.insert(account);
        self.seats.insert(account, code);
        Ok(listing.room.attach(account, Action::Spectate, link))
    }
}

impl Lobby {
    /// The rooms that can be joined, newest first, and then the others, the most watched first.
    fn listed_rooms(&self) -> Vec<ListedRoom> {
        let public = self.rooms.values().filter(|listing| listing.summary.listed);
        let (mut open, mut others): (Vec<_>, Vec<_>) =
            public.partition(|listing| !listing.summary.playing && !listing.summary.full);
        open.sort_unstable_by_key(|listing| Reverse(listing.opened));
        others.sort_unstable_by_key(|listing| {
            Reverse((listing.spectators.len(), listing.summary.seated, listing.opened))
        });
        let describe = |Listing { room, game, summary, names, spectators, .. }: &Listing| {
            ListedRoom::new(room.code, *game, names.clone(), summary.seated, summary.playing, spectators.len())
        };
        [open, others].into_iter().flat_map(|kind| kind.into_iter().take(MOST_OF_A_KIND)).map(describe).collect()
    }

    pub(super) fn rooms_changed(&mut self, ctx: &mut Context<Self>) {
        if self.watchers.is_empty() || std::mem::replace(&mut self.list_is_due, true) {
            return;
        }
        ctx.run_later(MERGE_DELAY, |lobby, _| {
            lobby.list_is_due = false;
            let list = Output::event(&Event::Rooms { rooms: lobby.listed_rooms() });
            lobby
                .watchers
                .iter()
                .filter_map(|&account| lobby.presence.link(account))
                .for_each(|link| link.send(list.clone()));
        });
    }
}
