//! Finding a game: the list of public rooms, and spectating.

use std::{cmp::Reverse, time::Duration};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, RoomCode,
    protocol::{Event, ListedRoom},
};
use hoilang_core::{AccountId, room::Action};

use super::{Listing, Lobby};
use crate::bus::{
    AskError, Output, Pending, Post, SessionHandle,
    lobby::{ListRooms, RoomList},
};

/// The list holds at most this many open rooms, and as many others.
const MOST_OF_A_KIND: usize = 25;

/// Making the list reads every room, so a newcomer may be given one that is this much older for each room there is.
const STALE_A_ROOM: Duration = Duration::from_micros(100);

impl Handler<ListRooms> for Lobby {
    type Result = Result<RoomList, AskError>;

    fn handle(&mut self, _: ListRooms, _: &mut Context<Self>) -> Self::Result {
        self.nodes.check_whole()?;
        let list = self.list.take().unwrap_or_else(|| Output::event(&Event::Rooms { rooms: self.listed_rooms() }));
        Ok(RoomList { list: self.list.insert(list).clone(), good_for: STALE_A_ROOM * self.rooms.len() as u32 })
    }
}

impl Lobby {
    pub(super) fn spectate(&mut self, account: AccountId, code: RoomCode) -> Result<Pending, AskError> {
        let again =
            self.room_of(account).is_some_and(|own| own.room.code() == code && own.spectators.contains(&account));
        if !again && !self.rooms.get(&code).is_some_and(|listing| listing.summary.listed) {
            return Err(ErrorCode::NoSuchRoom.into());
        }
        let (_, session) = if again { self.connected(account)? } else { self.unseated(account)? };
        self.let_watch(account, code, Action::Spectate, session)
    }

    /// Counts the account among a room's spectators, and asks the room.
    pub(super) fn let_watch(
        &mut self,
        account: AccountId,
        code: RoomCode,
        action: Action,
        session: SessionHandle,
    ) -> Result<Pending, AskError> {
        let listing = self.rooms.get_mut(&code).ok_or(ErrorCode::NoSuchRoom)?;
        self.nodes.check_heard(listing.room.address.node)?;
        listing.members.insert(account);
        let is_new = listing.spectators.insert(account);
        self.seats.insert(account, code);
        let pending = listing.room.attach(account, action, session);
        if is_new {
            self.rooms_changed();
        }
        Ok(pending)
    }

    /// The rooms that can be joined, newest first, and then the others, the most watched first.
    fn listed_rooms(&self) -> Vec<ListedRoom> {
        let public = self.rooms.values().filter(|listing| listing.summary.listed);
        let (mut open, mut others): (Vec<_>, Vec<_>) =
            public.partition(|listing| !listing.summary.playing && !listing.summary.full && !listing.summary.locked);
        open.sort_unstable_by_key(|listing| Reverse(listing.opened));
        others.sort_unstable_by_key(|listing| {
            Reverse((listing.spectators.len(), listing.summary.seated, listing.opened))
        });
        let describe = |Listing { room, game, summary, preview, spectators, .. }: &Listing| ListedRoom {
            code: room.code(),
            game: *game,
            names: preview.names.clone(),
            seated: summary.seated,
            playing: summary.playing,
            spectators: spectators.len(),
            settings: preview.settings.clone(),
            locked: summary.locked,
        };
        [open, others].into_iter().flat_map(|kind| kind.into_iter().take(MOST_OF_A_KIND)).map(describe).collect()
    }

    /// The nodes hear only of the first change since one of them asked for the list.
    pub(super) fn rooms_changed(&mut self) {
        if self.list.take().is_some() {
            self.parts.bus.post(Post::RoomsChanged);
        }
    }
}
