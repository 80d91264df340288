//! Acting on letters, and repairing what a broken line has lost.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use futures_util::{FutureExt, future::join_all};
use hoilang_common::ErrorCode;
use serde::Deserialize;
use serde_json::{Deserializer, Value};
use tokio::time::{sleep, timeout};

use super::{Letter, Node, Query, letters::Header};
use crate::{
    directory,
    identity::NodeId,
    lobby, reach,
    room::{self, RoomAddress},
};

/// How long a report waits for the lines to the other nodes.
const OTHER_LINES: Duration = Duration::from_millis(600);
const LINE_POLL: Duration = Duration::from_millis(10);

impl Node {
    pub(super) fn open_packet(&self, packet: &[u8]) -> serde_json::Result<()> {
        let mut reader = Deserializer::from_slice(packet);
        let (header, now) = (Header::deserialize(&mut reader)?, Instant::now());
        let from = header.0;
        let Some(hearing) = self.post.hear(header, now) else {
            // It has only just joined, or else it has lost its lease and counts for nothing.
            if !self.roster.borrow().gone.contains(&from) {
                self.nudged.notify_one();
            }
            return Ok(());
        };
        hearing.broke.into_iter().for_each(|heard| self.line_broke(from, heard));
        if hearing.came_up {
            self.line_came_up(from, now);
        }
        if hearing.in_order && self.services.owns_its_rooms() {
            for letter in reader.into_iter() {
                // Whoever waits for its answer has to be freed.
                self.deliver(from, letter.inspect_err(|_| self.cut(from))?);
            }
        }
        Ok(())
    }

    fn cut(&self, node: NodeId) {
        self.post.cut(node).into_iter().for_each(|heard| self.line_broke(node, heard));
    }

    fn deliver(&self, from: NodeId, letter: Letter) {
        let services = &self.services;
        let room = |code| services.room(RoomAddress { node: services.node, code });
        match letter {
            Letter::Output(to, output) => to.into_iter().for_each(|to| services.link(to).send(output.clone())),
            Letter::Query(number, Query::Lobby(question)) => self.answer(from, number, question.ask(&services.lobby)),
            Letter::Query(number, Query::Room(code, account, action, socket)) => {
                let pending = match socket {
                    Some(socket) => room(code).attach(account, action, services.link(socket)),
                    None => room(code).ask(account, action),
                };
                if let Some(socket) = socket.filter(|socket| !services.reaches(socket.node)) {
                    services
                        .residents
                        .room(code)
                        .into_iter()
                        .for_each(|room| room.line_broke(socket.node, Instant::now()));
                }
                let services = services.clone();
                let answer = pending.answer().map(move |answer| match answer {
                    // The room has closed here, to be reopened on another node.
                    Err(refusal) if refusal.code == ErrorCode::NotInRoom && services.residents.is_closed() => {
                        Err(reach::unreachable())
                    }
                    answer => answer.map(drop),
                });
                self.answer(from, number, answer.map(|answer| serde_json::to_value(answer).unwrap_or_default()));
            }
            Letter::Answer(number, answer) => self.post.answered(from, number, answer),
            Letter::Lobby(news) => news.tell(&services.lobby),
            Letter::Open(code, game, access, creator) => room::open(code, game, access, creator, services),
            Letter::HungUp(code, account, socket) => room(code).disconnected(account, socket),
            Letter::PlayersChanged(names) => services.directory.do_send(directory::Changed(names)),
            Letter::LeaseEnded => self.nudged.notify_one(),
        }
    }

    fn answer(&self, to: NodeId, number: u64, answer: impl Future<Output = Value> + 'static) {
        let post = self.post.clone();
        actix::spawn(answer.map(move |answer| post.send(to, Letter::Answer(number, answer))));
    }

    pub(super) fn line_broke(&self, node: NodeId, heard: Instant) {
        tracing::warn!(epoch = node.0, "a node cannot be reached");
        self.services.residents.part_from(node, heard);
        self.services.lobby.do_send(lobby::NodeLost(node));
    }

    fn line_came_up(&self, node: NodeId, now: Instant) {
        tracing::info!(epoch = node.0, "a node can be reached");
        // The Lobby may have joined a socket and a room across this line while it was down.
        self.services.residents.part_from(node, now);
        self.services.directory.do_send(directory::AllChanged);
        if node == self.post.oldest() {
            self.reports_due.send_modify(|count| *count += 1);
        }
    }

    /// Tells a Lobby that is new, or was cut off, of every room and socket on this node.
    pub(super) async fn report(self: Rc<Self>) {
        let (services, mut due) = (&self.services, self.reports_due.subscribe());
        due.mark_changed();
        while due.changed().await.is_ok() && !services.residents.is_closed() {
            // Sockets that were seated across a line just before it came up would have to come yet again.
            let lines_up = async {
                while self.post.unreached() > 0 {
                    sleep(LINE_POLL).await;
                }
            };
            let _ = timeout(OTHER_LINES, lines_up).await;
            due.mark_unchanged();
            let rooms = services.residents.rooms();
            join_all(rooms.iter().map(|(_, room)| room.recall())).await;
            // Then a part of it may have been lost.
            if due.has_changed().unwrap_or(true) || services.residents.is_closed() {
                continue;
            }
            let (rooms, is_open) = (rooms.iter().map(|&(code, _)| code).collect(), services.residents.is_open());
            services.residents.with_arrivals(|arrivals| {
                let sockets = arrivals.iter().map(|arrival| arrival.identity.id).collect();
                arrivals.into_iter().for_each(|arrival| services.tell_lobby(lobby::SocketFound(arrival)));
                services.tell_lobby(lobby::Reported { node: services.node, is_open, rooms, sockets });
            });
        }
    }
}
