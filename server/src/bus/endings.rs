//! The news that a match is over, for any actor that follows results.

use actix::Message;
use hoilang_core::matches::Ending;
use serde::{Deserialize, Serialize};

/// It is sent once the ending is stored, to the followers on every node.
///
/// A broken link can lose it, so a follower that must miss none reads the store, and takes this as its cue.
#[derive(Clone, Debug, Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct MatchEnded {
    pub match_id: String,
    /// Those who have a result, which nobody has in a void match.
    pub players: Vec<String>,
}

impl From<&Ending> for MatchEnded {
    fn from(ending: &Ending) -> Self {
        match ending {
            Ending::Result(stored) => Self {
                match_id: stored.id.clone(),
                players: stored.seats.iter().map(|seat| seat.name.clone()).collect(),
            },
            Ending::Void { id, .. } => Self { match_id: id.clone(), players: Vec::new() },
        }
    }
}
