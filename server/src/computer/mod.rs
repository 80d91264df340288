//! Computer players. They are pure: a room asks what they do next, and when.

mod budget;
mod caro;
pub mod co_tuong;
mod o_an_quan;
mod racer;
mod table;

use std::time::Duration;

use hoilang_common::turn::{Position, Rules};
use rand::Rng;

pub use budget::{Budget, Stop};

pub use racer::{ComputerRacer, Step};

/// The first name for a computer of this level that is not `taken`.
///
/// No account's name can hold a bracket, so a computer cannot be mistaken for a person.
pub fn name(level: u8, taken: impl Fn(&str) -> bool) -> String {
    // The turtle, the hen, and the sparrow that sorts Tấm's grain in the tale.
    let animal = match level {
        ..=1 => "Rùa",
        2 => "Gà",
        3.. => "Chim sẻ",
    };
    let mut name = format!("{animal} (máy)");
    let mut number = 1;
    while taken(&name) {
        number += 1;
        name = format!("{animal} {number} (máy)");
    }
    name
}

/// The computer's move in a board game. It searches so little that a room can wait for it.
pub fn choose(position: &Position, rng: &mut impl Rng) -> Option<String> {
    match position {
        Position::Caro(board) => caro::choose(board, rng).map(|cell| cell.to_string()),
        Position::OAnQuan(board) => o_an_quan::choose(board, rng).map(|sowing| sowing.to_string()),
        Position::CoTuong(board) => {
            let effort = (&Budget::of(Duration::MAX), rng.next_u64());
            co_tuong::choose(board, board.legal_moves(), co_tuong::Style::of(2), effort, drop)
                .map(|next| next.to_string())
        }
        other => other.legal_moves().pop(),
    }
}

#[cfg(test)]
mod tests {
    use hoilang_common::{
        Game,
        turn::{Settings, Side, Verdict},
    };
    use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};

    use super::*;

    #[test]
    fn the_computer_beats_random_moves_from_either_side() {
        let mut rng = SmallRng::seed_from_u64(5);
        for game in [Game::Caro, Game::OAnQuan, Game::CoTuong] {
            let wins = (0..20).map(Side::at).filter(|&side| {
                let (mut position, mut ply) = (Position::new(Settings::of(game).unwrap().options), 0);
                while position.verdict().is_none() {
                    let text = if Side::at(ply) == side {
                        choose(&position, &mut rng)
                    } else {
                        position.legal_moves().choose(&mut rng).cloned()
                    };
                    position.play(&text.unwrap()).unwrap();
                    ply += 1;
                }
                position.verdict() == Some(Verdict::Win(side))
            });
            assert!(wins.count() >= 18, "{game:?}");
        }
    }

    #[test]
    fn in_caro_it_wins_before_it_blocks_and_blocks_an_open_three() {
        for (moves, wanted) in [
            ("0,0 0,5 1,0 1,5 2,0 2,5 3,0 3,5", &["4,0"][..]),
            ("0,0 0,5 1,0 1,5 2,0 2,5 3,0", &["4,0"]),
            ("5,5 0,0 6,5 19,19 7,5", &["4,5", "8,5"]),
        ] {
            let position = Position::after(Settings::of(Game::Caro).unwrap().options, moves.split(' ')).unwrap();
            assert!(wanted.contains(&choose(&position, &mut SmallRng::seed_from_u64(1)).unwrap().as_str()), "{moves}");
        }
    }
}
