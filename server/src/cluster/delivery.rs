//! Acting on messages, and repairing what a broken link has lost.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use futures_util::{FutureExt, future::join_all};
use hoilang_core::NodeId;
use serde::Deserialize;
use serde_json::{Deserializer, Value};
use tokio::time::{sleep, timeout};

use super::Node;
use crate::bus::{
    AskError, ContestChanged, DirectoryMessage, Header, NodeMessage, NodeRequest, Post, RoomAddress, lobby,
};

/// How long a report waits for the links to the other nodes.
const OTHER_LINKS: Duration = Duration::from_millis(600);
const LINK_POLL: Duration = Duration::from_millis(10);

impl Node {
    pub(super) fn open_packet(&self, packet: &[u8]) -> serde_json::Result<()> {
        let mut reader = Deserializer::from_slice(packet);
        let header = Header::deserialize(&mut reader)?;
        let now = Instant::now();
        let from = header.0;
        let Some(received) = self.outbox.hear(header, now) else {
            // It has only just joined, or else it has lost its lease and counts for nothing.
            if !self.roster.borrow().gone.contains(&from) {
                self.nudged.notify_one();
            }
            return Ok(());
        };
        if let Some(heard) = received.broke {
            self.link_broke(from, heard);
        }
        if received.came_up {
            self.link_came_up(from, now);
        }
        if received.in_order && self.bus.owns_its_rooms() {
            for message in reader.into_iter() {
                // Whoever waits for its answer has to be freed.
                self.deliver(from, message.inspect_err(|_| self.cut(from))?);
            }
        }
        Ok(())
    }

    fn cut(&self, node: NodeId) {
        if let Some(heard) = self.outbox.cut(node) {
            self.link_broke(node, heard);
        }
    }

    fn deliver(&self, from: NodeId, message: NodeMessage) {
        let bus = &self.bus;
        let room = |code| bus.room(RoomAddress { node: bus.node, code });
        match message {
            NodeMessage::Output(to, output) => {
                for to in to {
                    bus.session(to).send(output.clone());
                }
            }
            NodeMessage::Request(number, NodeRequest::Lobby(message)) => {
                self.answer(from, number, message.ask(&bus.local_lobby))
            }
            NodeMessage::Request(number, NodeRequest::Room(code, account, action, socket)) => {
                let pending = match socket {
                    Some(socket) => room(code).attach(account, action, bus.session(socket)),
                    None => room(code).ask(account, action),
                };
                if let Some(socket) = socket.filter(|socket| !bus.reaches(socket.node))
                    && let Some(room) = bus.registry.room(code)
                {
                    room.link_broke(socket.node, Instant::now());
                }
                let bus = bus.clone();
                let answer = pending.answer().map(move |answer| match answer {
                    // The room has closed here, to be reopened on another node.
                    Err(_) if bus.is_handing_over() => Err(AskError::Unreachable),
                    answer => answer.map(drop),
                });
                self.answer(from, number, answer.map(|answer| serde_json::to_value(answer).unwrap_or_default()));
            }
            NodeMessage::Request(number, NodeRequest::Farewell) => {
                self.outbox.stop_asking(from);
                self.outbox.send(from, NodeMessage::Answer(number, Value::Null));
            }
            NodeMessage::Posted(post) => bus.post_locally(post),
            NodeMessage::Answer(number, answer) => self.outbox.answered(from, number, answer),
            NodeMessage::Lobby(news) => news.tell(&bus.local_lobby),
            NodeMessage::Open(code, spec) => self.rooms.open(code, spec),
            NodeMessage::MatchEnded(ended) => bus.publish_locally(&ended),
            NodeMessage::ContestChanged(id) => bus.contests.do_send(ContestChanged(id)),
            NodeMessage::ToEveryone(output) => bus.registry.tell_all(&output),
            NodeMessage::HungUp(code, account, socket) => room(code).disconnected(account, socket),
            NodeMessage::PlayersChanged(names) => bus.directory.do_send(DirectoryMessage::Changed(names)),
            NodeMessage::LeaseEnded => self.nudged.notify_one(),
        }
    }

    fn answer(&self, to: NodeId, number: u64, answer: impl Future<Output = Value> + 'static) {
        let outbox = self.outbox.clone();
        actix::spawn(answer.map(move |answer| outbox.send(to, NodeMessage::Answer(number, answer))));
    }

    pub(super) fn link_broke(&self, node: NodeId, heard: Instant) {
        tracing::warn!(epoch = node.0, "a node cannot be reached");
        self.bus.registry.part_from(node, heard);
        self.bus.local_lobby.tell(lobby::NodeLost(node));
    }

    fn link_came_up(&self, node: NodeId, now: Instant) {
        tracing::info!(epoch = node.0, "a node can be reached");
        // The Lobby may have joined a socket and a room across this link while it was down.
        self.bus.registry.part_from(node, now);
        self.bus.directory.do_send(DirectoryMessage::AllChanged);
        if node == self.outbox.oldest() {
            self.reports_due.send_modify(|count| *count += 1);
        }
    }

    /// Tells a Lobby that is new, or was cut off, of every room and socket on this node.
    pub(super) async fn report(self: Rc<Self>) {
        let bus = &self.bus;
        let mut due = self.reports_due.subscribe();
        due.mark_changed();
        while due.changed().await.is_ok() && !bus.registry.is_closed() {
            // Sockets that were seated across a link just before it came up would have to come yet again.
            let links_up = async {
                while self.outbox.unreached() > 0 {
                    sleep(LINK_POLL).await;
                }
            };
            let _ = timeout(OTHER_LINKS, links_up).await;
            due.mark_unchanged();
            bus.post_locally(Post::RoomsChanged);
            let rooms = bus.registry.rooms();
            join_all(rooms.iter().map(|(_, room)| room.report())).await;
            // Then a part of it may have been lost.
            if due.has_changed().unwrap_or(true) || bus.registry.is_closed() {
                continue;
            }
            let rooms = rooms.iter().map(|&(code, _)| code).collect();
            let is_open = bus.registry.is_open();
            bus.registry.with_arrivals(|arrivals| {
                let sockets = arrivals.iter().map(|arrival| arrival.identity.id).collect();
                for arrival in arrivals {
                    bus.tell_lobby(lobby::SocketFound(arrival));
                }
                bus.tell_lobby(lobby::Reported { node: bus.node, is_open, rooms, sockets });
            });
        }
    }
}
