//! The board's geometry: which points a piece bears on, given those that are occupied.

use std::{array, hint, iter, sync::LazyLock};

use super::{Colour, Kind, Piece, Point, Points, point::POINTS};

/// The two that lead to higher indices come first.
const STRAIGHT: [(i8, i8); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// What lies around one point.
#[derive(Default)]
struct Around {
    rays: [Points; 4],
    straight: Points,
    diagonal: Points,
    /// For each colour, the points ahead and beside.
    soldier: [Points; 2],
    /// A point that must be empty, and those that it then leads to.
    horse: [(Points, Points); 4],
    elephant: [(Points, Points); 4],
    /// The same for the horses that leap to this point.
    horse_inwards: [(Points, Points); 4],
}

static AROUND: LazyLock<[Around; POINTS]> = LazyLock::new(|| {
    let mut points = Point::all();
    array::from_fn(|_| points.next().map(Around::of).unwrap_or_default())
});

/// For each colour, its palace and its half of the board.
static HOMES: LazyLock<[[Points; 2]; 2]> = LazyLock::new(|| {
    Colour::BOTH.map(|colour| {
        let half: Points = Point::all().filter(|&point| !colour.has_crossed(point)).collect();
        [half.filter(|point| colour.advance(point) <= 2 && (3..=5).contains(&point.file())), half]
    })
});

impl Around {
    fn of(point: Point) -> Self {
        let at = |offsets: &[(i8, i8)]| offsets.iter().filter_map(|&offset| point.offset(offset)).collect();
        Self {
            rays: STRAIGHT.map(|step| iter::successors(point.offset(step), |next| next.offset(step)).collect()),
            straight: at(&STRAIGHT),
            diagonal: at(&DIAGONAL),
            soldier: Colour::BOTH.map(|colour| at(&[(0, colour.forward()), (1, 0), (-1, 0)])),
            horse: STRAIGHT.map(|(x, y)| (at(&[(x, y)]), at(&[(2 * x + y, 2 * y + x), (2 * x - y, 2 * y - x)]))),
            elephant: DIAGONAL.map(|(x, y)| (at(&[(x, y)]), at(&[(2 * x, 2 * y)]))),
            horse_inwards: DIAGONAL.map(|(x, y)| (at(&[(x, y)]), at(&[(2 * x, y), (x, 2 * y)]))),
        }
    }
}

#[inline(always)]
fn around(point: Point) -> &'static Around {
    &AROUND[point.index()]
}

#[inline(always)]
fn leaps(gates: &[(Points, Points); 4], occupied: Points) -> Points {
    let mut points = Points::NONE;
    for &(gate, beyond) in gates {
        points |= hint::select_unpredictable((gate & occupied).is_empty(), beyond, Points::NONE);
    }
    points
}

/// The file and the rank through a point, without the point.
#[inline(always)]
pub fn lines(point: Point) -> Points {
    let [up, right, down, left] = around(point).rays;
    up | right | down | left
}

pub fn diagonal_neighbours(point: Point) -> Points {
    around(point).diagonal
}

/// The points strictly between two on one line. There are none between two that share no line.
pub fn between(one: Point, other: Point) -> Points {
    let towards = (0..4).find(|&direction| around(one).rays[direction].has(other));
    towards.map_or(Points::NONE, |direction| around(one).rays[direction] - around(other).rays[direction] - other)
}

/// Along each line up to the first piece, which is included.
#[inline(always)]
pub fn slide(from: Point, occupied: Points) -> Points {
    along(around(from).rays, occupied)
}

/// The second piece along each line.
#[inline(always)]
pub fn over_a_screen(from: Point, occupied: Points) -> Points {
    let beyond = occupied - slide(from, occupied);
    slide(from, beyond) & beyond
}

#[inline(always)]
fn along([up, right, down, left]: [Points; 4], stops: Points) -> Points {
    up.as_far_as(stops, true)
        | right.as_far_as(stops, true)
        | down.as_far_as(stops, false)
        | left.as_far_as(stops, false)
}

/// The points from which a horse could leap to `to`.
#[inline(always)]
pub fn horses_to(to: Point, occupied: Points) -> Points {
    leaps(&around(to).horse_inwards, occupied)
}

/// Where a piece could capture if the palace and the river meant nothing to it.
#[inline(always)]
pub fn unbounded(piece: Piece, from: Point, occupied: Points) -> Points {
    match piece.kind {
        Kind::Soldier => around(from).soldier[piece.colour as usize],
        Kind::Advisor => around(from).diagonal,
        Kind::Elephant => leaps(&around(from).elephant, occupied),
        Kind::Horse => leaps(&around(from).horse, occupied),
        Kind::Cannon => over_a_screen(from, occupied),
        Kind::Chariot => slide(from, occupied),
        Kind::General => around(from).straight,
    }
}

/// The part of the board that a piece must stay in, if there is one.
#[inline(always)]
pub fn bounds(piece: Piece) -> Option<Points> {
    match piece.kind {
        Kind::General | Kind::Advisor => Some(HOMES[piece.colour as usize][0]),
        Kind::Elephant => Some(HOMES[piece.colour as usize][1]),
        _ => None,
    }
}

/// Where a piece could capture.
#[inline(always)]
pub fn attacks(piece: Piece, from: Point, occupied: Points) -> Points {
    let points = unbounded(piece, from, occupied);
    if piece.kind == Kind::Soldier && !piece.colour.has_crossed(from) {
        return points & (around(from).rays[0] | around(from).rays[2]);
    }
    bounds(piece).map_or(points, |bounds| points & bounds)
}
