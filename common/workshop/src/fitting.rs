//! Fitting the weights of a sum to examples, by gradient descent.

use rand::{SeedableRng, rngs::SmallRng, seq::SliceRandom};

const ROUNDS: usize = 8;
const BATCH: usize = 512;
/// How strongly each weight is drawn to 0, against the evidence of single examples.
const CAUTION: f32 = 12.0;

/// Which weights a sum has, each with its factor.
pub type Terms = Vec<(u16, f32)>;

pub trait Example {
    /// Adds the gradient of its loss, and gives the loss.
    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32;
}

/// A position, with the chance that the logistic function of its sum should give.
pub struct Outcome(pub Terms, pub f32);

/// Moves, of which the first was chosen. A move's likelihood should go by e to the power of its sum.
pub struct Choice<T>(pub Vec<T>);

fn sum(terms: impl IntoIterator<Item = (u16, f32)>, weights: &[f32]) -> f32 {
    terms.into_iter().map(|(at, factor)| weights[usize::from(at)] * factor).sum()
}

fn blame(terms: impl IntoIterator<Item = (u16, f32)>, error: f32, gradient: &mut [f32]) {
    for (at, factor) in terms {
        gradient[usize::from(at)] += error * factor;
    }
}

impl Example for Outcome {
    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let error = 1.0 / (1.0 + (-sum(self.0.iter().copied(), weights)).exp()) - self.1;
        blame(self.0.iter().copied(), error, gradient);
        error * error
    }
}

impl<const N: usize> Example for Choice<[u16; N]> {
    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let terms = |option: &[u16; N]| option.map(|at| (at, 1.0));
        let odds = Vec::from_iter(self.0.iter().map(|option| sum(terms(option), weights).exp()));
        let total: f32 = odds.iter().sum();
        for (rank, (option, odds)) in self.0.iter().zip(&odds).enumerate() {
            blame(terms(option), odds / total - f32::from(u8::from(rank == 0)), gradient);
        }
        -(odds[0] / total).ln()
    }
}

/// By Adam, with steps that shrink from `step`. One example in twenty is kept back, and its loss is reported.
pub fn fit(mut examples: Vec<impl Example>, count: usize, step: f32) -> Vec<f32> {
    let kept_back = examples.split_off(examples.len() * 19 / 20);
    let mut rng = SmallRng::seed_from_u64(1);
    let [mut weights, mut mean, mut square] = [(); 3].map(|()| vec![0.0_f32; count]);
    let caution = CAUTION * BATCH as f32 / examples.len() as f32;
    for round in 0..ROUNDS {
        examples.shuffle(&mut rng);
        let step = step * 0.6_f32.powi(round as i32);
        for batch in examples.chunks(BATCH) {
            let mut gradient = Vec::from_iter(weights.iter().map(|weight| weight * caution));
            batch.iter().for_each(|example| _ = example.learn(&weights, &mut gradient));
            for at in 0..count {
                mean[at] += 0.1 * (gradient[at] - mean[at]);
                square[at] += 0.01 * (gradient[at].powi(2) - square[at]);
                weights[at] -= step * mean[at] / (square[at].sqrt() + 1e-3);
            }
        }
        let mut unused = vec![0.0; count];
        let loss: f32 = kept_back.iter().map(|example| example.learn(&weights, &mut unused)).sum();
        eprintln!("round {round} of {} examples: loss {:.5}", examples.len(), loss / kept_back.len() as f32);
    }
    weights
}
