//! Moves that name the point reached: ICCS's `h2e2` and `H2-E2`, and WinBoard's `Che2`, `cxc4` and `Ri0+`.

use super::{
    cursor::{Cursor, spelling},
    wxf::KINDS,
};
use crate::{
    games::co_tuong::{Kind, Layout, Move, Point},
    rules::MoveError,
};

/// Ranks are as they were written, whether the game counts them from 0 or from 1.
#[derive(Clone, Copy, Debug)]
pub struct Coordinates {
    /// With none, it is any piece on a point that is named in full, and otherwise a soldier.
    kind: Option<Kind>,
    file: Option<u8>,
    rank: Option<u8>,
    takes: bool,
    to: (u8, u8),
}

fn file(cursor: &mut Cursor, letters: &str) -> Option<u8> {
    cursor.take(|letter| letters.find(letter)).map(|file| file as u8)
}

fn rank(cursor: &mut Cursor) -> Option<u8> {
    cursor.word(&[(10, &["10"])]).or_else(|| cursor.take(|digit| digit.to_digit(10)).map(|digit| digit as u8))
}

pub fn read(cursor: &mut Cursor) -> Option<Coordinates> {
    let from_and_to = |cursor: &mut Cursor, kind: Option<Kind>, letters: &str| {
        let (from_file, from_rank) = (file(cursor, letters), rank(cursor));
        let takes = cursor.letter(&[(true, "x"), (false, "-:")]) == Some(true);
        Some(Coordinates { kind, file: from_file, rank: from_rank, takes, to: (file(cursor, letters)?, rank(cursor)?) })
    };
    let in_capitals = |cursor: &mut Cursor| {
        from_and_to(cursor, None, "ABCDEFGHI").filter(|found| found.file.is_some() && found.rank.is_some())
    };
    cursor.attempt(in_capitals).or_else(|| {
        let kind = cursor.take(|letter| {
            KINDS.iter().find(|(_, letters)| letter.is_uppercase() && letters.contains(letter)).map(|(kind, _)| *kind)
        });
        let to_only = |cursor: &mut Cursor| {
            Some(Coordinates {
                kind,
                file: None,
                rank: None,
                takes: false,
                to: (file(cursor, "abcdefghi")?, rank(cursor)?),
            })
        };
        // With no piece before it, a digit is the number of the move and a dash is not part of it.
        let named =
            |found: &Coordinates| found.kind.is_some() || found.file.is_some() || (found.takes && found.rank.is_none());
        cursor.attempt(|cursor| from_and_to(cursor, kind, "abcdefghi").filter(named)).or_else(|| to_only(cursor))
    })
}

impl Coordinates {
    /// ICCS always counts from 0. The other notation is also written from 1.
    pub fn is_iccs(self) -> bool {
        self.kind.is_none() && self.file.is_some() && self.rank.is_some()
    }

    pub fn names_rank_ten(self) -> bool {
        self.rank == Some(10) || self.to.1 == 10
    }

    /// The move that this would be for each piece that fits.
    pub fn candidates(self, layout: &Layout, ranks_from_one: bool) -> Vec<Result<Move, MoveError>> {
        let first_rank = u8::from(ranks_from_one);
        let to = self.to.1.checked_sub(first_rank).and_then(|rank| Point::new(self.to.0, rank));
        let pieces = match (self.kind, self.file.and(self.rank)) {
            (None, Some(_)) => layout.army(layout.mover),
            (kind, _) => layout.all(layout.mover, kind.unwrap_or(Kind::Soldier)),
        };
        // `c5` is the soldier of that file stepping forward.
        let only_the_point = self.kind.is_none() && self.file.is_none() && !self.takes;
        let fits = |from: &Point| {
            self.file.or(only_the_point.then_some(self.to.0)).is_none_or(|file| file == from.file())
                && self.rank.is_none_or(|rank| rank == from.rank() + first_rank)
        };
        pieces.iter().filter(fits).map(|from| to.map(|to| Move { from, to }).ok_or(MoveError::OffBoard)).collect()
    }
}

pub fn write(layout: &Layout, made: Move) -> String {
    let Some(piece) = layout.piece(made.from) else { return made.to_string() };
    let could_too = |from: Point| from != made.from && layout.allows(Move { from, to: made.to }).is_ok();
    let rivals = layout.all(piece.colour, piece.kind).filter(could_too);
    let origin = made.from.to_string();
    let takes = layout.occupied().has(made.to);
    let subject = match (piece.kind, &spelling(&KINDS, piece.kind)[..1]) {
        (Kind::Soldier, _) if takes || made.offset().0 != 0 => origin[..1].to_owned(),
        (Kind::Soldier, _) => String::new(),
        (_, letter) if rivals.is_empty() => letter.to_owned(),
        (_, letter) if rivals.iter().all(|rival| rival.file() != made.from.file()) => [letter, &origin[..1]].concat(),
        (_, letter) => [letter, &origin[1..]].concat(),
    };
    let check = if layout.after(made).in_check() { "+" } else { "" };
    format!("{subject}{}{}{check}", if takes { "x" } else { "" }, made.to)
}
