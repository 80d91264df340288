//! What each frame costs, for `RUST_LOG=hoilang::app::frames=trace`.

use std::{cell::Cell, rc::Rc, time::Instant};

use adw::prelude::*;

/// A frame is timed from the start of its layout to the end of its painting.
pub fn log_costs(window: &adw::ApplicationWindow) {
    if !tracing::enabled!(tracing::Level::TRACE) {
        return;
    }
    window.connect_realize(|window| {
        let Some(clock) = window.frame_clock() else { return };
        let began = Rc::new(Cell::new(Instant::now()));
        let beginning = began.clone();
        clock.connect_before_paint(move |_| beginning.set(Instant::now()));
        clock.connect_after_paint(move |_| tracing::trace!(micros = began.get().elapsed().as_micros(), "frame"));
    });
}
