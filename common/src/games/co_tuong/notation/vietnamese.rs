//! `P2-5`, `Xt.1`, `Bt3.1`, or in words: `Pháo 2 bình 5`.

use super::{
    cursor::{Cursor, spelling},
    relative::{Direction, Place, Relative},
};
use crate::games::co_tuong::Kind;

const KINDS: [(Kind, &[&str]); 7] = [
    (Kind::General, &["Tg", "Tướng", "Soái"]),
    (Kind::Advisor, &["S", "Sĩ", "Sỹ", "Si"]),
    (Kind::Elephant, &["T", "V", "Tượng", "Tịnh", "Voi"]),
    (Kind::Chariot, &["X", "Xe"]),
    (Kind::Cannon, &["P", "Pháo", "Phao"]),
    (Kind::Horse, &["M", "Mã", "Ma"]),
    (Kind::Soldier, &["B", "C", "Binh", "Chốt", "Tốt", "Chot", "Tot"]),
];
const PLACES: [(Place, &[&str]); 3] =
    [(Place::Front, &["t", "trước"]), (Place::Middle, &["g", "giữa"]), (Place::Rear, &["s", "sau"])];
const DIRECTIONS: [(Direction, &[&str]); 3] = [
    (Direction::Forward, &[".", "tấn", "tiến", "tan", "tien"]),
    (Direction::Back, &["/", "thoái", "thối", "lùi", "thoai"]),
    (Direction::Sideways, &["-", "bình", "binh"]),
];

pub fn read(cursor: &mut Cursor) -> Option<Relative> {
    let kind = cursor.word(&KINDS)?;
    let nth = |cursor: &mut Cursor| Some((Some(Place::Nth(cursor.digit()?)), Some(cursor.digit()?)));
    let (place, file) = cursor.gap().attempt(nth).unwrap_or_else(|| {
        // `t` also starts the words for forward and back.
        let place = |cursor: &mut Cursor| {
            let mut ahead = *cursor.gap();
            ahead.word(&DIRECTIONS).is_none().then(|| cursor.word(&PLACES)).flatten()
        };
        let before = place(cursor);
        let file = cursor.gap().digit();
        (before.or_else(|| place(cursor)), file)
    });
    Some(Relative { kind, file, place, direction: cursor.gap().word(&DIRECTIONS)?, number: cursor.gap().digit()? })
}

pub fn write(Relative { kind, file, place, direction, number }: Relative) -> String {
    let place = match place {
        Some(Place::Nth(nth)) => nth.to_string(),
        other => other.map_or("", |place| spelling(&PLACES, place)[0]).to_owned(),
    };
    let file = file.map(|file| file.to_string()).unwrap_or_default();
    format!("{}{place}{file}{}{number}", spelling(&KINDS, kind)[0], spelling(&DIRECTIONS, direction)[0])
}
