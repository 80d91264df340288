//! Keeping this node's lease, and dealing with the nodes that lose theirs.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use async_nats::RequestErrorKind;
use hoilang_core::NodeId;
use hoilang_store::{Lease, Member, Store};
use tokio::time::{sleep, timeout};

use super::{GLANCE, Node};
use crate::bus::{Bus, NodeMessage, lobby};

const RENEWAL: Duration = Duration::from_millis(400);
/// NATS says at once that a subject has no listener.
const PROBE: Duration = Duration::from_millis(200);
/// A node that has had nothing to store for this long tries whether it could.
const WRITE_TRIAL: Duration = Duration::from_secs(2);
/// Long enough for a silent connection to be given up, and a new one to be tried.
const LONGEST_UNWRITABLE: Duration = Duration::from_secs(18);
const RETRY: Duration = Duration::from_millis(250);
/// However often the node is nudged.
const LEAST_PAUSE: Duration = Duration::from_millis(20);
/// Longer than a lease, so that what a dead node last said of itself cannot drive a live one out.
const LONGEST_STRANDED: Duration = Duration::from_secs(12);

#[derive(Clone, Default)]
pub struct Roster {
    /// The oldest first.
    pub live: Vec<NodeId>,
    pub gone: Vec<NodeId>,
    any_expired: bool,
}

/// Why a node cannot go on under its lease.
#[derive(Debug, thiserror::Error)]
pub enum Departure {
    #[error("this node's lease has run out, so its rooms are no longer its own")]
    Lapsed,
    #[error("this node is cut off from the others, so it hands its rooms over")]
    Stranded,
}

impl Node {
    pub async fn must_depart(&self) -> Departure {
        loop {
            if !self.bus.owns_its_rooms() {
                return Departure::Lapsed;
            } else if self.stranded.get().is_some_and(|since| since.elapsed() > LONGEST_STRANDED) {
                return Departure::Stranded;
            }
            sleep(GLANCE).await;
        }
    }

    pub(super) async fn keep_lease(self: Rc<Self>) {
        let Some(lease) = self.store.lease() else { return };
        while lease.holds() {
            if lease.since_last_write() > LONGEST_UNWRITABLE {
                return tracing::error!("this node cannot write to the database, so it lets its lease run out");
            }
            match self.renew(lease).await {
                Ok(()) => drop(timeout(RENEWAL, self.nudged.notified()).await),
                Err(error) => {
                    tracing::warn!(%error, "this node's lease could not be renewed");
                    sleep(RETRY).await;
                }
            }
            sleep(LEAST_PAUSE).await;
        }
    }

    pub(super) async fn keep_trying_to_write(self: Rc<Self>) {
        let Some(lease) = self.store.lease() else { return };
        while lease.holds() && !self.bus.registry.is_closed() {
            if lease.since_last_write() > WRITE_TRIAL {
                let _ = self.store.try_writing().await;
            }
            sleep(RENEWAL).await;
        }
    }

    pub(super) async fn renew(&self, lease: &Lease) -> hoilang_store::Result<()> {
        let members = lease.renew(self.is_on_nats()).await?;
        if !lease.holds() {
            return Ok(());
        }
        for member in members.iter().filter(|member| member.has_hung_up && !member.expired) {
            if self.has_left_nats(member.node()).await {
                tracing::warn!(
                    epoch = member.node().0,
                    "a node has closed all its connections, so its lease is cut short"
                );
                lease.cut_short(member.node()).await?;
                self.nudged.notify_one();
            }
        }
        let live = Vec::from_iter(members.iter().map(Member::node));
        let lobby_node = self.outbox.oldest();
        let gone = self.outbox.set_nodes(&live);
        for &(node, heard) in &gone {
            tracing::info!(epoch = node.0, "a node has gone");
            self.bus.registry.part_from(node, heard.unwrap_or_else(Instant::now));
            self.bus.local_lobby.tell(lobby::NodeLost(node));
        }
        if self.outbox.oldest() != lobby_node {
            self.reports_due.send_modify(|count| *count += 1);
        }
        self.stranded.set(self.is_stranded(&members).then(|| self.stranded.get().unwrap_or_else(Instant::now)));

        let metrics = &self.metrics;
        metrics.nodes.set(live.len() as i64);
        metrics.nodes_unreachable.set(self.outbox.unreached() as i64);
        self.roster.send_modify(|roster| {
            roster.live = live;
            roster.any_expired = members.iter().any(|member| member.expired);
            roster.gone.extend(gone.iter().map(|&(node, _)| node));
        });
        Ok(())
    }

    /// With its link still up, it is not NATS that has gone away and come back.
    async fn has_left_nats(&self, node: NodeId) -> bool {
        let probe = async || timeout(PROBE, self.nats.request(self.subject(node), "".into())).await;
        self.outbox.reaches(node)
            && matches!(probe().await, Ok(Err(error)) if error.kind() == RequestErrorKind::NoResponders)
    }

    /// While NATS is down for all, nobody is.
    fn is_stranded(&self, members: &[Member]) -> bool {
        if self.is_on_nats() {
            members.first().is_some_and(|lobby_node| lobby_node.on_nats && !self.outbox.reaches(lobby_node.node()))
        } else {
            members.iter().any(|member| member.on_nats)
        }
    }

    /// Any node ends the leases that have expired. The oldest then takes over their rooms.
    pub(super) async fn expire_leases(self: Rc<Self>) {
        let bus = &self.bus;
        let mut rosters = self.roster.subscribe();
        let mut gone_so_far = None;
        rosters.mark_changed();
        while rosters.changed().await.is_ok() && !bus.registry.is_closed() {
            let Roster { live, gone, any_expired } = rosters.borrow().clone();
            let outcome = if any_expired {
                self.store.matches.expire_leases().await.map(|()| {
                    self.outbox.send_to_all(|| NodeMessage::LeaseEnded);
                    self.nudged.notify_one();
                })
            } else if live.first() == Some(&bus.node) && gone_so_far != Some(gone.len()) {
                let count = gone.len();
                take_over(&self.store, bus, live, gone).await.map(|()| gone_so_far = Some(count))
            } else {
                Ok(())
            };
            if let Err(error) = outcome {
                tracing::error!(%error, "a node that has gone could not be dealt with yet");
            }
        }
    }
}

/// Gives this node's Lobby the rooms that have no owner. A hall that runs alone does it once, as it starts.
pub async fn take_over(store: &Store, bus: &Bus, live: Vec<NodeId>, gone: Vec<NodeId>) -> hoilang_store::Result<()> {
    let banned = store.accounts.banned_in_play().await?;
    let orphans = store.matches.adopt_orphans(&live).await?;
    bus.local_lobby.take_over.do_send(lobby::TakeOver { live, gone, orphans, banned });
    Ok(())
}
