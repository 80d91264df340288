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
    (Direction::Forward, &[".", "*", "tấn", "tiến", "tan", "tien"]),
    (Direction::Back, &["/", "thoái", "thối", "lùi", "thoai"]),
    (Direction::Sideways, &["-", "bình", "binh"]),
];

const NUMBERS: [(u8, &[&str]); 9] = [
    (1, &["một"]),
    (2, &["hai"]),
    (3, &["ba"]),
    (4, &["bốn", "tư"]),
    (5, &["năm"]),
    (6, &["sáu"]),
    (7, &["bảy", "bẩy"]),
    (8, &["tám"]),
    (9, &["chín"]),
];

fn number(cursor: &mut Cursor) -> Option<u8> {
    cursor.gap().digit().or_else(|| cursor.word(&NUMBERS))
}

pub fn read(cursor: &mut Cursor) -> Option<Relative> {
    let kind = cursor.word(&KINDS)?;
    let nth = |cursor: &mut Cursor| Some((Some(Place::Nth(cursor.digit()?)), Some(cursor.digit()?)));
    let (place, file) = cursor.gap().attempt(nth).unwrap_or_else(|| {
        // `t` and `s` also start the words for directions and numbers.
        let place = |cursor: &mut Cursor| {
            let mut ahead = *cursor.gap();
            let mut counted = ahead;
            (ahead.word(&DIRECTIONS).is_none() && counted.word(&NUMBERS).is_none())
                .then(|| cursor.word(&PLACES))
                .flatten()
        };
        let before = place(cursor);
        let file = number(cursor);
        (before.or_else(|| place(cursor)), file)
    });
    Some(Relative { kind, file, place, direction: cursor.gap().word(&DIRECTIONS)?, number: number(cursor)? })
}

pub fn write(Relative { kind, file, place, direction, number }: Relative) -> String {
    let place = match place {
        Some(Place::Nth(nth)) => nth.to_string(),
        other => other.map_or("", |place| spelling(&PLACES, place)[0]).to_owned(),
    };
    let file = file.map(|file| file.to_string()).unwrap_or_default();
    format!("{}{place}{file}{}{number}", spelling(&KINDS, kind)[0], spelling(&DIRECTIONS, direction)[0])
}
