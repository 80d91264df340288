//! The cue for a contest's actor.

use actix::Message;

/// The contest with this id has been changed in the store. Its actor looks there by itself too, only later.
#[derive(Message)]
#[rtype(result = "()")]
pub struct ContestChanged(pub i64);
