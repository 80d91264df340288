//! Plays the matches that `docs/computer.md` reports. An argument keeps to those whose line would hold it.

mod openings;
mod rivals;

use std::time::Duration;

use hoilang_common::{
    Game,
    rules::{Side, Verdict},
};
use rivals::{Failure, Player, Seat};

/// A game that lasts this long is drawn.
const LONGEST: usize = 300;

fn main() -> Result<(), Failure> {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with("--")).unwrap_or_default();
    let games = [Game::OAnQuan, Game::Caro, Game::CoTuong];
    let ladder =
        games.into_iter().flat_map(|game| (2..=5).map(move |level| (game, level, Player::Level(level - 1), 60)));
    let others = [(Game::OAnQuan, 5, Player::Plain(6), 100), (Game::CoTuong, 5, Player::MaxQi, 20)];
    let skills = [4, 8, 12, 16, 20].map(|skill| (Game::CoTuong, 5, Player::FairyStockfish(skill), 20));
    for (game, level, rival, count) in ladder.chain(others).chain(skills) {
        let title = format!("{}: level {level} against {rival:?}", <&str>::from(game));
        if title.contains(&wanted) {
            println!("{title}: {}", contest(game, [Player::Level(level), rival], count)?);
        }
    }
    Ok(())
}

/// Each opening is played from both sides.
fn contest(game: Game, players: [Player; 2], count: usize) -> Result<String, Failure> {
    let mut tally = [0_u32; 3];
    let mut spent = [(Duration::ZERO, 0); 2];
    for (number, opening) in (0..).zip(openings::openings(game, count / 2)?) {
        for ours in Side::BOTH {
            let mut seats = [Seat::new(players[0])?, Seat::new(players[1])?];
            tally[match play(game, &mut seats, ours, opening.clone(), 2 * number + ours.index() as u64)? {
                Verdict::Win(winner) if winner == ours => 0,
                Verdict::Draw => 1,
                Verdict::Win(_) => 2,
            }] += 1;
            for (total, seat) in spent.iter_mut().zip(&seats) {
                *total = (total.0 + seat.spent.0, total.1 + seat.spent.1);
            }
        }
    }
    let [won, drawn, lost] = tally;
    let [ours, theirs] = spent.map(|(time, moves)| (time / moves.max(1)).as_millis());
    let share = f64::from(2 * won + drawn) * 50.0 / count as f64;
    Ok(format!("{share:.0}% (+{won} ={drawn} -{lost}), {ours} ms a move against {theirs}"))
}

/// The first of the seats plays `ours`. A player that gives no legal move loses.
fn play(game: Game, seats: &mut [Seat; 2], ours: Side, mut moves: Vec<String>, seed: u64) -> Result<Verdict, Failure> {
    let mut position = openings::start(game)?;
    moves.iter().try_for_each(|text| position.play(text).map(drop))?;
    while position.verdict().is_none() && moves.len() < LONGEST {
        let mover = Side::at(moves.len());
        let whim = (seed << 16 | moves.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let chosen = seats[usize::from(mover != ours)].choose(&position, &moves, whim)?;
        let Some(text) = chosen.as_deref().and_then(|text| position.play(text).ok()) else {
            eprintln!("forfeited by {chosen:?} after {}", moves.join(" "));
            return Ok(Verdict::Win(mover.other()));
        };
        moves.push(text);
    }
    Ok(position.verdict().unwrap_or(Verdict::Draw))
}
