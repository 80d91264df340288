//! `炮二平五`, `马8进7`, `前车进一`, in simplified or traditional characters.

use super::{
    cursor::{Cursor, spelling},
    relative::{Direction, Place, Relative},
};
use crate::games::co_tuong::{Colour, Kind};

/// Red's character comes first and Black's second.
const KINDS: [(Kind, &str); 7] = [
    (Kind::General, "帅将帥將"),
    (Kind::Advisor, "仕士"),
    (Kind::Elephant, "相象"),
    (Kind::Chariot, "车车車俥伡硨"),
    (Kind::Cannon, "炮炮砲包"),
    (Kind::Horse, "马马馬傌㐷碼"),
    (Kind::Soldier, "兵卒"),
];
const PLACES: [(Place, &str); 3] = [(Place::Front, "前"), (Place::Middle, "中"), (Place::Rear, "后後")];
const DIRECTIONS: [(Direction, &str); 3] =
    [(Direction::Forward, "进進上"), (Direction::Back, "退下"), (Direction::Sideways, "平")];
const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// Red's numbers, from 1 to 9, are written in characters and Black's in digits.
pub fn numeral(colour: Colour, number: u8) -> char {
    if colour == Colour::Red { NUMERALS[usize::from(number) - 1] } else { char::from(b'0' + number) }
}

fn number(cursor: &mut Cursor) -> Option<u8> {
    let index = cursor.gap().take(|numeral| NUMERALS.iter().position(|&known| known == numeral));
    index.map(|index| index as u8 + 1).or_else(|| cursor.digit())
}

pub fn read(cursor: &mut Cursor) -> Option<Relative> {
    // A digit before a piece is the number of the move.
    let nth = |cursor: &mut Cursor| cursor.take(|nth| NUMERALS[..5].iter().position(|&known| known == nth));
    let before = cursor.letter(&PLACES).or_else(|| nth(cursor).map(|index| Place::Nth(index as u8 + 1)));
    let kind = if before.is_some() { cursor.gap().letter(&KINDS) } else { Some(cursor.letter(&KINDS)?) };
    let place = before.or_else(|| cursor.gap().letter(&PLACES));
    let file = number(cursor);
    // Only soldiers can fill two files, so a place and a file need no name.
    let kind = kind.or(file.map(|_| Kind::Soldier))?;
    Some(Relative { kind, file, place, direction: cursor.gap().letter(&DIRECTIONS)?, number: number(cursor)? })
}

pub fn is_nearly_a_move(text: &str) -> bool {
    let mut head = Cursor::new(text);
    let mut tail = Cursor::new(text);
    let starts_well = head.letter(&KINDS).is_some() && number(&mut head).is_some();
    let ends_well =
        (0..2).all(|_| tail.take(Some).is_some()) && tail.letter(&DIRECTIONS).is_some() && number(&mut tail).is_some();
    starts_well || ends_well
}

pub fn write(Relative { kind, file, place, direction, number }: Relative, colour: Colour) -> String {
    let place = place.and_then(|place| match place {
        Place::Nth(nth) => Some(numeral(Colour::Red, nth)),
        other => spelling(&PLACES, other).chars().next(),
    });
    let name = spelling(&KINDS, kind).chars().nth(colour as usize).filter(|_| place.is_none() || file.is_none());
    let file = file.map(|file| numeral(colour, file));
    let direction = spelling(&DIRECTIONS, direction).chars().next();
    [place, name, file, direction, Some(numeral(colour, number))].into_iter().flatten().collect()
}
