//! XQStudio's `.xqf`: a header of 1,024 bytes, and then a tree of moves with the main line first.
//!
//! From version 11 both are scrambled, with keys that the header holds.

use std::{array, ops::Range};

use encoding_rs::{BIG5, GBK, UTF_8};

use super::{Cause, LONGEST_GAME, Lost, ReadError, Reading, Record, encoding};
use crate::{
    Reason,
    games::{
        self, BoardSettings,
        co_tuong::{Colour, Kind, Layout, Move, Options, Piece, Point},
    },
    rules::{MoveError, Verdict},
};

const HEADER: usize = 1024;
const VERSION: usize = 2;
const PIECES: Range<usize> = 0x10..0x30;
const MOVER: usize = 0x32;
const RESULT: usize = 0x33;
/// 0 and 1 are whole games and openings, and 2 and 3 are positions that were set up.
const SET_UP: usize = 0x40;
/// Each text starts with its length.
const NAMES: [Range<usize>; 2] = [0x130..0x140, 0x140..0x150];
const ABOUT: [(&str, Range<usize>); 4] =
    [("Title", 0x50..0x90), ("Event", 0xd0..0x110), ("Date", 0x110..0x120), ("Site", 0x120..0x130)];
/// The format masks its key with these bytes.
const MASK: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";

pub fn has_header(bytes: &[u8]) -> bool {
    // A text could start with XQ too, but would not go on with a version and have zeros in it.
    matches!(bytes, [b'X', b'Q', ..32, ..]) && bytes.iter().take(HEADER).any(|&byte| byte == 0)
}

#[derive(Default)]
struct Keys {
    pieces: u8,
    from: u8,
    to: u8,
    comment: u32,
    stream: [u8; 32],
}

impl Keys {
    fn of(header: &[u8; HEADER]) -> Self {
        if header[VERSION] <= 10 {
            return Self::default();
        }
        let mix = |seed: u8, by: u8| seed.wrapping_mul(seed).wrapping_mul(54).wrapping_add(221).wrapping_mul(by);
        let pieces = mix(header[13], header[13]);
        let from = mix(header[14], pieces);
        Self {
            pieces,
            from,
            to: mix(header[15], from),
            comment: u32::from(u16::from_be_bytes([header[12], header[13]])) % 32_000 + 767,
            stream: array::from_fn(|at| MASK[at] & (header[8 + at % 4] | header[12 + at % 4] & header[3])),
        }
    }
}

/// One move of the tree. The first node holds none, only the game's own comment.
struct Node {
    points: [u8; 2],
    goes_on: bool,
    has_variation: bool,
    has_comment: bool,
}

struct Tree<'a> {
    bytes: &'a [u8],
    at: usize,
    keys: Keys,
    scrambled: bool,
}

impl Tree<'_> {
    fn word(&mut self) -> Option<[u8; 4]> {
        let start = self.at;
        let word = self.bytes.get(self.at..)?.first_chunk::<4>()?;
        self.at += 4;
        Some(array::from_fn(|at| word[at].wrapping_sub(self.keys.stream[(start + at) % 32])))
    }

    fn node(&mut self) -> Option<Node> {
        let [from, to, flags, _] = self.word()?;
        let (goes_on, has_variation) = if self.scrambled { (0x80, 0x40) } else { (0xf0, 0x0f) };
        let comment = match !self.scrambled || flags & 0x20 != 0 {
            true => u32::from_le_bytes(self.word()?).saturating_sub(self.keys.comment),
            false => 0,
        };
        self.at = self.at.saturating_add(comment as usize);
        Some(Node {
            points: [
                from.wrapping_sub(24).wrapping_sub(self.keys.from),
                to.wrapping_sub(32).wrapping_sub(self.keys.to),
            ],
            goes_on: flags & goes_on != 0,
            has_variation: flags & has_variation != 0,
            has_comment: comment > 0,
        })
    }

    /// The main line's moves, and what cut it short.
    fn main_line(mut self, lost: &mut Lost) -> (Vec<[u8; 2]>, Option<Cause>) {
        let mut line = Vec::new();
        let cut = loop {
            let Some(node) = self.node() else { break (self.bytes.len() > HEADER).then_some(Cause::CutShort) };
            lost.comments |= node.has_comment;
            lost.variations |= node.has_variation && !line.is_empty();
            line.push(node.points);
            if !node.goes_on || line.len() > LONGEST_GAME {
                break node.goes_on.then_some(Cause::TooLong);
            }
        };
        (line.into_iter().skip(1).collect(), cut)
    }
}

