//! How the other actors reach a connection, on this node or another. Sending never waits.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use actix::{Message, Recipient};
use bytestring::ByteString;
use hoilang_common::protocol::{Event, MatchResult, Voided};
use hoilang_core::{ConnectionId, NodeId};
use serde::{Deserialize, Serialize};

use super::{room::RoomAddress, routing::Target};

#[derive(Message)]
#[rtype(result = "()")]
pub enum SessionMessage {
    Output(Output),
    /// Messages from that node may have been lost until then, so a socket that was seated there has to come again.
    LinkBroke(NodeId, Instant),
}

#[derive(Clone)]
pub struct SessionHandle {
    pub connection: ConnectionId,
    pub(super) target: Target<Arc<Recipient<SessionMessage>>>,
}

impl SessionHandle {
    pub fn local(connection: ConnectionId, session: Recipient<SessionMessage>) -> Self {
        Self { connection, target: Target::Local(Arc::new(session)) }
    }

    pub fn send(&self, output: Output) {
        match &self.target {
            Target::Local(session) => session.do_send(SessionMessage::Output(output)),
            Target::Remote(outbox) => outbox.output(self.connection, output),
            Target::Gone => {}
        }
    }

    pub(super) fn link_broke(&self, to: NodeId) {
        if let Target::Local(session) = &self.target {
            session.do_send(SessionMessage::LinkBroke(to, Instant::now()));
        }
    }
}

/// Something for a socket, serialised once however many receive it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Output {
    Text(ByteString),
    /// How a match ended, which is sent again to the next socket unless this one confirms it.
    Ending {
        match_id: String,
        text: ByteString,
    },
    /// The socket closes after this.
    Last(ByteString),
    /// The Lobby has given the player a seat that they did not ask for just now. Nothing is written.
    Seated(RoomAddress),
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

pub fn json(message: &impl Serialize) -> ByteString {
    // Wire types have string keys and derived serialisers, which cannot fail.
    serde_json::to_string(message).unwrap_or_default().into()
}
