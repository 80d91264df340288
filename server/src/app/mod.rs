//! All the wiring: a hall's settings, its start and stop, its certificate, and its sharing on the local network.

mod announce;
mod certificate;
mod config;
mod hall;
mod sharing;
mod stopping;
mod wiring;

pub use certificate::Certificate;
pub use config::Config;
pub use hall::{Hall, StartError, start};
pub use stopping::When;
