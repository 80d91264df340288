//! XQF files, made here from the format's description.

use encoding_rs::GBK;
use hoilang_common::{
    games::Options,
    record,
    record::Reading,
    rules::{Side, Verdict},
};

/// Red's general on e0 and a chariot on a1, and Black's general on d9, by their places in the list of 32.
const PIECES: [(usize, u8); 3] = [(4, 40), (0, 1), (20, 39)];

/// A move's two points, whether the line goes on, whether a variation follows, and its comment.
type Node = (u8, u8, bool, bool, &'static str);

fn file(version: u8, nodes: &[Node]) -> Vec<u8> {
    let mut bytes = vec![0; 1024];
    bytes[..3].copy_from_slice(&[b'X', b'Q', version]);
    let mut keys = [0_u8; 3];
    let mut comment_key = 0;
    let mut stream = [0; 32];
    if version > 10 {
        bytes[3] = 0xaa;
        bytes[8..16].copy_from_slice(&[0x11, 0x22, 0x44, 0x88, 0xc7, 0x5b, 0x3d, 0xa1]);
        let mut key = 0x5b;
        keys = [0x5b_u32, 0x3d, 0xa1].map(|seed| {
            key = (seed * seed * 54 + 221) * key % 256;
            key as u8
        });
        comment_key = 0xc75b % 32_000 + 767;
        stream = std::array::from_fn(|at| b"[(C) Copyright Mr. Dong Shiwei.]"[at] & [0x93, 0x2a, 0x6c, 0xa8][at % 4]);
    }
    let mut points = [255_u8; 32];
    for (place, point) in PIECES {
        points[place] = point;
    }
    points.rotate_left(if version >= 12 { (usize::from(keys[0]) + 1) % 32 } else { 0 });
    bytes[16..48].copy_from_slice(&points.map(|point| point.wrapping_add(keys[0])));
    bytes[0x33] = 1;
    bytes[0x40] = 3;
    bytes[0x130] = 4;
    bytes[0x131..0x135].copy_from_slice(&GBK.encode("吕钦").0);

    let mut tree = Vec::new();
    for (from, to, goes_on, variation, comment) in [&[(0, 0, !nodes.is_empty(), false, "")], nodes].concat() {
        let bits = if version > 10 { [0x80, 0x40, 0x20] } else { [0xf0, 0x0f, 0] };
        let flags = [goes_on, variation, !comment.is_empty()].into_iter().zip(bits).map(|(on, bit)| u8::from(on) * bit);
        tree.extend([(from + 24).wrapping_add(keys[1]), (to + 32).wrapping_add(keys[2]), flags.sum(), 0]);
        if version <= 10 || !comment.is_empty() {
            tree.extend((comment.len() as u32 + comment_key).to_le_bytes().into_iter().chain(comment.bytes()));
        }
    }
    bytes.extend(tree.into_iter().zip(stream.iter().cycle()).map(|(byte, key)| byte.wrapping_add(*key)));
    bytes
}

fn read(bytes: &[u8]) -> Reading {
    record::read(bytes, None).unwrap().remove(0)
}

#[test]
fn the_whole_tree_is_read_from_every_version() {
    let nodes = [(39, 38, true, false, "forced"), (1, 31, false, true, ""), (1, 8, false, false, "")];
    for version in 10..=18 {
        let Reading { record, fault } = read(&file(version, &nodes));
        let Options::CoTuong(options) = record.settings.options else { panic!() };
        assert_eq!(options.start().to_string(), "3k5/9/9/9/9/9/9/9/R8/4K4 b - - 0 1");
        assert_eq!((crate::move_text(&record), fault), ("1... d9d8 {forced} 2. a1d1 (2. a1a8) 1-0".into(), None));
        assert_eq!((&*record.names[1], record.verdict()), ("吕钦", Some(Verdict::Win(Side::Second))));
        assert_eq!(read(&file(version, &[])).whole().map(|record| record.ply), Ok(0));
    }
}

#[test]
fn a_damaged_file_keeps_the_moves_before_the_damage() {
    for (last, message) in [
        ((39, 37, false, false, ""), "move 2, \"d9d7\", cannot be played: that piece does not move that way"),
        ((39, 95, false, false, ""), "move 2, \"39-95\", cannot be played: it is off the board"),
    ] {
        let reading = read(&file(18, &[(1, 2, true, false, ""), last]));
        assert_eq!((reading.record.ply, reading.fault.unwrap().to_string()), (1, message.to_owned()));
    }
    let whole = file(12, &[(1, 2, true, false, ""), (39, 38, false, false, "")]);
    for length in (8..whole.len()).filter(|length| *length != 1024 && !(1028..=1032).contains(length)) {
        let fault = record::read(&whole[..length], None).and_then(|mut games| games.remove(0).whole());
        assert_eq!(fault.unwrap_err().to_string(), "the file ends too soon");
    }
    assert_eq!(record::read(&file(19, &[]), None).unwrap_err().to_string(), "XQF version 19 is not known");
}
