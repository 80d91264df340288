//! The lines to the other nodes, and what waits to go down each. Posting never waits.

use std::{
    collections::{BTreeMap, HashMap},
    mem,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::Instant,
};

use hoilang_common::protocol::Refusal;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::{Notify, oneshot};

use super::{
    letters::{Header, Letter, Query},
    line::{Hearing, Line, Stamp},
};
use crate::{
    identity::NodeId,
    reach,
    session::{Generation, Output},
};

/// With the longest letter, it stays within NATS's default of a megabyte a message.
const PACKET_BYTES: usize = 128 * 1024;
const MOST_ADDRESSEES: usize = 1000;

pub struct Post {
    own: NodeId,
    peers: Mutex<BTreeMap<NodeId, Peer>>,
    last_query: AtomicU64,
    last_split: Mutex<Option<Instant>>,
    pub(super) due: Notify,
}

#[derive(Default)]
struct Peer {
    line: Line,
    outbox: Vec<Letter>,
    /// A packet has to go, even with no letters.
    owes_beat: bool,
    awaited: HashMap<u64, oneshot::Sender<Value>>,
}

impl Peer {
    /// Nothing of one round may cross in the next.
    fn forget_round(&mut self) {
        (self.outbox, self.awaited, self.owes_beat) = (Vec::new(), HashMap::new(), true);
    }
}

/// The answer to a query. There is none to wait for if the line was down.
pub struct Awaited(Option<oneshot::Receiver<Value>>);

impl Awaited {
    pub async fn answer<T: DeserializeOwned>(self) -> Result<T, Refusal> {
        let value = self.0.ok_or_else(reach::unreachable)?.await.ok();
        value.and_then(|value| serde_json::from_value(value).ok()).ok_or_else(reach::in_doubt)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Post {
    pub fn new(own: NodeId) -> Self {
        Self { own, peers: Mutex::default(), last_query: 0.into(), last_split: Mutex::default(), due: Notify::new() }
    }

    /// Of all the nodes, this one included.
    pub fn oldest(&self) -> NodeId {
        lock(&self.peers).keys().next().map_or(self.own, |&peer| peer.min(self.own))
    }

    /// When a line was last seen to be broken.
    pub fn last_split(&self) -> Option<Instant> {
        *lock(&self.last_split)
    }

    fn if_up<T>(&self, to: NodeId, post: impl FnOnce(&mut Peer) -> T) -> Option<T> {
        let posted = lock(&self.peers).get_mut(&to).filter(|peer| peer.line.is_up()).map(post);
        self.due.notify_one();
        posted
    }

    /// A letter is lost only if the line breaks, or is down.
    pub fn send(&self, to: NodeId, letter: Letter) {
        self.if_up(to, |peer| peer.outbox.push(letter));
    }

    pub fn send_to_all(&self, letter: impl Fn() -> Letter) {
        lock(&self.peers).values_mut().filter(|peer| peer.line.is_up()).for_each(|peer| peer.outbox.push(letter()));
        self.due.notify_one();
    }

    pub fn output(&self, to: Generation, output: Output) {
        self.if_up(to.node, |peer| match peer.outbox.last_mut() {
            Some(Letter::Output(all, same)) if *same == output && all.len() < MOST_ADDRESSEES => all.push(to),
            _ => peer.outbox.push(Letter::Output(vec![to], output)),
        });
    }

    pub fn ask(&self, to: NodeId, query: Query) -> Awaited {
        let number = self.last_query.fetch_add(1, Ordering::Relaxed);
        Awaited(self.if_up(to, |peer| {
            let (answer, answered) = oneshot::channel();
            peer.awaited.insert(number, answer);
            peer.outbox.push(Letter::Query(number, query));
            answered
        }))
    }

    pub(super) fn answered(&self, by: NodeId, number: u64, answer: Value) {
        if let Some(asker) = lock(&self.peers).get_mut(&by).and_then(|peer| peer.awaited.remove(&number)) {
            let _ = asker.send(answer);
        }
    }

    /// `None` unless the line is up.
    pub fn last_heard(&self, node: NodeId) -> Option<Instant> {
        lock(&self.peers).get(&node)?.line.heard()
    }

    pub fn reaches(&self, node: NodeId) -> bool {
        node == self.own || self.last_heard(node).is_some()
    }

    pub(super) fn unreached(&self) -> usize {
        lock(&self.peers).values().filter(|peer| !peer.line.is_up()).count()
    }

    /// Opens lines to the new nodes, and gives those that have gone, each with when it was last heard.
    pub(super) fn set_nodes(&self, nodes: &[NodeId]) -> Vec<(NodeId, Option<Instant>)> {
        let mut peers = lock(&self.peers);
        for &node in nodes.iter().filter(|&&node| node != self.own) {
            peers.entry(node).or_insert_with(|| Peer { owes_beat: true, ..Peer::default() });
        }
        self.due.notify_one();
        peers.extract_if(.., |node, _| !nodes.contains(node)).map(|(node, mut peer)| (node, peer.line.cut())).collect()
    }

    /// Has a packet go down every line. Gives those that have broken instead, each with when it was last heard.
    pub(super) fn beat(&self, on_nats: bool, now: Instant) -> Vec<(NodeId, Instant)> {
        let mut broken = Vec::new();
        for (&node, peer) in lock(&self.peers).iter_mut() {
            peer.owes_beat = true;
            if !on_nats || peer.line.is_silent(now) {
                broken.extend(peer.line.cut().map(|heard| (node, heard)));
                peer.forget_round();
            }
            if peer.line.is_broken() {
                *lock(&self.last_split) = Some(now);
            }
        }
        self.due.notify_one();
        broken
    }

    /// Breaks a line that is up, and gives when it was last heard from.
    pub(super) fn cut(&self, node: NodeId) -> Option<Instant> {
        let mut peers = lock(&self.peers);
        let peer = peers.get_mut(&node)?;
        peer.forget_round();
        peer.line.cut()
    }

    /// `None` for a node that is not known to hold a lease.
    pub(super) fn hear(&self, Header(from, stamp): Header, now: Instant) -> Option<Hearing> {
        let mut peers = lock(&self.peers);
        let peer = peers.get_mut(&from)?;
        let hearing = peer.line.hear(stamp, now);
        if hearing.broke.is_some() || hearing.came_up {
            peer.forget_round();
            self.due.notify_one();
        }
        Some(hearing)
    }

    fn stamp(&self, to: NodeId) -> Option<Stamp> {
        lock(&self.peers).get_mut(&to).map(|peer| peer.line.stamp())
    }

    /// Empties the outboxes. Only the thread that hears and beats may call it, so that no round ends meanwhile.
    pub(super) fn packets(&self) -> serde_json::Result<Vec<(NodeId, Vec<u8>)>> {
        let take = |(&node, peer): (&NodeId, &mut Peer)| {
            (mem::take(&mut peer.owes_beat) || !peer.outbox.is_empty()).then(|| (node, mem::take(&mut peer.outbox)))
        };
        let (outboxes, mut packets) = (Vec::from_iter(lock(&self.peers).iter_mut().filter_map(take)), Vec::new());
        for (node, letters) in outboxes {
            let mut letters = letters.into_iter();
            while let Some(stamp) = self.stamp(node) {
                let mut packet = serde_json::to_vec(&Header(self.own, stamp))?;
                while packet.len() < PACKET_BYTES
                    && let Some(letter) = letters.next()
                {
                    serde_json::to_writer(&mut packet, &letter)?;
                }
                packets.push((node, packet));
                if letters.len() == 0 {
                    break;
                }
            }
        }
        Ok(packets)
    }
}
