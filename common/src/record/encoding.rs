//! Text whose encoding is not declared.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};

/// How much of a file is looked at to tell its encoding.
const SAMPLE: usize = 64 * 1024;

/// The text, with `\n` for every kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    // A byte order mark overrules the guess.
    guess(bytes).decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(SAMPLE)];
    let zeros = |offset: usize| head.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    // UTF-16 has a zero on one side of each space, digit and line end, and on the other only for the odd 一.
    let (even, odd) = (zeros(0), zeros(1));
    let padding = head.iter().rev().take_while(|&&byte| byte == 0).count();
    if (even + odd).saturating_sub(padding.saturating_sub(1)) * 16 > head.len() {
        let count =
            |encoding: &'static Encoding| directions(encoding, head) + encoding.decode(head).0.matches(' ').count();
        let little_endian = (count(UTF_16LE), odd) >= (count(UTF_16BE), even);
        return if little_endian { UTF_16LE } else { UTF_16BE };
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let start = Encoding::ascii_valid_up_to(bytes);
    let sample = &bytes[start..bytes.len().min(start + SAMPLE)];
    let by_its_moves = [BIG5, GBK, UTF_8].map(|encoding| (directions(encoding, sample), encoding));
    match by_its_moves.into_iter().max_by_key(|(count, _)| *count) {
        Some((1.., encoding)) => encoding,
        _ if is_mostly_utf8(sample) => UTF_8,
        _ => by_its_words(&bytes[start.saturating_sub(16)..start + sample.len()], None),
    }
}

/// How many Chinese moves' directions the bytes hold if they are read this way.
fn directions(encoding: &'static Encoding, bytes: &[u8]) -> usize {
    encoding.decode_without_bom_handling(bytes).0.matches(['平', '进', '進', '退']).count()
}

/// A stray byte does not make a file of accented names a Chinese one.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let sound: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    sound > 2 * bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum::<usize>()
}

/// What a browser would guess for a page from the `country` with that domain.
pub fn by_its_words(bytes: &[u8], country: Option<&[u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(country, Utf8Detection::Allow)
}
