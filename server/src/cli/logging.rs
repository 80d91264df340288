//! The log, on standard error.

use std::{
    io::{self, IsTerminal},
    panic,
};

use tracing::Level;
use tracing_subscriber::{EnvFilter, filter::filter_fn, fmt, prelude::*};

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
}

pub fn start(format: Format) {
    let wanted = EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,hoilang_server=info".into());
    // Below this level the libraries print headers, URLs and the values in queries.
    let discreet = filter_fn(|line| *line.level() <= Level::INFO || line.target().starts_with("hoilang"));
    // A log on a full disk must not take the hall down with it.
    let lines = fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let lines = match format {
        Format::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        Format::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(wanted).with(discreet).init();
    panic::set_hook(Box::new(|about| {
        let place = about.location().map(ToString::to_string);
        tracing::error!(cause = about.payload_as_str(), place, "the hall has panicked");
    }));
}
