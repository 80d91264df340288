//! Text whose encoding is not declared.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The text, with `\n` for every kind of line end. A byte order mark overrules the guess.
pub fn decode(bytes: &[u8]) -> String {
    guess(bytes, None).decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// What a browser would guess for a page from the `country` with that domain.
pub fn guess(bytes: &[u8], country: Option<&[u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(country, Utf8Detection::Allow)
}
