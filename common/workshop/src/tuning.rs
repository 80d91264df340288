//! Turning games into examples, and fitted weights into the engines' files.

use std::collections::BTreeMap;

use clap::ValueEnum;
use hoilang_common::{
    games::{caro, co_tuong},
    rules::{Rules, Side},
};
use hoilang_engines::{
    Score,
    caro::{
        candidates,
        grid::{Grid, Spot, spot_of},
        pattern::{self, PATTERNS, PLACINGS, SITUATIONS, Threat},
    },
    co_tuong::{
        evaluation::{FULL_FORCE, WHOLE, phase, prospect},
        terms,
    },
};

use crate::{
    Failure,
    fitting::{Choice, Outcome, Terms, fit},
    games::{Ply, targets},
};

/// The pairs of shapes, of which each of Caro's patterns has six. A rare pattern is known through them.
const PAIRS: usize = 12 * 12;
/// A pattern's own weight, and those of the pairs.
const PARTS: usize = PATTERNS + PAIRS;

#[derive(Clone, Copy, ValueEnum)]
pub enum Weights {
    /// co_tuong/weights.txt
    CoTuong,
    /// caro/worth.txt
    CaroWorth,
    /// caro/promise.txt
    CaroPromise,
}

pub fn tune(weights: Weights, games: &[Vec<Ply>]) -> Result<(), Failure> {
    let (fitted, unit) = match weights {
        Weights::CoTuong => (fit(co_tuong_outcomes(games), 2 * terms::COUNT, 0.02), Score::SCALE),
        Weights::CaroWorth => {
            (whole_patterns(&fit(caro_outcomes(games), 2 * PARTS + SITUATIONS, 0.002)), 16.0 * Score::SCALE)
        }
        Weights::CaroPromise => (whole_patterns(&fit(caro_choices(games), 2 * PARTS + PLACINGS, 0.03)), 100.0),
    };
    for line in fitted.chunks(24) {
        println!(
            "{}",
            Vec::from_iter(line.iter().map(|&weight| ((f64::from(weight) * unit).round() as i32).to_string()))
                .join(" ")
        );
    }
    Ok(())
}

fn merged(terms: impl IntoIterator<Item = (usize, f32)>) -> Terms {
    let mut sums = BTreeMap::new();
    terms.into_iter().for_each(|(at, factor)| *sums.entry(at as u16).or_default() += factor);
    sums.into_iter().filter(|&(_, factor)| factor != 0.0).collect()
}

/// Positions in which nothing is about to be taken.
fn co_tuong_outcomes(games: &[Vec<Ply>]) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    for game in games {
        let mut layout = co_tuong::Layout::default();
        for (ply, target) in game.iter().zip(targets(game)) {
            let Ok(next) = ply.text.parse::<co_tuong::Move>() else { break };
            if let Some(target) = target.filter(|_| !layout.in_check() && layout.piece(next.to).is_none()) {
                let leader = if ply.score >= Some(Score(0)) { layout.mover() } else { layout.mover().other() };
                let scale = prospect(&layout, leader) as f32 / WHOLE as f32;
                let opening = phase(&layout) as f32 / FULL_FORCE as f32;
                let mut counted = Vec::new();
                terms::each(&layout, |colour, at| {
                    counted.push((at, if colour == layout.mover() { scale } else { -scale }))
                });
                let both =
                    |(at, factor): (u16, f32)| [(2 * at, factor * opening), (2 * at + 1, factor * (1.0 - opening))];
                outcomes.push(Outcome(merged(counted).into_iter().flat_map(both).collect(), target as f32));
            }
            layout = layout.after(next);
        }
    }
    outcomes
}

/// Shows `look` each position that was searched, in which nothing is decided and no four has to be blocked.
fn each_caro_position(games: &[Vec<Ply>], mut look: impl FnMut(&Grid, Side, Spot, f32)) {
    let empty = Grid::of(&caro::Board::start(caro::Options::default()));
    for game in games {
        let mut grid = empty.clone();
        for (at, (ply, target)) in game.iter().zip(targets(game)).enumerate() {
            let Ok(spot) = ply.text.parse().map(spot_of) else { break };
            let side = Side::at(at);
            let is_open = !grid.can_make(side.other(), Threat::Five) && !grid.can_make_at_least(side, Threat::OpenFour);
            if let Some(target) = target.filter(|_| is_open) {
                look(&grid, side, spot, target as f32);
            }
            grid.mark(spot, side);
        }
    }
}

/// For each pattern, its seven parts.
fn parts() -> Vec<[usize; 7]> {
    let parts = |(number, shapes): (usize, [_; 4])| {
        let pair = |one: usize, other: usize| PATTERNS + 12 * shapes[one] as usize + shapes[other] as usize;
        [number, pair(0, 1), pair(0, 2), pair(0, 3), pair(1, 2), pair(1, 3), pair(2, 3)]
    };
    pattern::all().enumerate().map(parts).collect()
}

/// Adds each pattern's parts together.
fn whole_patterns(fitted: &[f32]) -> Vec<f32> {
    let whole = |half: usize| parts().into_iter().map(move |parts| parts.iter().map(|at| fitted[half + at]).sum());
    whole(0).chain(whole(PARTS)).chain(fitted[2 * PARTS..].iter().copied()).collect()
}

fn caro_outcomes(games: &[Vec<Ply>]) -> Vec<Outcome> {
    let parts = parts();
    let count = |grid: &Grid, side: Side| {
        let mut counts = vec![0.0_f32; 2 * PATTERNS];
        for spot in grid.free() {
            counts[usize::from(grid.pattern(spot, side).number)] += 1.0;
            counts[PATTERNS + usize::from(grid.pattern(spot, side.other()).number)] += 1.0;
        }
        counts
    };
    let emptiness = count(&Grid::of(&caro::Board::start(caro::Options::default())), Side::First);
    let mut outcomes = Vec::new();
    each_caro_position(games, |grid, side, _, target| {
        let counts = count(grid, side).into_iter().zip(&emptiness).map(|(count, empty)| count - empty).enumerate();
        let telling = counts.filter(|&(_, count)| count != 0.0);
        let terms =
            telling.flat_map(|(at, count)| parts[at % PATTERNS].map(|part| (at / PATTERNS * PARTS + part, count)));
        outcomes.push(Outcome(merged(terms.chain([(2 * PARTS + grid.situation(side), 1.0)])), target));
    });
    outcomes
}

fn caro_choices(games: &[Vec<Ply>]) -> Vec<Choice<[u16; 15]>> {
    let parts = parts();
    let mut choices = Vec::new();
    each_caro_position(games, |grid, side, best, _| {
        let mut spots = Vec::from_iter(candidates(grid, side).into_iter().map(|(_, spot)| spot));
        let Some(at) = spots.iter().position(|&spot| spot == best) else { return };
        spots.swap(0, at);
        let terms = |spot: Spot| {
            let [own, other] = [side, side.other()].map(|side| parts[usize::from(grid.pattern(spot, side).number)]);
            let mut all = own.into_iter().chain(other.map(|part| PARTS + part)).chain([2 * PARTS + grid.placing(spot)]);
            std::array::from_fn(|_| all.next().unwrap_or_default() as u16)
        };
        choices.push(Choice(spots.into_iter().map(terms).collect()));
    });
    choices
}
