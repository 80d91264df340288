//! An Ô ăn quan player that weighs what a move wins against the best reply to it.

use hoilang_common::{
    o_an_quan::{Board, Sowing},
    turn::{Rules, Side},
};
use rand::{Rng, RngExt};

pub fn choose(board: &Board, rng: &mut impl Rng) -> Option<Sowing> {
    let me = board.mover();
    let worth = |after: &Board| outcomes(after).map(|(_, reply)| lead(&reply, me)).min().unwrap_or(lead(after, me));
    outcomes(board).max_by_key(|(_, after)| (worth(after), rng.random::<u8>())).map(|(sowing, _)| sowing)
}

fn outcomes(board: &Board) -> impl Iterator<Item = (Sowing, Board)> {
    board.legal_moves().into_iter().filter_map(|sowing| {
        let mut after = board.clone();
        after.play(sowing).ok().map(|()| (sowing, after))
    })
}

fn lead(board: &Board, side: Side) -> i32 {
    board.scores().map_or(0, |scores| scores[side.index()] - scores[side.other().index()])
}
