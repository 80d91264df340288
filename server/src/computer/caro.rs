//! A Caro player that looks one move ahead: it wins if it can, blocks if it must, and else builds.

use hoilang_common::{
    caro::{Board, Cell, DIRECTIONS},
    turn::{Rules, Side},
};
use rand::{Rng, RngExt};

/// What five cells in a row are worth to a side that has this many marks in them, and no rival's.
const PROMISE: [u32; 5] = [1, 12, 120, 2_000, 4_000];

pub fn choose(board: &Board, rng: &mut impl Rng) -> Option<Cell> {
    let (me, rival, middle) = (board.mover(), board.mover().other(), board.options().size() / 2);
    let moves = board.legal_moves();
    let winning = |side| moves.iter().copied().find(|&cell| board.line_won_by(cell, side).is_some());
    winning(me).or_else(|| winning(rival)).or_else(|| {
        moves.iter().copied().max_by_key(|&cell| {
            let remoteness = cell.x.abs_diff(middle).max(cell.y.abs_diff(middle)) / 2;
            (5 * promise(board, cell, me) + 4 * promise(board, cell, rival), u8::MAX - remoteness, rng.random::<u8>())
        })
    })
}

/// The worth of all the rows of five through `cell` that `side` could still complete.
fn promise(board: &Board, cell: Cell, side: Side) -> u32 {
    let along = |(across, down): (i8, i8)| {
        let mut line: Vec<_> = board.ray(cell, (-across, -down)).take(4).map(|cell| board.mark(cell)).collect();
        line.reverse();
        line.push(None);
        line.extend(board.ray(cell, (across, down)).take(4).map(|cell| board.mark(cell)));
        let open = line.windows(5).filter(|five| !five.contains(&Some(side.other())));
        open.map(|five| PROMISE[five.iter().flatten().count()]).sum::<u32>()
    };
    DIRECTIONS.into_iter().map(along).sum()
}