/// A point is ten times its file, and its rank.
fn point(code: u8) -> Option<Point> {
    Point::new(code / 10, code % 10)
}

pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    let header = bytes.first_chunk::<HEADER>().ok_or(Cause::CutShort)?;
    if header[VERSION] > 18 {
        return Err(Cause::XqfVersion(header[VERSION]).into());
    }
    let keys = Keys::of(header);
    let mut lost = Lost::default();
    let pieces = pieces(header, keys.pieces);
    let (line, cut) = Tree { bytes, at: HEADER, keys, scrambled: header[VERSION] > 10 }.main_line(&mut lost);

    // The header's mover is seldom filled in, so the first move has the last word.
    let opener = |layout: &Layout| Some(layout.piece(point(line.first()?[0])?)?.colour);
    let start =
        |layout: Layout| layout.to_move(opener(&layout).unwrap_or(Colour::BOTH[usize::from(header[MOVER] == 1)]));
    let usual = |error| if header[SET_UP] < 2 { start(Layout::default()) } else { Err(error) };
    let options = Options { start: start(pieces).or_else(usual).map_err(Cause::Start)? };

    let mut record = Record::new(BoardSettings::unclocked(games::Options::CoTuong(options)));
    describe(&mut record, header);
    let mut layout = options.start;
    let played = line.iter().enumerate().try_for_each(|(ply, &[from, to])| {
        let off_the_board = || Cause::of_move(ply, &format!("{from:02}-{to:02}"), MoveError::OffBoard);
        let next = point(from).zip(point(to)).map(|(from, to)| Move::new(from, to)).ok_or_else(off_the_board)?;
        layout.allows(next).map_err(|why| Cause::of_move(ply, &next.to_string(), why.into()))?;
        layout = layout.after(next);
        record.moves.push(next.to_string());
        Ok(())
    });
    record.ply = record.moves.len();
    let fault = played.err().or(cut).map(ReadError::from);
    let verdict = match header[RESULT] {
        1 => Some(Verdict::Win(options.side_of(Colour::Red))),
        2 => Some(Verdict::Win(options.side_of(Colour::Black))),
        3 | 4 => Some(Verdict::Draw),
        _ => None,
    };
    record.decide(verdict.filter(|_| fault.is_none()).map(|verdict| (verdict, Reason::Other)));
    Ok(Reading { record, fault, lost })
}

/// Each side lists its back rank, its cannons and its soldiers. From version 12 the list is rotated.
fn pieces(header: &[u8; HEADER], key: u8) -> Layout {
    use Kind::{Advisor, Cannon, Chariot, Elephant, General, Horse, Soldier};
    const OFFICERS: [Kind; 11] =
        [Chariot, Horse, Elephant, Advisor, General, Advisor, Elephant, Horse, Chariot, Cannon, Cannon];
    let rotation = if header[VERSION] >= 12 { usize::from(key) + 1 } else { 0 };
    let mut layout = Layout::empty();
    for (slot, code) in (rotation..).zip(&header[PIECES]) {
        let piece = Piece::new(Colour::BOTH[slot / 16 % 2], OFFICERS.get(slot % 16).copied().unwrap_or(Soldier));
        if let Some(point) = point(code.wrapping_sub(key)).filter(|&point| layout.piece(point).is_none()) {
            layout.put(piece, point);
        }
    }
    layout
}

fn describe(record: &mut Record, header: &[u8; HEADER]) {
    let raw = |field: &Range<usize>| {
        let length = usize::from(header[field.start]);
        let text = &header[field.start + 1..field.end];
        &text[..length.min(text.len())]
    };
    let all: Vec<&[u8]> = NAMES.iter().chain(ABOUT.iter().map(|(_, field)| field)).map(raw).collect();
    let guess = encoding::guess(&all.join(&b' '), Some(b"cn"));
    let encoding = if guess == BIG5 || guess == UTF_8 { guess } else { GBK };
    // A text that was cut to fit can end in half a character.
    let text = |field: &Range<usize>| {
        let decoded = encoding.decode_without_bom_handling(raw(field)).0.replace(char::is_control, " ");
        decoded.trim_end_matches('\u{fffd}').trim().to_owned()
    };
    record.names = NAMES.each_ref().map(text);
    record.swap_listing();
    let about = ABOUT.iter().map(|(name, field)| ((*name).to_owned(), text(field)));
    record.about = about.filter(|(_, value)| !value.is_empty()).collect();
}
