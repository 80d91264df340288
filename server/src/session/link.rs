//! How the other actors reach a connection. Sending never waits.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use actix::{Addr, Message};
use bytestring::ByteString;
use hoilang_common::protocol::{Event, MatchResult, Voided};
use serde::Serialize;

use super::Session;

/// Tells one connection from every other, so that an old socket's late close evicts nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generation(u64);

impl Generation {
    pub(super) fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone)]
pub struct Link {
    pub generation: Generation,
    pub(super) session: Addr<Session>,
}

impl Link {
    pub fn send(&self, output: Output) {
        self.session.do_send(output);
    }
}

/// Something for a socket, serialised once however many receive it.
#[derive(Clone, Debug, PartialEq, Message)]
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
