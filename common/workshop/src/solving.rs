//! The solution of Ô ăn quan under its default rules.

use std::collections::{HashMap, VecDeque};

use hoilang_common::{
    games::o_an_quan::{Board, Options, Sowing},
    rules::Rules,
};
use hoilang_engines::o_an_quan::{Certainty, PROOFS_IN_PLAY, Settled, book::mirrored, settle};

use crate::Failure;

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
        let mut won = VecDeque::from_iter([Vec::new()].into_iter().chain(distinct_first_moves().into_iter().map(|first| vec![first])));
    let mut others = VecDeque::new();
    while let Some((mut moves, was_won)) = won.pop_front().map(|moves| (moves, true)).or_else(|| Some((others.pop_front()?, false))) {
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
