//! XQStudio's `.xqf`: a header of 1,024 bytes, and then a tree of moves with the main line first.
//!
//! From version 11 both are scrambled, with keys that the header holds.

use std::{array, ops::Range};

use encoding_rs::{BIG5, Encoding, GBK, UTF_8};

use super::{
    Cause, Reading,
    diagram::{self, Diagram, Growing},
    encoding,
};
use crate::games::co_tuong::{Colour, Layout, Point};

const HEADER: usize = 1024;
const VERSION: usize = 2;
const PIECES: Range<usize> = 0x10..0x30;
const MOVER: usize = 0x32;
const RESULT: usize = 0x33;
/// 0 and 1 are whole games and openings, and 2 and 3 are positions that were set up.
const SET_UP: usize = 0x40;
/// Each text starts with its length.
const NAMES: [Range<usize>; 2] = [0x130..0x140, 0x140..0x150];
const ABOUT: [(&str, Range<usize>); 5] = [
    ("Title", 0x50..0x90),
    ("Event", 0xd0..0x110),
    ("Date", 0x110..0x120),
    ("Site", 0x120..0x130),
    ("Annotator", 0x1d0..0x1e0),
];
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
    comment: Vec<u8>,
}

struct Nodes<'a> {
    bytes: &'a [u8],
    at: usize,
    keys: Keys,
    scrambled: bool,
}

impl Nodes<'_> {
    fn take(&mut self, count: usize) -> Option<Vec<u8>> {
        let taken = self.bytes.get(self.at..)?.get(..count)?.iter().zip(self.at..);
        let taken = taken.map(|(byte, at)| byte.wrapping_sub(self.keys.stream[at % 32])).collect();
        self.at += count;
        Some(taken)
    }

    fn word(&mut self) -> Option<[u8; 4]> {
        self.take(4)?.try_into().ok()
    }

    fn next(&mut self) -> Option<Node> {
        let [from, to, flags, _] = self.word()?;
        let (goes_on, has_variation) = if self.scrambled { (0x80, 0x40) } else { (0xf0, 0x0f) };
        let length = match !self.scrambled || flags & 0x20 != 0 {
            true => u32::from_le_bytes(self.word()?).saturating_sub(self.keys.comment),
            false => 0,
        };
        Some(Node {
            points: [
                from.wrapping_sub(24).wrapping_sub(self.keys.from),
                to.wrapping_sub(32).wrapping_sub(self.keys.to),
            ],
            goes_on: flags & goes_on != 0,
            has_variation: flags & has_variation != 0,
            comment: self.take(length as usize)?,
        })
    }

    /// As many as the tree has, or as the file holds of them.
    fn all(mut self) -> Vec<Node> {
        let mut nodes = Vec::new();
        let mut due = 1;
        while let Some(node) = (due > 0).then(|| self.next()).flatten() {
            due += usize::from(node.goes_on) + usize::from(node.has_variation && !nodes.is_empty());
            due -= 1;
            nodes.push(node);
        }
        nodes
    }
}

/// A point is ten times its file, and its rank.
fn point(code: u8) -> Option<Point> {
    Point::new(code / 10, code % 10)
}

pub fn read(bytes: &[u8]) -> Result<Reading, Cause> {
    let header = bytes.first_chunk::<HEADER>().ok_or(Cause::CutShort)?;
    if header[VERSION] > 18 {
        return Err(Cause::XqfVersion(header[VERSION]));
    }
    let keys = Keys::of(header);
    let pieces = pieces(header, keys.pieces);
    let nodes = Nodes { bytes, at: HEADER, keys, scrambled: header[VERSION] > 10 }.all();
    let encoding = encoding_of(header, &nodes);
    // A text that was cut to fit can end in half a character, and one that was copied from a web page keeps its spaces.
    let text = |bytes: &[u8]| {
        encoding.decode_without_bom_handling(bytes).0.trim_end_matches('\u{fffd}').replace("&nbsp;", " ")
    };

    let root = nodes.first();
    let mut moves =
        Growing::new(&root.map(|root| text(&root.comment)).unwrap_or_default(), root.is_some_and(|root| root.goes_on));
    for Node { points: [from, to], goes_on, has_variation, comment } in nodes.iter().skip(1) {
        let written = diagram::move_text(point(*from), point(*to), || format!("{from:02}-{to:02}"));
        moves.add(written, &text(comment), *goes_on, *has_variation);
    }
    let has_scraps = nodes.len() <= 1 && bytes.len() > HEADER + root.map_or(0, |root| 8 + root.comment.len());
    let is_usual = header[SET_UP] < 2 && pieces.to_move(Colour::Red).is_err();
    let diagram = Diagram {
        pieces: if is_usual { Layout::default() } else { pieces },
        mover: Colour::BOTH[usize::from(header[MOVER] == 1)],
        cut: moves.cut().or((has_scraps && root.is_none_or(|root| root.goes_on)).then_some(Cause::CutShort)),
        moves: moves.tree,
        names: NAMES.each_ref().map(|name| text(field(header, name))),
        about: ABOUT.iter().map(|(name, place)| (*name, text(field(header, place)))).collect(),
        result: diagram::numbered_result(header[RESULT]),
    };
    diagram.read()
}

/// From version 12 the list is rotated.
fn pieces(header: &[u8; HEADER], key: u8) -> Layout {
    let rotation = if header[VERSION] >= 12 { usize::from(key) + 1 } else { 0 };
    let mut layout = Layout::empty();
    for (slot, code) in (rotation..).zip(&header[PIECES]) {
        if let Some(point) = point(code.wrapping_sub(key)).filter(|&point| layout.piece(point).is_none()) {
            layout.put(diagram::listed_piece(slot), point);
        }
    }
    layout
}

fn field<'a>(header: &'a [u8; HEADER], place: &Range<usize>) -> &'a [u8] {
    let text = &header[place.start + 1..place.end];
    &text[..usize::from(header[place.start]).min(text.len())]
}

fn encoding_of(header: &[u8; HEADER], nodes: &[Node]) -> &'static Encoding {
    let fields = NAMES.iter().chain(ABOUT.iter().map(|(_, place)| place)).map(|place| field(header, place));
    let all = Vec::from_iter(fields.chain(nodes.iter().map(|node| &node.comment[..])));
    Some(encoding::guess(&all.join(&b' '), Some(b"cn"))).filter(|guess| [BIG5, UTF_8].contains(guess)).unwrap_or(GBK)
}
