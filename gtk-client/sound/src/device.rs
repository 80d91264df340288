//! Opening the sound device, and telling its hiccups from its death.

use std::{
    thread,
    time::{Duration, Instant},
};

use rodio::{
    DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink,
    cpal::{self, ErrorKind},
    nz,
};

use crate::RATE;

/// About 23 ms.
const BUFFER_FRAMES: u32 = 1024;
/// After an error cpal tries again at once, which would take a whole core.
const BREATHER: Duration = Duration::from_millis(5);
/// PulseAudio fails a few times as a stream starts. A dead device fails this many times, with no second between two.
const FATAL_ERRORS: u32 = 60;

/// Opens the desktop's default device, and no other: a card opened directly would be taken from other programs.
pub fn open(on_death: impl FnOnce() + Clone + Send + 'static) -> Result<MixerDeviceSink, DeviceSinkError> {
    // While this lives, ALSA keeps its page of complaints off standard error.
    let _complaints = alsa::Output::local_error_handler();
    let mut on_death = Some(on_death);
    let mut errors = 0;
    let mut last = Instant::now();
    let on_error = move |error: cpal::Error| {
        // A late buffer mends itself.
        if error.kind() == ErrorKind::Xrun {
            return;
        }
        errors = if last.elapsed() < Duration::from_secs(1) { errors + 1 } else { 1 };
        last = Instant::now();
        if let Some(tell) =
            on_death.take_if(|_| errors >= FATAL_ERRORS || error.kind() == ErrorKind::DeviceNotAvailable)
        {
            tracing::info!(%error, "the sound device has gone");
            tell();
        }
        thread::sleep(BREATHER);
    };
    let mut sink = DeviceSinkBuilder::from_default_device()?
        .with_channels(nz!(2))
        .with_sample_rate(RATE)
        .with_buffer_size(cpal::BufferSize::Fixed(BUFFER_FRAMES))
        .with_error_callback(on_error)
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    Ok(sink)
}
