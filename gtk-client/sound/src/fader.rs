//! A volume control on something that is playing. It glides, since a jump would click.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use rodio::{ChannelCount, SampleRate, Source};

/// The most that the gain changes from one sample to the next: all the way in about a tenth of a second.
const GLIDE: f32 = 1e-4;

/// Dropping it fades the sound out and ends it.
pub struct Fader(Arc<AtomicU32>);

pub struct Faded<S> {
    source: S,
    wanted: Arc<AtomicU32>,
    gain: f32,
    samples: u64,
    /// Told how many samples there were, if the source ends by itself.
    on_end: Option<Box<dyn FnOnce(u64) + Send>>,
}

impl Fader {
    pub fn on<S: Source>(source: S, on_end: impl FnOnce(u64) + Send + 'static) -> (Self, Faded<S>) {
        let wanted = Arc::new(AtomicU32::new(0));
        (Self(wanted.clone()), Faded { source, wanted, gain: 0.0, samples: 0, on_end: Some(Box::new(on_end)) })
    }

    pub fn set(&self, gain: f32) {
        self.0.store(gain.to_bits(), Ordering::Relaxed);
    }
}

impl Drop for Fader {
    fn drop(&mut self) {
        self.set(0.0);
    }
}

impl<S: Source> Iterator for Faded<S> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.gain += (f32::from_bits(self.wanted.load(Ordering::Relaxed)) - self.gain).clamp(-GLIDE, GLIDE);
        if self.gain == 0.0 && Arc::strong_count(&self.wanted) == 1 {
            return None;
        }
        // A decoder that panics on a player's file must not take the device's thread with it.
        let Ok(Some(sample)) = panic::catch_unwind(AssertUnwindSafe(|| self.source.next())) else {
            self.on_end.take()?(self.samples);
            return None;
        };
        self.samples += 1;
        // A file of floating-point samples can hold anything.
        Some(if sample.is_finite() { sample.clamp(-1.0, 1.0) * self.gain } else { 0.0 })
    }
}

impl<S: Source> Source for Faded<S> {
    fn current_span_len(&self) -> Option<usize> {
        self.source.current_span_len()
    }

    fn channels(&self) -> ChannelCount {
        self.source.channels()
    }

    fn sample_rate(&self) -> SampleRate {
        self.source.sample_rate()
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use rodio::{buffer::SamplesBuffer, nz};

    use super::*;

    #[test]
    fn sound_glides_in_and_out_and_ends_with_its_fader() {
        let (fader, mut faded) = Fader::on(SamplesBuffer::new(nz!(1), nz!(8000), vec![1.0; 50_000]), |_| panic!());
        fader.set(0.5);
        let mut heard: Vec<f32> = faded.by_ref().take(10_000).collect();
        drop(fader);
        heard.extend(faded);
        assert_eq!(heard[9_999], 0.5);
        assert!(heard.len() < 16_000 && heard[0] < 0.001 && heard[heard.len() - 1] < 0.001);
        assert!(heard.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.001));
    }
}
