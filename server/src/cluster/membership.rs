//! Keeping this node's lease, and dealing with the nodes that lose theirs.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use tokio::time::{sleep, timeout};

use super::{GLANCE, Letter, Node};
use crate::{
    identity::NodeId,
    lobby,
    services::Services,
    store::{self, Lease, Member},
};

const RENEWAL: Duration = Duration::from_secs(1);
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
            if !self.services.owns_its_rooms() {
                return Departure::Lapsed;
            } else if self.stranded.get().is_some_and(|since| since.elapsed() > LONGEST_STRANDED) {
                return Departure::Stranded;
            }
            sleep(GLANCE).await;
        }
    }

    pub(super) async fn keep_lease(self: Rc<Self>) {
        let Some(lease) = self.services.store.lease() else { return };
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
        let Some(lease) = self.services.store.lease() else { return };
        while lease.holds() && !self.services.residents.is_closed() {
            if lease.since_last_write() > WRITE_TRIAL {
                let _ = self.services.store.try_writing().await;
            }
            sleep(RENEWAL).await;
        }
    }

    pub(super) async fn renew(&self, lease: &Lease) -> store::Result<()> {
        let members = lease.renew(self.is_on_nats()).await?;
        if !lease.holds() {
            return Ok(());
        }
        let (live, keeper) = (Vec::from_iter(members.iter().map(Member::node)), self.post.oldest());
        let gone = self.post.set_nodes(&live);
        for &(node, heard) in &gone {
            tracing::info!(epoch = node.0, "a node has gone");
            self.services.residents.part_from(node, heard.unwrap_or_else(Instant::now));
            self.services.lobby.do_send(lobby::NodeLost(node));
        }
        if self.post.oldest() != keeper {
            self.reports_due.send_modify(|count| *count += 1);
        }
        self.stranded.set(self.is_stranded(&members).then(|| self.stranded.get().unwrap_or_else(Instant::now)));

        let metrics = &self.services.metrics;
        metrics.nodes.set(live.len() as i64);
        metrics.nodes_unreachable.set(self.post.unreached() as i64);
        self.roster.send_modify(|roster| {
            (roster.live, roster.any_expired) = (live, members.iter().any(|member| member.expired));
            roster.gone.extend(gone.iter().map(|&(node, _)| node));
        });
        Ok(())
    }

    /// While NATS is down for all, nobody is.
    fn is_stranded(&self, members: &[Member]) -> bool {
        if self.is_on_nats() {
            members.first().is_some_and(|keeper| keeper.on_nats && !self.post.reaches(keeper.node()))
        } else {
            members.iter().any(|member| member.on_nats)
        }
    }

    /// Any node ends the leases that have expired. The oldest then takes over their rooms.
    pub(super) async fn bury(self: Rc<Self>) {
        let (services, mut rosters, mut buried) = (&self.services, self.roster.subscribe(), None);
        rosters.mark_changed();
        while rosters.changed().await.is_ok() && !services.residents.is_closed() {
            let Roster { live, gone, any_expired } = rosters.borrow().clone();
            let outcome = if any_expired {
                services.store.end_expired_leases().await.map(|()| {
                    self.post.send_to_all(|| Letter::LeaseEnded);
                    self.nudged.notify_one();
                })
            } else if live.first() == Some(&services.node) && buried != Some(gone.len()) {
                let count = gone.len();
                take_over(services, live, gone).await.map(|()| buried = Some(count))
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
pub async fn take_over(services: &Services, live: Vec<NodeId>, gone: Vec<NodeId>) -> store::Result<()> {
    let banned = services.store.banned_in_play().await?;
    let orphans = services.store.adopt_orphans(&live).await?;
    services.lobby.do_send(lobby::TakeOver { live, gone, orphans, banned });
    Ok(())
}
