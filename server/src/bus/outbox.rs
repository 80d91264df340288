//! The links to the other nodes, and what waits to go down each. Sending never waits.

use std::{
    collections::{BTreeMap, HashMap},
    mem,
    sync::atomic::{AtomicU64, Ordering},
    time::Instant,
};

use hoilang_core::{ConnectionId, NodeId};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::{Notify, oneshot};

use super::{
    ask_error::AskError,
    node_message::{Header, NodeMessage, NodeRequest},
    peer_link::{PeerLink, Received, Stamp},
    session::Output,
};

/// With the longest message, it stays within NATS's default of a megabyte a message.
const PACKET_BYTES: usize = 128 * 1024;
const MOST_ADDRESSEES: usize = 1000;

pub struct Outbox {
    own: NodeId,
    peers: Mutex<BTreeMap<NodeId, Peer>>,
    last_request: AtomicU64,
    last_split: Mutex<Option<Instant>>,
    pub due: Notify,
}

#[derive(Default)]
struct Peer {
    link: PeerLink,
    queue: Vec<NodeMessage>,
    /// A packet has to go, even with no messages.
    owes_beat: bool,
    awaited: HashMap<u64, oneshot::Sender<Value>>,
    is_leaving: bool,
}

impl Peer {
    /// Nothing of one round may cross in the next.
    fn forget_round(&mut self) {
        self.queue.clear();
        self.awaited.clear();
        self.owes_beat = true;
    }
}

/// The answer to a request. There is none to wait for if the link was down.
pub struct Awaited(Option<oneshot::Receiver<Value>>);

impl Awaited {
    pub async fn answer<T: DeserializeOwned>(self) -> Result<T, AskError> {
        let value = self.0.ok_or(AskError::Unreachable)?.await.ok();
        value.and_then(|value| serde_json::from_value(value).ok()).ok_or(AskError::InDoubt)
    }
}

impl Outbox {
    pub fn new(own: NodeId) -> Self {
        Self { own, peers: Mutex::default(), last_request: 0.into(), last_split: Mutex::default(), due: Notify::new() }
    }

    /// Of all the nodes, this one included.
    pub fn oldest(&self) -> NodeId {
        self.peers.lock().keys().next().map_or(self.own, |&peer| peer.min(self.own))
    }

    /// When a link was last seen to be broken.
    pub fn last_split(&self) -> Option<Instant> {
        *self.last_split.lock()
    }

    fn if_up<T>(&self, to: NodeId, queue: impl FnOnce(&mut Peer) -> T) -> Option<T> {
        let queued = self.peers.lock().get_mut(&to).filter(|peer| peer.link.is_up()).map(queue);
        self.due.notify_one();
        queued
    }

    /// A message is lost only if the link breaks, or is down.
    pub fn send(&self, to: NodeId, message: NodeMessage) {
        self.if_up(to, |peer| peer.queue.push(message));
    }

    pub fn send_to_all(&self, message: impl Fn() -> NodeMessage) {
        for peer in self.peers.lock().values_mut().filter(|peer| peer.link.is_up()) {
            peer.queue.push(message());
        }
        self.due.notify_one();
    }

    pub fn output(&self, to: ConnectionId, output: Output) {
        self.if_up(to.node, |peer| match peer.queue.last_mut() {
            Some(NodeMessage::Output(all, same)) if *same == output && all.len() < MOST_ADDRESSEES => all.push(to),
            _ => peer.queue.push(NodeMessage::Output(vec![to], output)),
        });
    }

    pub fn ask(&self, to: NodeId, request: NodeRequest) -> Awaited {
        let number = self.last_request.fetch_add(1, Ordering::Relaxed);
        let ask = |peer: &mut Peer| {
            let (answer, answered) = oneshot::channel();
            peer.awaited.insert(number, answer);
            peer.queue.push(NodeMessage::Request(number, request));
            answered
        };
        Awaited(self.if_up(to, |peer| (!peer.is_leaving).then(|| ask(peer))).flatten())
    }

