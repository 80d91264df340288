//! Scores being played, as a stream of samples.
//!
//! Nothing is recorded. A loop has no seam, because the last notes ring on as the first begin again.

use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source, nz};

use crate::{BLOCK, RATE, echo::Echo, score::Score, voice::Voice};

/// Once its last note is over, a single performance goes on until its echo has stayed this quiet, for this many blocks.
const HUSH: (f32, u32) = (2e-4, 48);

pub struct Performance {
    scores: Vec<Score>,
    looping: bool,
    /// The score being played, its next note, and how many blocks of it have passed.
    score: usize,
    note: usize,
    blocks: u32,
    quiet_blocks: u32,
    voices: Vec<Voice>,
    echo: Echo,
    frames: [[f32; 2]; BLOCK],
    /// How many of the block's samples have been taken.
    taken: usize,
}

impl Performance {
    pub fn once(score: Score) -> Self {
        Self { looping: false, ..Self::looping(vec![score]) }
    }

    /// Plays each in turn, for ever.
    pub fn looping(scores: Vec<Score>) -> Self {
        Self {
            scores,
            looping: true,
            score: 0,
            note: 0,
            blocks: 0,
            quiet_blocks: 0,
            voices: Vec::new(),
            echo: Echo::new(),
            frames: [[0.0; 2]; BLOCK],
            taken: 2 * BLOCK,
        }
    }

    /// `None` at the end.
    fn next_block(&mut self) -> Option<()> {
        let score = self.scores.get(self.score)?;
        let now = self.blocks as f32 * BLOCK as f32 / RATE.get() as f32;
        while let Some(&note) = score.notes.get(self.note).filter(|note| note.start <= now) {
            self.voices.push(Voice::new(note));
            self.note += 1;
        }
        self.frames = [[0.0; 2]; BLOCK];
        self.taken = 0;
        for voice in &mut self.voices {
            voice.sound(&mut self.frames);
        }
        self.voices.retain(|voice| !voice.is_over());
        for frame in &mut self.frames {
            let [left, right] = self.echo.answer(frame.map(|sample| sample * score.echo));
            *frame = [frame[0] + left, frame[1] + right];
        }

        self.blocks += 1;
        let is_quiet = self.voices.is_empty() && self.frames.as_flattened().iter().all(|sample| sample.abs() < HUSH.0);
        self.quiet_blocks = if is_quiet { self.quiet_blocks + 1 } else { 0 };
        if self.looping && now >= score.seconds {
            self.score = (self.score + 1) % self.scores.len();
            self.note = 0;
            self.blocks = 0;
        } else if !self.looping && self.note == score.notes.len() && self.quiet_blocks >= HUSH.1 {
            self.scores.clear();
        }
        Some(())
    }
}

impl Iterator for Performance {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == 2 * BLOCK {
            self.next_block()?;
        }
        self.taken += 1;
        Some(self.frames.as_flattened()[self.taken - 1])
    }
}

impl Source for Performance {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        nz!(2)
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
