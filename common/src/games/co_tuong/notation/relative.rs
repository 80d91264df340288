//! What Vietnamese, WXF and Chinese notation all say: a piece, its file, a direction and a number.

use std::cmp::{Ordering, Reverse};

use super::own_file;
use crate::{
    games::co_tuong::{FILES, Kind, Layout, Move, Point},
    rules::{Illegal, MoveError},
};

#[derive(Clone, Copy, Debug)]
pub struct Relative {
    pub kind: Kind,
    /// Counted from the mover's right, as is a `number` that names a file.
    pub file: Option<u8>,
    pub place: Option<Place>,
    pub direction: Direction,
    /// The steps of a straight move along a file, or else the file reached.
    pub number: u8,
}

/// Which of the like pieces on one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Front,
    Middle,
    Rear,
    /// From 1 at the front. With no file given, the count runs on through the shared files from the right.
    Nth(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
    Sideways,
}

/// The mover's pieces of one kind, file by file from its right, each file's from the front.
fn columns(layout: &Layout, kind: Kind) -> Vec<Vec<Point>> {
    let colour = layout.mover;
    let mut points: Vec<Point> = layout.all(colour, kind).iter().collect();
    points.sort_by_key(|&point| (own_file(colour, point.file()), Reverse(colour.advance(point))));
    points.chunk_by(|one, next| one.file() == next.file()).map(<[Point]>::to_vec).collect()
}

impl Relative {
    pub fn of(layout: &Layout, made: Move) -> Option<Self> {
        let colour = layout.mover;
        let kind = layout.piece(made.from)?.kind;
        let ranks = made.offset().1;
        let direction = match (ranks * colour.forward()).cmp(&0) {
            Ordering::Greater => Direction::Forward,
            Ordering::Less => Direction::Back,
            Ordering::Equal => Direction::Sideways,
        };
        let steps = kind.moves_straight() && ranks != 0;
        let number = if steps { ranks.unsigned_abs() } else { own_file(colour, made.to.file()) };
        let plain = Self { kind, file: Some(own_file(colour, made.from.file())), place: None, direction, number };

        let columns = columns(layout, kind);
        let column = columns.iter().find(|column| column.contains(&made.from))?;
        // Of two advisors or elephants on a file, the direction tells which one moves.
        let fits = |next: &Result<Move, MoveError>| next.is_ok_and(|next| layout.allows(next).is_ok());
        let guards = matches!(kind, Kind::Advisor | Kind::Elephant);
        if column.len() == 1 || (guards && plain.candidates(layout).into_iter().filter(fits).count() == 1) {
            return Some(plain);
        }
        let place = match column.iter().position(|&point| point == made.from)? {
            0 => Place::Front,
            last if last + 1 == column.len() && column.len() <= 3 => Place::Rear,
            _ if column.len() == 3 => Place::Middle,
            index => Place::Nth(index as u8 + 1),
        };
        let shared_files = columns.iter().filter(|column| column.len() > 1).count();
        let needs_file = shared_files > 1 || matches!(place, Place::Nth(_));
        Some(Self { file: plain.file.filter(|_| needs_file), place: Some(place), ..plain })
    }

    /// The move that this would be for each piece that fits.
    pub fn candidates(self, layout: &Layout) -> Vec<Result<Move, MoveError>> {
        let mut columns = columns(layout, self.kind);
        columns.retain(|column| self.file.is_none_or(|file| file == own_file(layout.mover, column[0].file())));
        let shared = columns.iter().filter(|column| column.len() > 1);
        let pieces: Vec<Point> = match self.place {
            None => columns.concat(),
            Some(Place::Front) => shared.map(|column| column[0]).collect(),
            Some(Place::Rear) => shared.map(|column| column[column.len() - 1]).collect(),
            Some(Place::Middle) => shared.flat_map(|column| &column[1..column.len() - 1]).copied().collect(),
            Some(Place::Nth(nth)) => shared.flatten().skip(usize::from(nth) - 1).take(1).copied().collect(),
        };
        pieces.into_iter().map(|from| self.destination(layout, from).map(|to| Move { from, to })).collect()
    }

    fn destination(self, layout: &Layout, from: Point) -> Result<Point, MoveError> {
        let named = (0..FILES).find(|&file| own_file(layout.mover, file) == self.number).ok_or(MoveError::OffBoard)?;
        let across = named.cast_signed() - from.file().cast_signed();
        let (across, along) = match (self.direction, self.kind, across.abs()) {
            (Direction::Sideways, ..) => (across, 0),
            (_, kind, _) if kind.moves_straight() => (0, self.number.cast_signed()),
            (_, Kind::Horse, files @ (1 | 2)) => (across, 3 - files),
            (_, Kind::Advisor, files @ 1) | (_, Kind::Elephant, files @ 2) => (across, files),
            (_, kind, _) => return Err(Illegal::Shape(kind.gait()).into()),
        };
        let sense = if self.direction == Direction::Back { -1 } else { 1 };
        from.offset((across, along * sense * layout.mover.forward())).ok_or(MoveError::OffBoard)
    }
}
