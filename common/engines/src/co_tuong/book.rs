//! The main lines of the usual openings, which the top level plays without thinking.

use std::{collections::HashMap, sync::LazyLock};

use hoilang_common::games::co_tuong::{Layout, Move};

use crate::table::scatter;

/// For the key of each layout, its moves. One that is in more lines is listed more often.
static BOOK: LazyLock<HashMap<u64, Vec<Move>>> = LazyLock::new(|| {
    let mut book: HashMap<u64, Vec<Move>> = HashMap::new();
    for line in lines() {
        let mut layout = Layout::default();
        for next in line {
            book.entry(layout.key()).or_default().push(next);
            layout = layout.after(next);
        }
    }
    book
});

/// Each is given as it is written, and on the other flank.
fn lines() -> impl Iterator<Item = Vec<Move>> {
    include_str!("book.txt").lines().filter(|line| !line.starts_with('#')).flat_map(|line| {
        let moves: Vec<Move> = line.split(' ').map_while(|text| text.parse().ok()).collect();
        [moves.iter().map(|next| Move::new(next.from.mirrored(), next.to.mirrored())).collect(), moves]
    })
}

pub fn choose(layout: &Layout, seed: u64) -> Option<Move> {
    let moves = BOOK.get(&layout.key())?;
    moves.get(scatter(seed ^ layout.key(), moves.len() as u32) as usize).copied()
}

#[cfg(test)]
mod tests {
    use hoilang_common::{games::co_tuong::Board, rules::Rules};

    use super::*;
    use crate::{Budget, co_tuong};

    #[test]
    fn every_line_is_legal_and_ends_about_level() {
        for line in lines() {
            let mut board = Board::new(Layout::default());
            assert!(line.len() >= 7 && line.iter().all(|&next| board.play(next).is_ok()), "{line:?}");
            let found = co_tuong::analyse(&board, board.legal_moves(), 5, &Budget::of_nodes(20_000), 0, drop);
            let score = found.unwrap().score.0;
            assert!(score.abs() < 150, "{score} after {}", board.layout());
        }
    }
}
