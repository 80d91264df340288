//! One hall on several nodes. PostgreSQL says which nodes there are, and NATS carries their letters.
//!
//! The oldest node keeps the Lobby, and takes over the rooms of any node that goes. Nothing here is used by a hall
//! that runs alone, and the rest of the server comes here through [`reach`](crate::reach).

mod delivery;
mod letters;
mod line;
mod membership;
mod nats;
mod post;

use std::{
    cell::Cell,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use async_nats::{Client, Subject, Subscriber, connection::State};
use futures_util::StreamExt;
use tokio::{
    sync::{Notify, watch},
    time::{sleep, timeout},
};

pub use letters::{DIALECT, Letter, Query};
pub use membership::{Departure, take_over};
pub use nats::Nats;
pub use post::{Awaited, Post};

use crate::{identity::NodeId, services::Services};

const BEAT: Duration = Duration::from_secs(1);
/// How soon a lost connection to NATS is noticed, and a new one is used.
const GLANCE: Duration = Duration::from_millis(100);
/// After a packet has gone, letters gather for this long, so that a busy node sends many in each.
const GATHERING: Duration = Duration::from_millis(2);
const LAST_LETTERS: Duration = Duration::from_secs(1);

/// This node's part in the hall. All of it runs on one thread.
pub struct Node {
    services: Services,
    post: Arc<Post>,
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
    pub async fn join(services: &Services, nats: Option<Client>) -> std::io::Result<Option<Rc<Self>>> {
        let (Some(nats), Some(post), Some(lease)) = (nats, services.post.clone(), services.store.lease()) else {
            return Ok(None);
        };
        let node = Rc::new(Self {
            services: services.clone(),
            post,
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
        actix::spawn(node.clone().bury());
        Ok(Some(node))
    }

    /// Tells the others that this node's lease has ended, behind all else that it had to say.
    pub async fn leave(&self) {
        self.post.send_to_all(|| Letter::LeaseEnded);
        let sending = async {
            self.send_packets().await;
            self.nats.flush().await
        };
        let _ = timeout(LAST_LETTERS, sending).await;
    }

    fn subject(&self, node: NodeId) -> Subject {
        format!("{}.{}", self.prefix, node.0).into()
    }

    fn is_on_nats(&self) -> bool {
        self.nats.connection_state() == State::Connected
    }

    async fn receive(self: Rc<Self>, mut inbox: Subscriber) {
        while let Some(message) = inbox.next().await {
            if let Err(error) = self.open_packet(&message.payload) {
                tracing::error!(kind = ?error.classify(), "a message from NATS cannot be read");
            }
        }
    }

    async fn send(self: Rc<Self>) {
        loop {
            self.post.due.notified().await;
            self.send_packets().await;
            sleep(GATHERING).await;
        }
    }

    /// A packet that is not sent leaves a gap, which the other end notices.
    async fn send_packets(&self) {
        let packets = self.post.packets().inspect_err(|error| tracing::error!(%error, "a letter cannot be written"));
        for (node, packet) in packets.unwrap_or_default() {
            if self.is_on_nats()
                && self.services.owns_its_rooms()
                && let Err(error) = self.nats.publish(self.subject(node), packet.into()).await
            {
                tracing::error!(%error, "NATS has refused a message");
            }
        }
    }

    async fn beat(self: Rc<Self>) {
        let (mut was_on_nats, mut last) = (true, Instant::now());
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
            self.post.beat(on_nats, last).into_iter().for_each(|(node, heard)| self.line_broke(node, heard));
        }
    }
}
