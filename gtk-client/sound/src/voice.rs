//! One note while it sounds.

use std::{
    array::from_fn,
    f32::consts::{FRAC_PI_4, PI, TAU},
};

use crate::{
    BLOCK, RATE,
    instrument::{MOST_PARTIALS, Timbre},
    score::{Note, Ornament},
};

const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE.get() as f32;
/// Anything quieter is made silent, because sums with still smaller numbers are very slow.
const INAUDIBLE: f32 = 1e-6;

pub struct Voice {
    note: Note,
    timbre: Timbre,
    age: f32,
    /// Each partial is a point that circles the origin and spirals in. Its height is the wave.
    points: [[f32; MOST_PARTIALS]; 2],
    /// The noise filter's low and band outputs.
    filter: (f32, f32),
    random: fastrand::Rng,
}

impl Voice {
    pub fn new(note: Note) -> Self {
        let timbre = note.instrument.timbre();
        let mut points = [[0.0; MOST_PARTIALS]; 2];
        for (across, &(_, loudness, _)) in points[0].iter_mut().zip(timbre.partials) {
            *across = loudness;
        }
        Self {
            note,
            timbre,
            age: 0.0,
            points,
            filter: (0.0, 0.0),
            random: fastrand::Rng::with_seed(note.start.to_bits().into()),
        }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.held() + self.timbre.release
    }

    /// Adds its next block to the left and right of `frames`.
    pub fn sound(&mut self, frames: &mut [[f32; 2]; BLOCK]) {
        let step = self.hertz() * TAU / RATE.get() as f32;
        let mut wave = [0.0; BLOCK];
        self.add_partials(step, &mut wave);
        self.add_noise(step, &mut wave);
        let from = self.envelope();
        self.age += BLOCK_SECONDS;
        let slope = (self.envelope() - from) / BLOCK as f32;
        let (right, left) = ((self.note.pan + 1.0) * FRAC_PI_4).sin_cos();
        for (nth, (frame, sample)) in frames.iter_mut().zip(wave).enumerate() {
            let sample = sample * (from + slope * nth as f32);
            *frame = [frame[0] + left * sample, frame[1] + right * sample];
        }
    }

    fn held(&self) -> f32 {
        self.timbre.ring.unwrap_or(self.note.seconds)
    }

    fn envelope(&self) -> f32 {
        let pulse = self.timbre.flutter.map_or(1.0, |rate| (PI * rate * self.age).sin().powi(2));
        let dying = ease((self.age - self.held()) / self.timbre.release);
        self.note.loudness * ease(self.age / self.timbre.attack) * (1.0 - dying) * pulse
    }

    fn hertz(&self) -> f32 {
        let age = self.age;
        let (swoop, settling) = self.timbre.swoop;
        let bend = match self.note.ornament {
            Some(Ornament::Shake) => 0.3 * ease((age - 0.12) / 0.3) * (TAU * 5.4 * age).sin(),
            Some(Ornament::Press) => 2.0 * (ease((age - 0.04) / 0.13) - 1.0),
            Some(Ornament::Flick) => 3.0 * (1.0 - ease((age - 0.05) / 0.025)),
            Some(Ornament::Sink) => -2.0 * ease(2.0 * age / self.note.seconds - 0.8),
            None => 0.0,
        };
        440.0 * ((f32::from(self.note.key) - 69.0 + bend + swoop * (-age / settling).exp()) / 12.0).exp2()
    }

    fn add_partials(&mut self, step: f32, wave: &mut [f32; BLOCK]) {
        let [across, up] = &mut self.points;
        let [mut cos, mut sin] = [[0.0; MOST_PARTIALS]; 2];
        for (nth, &(ratio, _, fade)) in self.timbre.partials.iter().enumerate() {
            // A partial above half the sample rate would be heard as a wrong, lower one.
            if ratio * step < 0.9 * PI && across[nth].abs() + up[nth].abs() > INAUDIBLE {
                let shrink = (-1.0 / (fade * RATE.get() as f32)).exp();
                let turn = (ratio * step).sin_cos();
                sin[nth] = shrink * turn.0;
                cos[nth] = shrink * turn.1;
            }
        }
        // Copies, summed four at a time, stay in the processor's vector registers.
        let mut xs = *across;
        let mut ys = *up;
        for sample in wave.iter_mut().take(if cos == [0.0; MOST_PARTIALS] { 0 } else { BLOCK }) {
            (xs, ys) = (
                from_fn(|nth| xs[nth] * cos[nth] - ys[nth] * sin[nth]),
                from_fn(|nth| xs[nth] * sin[nth] + ys[nth] * cos[nth]),
            );
            let [a, b, c, d]: [f32; 4] = from_fn(|lane| ys[lane] + ys[lane + 4] + ys[lane + 8]);
            *sample += (a + c) + (b + d);
        }
        self.points = [xs, ys];
    }

    /// White noise through a state-variable band-pass filter.
    fn add_noise(&mut self, step: f32, wave: &mut [f32; BLOCK]) {
        let ((ratio, loudness, fade), width) = self.timbre.noise;
        // The filter is unstable when tuned any higher.
        let loudness = loudness * (-self.age / fade).exp();
        let tuning = (ratio * step).min(1.0);
        let (low, band) = &mut self.filter;
        for sample in wave.iter_mut().filter(|_| loudness > INAUDIBLE) {
            *low += tuning * *band;
            *band += tuning * (self.random.f32() - 0.5 - *low - width * *band);
            *sample += loudness * *band;
        }
    }
}

/// Rises smoothly from 0 to 1 as `way` does, and stays there.
fn ease(way: f32) -> f32 {
    let way = way.clamp(0.0, 1.0);
    way * way * (3.0 - 2.0 * way)
}
