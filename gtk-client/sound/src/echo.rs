//! The echo of a courtyard: four delay lines that feed one another.

/// In frames. They are primes, so that no two repeats fall together.
const DELAYS: [usize; 4] = [1559, 1907, 2381, 2897];
/// What is left after each trip, with the half that keeps the mixing from adding energy.
const FEEDBACK: f32 = 0.78 / 2.0;
/// How much of the treble each trip keeps.
const BRIGHTNESS: f32 = 0.45;
/// It keeps the lines from fading into the tiny numbers that are very slow to multiply.
const FLOOR: f32 = 1e-12;

pub struct Echo([Line; 4]);

struct Line {
    samples: Vec<f32>,
    at: usize,
    dulled: f32,
}

impl Echo {
    pub fn new() -> Self {
        Self(DELAYS.map(|frames| Line { samples: vec![0.0; frames], at: 0, dulled: 0.0 }))
    }

    /// Takes in a frame, and gives what is echoing at that moment.
    pub fn answer(&mut self, [left, right]: [f32; 2]) -> [f32; 2] {
        let [a, b, c, d] = self.0.each_mut().map(|line| {
            line.dulled += BRIGHTNESS * (line.samples[line.at] - line.dulled);
            line.dulled
        });
        let mixed = [(left, a + b + c + d), (right, a - b + c - d), (left, a + b - c - d), (right, a - b - c + d)];
        for (line, (fresh, echoed)) in self.0.iter_mut().zip(mixed) {
            line.samples[line.at] = fresh + FEEDBACK * echoed + FLOOR;
            line.at = if line.at + 1 == line.samples.len() { 0 } else { line.at + 1 };
        }
        [(a - d) / 2.0, (b - c) / 2.0]
    }
}
