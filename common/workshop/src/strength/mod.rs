//! Plays the matches that `docs/computer.md` reports.

mod openings;
mod rivals;

use std::{path::PathBuf, time::Duration};

use hoilang_common::{
    Game,
    rules::{Side, Verdict},
};
use rivals::{Player, Seat};

use crate::{Failure, games::start};

/// A game that lasts this long is drawn.
const LONGEST: usize = 300;
/// The time for a move. Programs for Gomocup hold some back, and get more.
const PACE: Duration = Duration::from_millis(100);
const GOMOCUP_PACE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Matches {
    /// Keeps to the matches whose line would hold this
    #[arg(default_value = "")]
    wanted: String,
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// Leaves out so many of the openings, so that a match can be played in parts
    #[arg(long, default_value_t = 0)]
    skip: usize,
    /// A Caro engine to play against
    #[arg(long)]
    gomocup: Option<PathBuf>,
    /// The hoilang-server of another release, whose levels of Cờ tướng each play their like
    #[arg(long)]
    release: Option<PathBuf>,
}

impl Matches {
    pub fn play(self) -> Result<(), Failure> {
        let games = [Game::OAnQuan, Game::Caro, Game::CoTuong];
        let ladder =
            games.into_iter().flat_map(|game| (2..=5).map(move |level| (game, level, Player::Level(level - 1))));
        let others = [(Game::OAnQuan, 5, Player::Plain(6)), (Game::CoTuong, 5, Player::FairyStockfish)];
        let gomocup = self.gomocup.clone().map(|path| (Game::Caro, 5, Player::Gomocup(path)));
        let like = |path: &PathBuf| {
            Vec::from_iter((1..=5).map(|level| (Game::CoTuong, level, Player::Release(level, path.clone()))))
        };
        for (game, level, rival) in ladder.chain(others).chain(gomocup).chain(self.release.iter().flat_map(like)) {
            let title = format!("{}: level {level} against {rival:?}", <&str>::from(game));
            if title.contains(&self.wanted) {
                println!("{title}: {}", self.contest(game, [Player::Level(level), rival])?);
            }
        }
        Ok(())
    }

    /// Each opening is played from both sides.
    fn contest(&self, game: Game, players: [Player; 2]) -> Result<String, Failure> {
        let pace = if let Player::Gomocup(_) = players[1] { GOMOCUP_PACE } else { PACE };
        let mut tally = [0_u32; 3];
        let mut spent = [(Duration::ZERO, 0); 2];
        for (number, opening) in (0..).zip(openings::openings(game, self.skip + self.games / 2)?).skip(self.skip) {
            for ours in Side::BOTH {
                let mut seats = [Seat::new(players[0].clone(), pace)?, Seat::new(players[1].clone(), pace)?];
                tally[match play(game, &mut seats, ours, opening.clone(), 2 * number + ours.index() as u64)? {
                    Verdict::Win(winner) if winner == ours => 0,
                    Verdict::Draw => 1,
                    Verdict::Win(_) => 2,
                }] += 1;
                for (total, seat) in spent.iter_mut().zip(&seats) {
                    *total = (total.0 + seat.spent.0, total.1 + seat.spent.1);
                }
            }
            eprintln!("{}", summary(tally));
        }
        let [ours, theirs] = spent.map(|(time, moves)| (time / moves.max(1)).as_millis());
        Ok(format!("{}, {ours} ms a move against {theirs}", summary(tally)))
    }
}

/// The score, with how far it may be off at 95% confidence.
fn summary([won, drawn, lost]: [u32; 3]) -> String {
    let games = f64::from(won + drawn + lost);
    let mean = (f64::from(won) + f64::from(drawn) / 2.0) / games;
    let variance = (f64::from(won) + f64::from(drawn) / 4.0) / games - mean * mean;
    format!("{:.1}% ± {:.1} (+{won} ={drawn} -{lost})", 100.0 * mean, 196.0 * (variance / games).sqrt())
}

/// The first of the seats plays `ours`. A player that gives no legal move loses.
fn play(game: Game, seats: &mut [Seat; 2], ours: Side, mut moves: Vec<String>, seed: u64) -> Result<Verdict, Failure> {
    let mut position = start(game)?;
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
