//! `C2.5` or `C2=5`, `+R+6` or `R++6`. Among several soldiers: `+3.4`, `23.4` or `Pb.4`.

use super::{
    cursor::{Cursor, spelling},
    relative::{Direction, Place, Relative},
};
use crate::games::co_tuong::Kind;

pub const KINDS: [(Kind, &str); 7] = [
    (Kind::General, "Kk"),
    (Kind::Advisor, "Aa"),
    (Kind::Elephant, "EeBb"),
    (Kind::Chariot, "Rr"),
    (Kind::Cannon, "Cc"),
    (Kind::Horse, "HhNn"),
    (Kind::Soldier, "Pp"),
];
const PLACES: [(Place, &str); 3] = [(Place::Front, "+"), (Place::Middle, "=."), (Place::Rear, "-")];
const DIRECTIONS: [(Direction, &str); 3] =
    [(Direction::Forward, "+"), (Direction::Back, "-"), (Direction::Sideways, ".=")];

/// A piece's kind, file and place.
type Subject = (Kind, Option<u8>, Option<Place>);

pub fn read(cursor: &mut Cursor) -> Option<Relative> {
    let forms: [fn(&mut Cursor) -> Option<Subject>; 5] = [
        |cursor| Some((cursor.letter(&KINDS)?, cursor.digit(), None)),
        |cursor| Some((cursor.letter(&KINDS)?, None, Some(cursor.letter(&PLACES)?))),
        |cursor| {
            let place = cursor.letter(&PLACES)?;
            let kind = cursor.letter(&KINDS)?;
            Some((kind, cursor.digit(), Some(place)))
        },
        |cursor| {
            let place = cursor.letter(&PLACES).or_else(|| cursor.digit().filter(|&nth| nth <= 5).map(Place::Nth))?;
            Some((Kind::Soldier, Some(cursor.digit()?), Some(place)))
        },
        |cursor| {
            cursor.letter(&KINDS).filter(|&kind| kind == Kind::Soldier)?;
            Some((Kind::Soldier, None, Some(Place::Nth(cursor.take(|nth| "abcde".find(nth))? as u8 + 1))))
        },
    ];
    forms.into_iter().find_map(|form| {
        cursor.attempt(|cursor| {
            let (kind, file, place) = form(cursor)?;
            Some(Relative { kind, file, place, direction: cursor.letter(&DIRECTIONS)?, number: cursor.digit()? })
        })
    })
}

pub fn write(Relative { kind, file, place, direction, number }: Relative) -> String {
    let letter = &spelling(&KINDS, kind)[..1];
    let place = match place {
        Some(Place::Nth(nth)) => nth.to_string(),
        other => other.map_or("", |place| &spelling(&PLACES, place)[..1]).to_owned(),
    };
    let subject = match file {
        Some(file) if place.is_empty() => format!("{letter}{file}"),
        Some(file) => format!("{place}{file}"),
        None => format!("{place}{letter}"),
    };
    format!("{subject}{}{number}", &spelling(&DIRECTIONS, direction)[..1])
}
