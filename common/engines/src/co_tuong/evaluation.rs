//! What a position is worth, in hundredths of a soldier that has crossed the river.

use hoilang_common::games::co_tuong::{Colour, Kind, Layout, Piece, Point};

/// In the order of [`Kind::ALL`], with all the pieces on the board and with none.
const OPENING: [i32; 7] = [55, 110, 110, 410, 460, 950, 0];
const ENDING: [i32; 7] = [80, 130, 120, 480, 420, 1000, 0];
/// What both sides' chariots, horses and cannons weigh at the start.
const FULL_FORCE: i32 = 32;
const TEMPO: i32 = 8;

/// What a piece is worth when captures are weighed against each other.
pub fn worth(kind: Kind) -> i32 {
    OPENING[kind as usize]
}

/// The mover's lead.
pub fn evaluate(layout: &Layout) -> i32 {
    let me = layout.mover();
    let rival = layout.mover().other();
    let phase = force(layout, me) + force(layout, rival);
    let lead = standing(layout, me, phase) - standing(layout, rival, phase) + TEMPO;
    // A lead is worth less with little to mate with, and as the draw for want of a capture nears.
    let leader = if lead > 0 { me } else { rival };
    let guards = count(layout, leader.other(), Kind::Advisor) + count(layout, leader.other(), Kind::Elephant);
    let eighths = match force(layout, leader) + count(layout, leader, Kind::Soldier) {
        0 => 0,
        1 | 2 if guards >= 2 => 2,
        3 | 4 if guards == 4 => 4,
        _ => 8,
    };
    lead * eighths / 8 * (200 - i32::from(layout.quiet_plies().min(100))) / 200
}

fn count(layout: &Layout, colour: Colour, kind: Kind) -> i32 {
    layout.all(colour, kind).len() as i32
}

pub fn force(layout: &Layout, colour: Colour) -> i32 {
    4 * count(layout, colour, Kind::Chariot)
        + 2 * (count(layout, colour, Kind::Horse) + count(layout, colour, Kind::Cannon))
}

fn standing(layout: &Layout, colour: Colour, phase: i32) -> i32 {
    let mut score = 0;
    let mut pressure = 0;
    let Some(target) = layout.all(colour.other(), Kind::General).iter().next() else { return 0 };
    for kind in Kind::ALL {
        for point in layout.all(colour, kind).iter() {
            let advance = i32::from(colour.advance(point));
            let centre = 4 - (i32::from(point.file()) - 4).abs();
            let freedom = || layout.targets(Piece::new(colour, kind), point).len() as i32;
            score += (OPENING[kind as usize] * phase + ENDING[kind as usize] * (FULL_FORCE - phase)) / FULL_FORCE;
            score += match kind {
                Kind::Soldier => soldier(advance, centre),
                Kind::Advisor => 4 * i32::from(advance == 1) - 4 * i32::from(advance == 2),
                Kind::Elephant => 3 * centre - 4 * i32::from(advance == 4),
                Kind::Horse => horse(advance, centre) + [-35, -18, -6, 2, 8, 13, 17, 20, 22][freedom() as usize],
                Kind::Cannon => freedom() + aim(layout, colour, point, target) * (phase + 8) / (FULL_FORCE + 8),
                Kind::Chariot => 3 * freedom() + [-12, 2, 8, 14, 10][centre as usize] + 2 * advance.min(6),
                Kind::General => (-22 * advance - 10 * (4 - centre)) * force(layout, colour.other()) / 16,
            };
            let near = advance >= 5 && point.file().abs_diff(target.file()) + point.rank().abs_diff(target.rank()) <= 5;
            pressure += i32::from(near) * [1, 0, 0, 3, 2, 3, 0][kind as usize];
        }
    }
    score + siege(layout, colour, pressure)
}

/// A soldier is best beside the palace, and nearly spent on the last rank.
fn soldier(advance: i32, centre: i32) -> i32 {
    match advance {
        ..=3 => 12 * i32::from(centre == 4),
        4 => 8 + 3 * centre,
        5 => 35 + 7 * centre,
        6 => 45 + 12 * centre.min(3),
        7 | 8 => 35 + 18 * centre.min(3),
        _ => 5 * centre,
    }
}

/// A horse is best in front of the other palace, and worst in the heart of its own.
fn horse(advance: i32, centre: i32) -> i32 {
    match (advance, centre) {
        (1, 4) => -25,
        (8, 2) | (7, 2 | 3) => 48,
        _ => [-14, -6, 4, 10, 16, 20, 24, 24, 20, 4][advance as usize] + 4 * centre.min(3),
    }
}

/// A cannon in line with the general: with nothing between them it keeps every guard from stepping in.
fn aim(layout: &Layout, colour: Colour, cannon: Point, general: Point) -> i32 {
    let on_the_file = cannon.file() == general.file();
    if !on_the_file && cannon.rank() != general.rank() {
        return 6 * i32::from(colour.advance(cannon) <= 2 && (2..=6).contains(&cannon.file()));
    }
    let within = |at: u8, one: u8, other: u8| (one.min(other)..=one.max(other)).contains(&at);
    let between = |point: &Point| {
        within(point.file(), cannon.file(), general.file()) && within(point.rank(), cannon.rank(), general.rank())
    };
    match (layout.occupied().iter().filter(between).count() - 2, on_the_file) {
        (0, true) => 90,
        (2, true) => 35,
        (0 | 2, false) => 25,
        (_, true) => 14,
        _ => 6,
    }
}

/// Attackers count for more together, and against a palace that has lost its guards.
fn siege(layout: &Layout, colour: Colour, pressure: i32) -> i32 {
    let [advisors, elephants] = [Kind::Advisor, Kind::Elephant].map(|kind| 2 - count(layout, colour.other(), kind));
    let raiders = 2 * count(layout, colour, Kind::Chariot) + count(layout, colour, Kind::Horse);
    pressure * pressure * (3 + 2 * advisors + elephants) / 5
        + 6 * advisors * raiders
        + 12 * elephants * count(layout, colour, Kind::Cannon)
}
