//! CCBridge's files: a binary record (`.cbr`), a library of those (`.cbl`), and XML (`.cbf`).

use std::ops::Range;

use encoding_rs::UTF_16LE;
use roxmltree::Document;

use super::{
    Cause, ReadError, Reading,
    diagram::{self, Diagram, Growing},
    tree::ROOT,
};
use crate::games::co_tuong::{Colour, FILES, Kind, Layout, Piece, Point};

const RECORD: &[u8; 16] = b"CCBridge Record\0";
const LIBRARY: &[u8; 16] = b"CCBridgeLibrary\0";

/// The places in a record. Its texts are UTF-16, and end with a zero.
const NAMES: [Range<usize>; 2] = [1076..1140, 1300..1364];
const ABOUT: [(&str, Range<usize>); 4] =
    [("Title", 180..308), ("Event", 692..756), ("Date", 884..948), ("Site", 948..1012)];
const RESULT: usize = 2076;
const MOVER: usize = 2116;
const POINTS: Range<usize> = 2120..2210;
const MOVES: usize = 2214;
/// A piece's low four bits count through these from 1, and its high four are 1 for Red.
const KINDS: [Kind; 7] =
    [Kind::Chariot, Kind::Horse, Kind::Elephant, Kind::Advisor, Kind::General, Kind::Cannon, Kind::Soldier];
/// The flags of a move.
const IS_LAST: u8 = 1;
const HAS_VARIATION: u8 = 2;
const HAS_COMMENT: u8 = 4;

pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(RECORD) || bytes.starts_with(LIBRARY)
}

/// Each record of a file, up to the next. A library has its index before the first.
pub fn records(bytes: &[u8]) -> Vec<&[u8]> {
    let starts =
        Vec::from_iter(bytes.array_windows().enumerate().filter(|(_, start)| *start == RECORD).map(|(at, _)| at));
    starts.iter().zip(starts.iter().skip(1).chain([&bytes.len()])).map(|(&start, &end)| &bytes[start..end]).collect()
}

fn text(bytes: &[u8]) -> String {
    let units = bytes.as_chunks::<2>().0;
    let length = units.iter().position(|unit| *unit == [0, 0]).unwrap_or(units.len());
    UTF_16LE.decode_without_bom_handling(&bytes[..2 * length]).0.into_owned()
}

/// Points are counted along each row, from the top left.
fn point(index: u8) -> Option<Point> {
    diagram::from_the_top(index % FILES, index / FILES)
}

/// A move's flags, its two points and its comment.
fn take_move(rest: &mut &[u8]) -> Option<(u8, [u8; 2], String)> {
    let &[flags, _, from, to] = rest.split_off(..4)? else { return None };
    let length = if flags & HAS_COMMENT == 0 { 0 } else { u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?) };
    Some((flags, [from, to], text(rest.split_off(..length as usize)?)))
}

pub fn read_record(bytes: &[u8]) -> Result<Reading, Cause> {
    let (header, mut rest) = bytes.split_at_checked(MOVES).ok_or(Cause::CutShort)?;
    let mut pieces = Layout::empty();
    for (index, code) in (0..).zip(&header[POINTS]) {
        let kind = KINDS.get(usize::from(code & 0xf).wrapping_sub(1));
        if let Some((&kind, point)) = kind.zip(point(index)) {
            pieces.put(Piece::new(if code >> 4 == 1 { Colour::Red } else { Colour::Black }, kind), point);
        }
    }
    // A library's preface is a comment with an empty board.
    if pieces.occupied().is_empty() {
        pieces = Layout::default();
    }
    // The first holds no move, only the game's own comment.
    let (flags, _, comment) = take_move(&mut rest).ok_or(Cause::CutShort)?;
    let mut moves = Growing::new(&comment, flags & IS_LAST == 0);
    while let Some((flags, [from, to], comment)) =
        take_move(&mut rest).filter(|(_, [from, to], _)| from != to && !moves.due.is_empty())
    {
        let written = diagram::move_text(point(from), point(to), || format!("{from}-{to}"));
        moves.add(written, &comment, flags & IS_LAST == 0, flags & HAS_VARIATION != 0);
    }
    let diagram = Diagram {
        pieces,
        mover: if header[MOVER] == 2 { Colour::Black } else { Colour::Red },
        cut: moves.cut(),
        moves: moves.tree,
        names: NAMES.map(|place| text(&header[place])),
        about: ABOUT.map(|(name, place)| (name, text(&header[place]))).into(),
        result: diagram::numbered_result(header[RESULT]),
    };
    diagram.read()
}

pub fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<ChineseChessRecord")
}

pub fn read_xml(text: &str) -> Result<Reading, ReadError> {
    let document = Document::parse(text.trim_start()).map_err(|error| Cause::Malformed.at(error.pos().row as usize))?;
    let named = |name: &'static str| document.descendants().filter(move |node| node.has_tag_name(name));
    let value = |name| named(name).next().and_then(|node| node.text()).unwrap_or_default().trim().to_owned();
    let start = Some(value("FEN")).filter(|fen| !fen.is_empty()).map_or(Ok(Layout::default()), |fen| fen.parse());
    let start = start.map_err(Cause::Start)?;
    let mut moves = Growing::new("", true);
    let mut last = ROOT;
    for node in named("Move") {
        let written = node.attribute("value").unwrap_or_default();
        let comment = node.text().unwrap_or_default();
        let [from, to] = <[&str; 2]>::from(written.split_once('-').unwrap_or_default())
            .map(|digits| diagram::point_of_digits(digits.as_bytes()));
        let spelt = diagram::move_text(from, to, || written.to_owned());
        match moves.due.last() {
            _ if written == "00-00" => moves.tree.remark(ROOT, comment),
            Some(_) => {
                moves.add(spelt, comment, node.attribute("end") != Some("1"), false);
                last += 1;
            }
            // How the format marks the place of a side line is not published, so such moves are kept as text.
            None => moves.tree.remark(last, &format!("{spelt} {comment}")),
        }
    }
    let about = [
        ("Title", "Name"),
        ("Event", "Contest"),
        ("Round", "Round"),
        ("Date", "Date"),
        ("Site", "Site"),
        ("Annotator", "Commentator"),
    ];
    let diagram = Diagram {
        pieces: start,
        mover: start.mover(),
        cut: None,
        moves: moves.tree,
        names: ["Red", "Black"].map(value),
        about: about.map(|(tag, element)| (tag, value(element))).into(),
        result: value("RecordResult").parse().ok().and_then(diagram::numbered_result),
    };
    Ok(diagram.read()?)
}
