//! What is rendered, checked for clipping, silence, length and clicks.

use std::collections::BTreeSet;

use super::*;
use crate::{RATE, instrument::Instrument};

const SECOND: usize = 2 * RATE.get() as usize;
/// Together they stay under 1, so that two effects over the music and the countryside cannot clip.
const LOUDEST_MUSIC: f32 = 0.3;
const LOUDEST_COUNTRYSIDE: f32 = 0.08;
const LOUDEST_EFFECT: f32 = 0.3;

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The sharpest corner in the left channel's wave. A click is one.
fn sharpest(samples: &[f32]) -> f32 {
    peak(&samples.windows(5).step_by(2).map(|five| five[0] - 2.0 * five[2] + five[4]).collect::<Vec<_>>())
}

#[track_caller]
fn check_loop(name: &str, source: impl Source, seconds: f32, loudest: f32) {
    assert!((40.0..120.0).contains(&seconds), "{name} lasts {seconds} s");
    let seam = (seconds * SECOND as f32) as usize & !1;
    let samples: Vec<f32> = source.take(seam + 4 * SECOND).collect();
    assert_eq!(samples.len(), seam + 4 * SECOND, "{name} did not go round");
    assert!((loudest / 2.0..loudest).contains(&peak(&samples)), "{name} peaks at {}", peak(&samples));
    let quietest = samples.chunks_exact(SECOND).skip(1).map(peak).fold(1.0, f32::min);
    assert!(quietest > loudest / 100.0, "{name} has a silent second");

    // The seam is no sharper than the first notes are by themselves, and nothing stops at it.
    let before = &samples[seam - SECOND / 10..seam];
    let around = &samples[seam - SECOND / 50..seam + SECOND / 50];
    let allowed = sharpest(&samples[..SECOND / 50]) + sharpest(&before[..SECOND / 20]);
    assert!(sharpest(around) <= 1.2 * allowed, "{name} clicks: {} against {allowed}", sharpest(around));
}

#[test]
fn each_piece_is_pentatonic_for_zither_and_flute_and_loops_cleanly() {
    for &piece in Piece::ALL {
        let score = piece.score();
        let tones =
            |instrument| score.notes.iter().filter(move |note| note.instrument == instrument).map(|note| note.key % 12);
        assert!(tones(Instrument::Zither).count() > 30 && tones(Instrument::Flute).count() > 20, "{piece:?}");
        let mut scale: BTreeSet<_> = tones(Instrument::Zither).chain(tones(Instrument::Flute)).collect();
        // Trống cơm passes through a C, which is outside its scale.
        assert!(piece != Piece::RiceDrum || scale.remove(&0));
        assert_eq!(scale.len(), 5, "{piece:?}");
        check_loop(piece.into(), Piece::perform(&[piece]), score.seconds, LOUDEST_MUSIC);
    }
}

#[test]
fn the_countryside_is_quiet_and_loops_cleanly() {
    check_loop("countryside", countryside(), read(score!("countryside")).seconds, LOUDEST_COUNTRYSIDE);
}

#[test]
fn each_effect_is_prompt_short_and_its_own_and_ends_in_silence() {
    let mut heard = Vec::new();
    for &effect in Effect::ALL {
        let samples: Vec<f32> = effect.perform().take(5 * SECOND).collect();
        assert!((SECOND / 20..4 * SECOND).contains(&samples.len()), "{effect:?} has {} samples", samples.len());
        assert!((0.02..LOUDEST_EFFECT).contains(&peak(&samples)), "{effect:?} peaks at {}", peak(&samples));
        assert!(peak(&samples[..SECOND / 25]) > 0.01, "{effect:?} is late");
        assert!(peak(&samples[samples.len() - 200..]) < 0.001, "{effect:?} is cut off");
        assert!(!heard.contains(&samples), "{effect:?} is another's twin");
        heard.push(samples);
    }
}

#[test]
fn the_flute_is_in_tune() {
    let left: Vec<f32> =
        Performance::once("part flute 1 0\nA4:3".parse().unwrap()).skip(SECOND).take(SECOND).step_by(2).collect();
    let strength = |hertz: u32| {
        let angle = |nth: usize| std::f64::consts::TAU * f64::from(hertz) * nth as f64 / f64::from(RATE.get());
        let along = |wave: fn(f64) -> f64| {
            left.iter().enumerate().map(|(nth, &sample)| f64::from(sample) * wave(angle(nth))).sum::<f64>()
        };
        along(f64::sin).hypot(along(f64::cos)) as u64
    };
    assert_eq!((425..455).max_by_key(|&hertz| strength(hertz)), Some(440));
}
