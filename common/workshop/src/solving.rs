//! The solution of Ô ăn quan under its default rules.

use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use hoilang_common::{
    Game,
    games::o_an_quan::{Board, Options, Sowing},
    rules::{Rules, Side, Verdict},
};
use hoilang_engines::{
    Budget, TOP_LEVEL, analyse,
    o_an_quan::{Certainty, PROOFS_IN_PLAY, Settled, book::mirrored, settle},
};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::{
    Failure,
    games::{random_move, start},
};

const TIME_TO_MOVE: Duration = Duration::from_millis(1500);
/// A proof of fewer positions than this is made in well under the time for a move.
const IN_PLAY: u64 = 1_200_000;
/// No proof is given more.
const MOST: u64 = 60_000_000;

fn after(moves: &[Sowing]) -> Result<Board, Failure> {
    let mut board = Board::start(Options::default());
    moves.iter().try_for_each(|&sowing| board.play(sowing))?;
    Ok(board)
}

/// One of each two that mirror each other.
fn distinct_first_moves() -> Vec<Sowing> {
    let all = Board::start(Options::default()).legal_moves();
    all.into_iter().filter(|&sowing| sowing.to_string() < mirrored(sowing).to_string()).collect()
}

fn is_final(settled: Settled) -> bool {
    !matches!(settled.certainty, Certainty::Nothing | Certainty::Holds)
}

fn settle_at_any_cost(board: &Board) -> Result<Settled, Failure> {
    Ok(settle(board, &[], MOST, 1 << 25).ok_or("the game is over")?)
}

pub fn first_moves() -> Result<(), Failure> {
    for first in distinct_first_moves() {
        let Settled { certainty, nodes, .. } = settle_at_any_cost(&after(&[first])?)?;
        println!("after {first} or {}, the second player {certainty}: {nodes} positions", mirrored(first));
    }
    Ok(())
}

/// From the start, for either side, each position that the top level can be brought to, for as long as they are hard.
/// The games that it has won from the start come first, and then the nearest, so that a book which is cut short is of use.
pub fn book(earlier: &str) -> Result<(), Failure> {
    let known = HashMap::<_, _>::from_iter(earlier.lines().filter_map(|line| line.split_once(": ")));
    let mut won = VecDeque::from_iter(
        [Vec::new()].into_iter().chain(distinct_first_moves().into_iter().map(|first| vec![first])),
    );
    let mut others = VecDeque::new();
    while let Some((mut moves, was_won)) =
        won.pop_front().map(|moves| (moves, true)).or_else(|| Some((others.pop_front()?, false)))
    {
        let mut board = after(&moves)?;
        let way = Vec::from_iter(moves.iter().map(Sowing::to_string)).join(" ");
        let entry = match known.get(way.as_str()) {
            Some(entry) => (*entry).to_owned(),
            None if settle(&board, &[], IN_PLAY, PROOFS_IN_PLAY / 2).is_none_or(is_final) => continue,
            None => settle_at_any_cost(&board).map(|settled| format!("{} {}", settled.certainty, settled.sowing))?,
        };

        println!("{way}: {entry}");
        eprintln!("{} won positions to look at, and {} others", won.len(), others.len());
        let sowing = entry.rsplit(' ').next().unwrap_or_default().parse()?;
        moves.push(sowing);
        board.play(sowing)?;
        let due = if was_won && entry.starts_with("wins") { &mut won } else { &mut others };
        due.extend(board.legal_moves().into_iter().map(|reply| [&moves[..], &[reply]].concat()));
    }
    Ok(())
}

/// Plays level 5 by the clock from the start, on each side in turn, against a good player who sometimes moves at random.
pub fn trial(games: usize) -> Result<(), Failure> {
    let mut rng = SmallRng::seed_from_u64(1);
    let [mut moves, mut unproved, mut promised, mut given_up] = [0; 4];
    for game in 0..games {
        let mut position = start(Game::OAnQuan)?;
        let mut line = Vec::new();
        let mut promise = None;
        while position.verdict().is_none() {
            let is_ours = Side::at(line.len()) == Side::at(game);
            let budget = if is_ours { Budget::of(TIME_TO_MOVE) } else { Budget::of_nodes(30_000) };
            let found = analyse(&position, TOP_LEVEL, &budget, rng.random()).ok_or("no move")?;
            if is_ours {
                moves += 1;
                unproved += usize::from(!(found.is_drawn || found.score.is_a_win() || (-found.score).is_a_win()));
                promise = promise.max(found.is_drawn.then_some(false)).max(found.score.is_a_win().then_some(true));
            }
            let random = random_move(&position, &mut rng).filter(|_| !is_ours && rng.random_ratio(1, 6));
            line.push(position.play(random.as_ref().unwrap_or(found.best()))?);
        }
        let has_won = position.verdict() == Some(Verdict::Win(Side::at(game)));
        promised += usize::from(promise.is_some());
        if promise.is_some_and(|is_a_win| !has_won && (is_a_win || position.verdict() != Some(Verdict::Draw))) {
            given_up += 1;
            println!("given up: {}", line.join(" "));
        }
    }
    println!(
        "{promised} of {games} games were proved won or drawn at some move, and {given_up} of those were given up"
    );
    println!("{unproved} of {moves} moves were made with no proof");
    Ok(())
}
