//! The Noticeboard: sends the room list and the lobby's chat to the sockets of this node that watch them.
//!
//! Every node has one, so the Lobby's work does not grow with the crowd.

use std::{collections::HashMap, mem, sync::Arc, time::Instant};

use actix::prelude::*;
use hoilang_core::{AccountId, ConnectionId};
use tokio::{sync::oneshot, time::sleep};

use crate::bus::{
    Bus, NoticeboardMessage, Output, Post, SessionHandle,
    lobby::{ListRooms, RoomList},
    merge_delay,
};

pub struct Noticeboard {
    bus: Arc<Bus>,
    watchers: HashMap<ConnectionId, Watcher>,
    copy: Option<ListCopy>,
    is_refresh_due: bool,
}

struct Watcher {
    session: SessionHandle,
    /// Of the last list that it was sent.
    edition: Option<u64>,
}

/// The room list as it was last fetched.
struct ListCopy {
    list: Output,
    edition: u64,
    good_until: Instant,
}

enum Audience {
    All,
    Newcomer { connection: ConnectionId, _waiting: oneshot::Sender<()> },
}

#[derive(Message)]
#[rtype(result = "()")]
struct Refresh;

#[derive(Message)]
#[rtype(result = "()")]
struct Fetched(Audience, Option<RoomList>);

impl Actor for Noticeboard {
    type Context = Context<Self>;
}

impl Noticeboard {
    pub fn new(bus: Arc<Bus>) -> Self {
        Self { bus, watchers: HashMap::new(), copy: None, is_refresh_due: false }
    }

    fn refresh_later(&mut self, ctx: &Context<Self>) {
        if !self.watchers.is_empty() && !mem::replace(&mut self.is_refresh_due, true) {
            let wait = merge_delay(self.watchers.len());
            let address = ctx.address();
            actix::spawn(async move {
                sleep(wait).await;
                address.do_send(Refresh);
            });
        }
    }

    fn fetch(&self, audience: Audience, ctx: &Context<Self>) {
        let bus = self.bus.clone();
        let address = ctx.address();
        actix::spawn(async move { address.do_send(Fetched(audience, bus.ask_lobby(ListRooms).await.flatten().ok())) });
    }

    fn show(&mut self, audience: Audience) {
        let Some(copy) = &self.copy else { return };
        let show = |watcher: &mut Watcher| {
            if watcher.edition.replace(copy.edition) != Some(copy.edition) {
                watcher.session.send(copy.list.clone());
            }
        };
        match audience {
            Audience::All => self.watchers.values_mut().for_each(show),
            Audience::Newcomer { connection, .. } => self.watchers.get_mut(&connection).into_iter().for_each(show),
        }
    }

    fn repeat(&self, speaker: AccountId, line: &Output) {
        for (&connection, watcher) in self.watchers.iter().filter(|(connection, _)| connection.account != speaker) {
            if self.bus.registry.update(connection, |arrival| arrival.blocked.contains(&speaker)) == Some(false) {
                watcher.session.send(line.clone());
            }
        }
    }
}

impl Handler<NoticeboardMessage> for Noticeboard {
    type Result = ();

    fn handle(&mut self, message: NoticeboardMessage, ctx: &mut Context<Self>) {
        match message {
            NoticeboardMessage::Watch(session, _waiting) => {
                let connection = session.connection;
                let newcomer = Audience::Newcomer { connection, _waiting };
                self.watchers.insert(connection, Watcher { session, edition: None });
                if self.copy.as_ref().is_some_and(|copy| Instant::now() < copy.good_until) {
                    self.show(newcomer);
                    self.refresh_later(ctx);
                } else {
                    self.fetch(newcomer, ctx);
                }
            }
            NoticeboardMessage::Unwatch(connection) => drop(self.watchers.remove(&connection)),
            NoticeboardMessage::Posted(Post::RoomsChanged) => self.refresh_later(ctx),
            NoticeboardMessage::Posted(Post::Line { speaker, line }) => self.repeat(speaker, &line),
        }
    }
}

impl Handler<Refresh> for Noticeboard {
    type Result = ();

    fn handle(&mut self, _: Refresh, ctx: &mut Context<Self>) {
        self.is_refresh_due = false;
        self.fetch(Audience::All, ctx);
    }
}

impl Handler<Fetched> for Noticeboard {
    type Result = ();

    fn handle(&mut self, Fetched(audience, fetched): Fetched, ctx: &mut Context<Self>) {
        let Some(RoomList { list, good_for }) = fetched else { return self.refresh_later(ctx) };
        let edition = self.copy.as_ref().map_or(0, |old| old.edition + u64::from(old.list != list));
        self.copy = Some(ListCopy { list, edition, good_until: Instant::now() + good_for });
        self.show(audience);
    }
}
