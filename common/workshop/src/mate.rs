//! Proofs of a win within so many moves, against every reply.

use std::collections::HashMap;

use hoilang_common::{
    games::{
        Position,
        co_tuong::{Layout, Move},
        o_an_quan::Board,
    },
    rules::{Rules, Side, Verdict},
};
use hoilang_engines::{
    Budget,
    caro::{
        grid::{Grid, cell_of},
        threats,
    },
};

/// The first move of the mover's shortest win of at most `longest` moves, and its length.
///
/// In Cờ tướng only checks are tried, and in Caro only threes and fours. At most so many `nodes` are searched.
pub fn shortest(position: &Position, longest: u8, nodes: u64) -> Option<(String, u8)> {
    match position {
        Position::CoTuong(board) => {
            let mut checks = Checks { failures: HashMap::new(), nodes };
            (1..=longest).find_map(|moves| Some((checks.mate(board.layout(), moves)?.to_string(), moves)))
        }
        Position::Caro(board) => {
            let found = threats::shortest_win(&mut Grid::of(board), board.mover(), longest, &Budget::of_nodes(nodes));
            found.map(|(spot, moves)| (cell_of(spot).to_string(), moves))
        }
        Position::OAnQuan(board) => (1..=longest).find_map(|moves| {
            let wins = |&sowing: &_| sown_well(&mut board.clone(), sowing, board.mover(), 2 * moves - 2);
            Some((board.legal_moves().into_iter().find(wins)?.to_string(), moves))
        }),
    }
}

/// The shortest win against the longest defence, to the end of the game.
pub fn line(start: &Position, mut longest: u8, nodes: u64) -> Option<Vec<String>> {
    let mut position = start.clone();
    let mut line = Vec::new();
    loop {
        let (best, moves) = shortest(&position, longest, nodes)?;
        line.push(position.play(&best).ok()?);
        if position.verdict().is_some() {
            return Some(line);
        }
        longest = moves - 1;
        let lasts = |reply: &String| {
            let mut after = position.clone();
            after
                .play(reply)
                .ok()
                .filter(|_| after.verdict().is_none())
                .and_then(|_| shortest(&after, longest, nodes))
                .map(|(_, moves)| moves)
        };
        let reply = defences(&position).into_iter().max_by_key(lasts)?;
        line.push(position.play(&reply).ok()?);
    }
}

/// In Caro, any other than these loses at once.
fn defences(position: &Position) -> Vec<String> {
    let Position::Caro(board) = position else { return position.legal_moves() };
    Grid::of(board).forced(board.mover()).into_iter().flatten().map(|spot| cell_of(spot).to_string()).collect()
}

struct Checks {
    /// For a layout's key, the most moves that are known not to mate.
    failures: HashMap<u64, u8>,
    nodes: u64,
}

impl Checks {
    fn mate(&mut self, layout: &Layout, moves: u8) -> Option<Move> {
        self.nodes = self.nodes.checked_sub(1)?;
        if moves <= self.failures.get(&layout.key()).copied().unwrap_or_default() {
            return None;
        }
        let mut checks = Vec::from_iter(layout.legal_moves().filter(|&next| layout.gives_check(next)));
        checks.sort_by_cached_key(|&check| layout.after(check).legal_moves().count());
        let mating = checks.into_iter().find(|&check| {
            let after = layout.after(check);
            after.legal_moves().all(|reply| self.mate(&after.after(reply), moves - 1).is_some())
        });
        if mating.is_none() {
            self.failures.insert(layout.key(), moves);
        }
        mating
    }
}

/// Whether the `winner` has won at most so many `plies` after this sowing.
fn sown_well(board: &mut Board, sowing: <Board as Rules>::Move, winner: Side, plies: u8) -> bool {
    let is_won = |after: &mut Board| match after.verdict() {
        Some(verdict) => verdict == Verdict::Win(winner),
        None if plies == 0 => false,
        None if after.mover() == winner => {
            after.legal_moves().into_iter().any(|next| sown_well(after, next, winner, plies - 1))
        }
        None => after.legal_moves().into_iter().all(|next| sown_well(after, next, winner, plies - 1)),
    };
    board.trying(sowing, |_, _| {}, is_won).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use hoilang_common::Game;
    use hoilang_engines::puzzles::{self, Source};

    use super::*;

    #[test]
    fn a_sample_of_the_puzzles_is_proved_again_and_none_is_a_move_shorter() {
        for game in [Game::CoTuong, Game::Caro, Game::OAnQuan] {
            for puzzle in puzzles::of(game).filter(|puzzle| puzzle.source == Source::Mined).step_by(40) {
                let record = puzzle.record().unwrap();
                let position = record.position_at(record.ply).unwrap();
                let moves = puzzle.solution().len().div_ceil(2) as u8;
                assert_eq!(shortest(&position, moves, 1_000_000).map(|(_, moves)| moves), Some(moves), "{}", puzzle.id);
            }
        }
    }
}
