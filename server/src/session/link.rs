//! How the other actors reach a connection, on this node or another. Sending never waits.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use actix::{Addr, Message};
use bytestring::ByteString;
use hoilang_common::protocol::{Event, MatchResult, Voided};
use serde::{Deserialize, Serialize};

use super::Session;
use crate::{
    identity::{AccountId, NodeId},
    reach::Way,
};

/// Tells one of an account's connections from every other, so that an old socket's late close evicts nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Generation {
    pub node: NodeId,
    pub account: AccountId,
    serial: u64,
}

impl Generation {
    pub(super) fn next(node: NodeId, account: AccountId) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { node, account, serial: NEXT.fetch_add(1, Ordering::Relaxed) }
    }

    /// Whether it is known to be the later of the two, which it can be only on one node.
    pub fn follows(self, other: Self) -> bool {
        self.node == other.node && self.serial > other.serial
    }
}

#[derive(Clone)]
pub struct Link {
    pub generation: Generation,
    pub way: Way<Addr<Session>>,
}

impl Link {
    pub fn send(&self, output: Output) {
        match &self.way {
            Way::Here(session) => session.do_send(output),
            Way::By(post) => post.output(self.generation, output),
            Way::Gone => {}
        }
    }

    pub fn line_broke(&self, to: NodeId) {
        if let Way::Here(session) = &self.way {
            session.do_send(LineBroke(to, Instant::now()));
        }
    }
}

/// Messages from that node may have been lost until then, so a socket that was seated there has to come again.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct LineBroke(pub NodeId, pub Instant);

/// Something for a socket, serialised once however many receive it.
#[derive(Clone, Debug, PartialEq, Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub enum Output {
    Text(ByteString),
    /// How a match ended, which is sent again to the next socket unless this one confirms it.
    Ending {
        match_id: String,
        text: ByteString,
    },
    /// The socket closes after this.
    Last(ByteString),
    HallStopping,
    /// The socket closes, for the client to open another.
    ComeAgain,
}

impl Output {
    pub fn event(event: &Event) -> Self {
        match event {
            Event::Result(MatchResult { match_id, .. }) | Event::Voided(Voided { match_id, .. }) => {
                Self::Ending { match_id: match_id.clone(), text: json(event) }
            }
            _ => Self::Text(json(event)),
        }
    }

    pub fn last_event(event: &Event) -> Self {
        Self::Last(json(event))
    }
}

/// How long changes to a list are gathered before it is sent. It grows with the crowd, so that no list takes more
/// than 2,000 writes a second however many watch it.
pub fn merge_delay(watchers: usize) -> Duration {
    Duration::from_millis(250.max(watchers as u64 / 2))
}

pub(super) fn json(message: &impl Serialize) -> ByteString {
    // Wire types have string keys and derived serialisers, which cannot fail.
    serde_json::to_string(message).unwrap_or_default().into()
}
