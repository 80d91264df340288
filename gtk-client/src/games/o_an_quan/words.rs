//! Turns in words. A pit is counted from the left, as the player at the `near` side sees its row.

use hoilang_common::{
    games::o_an_quan::{Board, Sowing, Stones, Stop, Turn},
    rules::Side,
};

use crate::i18n::tr;

/// From 1, and whether it is in the near row. `None` for a mandarin's pit.
pub fn pit_number(pit: usize, near: Side) -> Option<(usize, bool)> {
    let in_the_near_row = Stones::row(near).position(|own| own == pit).map(|along| (along + 1, true));
    in_the_near_row
        .or_else(|| Stones::row(near.other()).rev().position(|far| far == pit).map(|along| (along + 1, false)))
}

/// Two lines: the sowing, and what comes of it.
pub fn turn(board: &Board, sowing: Sowing, near: Side) -> Option<String> {
    let (number, is_near) = pit_number(sowing.pit, near)?;
    let sown =
        if sowing.upwards == is_near { tr!("sown-right", number = number) } else { tr!("sown-left", number = number) };
    Some(format!("{sown}\n{}", outcome(board.turn(sowing)?)))
}

/// The pit, an arrow, and the points that it captures: `3→ (+6)`.
pub fn briefly(board: &Board, sowing: Sowing, near: Side) -> Option<String> {
    let (number, is_near) = pit_number(sowing.pit, near)?;
    let arrow = if sowing.upwards == is_near { '→' } else { '←' };
    Some(match board.turn(sowing).map(|turn| turn.citizens + turn.mandarins * board.options().mandarin_value())? {
        0 => format!("{number}{arrow}"),
        points => format!("{number}{arrow}\u{a0}(+{points})"),
    })
}

pub fn outcome(turn: Turn) -> String {
    let citizens = tr!("tally-citizens", count = turn.citizens);
    let mandarins = tr!("tally-mandarins", count = turn.mandarins);
    match (turn.mandarins, turn.citizens, turn.stop) {
        (1.., 1.., _) => tr!("takes-both", mandarins = mandarins, citizens = citizens),
        (1.., 0, _) => tr!("takes", what = mandarins),
        (0, 1.., _) => tr!("takes", what = citizens),
        (.., Stop::AtMandarin) => tr!("stops-at-mandarin"),
        (.., Stop::YoungMandarin) => tr!("stops-young"),
        (.., Stop::TwoEmptyPits | Stop::Captured) => tr!("stops-two-empty"),
    }
}