    /// From now on a request to that node is unreachable.
    pub fn stop_asking(&self, node: NodeId) {
        self.peers.lock().entry(node).and_modify(|peer| peer.is_leaving = true);
    }

    pub fn answered(&self, by: NodeId, number: u64, answer: Value) {
        if let Some(asker) = self.peers.lock().get_mut(&by).and_then(|peer| peer.awaited.remove(&number)) {
            let _ = asker.send(answer);
        }
    }

    /// `None` unless the link is up.
    pub fn last_heard(&self, node: NodeId) -> Option<Instant> {
        self.peers.lock().get(&node)?.link.heard()
    }

    pub fn reaches(&self, node: NodeId) -> bool {
        node == self.own || self.last_heard(node).is_some()
    }

    pub fn unreached(&self) -> usize {
        self.peers.lock().values().filter(|peer| !peer.link.is_up()).count()
    }

    /// Opens links to the new nodes, and gives those that have gone, each with when it was last heard.
    pub fn set_nodes(&self, nodes: &[NodeId]) -> Vec<(NodeId, Option<Instant>)> {
        let mut peers = self.peers.lock();
        for &node in nodes.iter().filter(|&&node| node != self.own) {
            peers.entry(node).or_insert_with(|| Peer { owes_beat: true, ..Peer::default() });
        }
        self.due.notify_one();
        peers.extract_if(.., |node, _| !nodes.contains(node)).map(|(node, mut peer)| (node, peer.link.cut())).collect()
    }

    /// Has a packet go down every link. Gives those that have broken instead, each with when it was last heard.
    pub fn beat(&self, on_nats: bool, now: Instant) -> Vec<(NodeId, Instant)> {
        let mut broken = Vec::new();
        for (&node, peer) in self.peers.lock().iter_mut() {
            peer.owes_beat = true;
            if !on_nats || peer.link.is_silent(now) {
                broken.extend(peer.link.cut().map(|heard| (node, heard)));
                peer.forget_round();
            }
            if peer.link.is_broken() {
                *self.last_split.lock() = Some(now);
            }
        }
        self.due.notify_one();
        broken
    }

    /// Breaks a link that is up, and gives when it was last heard from.
    pub fn cut(&self, node: NodeId) -> Option<Instant> {
        let mut peers = self.peers.lock();
        let peer = peers.get_mut(&node)?;
        peer.forget_round();
        peer.link.cut()
    }

    /// `None` for a node that is not known to hold a lease.
    pub fn hear(&self, Header(from, stamp): Header, now: Instant) -> Option<Received> {
        let mut peers = self.peers.lock();
        let peer = peers.get_mut(&from)?;
        let received = peer.link.hear(stamp, now);
        if received.broke.is_some() || received.came_up {
            peer.forget_round();
            self.due.notify_one();
        }
        Some(received)
    }

    fn stamp(&self, to: NodeId) -> Option<Stamp> {
        self.peers.lock().get_mut(&to).map(|peer| peer.link.stamp())
    }

    /// Empties the queues. Only the thread that hears and beats may call it, so that no round ends meanwhile.
    pub fn packets(&self) -> serde_json::Result<Vec<(NodeId, Vec<u8>)>> {
        let take = |(&node, peer): (&NodeId, &mut Peer)| {
            (mem::take(&mut peer.owes_beat) || !peer.queue.is_empty()).then(|| (node, mem::take(&mut peer.queue)))
        };
        let queues = Vec::from_iter(self.peers.lock().iter_mut().filter_map(take));
        let mut packets = Vec::new();
        for (node, messages) in queues {
            let mut messages = messages.into_iter();
            while let Some(stamp) = self.stamp(node) {
                let mut packet = serde_json::to_vec(&Header(self.own, stamp))?;
                while packet.len() < PACKET_BYTES
                    && let Some(message) = messages.next()
                {
                    serde_json::to_writer(&mut packet, &message)?;
                }
                packets.push((node, packet));
                if messages.len() == 0 {
                    break;
                }
            }
        }
        Ok(packets)
    }
}
