//! Caro as gomoku sites write it: `h8 i9`, with rows counted from the bottom.
//!
//! Such a text is turned into this game's own, line for line. `h8i9` is also a move of Cờ tướng, so it takes a reason.

use std::ops::Range;

/// The boards that such sites have. The smallest that holds the game is meant, unless a tag says.
const SIZES: [u8; 4] = [15, 19, 20, 26];
/// A game of Caro starts so near the centre.
const CENTRE: Range<u8> = 4..12;

/// A letter and a row, and where they stand in the text.
struct Named {
    place: Range<usize>,
    column: u8,
    row: u8,
}

/// The cells outside tags and comments.
fn cells(text: &str) -> Vec<Named> {
    let mut cells = Vec::<Named>::new();
    let mut closing = None;
    let mut previous = ' ';
    for (at, sign) in text.char_indices() {
        let follows_a_cell = cells.last().is_some_and(|last| last.place.end == at);
        match (closing, sign) {
            (Some(close), _) => closing = Some(close).filter(|&close| close != sign),
            (None, '[') => closing = Some(']'),
            (None, '{') => closing = Some('}'),
            (None, 'a'..='z' | 'A'..='Z') if follows_a_cell || !previous.is_alphanumeric() => {
                let end = at + 1 + text[at + 1..].bytes().take(3).take_while(u8::is_ascii_digit).count();
                let column = sign.to_ascii_lowercase() as u8 - b'a';
                cells.extend(text[at + 1..end].parse().ok().map(|row| Named { place: at..end, column, row }));
            }
            _ => {}
        }
        previous = sign;
    }
    cells
}

fn tag<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split_once(&format!("[{name} \""))?.1.split('"').next()
}

/// PlayOK's `GameType` is 61 for gomoku, and then the board's size.
fn stated_size(text: &str) -> Option<u8> {
    tag(text, "Size").or_else(|| tag(text, "GameType")?.strip_prefix("61,"))?.parse().ok()
}

/// `None` if it is not likely to be such a game. `is_caro` says that the file's name has it so.
pub fn translate(text: &str, is_caro: bool) -> Option<String> {
    let is_stated = is_caro || stated_size(text).is_some();
    if !is_stated && ["FEN", "Red", "Variant"].iter().any(|name| tag(text, name).is_some()) {
        return None;
    }
    let cells = cells(text);
    let first = cells.first()?;
    let is_iccs = |pair: &[Named]| {
        let stands_alone =
            |other: &Named| !text[other.place.end..].starts_with(|next: char| next.is_ascii_alphabetic());
        matches!(pair, [one, other] if other.place.start - one.place.end <= 1 && !text[one.place.end..].starts_with(' ') && stands_alone(other))
    };
    let is_likely = cells.len() >= 3
        && CENTRE.contains(&first.column)
        && CENTRE.contains(&first.row)
        && !cells.chunks(2).all(is_iccs);
    let holds_all = |size: &u8| cells.iter().all(|cell| cell.column < *size && (1..=*size).contains(&cell.row));
    let size = stated_size(text).or(SIZES.into_iter().find(holds_all)).filter(|_| is_stated || is_likely)?;

    let mut own = format!("[Game \"caro\"] [Size \"{size}\"] ");
    let mut copied = 0;
    for Named { place, column, row } in cells.iter().filter(|cell| (1..=size).contains(&cell.row)) {
        own += &format!("{} {column},{} ", &text[copied..place.start], size - row);
        copied = place.end;
    }
    own += &text[copied..];
    Some(own.replace("[Black \"", "[First \"").replace("[White \"", "[Second \""))
}
