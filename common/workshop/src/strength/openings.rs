//! Varied openings that favour neither side much.

use hoilang_common::{Game, games::Position, rules::Side};
use hoilang_engines::{Budget, TOP_LEVEL, analyse};
use rand::{SeedableRng, rngs::SmallRng};

use super::rivals::plain;
use crate::{
    Failure,
    games::{random_move, start},
};

/// So many different openings, the same in every run.
pub fn openings(game: Game, count: usize) -> Result<Vec<Vec<String>>, Failure> {
    let mut rng = SmallRng::seed_from_u64(8484);
    let mut found = Vec::new();
    while found.len() < count {
        let mut position = start(game)?;
        let mut moves = Vec::new();
        // In Caro the side to move has too much of a start, unless the other has a mark more.
        for _ in 0..if game == Game::Caro { 5 } else { 4 } {
            moves.push(position.play(&random_move(&position, &mut rng).ok_or("no move")?)?);
            if position.verdict().is_some() {
                break;
            }
        }
        if is_balanced(&position) && !found.contains(&moves) {
            found.push(moves);
        }
    }
    Ok(found)
}

fn is_balanced(position: &Position) -> bool {
    match position {
        Position::CoTuong(_) | Position::Caro(_) => [2_000, 40_000].into_iter().all(|nodes| {
            analyse(position, TOP_LEVEL, &Budget::of_nodes(nodes), 0).is_some_and(|found| found.score.0.abs() <= 40)
        }),
        Position::OAnQuan(_) => {
            position.verdict().is_none()
                && [7, 8].map(|plies| plain(position, Side::First, plies, (-1000, 1000)).0).iter().sum::<i32>().abs()
                    <= 4
        }
    }
}
