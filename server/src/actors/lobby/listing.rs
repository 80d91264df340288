//! Finding a game: the list of public rooms, and spectating.

use std::{
    cmp::Reverse,
    time::{Duration, Instant},
};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, RoomCode,
    protocol::{Event, ListedRoom},
};
use hoilang_core::{AccountId, room::Action};

use super::{Listing, Lobby};
use crate::bus::{AskError, Output, Pending, SessionHandle, lobby::WatchLobby, merge_delay};

/// The list holds at most this many open rooms, and as many others.
const MOST_OF_A_KIND: usize = 25;

/// Making the list reads every room, so a newcomer may be given one that is this much older for each room there is.
const STALE_A_ROOM: Duration = Duration::from_micros(100);

#[derive(Default)]
pub(super) struct RoomList {
    made: Option<(Instant, Output)>,
    /// What every watcher has, unless it is `None`.
    sent: Option<Output>,
    is_due: bool,
}

impl Handler<WatchLobby> for Lobby {
    type Result = ();

    fn handle(&mut self, WatchLobby { account, watching }: WatchLobby, _: &mut Context<Self>) {
        if watching {
            self.watch(account);
        } else {
            self.watchers.remove(&account);
        }
    }
}

impl Lobby {
    pub(super) fn watch(&mut self, account: AccountId) {
        self.watchers.insert(account);
        let stale = STALE_A_ROOM * self.rooms.len() as u32;
        let list = match &self.list.made {
            Some((made, list)) if made.elapsed() < stale => list.clone(),
            _ => self.make_list(),
        };
        if self.watchers.len() == 1 {
            self.list.sent = Some(list.clone());
        }
        self.list.sent.take_if(|sent| *sent != list);
        if let Some(session) = self.presence.session(account) {
            session.send(list.clone());
        }
        self.rooms_changed();
    }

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

    fn make_list(&mut self) -> Output {
        let list = Output::event(&Event::Rooms { rooms: self.listed_rooms() });
        self.list.made.insert((Instant::now(), list)).1.clone()
    }

    pub(super) fn rooms_changed(&mut self) {
        if self.watchers.is_empty() || std::mem::replace(&mut self.list.is_due, true) {
            return;
        }
        self.later(merge_delay(self.watchers.len()), |lobby| {
            lobby.list.is_due = false;
            let list = lobby.make_list();
            if lobby.list.sent.replace(list.clone()).as_ref() != Some(&list) {
                for session in lobby.watchers.iter().filter_map(|&account| lobby.presence.session(account)) {
                    session.send(list.clone());
                }
            }
        });
    }
}
