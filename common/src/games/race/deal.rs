//! The grains of one race, and where they lie.

use std::time::Duration;

use derive_new::new;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::GRAINS;

/// The rules' least distance between centres, in frame widths, and a hair for rounding.
const LEAST_SPACING: f64 = 0.0352;
const MOST_SPACING: f64 = 0.1;
/// Spacing squared, times grains. Random placing jams at about twice this.
const ROOM: f64 = 0.17;
/// Throws allowed for each grain before the frame is cleared and begun again.
const THROWS: usize = 2000;
const FASTEST_SORT: Duration = Duration::from_millis(150);

/// A kind of grain, and the basket that takes it. Written as 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Grain {
    /// Thóc, still in its husk.
    Paddy = 0,
    /// Gạo.
    Rice = 1,
}

impl From<Grain> for u8 {
    fn from(grain: Grain) -> Self {
        grain as u8
    }
}

impl TryFrom<u8> for Grain {
    type Error = &'static str;

    fn try_from(value: u8) -> Result<Self, Self::Error> {
        match value {
            0 => Ok(Self::Paddy),
            1 => Ok(Self::Rice),
            _ => Err("a basket is 0 (thóc) or 1 (gạo)"),
        }
    }
}

/// What every racer in a match is dealt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Deal {
    pub grains: Vec<Grain>,
    /// Each grain's centre, from 0 to 1 across and down a frame twice as wide as it is high.
    pub places: Vec<[f64; 2]>,
}

impl Deal {
    /// Deals `count` grains, brought within [`GRAINS`], of both kinds and with none covering another.
    pub fn random(count: u32, rng: &mut impl Rng) -> Self {
        let count = count.clamp(*GRAINS.start(), *GRAINS.end()) as usize;
        loop {
            let grains: Vec<Grain> =
                (0..count).map(|_| if rng.random() { Grain::Paddy } else { Grain::Rice }).collect();
            if grains.contains(&Grain::Paddy)
                && grains.contains(&Grain::Rice)
                && let Some(places) = scatter(count, rng)
            {
                return Self { grains, places };
            }
        }
    }

    /// The least distance between two centres, in frame widths: how large a grain can be drawn.
    pub fn spacing(&self) -> f64 {
        let pairs = self
            .places
            .iter()
            .enumerate()
            .flat_map(|(at, &one)| self.places[..at].iter().map(move |&other| distance(one, other)));
        pairs.fold(MOST_SPACING, f64::min)
    }

    /// How long after the start a finish is first believed.
    pub fn earliest_finish(&self) -> Duration {
        FASTEST_SORT * self.grains.len() as u32
    }
}

/// Throws grains at the frame until each has room. Fewer grains get more, and are drawn larger.
fn scatter(count: usize, rng: &mut impl Rng) -> Option<Vec<[f64; 2]>> {
    let spacing = (ROOM / count as f64).sqrt().clamp(LEAST_SPACING, MOST_SPACING);
    let mut within = |margin: f64| (rng.random_range(margin..1.0 - margin) * 1e4).round() / 1e4;
    let mut places = Vec::with_capacity(count);
    for _ in 0..count {
        let place = (0..THROWS)
            .map(|_| [within(spacing / 2.0), within(spacing)])
            .find(|&place| places.iter().all(|&other| distance(place, other) >= spacing))?;
        places.push(place);
    }
    Some(places)
}

fn distance(one: [f64; 2], other: [f64; 2]) -> f64 {
    let (across, down) = (one[0] - other[0], (one[1] - other[1]) / 2.0);
    (across * across + down * down).sqrt()
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn every_size_of_deal_holds_both_kinds_well_apart() {
        let mut rng = StdRng::seed_from_u64(7);
        for count in GRAINS.chain([4; 100]) {
            let deal = Deal::random(count, &mut rng);
            assert_eq!((deal.grains.len(), deal.places.len()), (count as usize, count as usize));
            assert!(deal.grains.contains(&Grain::Paddy) && deal.grains.contains(&Grain::Rice));
            assert!(deal.places.iter().flatten().all(|part| (0.0..=1.0).contains(part)));
            assert!(deal.spacing() >= 0.035, "{count} grains lie {} apart", deal.spacing());
        }
    }

    #[test]
    fn spacing_counts_height_as_half_the_width() {
        let deal = Deal::new(vec![Grain::Paddy; 3], vec![[0.5, 0.5], [0.58, 0.5], [0.5, 0.6]]);
        assert!((deal.spacing() - 0.05).abs() < 1e-9);
    }
}
