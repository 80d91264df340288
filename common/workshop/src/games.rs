//! The top level's games against itself.
//!
//! A game is a line of moves. Each that was searched has a colon and its mover's score, and the others were random.

use std::{fs, path::PathBuf};

use hoilang_common::{
    Game,
    games::{Options, Position},
    rules::Verdict,
};
use hoilang_engines::{Budget, Score, TOP_LEVEL, analyse};
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

use crate::Failure;

/// A game that lasts this long is drawn.
const LONGEST: usize = 240;
/// One with a score beyond this is given up.
const HOPELESS: i32 = 1400;
/// One that starts with a score beyond this is not played.
const LEVEL: i32 = 120;
/// How much of a position's target comes from the next position's target, and not from its own score.
const HINDSIGHT: f64 = 0.85;

pub struct Ply {
    pub text: String,
    pub score: Option<Score>,
}

pub fn start(game: Game) -> Result<Position, Failure> {
    Ok(Position::new(Options::of(game).ok_or("not a board game")?))
}

/// In Caro it is near the middle, where it matters.
pub fn random_move(position: &Position, rng: &mut SmallRng) -> Option<String> {
    let Position::Caro(board) = position else { return position.legal_moves().choose(rng).cloned() };
    let middle = board.options().size() / 2;
    let near = board.cells().filter(|&cell| cell.x.abs_diff(middle).max(cell.y.abs_diff(middle)) <= 4);
    Vec::from_iter(near.filter(|&cell| board.mark(cell).is_none())).choose(rng).map(ToString::to_string)
}

/// A few random moves that leave both sides a chance.
fn opening(game: Game, rng: &mut SmallRng) -> Result<(Position, Vec<String>), Failure> {
    loop {
        let mut position = start(game)?;
        let mut line = Vec::new();
        for _ in 0..rng.random_range(3..9) {
            line.extend(random_move(&position, rng).and_then(|text| position.play(&text).ok()));
        }
        if analyse(&position, TOP_LEVEL, &Budget::of_nodes(500), 0).is_some_and(|found| found.score.0.abs() < LEVEL) {
            return Ok((position, line));
        }
    }
}

pub fn play(game: Game, count: u64, nodes: u64, seed: u64) -> Result<(), Failure> {
    let mut rng = SmallRng::seed_from_u64(seed);
    for _ in 0..count {
        let (mut position, mut line) = opening(game, &mut rng)?;
        while position.verdict().is_none() && line.len() < LONGEST {
            if game == Game::CoTuong && rng.random_ratio(1, 150) {
                line.push(position.play(&random_move(&position, &mut rng).ok_or("no move")?)?);
                continue;
            }
            let found = analyse(&position, TOP_LEVEL, &Budget::of_nodes(nodes), rng.random()).ok_or("no move")?;
            line.push(format!("{}:{}", position.play(found.best())?, found.score.0));
            if found.score.0.abs() > HOPELESS {
                break;
            }
        }
        let is_drawn = line.len() == LONGEST || position.verdict() == Some(Verdict::Draw);
        println!("{}{}", line.join(" "), if is_drawn { " draw:0" } else { "" });
    }
    Ok(())
}

pub fn read(files: &[PathBuf]) -> Result<Vec<Vec<Ply>>, Failure> {
    let ply = |word: &str| {
        let (text, score) = word.split_once(':').unwrap_or((word, ""));
        Ply { text: text.to_owned(), score: score.parse().ok().map(Score) }
    };
    let mut games = Vec::new();
    for file in files {
        games.extend(fs::read_to_string(file)?.lines().map(|line| line.split(' ').map(ply).collect()));
    }
    Ok(games)
}

/// For each ply that was searched, its mover's chance as the rest of the game has shown it.
pub fn targets(game: &[Ply]) -> Vec<Option<f64>> {
    let looking_back = |later: &mut Option<f64>, ply: &Ply| {
        let own = ply.score.map(Score::chance);
        *later = own.map(|own| later.map_or(own, |later| HINDSIGHT * (1.0 - later) + (1.0 - HINDSIGHT) * own));
        Some(*later)
    };
    let mut targets: Vec<_> = game.iter().rev().scan(None, looking_back).collect();
    targets.reverse();
    targets
}
