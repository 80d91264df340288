//! How every part of the server knows a player, a connection, a node and a contest's table.

use std::sync::atomic::{AtomicU64, Ordering};

use hoilang_common::{Name, Search};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AccountId(pub i64);

/// A node, known by the epoch of its lease. One that comes back is a new node, and a later epoch is a younger one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub i64);

impl NodeId {
    /// A hall that runs alone, and needs no lease.
    pub const ONLY: Self = Self(0);
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub id: AccountId,
    pub name: String,
    pub sort_key: String,
}

/// A name's place in the player list: by its plain letters first, and unique to the name.
pub fn sort_key(name: &Name) -> String {
    format!("{}\u{1}{}", Search::new(name.as_str()).words().join(" "), name.key())
}

/// The plain words of the name that has this sort key.
pub fn words_of(sort_key: &str) -> Search {
    Search::new(sort_key.split('\u{1}').next().unwrap_or_default())
}

/// Tells one of an account's connections from every other, so that an old socket's late close evicts nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ConnectionId {
    pub node: NodeId,
    pub account: AccountId,
    serial: u64,
}

impl ConnectionId {
    pub fn next(node: NodeId, account: AccountId) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { node, account, serial: NEXT.fetch_add(1, Ordering::Relaxed) }
    }

    /// Whether it is known to be the later of the two, which it can be only on one node.
    pub fn follows(self, other: Self) -> bool {
        self.node == other.node && self.serial > other.serial
    }
}

/// One try at one pairing or heat of a contest. The store takes only one match for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TableId {
    pub contest: i64,
    /// These three count from 0.
    pub round: usize,
    pub table: usize,
    pub attempt: u32,
}
