//! Varied openings that favour neither side much.



use hoilang_common::{
    Game,
    games::Position,
    rules::Side,
};
use hoilang_engines::Budget;
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

use super::rivals::plain;
use crate::{Failure, games::start};

/// So many different openings, the same in every run.
pub fn openings(game: Game, count: usize) -> Result<Vec<Vec<String>>, Failure> {
    let mut rng = SmallRng::seed_from_u64(8484);
    let mut found = Vec::new();
    while found.len() < count {
        let mut position = start(game)?;
        let mut moves = Vec::new();
        for _ in 0..4 {
            let text = match game {
                // Scattered near the middle, so that neither side starts with a line.
                Game::Caro => Some(format!("{},{}", rng.random_range(6..14), rng.random_range(6..14))),
                _ => position.legal_moves().choose(&mut rng).cloned(),
            };
            moves.extend(text.and_then(|text| position.play(&text).ok()));
        }
        if moves.len() == 4 && is_balanced(&position) && !found.contains(&moves) {
            found.push(moves);
        }
    }
    Ok(found)
}

fn is_balanced(position: &Position) -> bool {
    match position {
        Position::CoTuong(_) => {
            let budget = Budget::of_nodes(10_000);
            hoilang_engines::analyse(position, 5, &budget, 0).is_some_and(|found| found.score.0.abs() <= 40)
        }
        Position::Caro(board) => {
            let marks = |side: Side| board.cells().filter(move |&cell| board.mark(cell) == Some(side));
            let apart = |side: Side| {
                marks(side).zip(marks(side).skip(1)).all(|(a, b)| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) > 4)
            };
            Side::BOTH.into_iter().all(apart)
        }
        _ => {
            position.verdict().is_none()
                && [7, 8].map(|plies| plain(position, Side::First, plies, (-1000, 1000)).0).iter().sum::<i32>().abs()
                    <= 4
        }
    }
}
