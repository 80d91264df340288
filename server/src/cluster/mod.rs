//! One hall on several nodes. PostgreSQL says which nodes there are, and NATS carries their messages.
//!
//! The oldest node keeps the Lobby, and takes over the rooms of any node that goes. Nothing here is used by a hall
//! that runs alone. The other actors reach another node only through the [`bus`](crate::bus).

mod delivery;
mod membership;
mod nats;

use std::{
    cell::Cell,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use async_nats::{Client, Subject, Subscriber, connection::State};
use futures_util::{StreamExt, future::join_all};
use hoilang_core::NodeId;
use hoilang_store::Store;
pub use membership::take_over;
pub use nats::Nats;
use tokio::{
    sync::{Notify, watch},
    time::{sleep, timeout},
};

use crate::{
    bus::{Bus, NodeMessage, NodeRequest, Outbox, RoomStarter},
    runtime::Metrics,
};

const BEAT: Duration = Duration::from_secs(1);
/// How soon a lost connection to NATS is noticed, and a new one is used.
const GLANCE: Duration = Duration::from_millis(100);
/// After a packet has gone, messages gather for this long, so that a busy node sends many in each.
const GATHERING: Duration = Duration::from_millis(2);
const LAST_MESSAGES: Duration = Duration::from_secs(1);

/// This node's part in the hall. All of it runs on one thread.
pub struct Node {
    bus: Arc<Bus>,
    store: Store,
    rooms: Arc<dyn RoomStarter>,
    metrics: Arc<Metrics>,
    outbox: Arc<Outbox>,
    nats: Client,
    /// Each node's subject is this and its epoch.
    prefix: String,
    roster: watch::Sender<membership::Roster>,
    /// The leases are worth a look.
    nudged: Notify,
    /// How often the Lobby has needed a report, which it is sent at each change.
    reports_due: watch::Sender<u64>,
    /// Since when this node has been without the Lobby while others had it.
    stranded: Cell<Option<Instant>>,
}

impl Node {
    /// `None` for a hall that runs alone.
    pub async fn join(
        nats: Option<Client>,
        bus: Arc<Bus>,
        store: &Store,
        rooms: Arc<dyn RoomStarter>,
        metrics: Arc<Metrics>,
    ) -> std::io::Result<Option<Rc<Self>>> {
        let (Some(nats), Some(outbox), Some(lease)) = (nats, bus.outbox().cloned(), store.lease()) else {
            return Ok(None);
        };
        let node = Rc::new(Self {
            bus,
            store: store.clone(),
            rooms,
            metrics,
            outbox,
            nats,
            prefix: format!("hoilang.{}", lease.run),
            roster: watch::Sender::default(),
            nudged: Notify::new(),
            reports_due: watch::Sender::default(),
            stranded: Cell::default(),
        });
        let inbox = node.nats.subscribe(node.subject(lease.node)).await.map_err(std::io::Error::other)?;
        node.renew(lease).await.map_err(std::io::Error::other)?;
        tracing::info!(epoch = lease.node.0, nodes = node.roster.borrow().live.len(), "this node has joined the hall");
        actix::spawn(node.clone().receive(inbox));
        actix::spawn(node.clone().send());
        actix::spawn(node.clone().beat());
        actix::spawn(node.clone().report());
        actix::spawn(node.clone().keep_lease());
        actix::spawn(node.clone().keep_trying_to_write());
        actix::spawn(node.clone().expire_leases());
        Ok(Some(node))
    }

    /// Has the others ask nothing more of this node. What they have asked so far has arrived when it returns.
    pub async fn say_farewell(&self) {
        let live = self.roster.borrow().live.clone();
        let answers = live.into_iter().map(|node| self.outbox.ask(node, NodeRequest::Farewell).answer::<()>());
        let _ = timeout(LAST_MESSAGES, join_all(answers)).await;
    }

    /// Tells the others that this node's lease has ended, behind all else that it had to say.
    pub async fn leave(&self) {
        self.outbox.send_to_all(|| NodeMessage::LeaseEnded);
        let sending = async {
            self.send_packets().await;
            self.nats.flush().await
        };
        let _ = timeout(LAST_MESSAGES, sending).await;
    }

    fn subject(&self, node: NodeId) -> Subject {
        format!("{}.{}", self.prefix, node.0).into()
    }

    fn is_on_nats(&self) -> bool {
        self.nats.connection_state() == State::Connected
    }

    async fn receive(self: Rc<Self>, mut inbox: Subscriber) {
        while let Some(message) = inbox.next().await {
            if message.reply.is_some() {
                // It only asks whether anyone listens.
            } else if let Err(error) = self.open_packet(&message.payload) {
                tracing::error!(kind = ?error.classify(), "a message from NATS cannot be read");
            }
        }
    }

    async fn send(self: Rc<Self>) {
        loop {
            self.outbox.due.notified().await;
            self.send_packets().await;
            sleep(GATHERING).await;
        }
    }

    /// A packet that is not sent leaves a gap, which the other end notices.
    async fn send_packets(&self) {
        let packets = self.outbox.packets().inspect_err(|error| tracing::error!(%error, "a message cannot be written"));
        for (node, packet) in packets.unwrap_or_default() {
            if self.is_on_nats()
                && self.bus.owns_its_rooms()
                && let Err(error) = self.nats.publish(self.subject(node), packet.into()).await
            {
                tracing::error!(%error, "NATS has refused a message");
            }
        }
    }

    async fn beat(self: Rc<Self>) {
        let mut was_on_nats = true;
        let mut last = Instant::now();
        loop {
            sleep(GLANCE).await;
            let on_nats = self.is_on_nats();
            match (std::mem::replace(&mut was_on_nats, on_nats), on_nats) {
                (true, false) => tracing::error!("NATS cannot be reached"),
                (false, true) => tracing::info!("NATS can be reached again"),
                _ if last.elapsed() < BEAT => continue,
                _ => {}
            }
            last = Instant::now();
            for (node, heard) in self.outbox.beat(on_nats, last) {
                self.link_broke(node, heard);
            }
        }
    }
}
