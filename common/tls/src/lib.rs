//! Whose certificates the hall and the client believe, and why one is refused.

mod flaw;
mod pem;
mod trust;

pub use flaw::{Flaw, command_for, flaw_in};
pub use pem::{read_chain, read_key};
pub use trust::{trusting, trusting_the_system};
