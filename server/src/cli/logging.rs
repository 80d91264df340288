//! The log, on standard error.

use std::{
    env,
    io::{self, IsTerminal},
    panic,
};

use tracing::Level;
use tracing_subscriber::{
    EnvFilter,
    filter::{LevelFilter, filter_fn},
    fmt,
    prelude::*,
};

/// actix logs each malformed request as an error, and the internet sends them all day.
const USUAL: &str = "warn,hoilang=info,actix_http=off";

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Json,
}

/// Says in JSON why the hall is ending, whatever `RUST_LOG` leaves out.
pub fn last_words(error: &dyn std::fmt::Display) {
    let lines = fmt().json().flatten_event(true).with_writer(io::stderr).log_internal_errors(false).finish();
    tracing::subscriber::with_default(lines, || tracing::error!("{error}"));
}

pub fn start(format: Format) {
    let asked = env::var("RUST_LOG").unwrap_or_default();
    // Any other word would be taken for a module's name, and silence the rest.
    let understood = asked.contains('=') || (!asked.is_empty() && asked.parse::<LevelFilter>().is_ok());
    let wanted = EnvFilter::new(if understood { &asked } else { USUAL });
    // Below this level the libraries print headers, URLs and the values in queries.
    let discreet = filter_fn(|line| *line.level() <= Level::INFO || line.target().starts_with("hoilang"));
    // A log on a full disk must not take the hall down with it.
    let lines = fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let lines = match format {
        Format::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        Format::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(wanted).with(discreet).init();
    if !understood && !asked.is_empty() {
        tracing::warn!("RUST_LOG should be error, warn, info, debug or trace");
    }
    panic::set_hook(Box::new(|about| {
        let place = about.location().map(ToString::to_string);
        tracing::error!(cause = about.payload_as_str(), place, "the hall has panicked");
    }));
}
