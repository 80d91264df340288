//! What a position is worth, in about hundredths of a soldier that has crossed the river.

use std::sync::LazyLock;

use hoilang_common::games::co_tuong::{Colour, Kind, Layout};

use super::terms;
use crate::weights;

/// What both sides' chariots, horses and cannons weigh at the start.
pub const FULL_FORCE: i32 = 32;
/// A lead that counts in full.
pub const WHOLE: i32 = 8 * 200;

/// Two for each of [`terms::each`]: with all the pieces on the board, and with none.
static WEIGHTS: LazyLock<Vec<[i32; 2]>> =
    LazyLock::new(|| weights::read(include_str!("weights.txt"), 2 * terms::COUNT).as_chunks().0.to_vec());

/// What a piece is worth when captures are weighed against each other.
pub fn worth(kind: Kind) -> i32 {
    [70, 140, 140, 430, 450, 950, 5000][kind as usize]
}

/// The mover's lead.
pub fn evaluate(layout: &Layout) -> i32 {
    let weights = WEIGHTS.as_slice();
    let [mut opening, mut ending] = [0, 0];
    terms::each(layout, |colour, term| {
        let sign = if colour == Colour::Red { 1 } else { -1 };
        opening += sign * weights[term][0];
        ending += sign * weights[term][1];
    });
    let phase = phase(layout);
    let red_lead = (opening * phase + ending * (FULL_FORCE - phase)) / FULL_FORCE;
    let lead = if layout.mover() == Colour::Red { red_lead } else { -red_lead };
    lead * prospect(layout, if red_lead > 0 { Colour::Red } else { Colour::Black }) / WHOLE
}

/// From [`FULL_FORCE`] down to 0, as the pieces are traded.
pub fn phase(layout: &Layout) -> i32 {
    force(layout, Colour::Red) + force(layout, Colour::Black)
}

/// How much of [`WHOLE`] a lead is worth. It is less with little to mate with, and as the draw for want of a capture nears.
pub fn prospect(layout: &Layout, leader: Colour) -> i32 {
    let guards = || count(layout, leader.other(), Kind::Advisor) + count(layout, leader.other(), Kind::Elephant);
    let eighths = match force(layout, leader) + count(layout, leader, Kind::Soldier) {
        0 => 0,
        1 | 2 if guards() >= 2 => 1,
        3 | 4 if guards() == 4 => 3,
        _ => 8,
    };
    eighths * (200 - i32::from(layout.quiet_plies().min(100)))
}

fn count(layout: &Layout, colour: Colour, kind: Kind) -> i32 {
    layout.all(colour, kind).len() as i32
}

pub fn force(layout: &Layout, colour: Colour) -> i32 {
    let lighter = layout.all(colour, Kind::Horse) | layout.all(colour, Kind::Cannon);
    4 * count(layout, colour, Kind::Chariot) + 2 * lighter.len() as i32
}
