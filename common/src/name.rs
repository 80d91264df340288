//! Players' names: which are allowed, and when two are the same.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use unicode_normalization::{UnicodeNormalization, char::canonical_combining_class};

pub(crate) const SEPARATORS: [char; 4] = [' ', '.', '_', '-'];
const LENGTH: RangeInclusive<usize> = 2..=24;
/// Hangul fillers: letters to Unicode, blanks to the eye.
const BLANK_LETTERS: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];
/// Huyền, sắc, ngã, hỏi and nặng.
const TONES: [char; 5] = ['\u{300}', '\u{301}', '\u{303}', '\u{309}', '\u{323}'];

/// A valid player name, trimmed and in NFC.
///
/// ```
/// use hoilang_common::Name;
///
/// let (old, new): (Name, Name) = ("Hòa".parse()?, " HOÀ ".parse()?);
/// assert_eq!(old.key(), new.key());
/// # Ok::<(), hoilang_common::NameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Name(String);

/// Why a text is not a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    #[error("A name has 2 to 24 characters.")]
    Length,
    #[error("A name starts with a letter or a digit.")]
    Start,
    #[error("A name holds only letters, digits, spaces, '.', '_' and '-', and not {0:?}.")]
    Character(char),
}

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// A text that is equal for two names exactly when they are one name.
    ///
    /// It ignores case, repeated spaces, and which vowel of oa, oe or uy carries the tone mark,
    /// since both spellings are in use. Halls store it, so it must never change.
    pub fn key(&self) -> String {
        let words: Vec<&str> = self.0.split_whitespace().collect();
        let mut letters: Vec<char> = words.join(" ").chars().flat_map(char::to_lowercase).nfd().collect();
        for at in 2..letters.len() {
            let (first, mark, second) = (letters[at - 2], letters[at - 1], letters[at]);
            if TONES.contains(&mark) && matches!((first, second), ('o', 'a' | 'e') | ('u', 'y')) {
                letters.swap(at - 1, at);
            }
        }
        // Lower-case sigma has a second form at the end of a word.
        letters.into_iter().map(|letter| if letter == 'ς' { 'σ' } else { letter }).nfc().collect()
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let name: String = text.trim().nfc().collect();
        if !LENGTH.contains(&name.chars().count()) {
            return Err(NameError::Length);
        }
        let mut marks_allowed = 0;
        for character in name.chars() {
            marks_allowed = match character {
                // NFC leaves the marks of some scripts, such as Thai, apart from their letters.
                mark if canonical_combining_class(mark) != 0 && marks_allowed > 0 => marks_allowed - 1,
                letter if is_letter_or_digit(letter) => 2,
                separator if SEPARATORS.contains(&separator) => 0,
                other => return Err(NameError::Character(other)),
            };
        }
        if !name.starts_with(is_letter_or_digit) {
            return Err(NameError::Start);
        }
        Ok(Self(name))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn is_letter_or_digit(character: char) -> bool {
    character.is_alphanumeric() && canonical_combining_class(character) == 0 && !BLANK_LETTERS.contains(&character)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(text: &str) -> String {
        text.parse::<Name>().unwrap().key()
    }

    #[test]
    fn a_name_is_trimmed_and_composed() {
        assert_eq!(" Ta\u{302}\u{301}m\t".parse::<Name>().unwrap().as_str(), "Tấm");
    }

    #[test]
    fn names_in_many_scripts_are_allowed() {
        for name in ["An", "7a", "Nguyễn Thị Ánh-Tuyết_2.0", "李白", "น้ำ", "हिन्दी", &"ẫ".repeat(24)]
        {
            assert!(name.parse::<Name>().is_ok(), "{name}");
        }
    }

    #[test]
    fn a_bad_name_says_what_is_wrong() {
        for (text, error) in [
            (" A ", NameError::Length),
            (&"a".repeat(25), NameError::Length),
            ("-An", NameError::Start),
            ("<b>An", NameError::Character('<')),
            ("An\nBình", NameError::Character('\n')),
            ("An\u{200b}", NameError::Character('\u{200b}')),
            ("An\u{3164}", NameError::Character('\u{3164}')),
            ("q\u{301}\u{301}\u{301}", NameError::Character('\u{301}')),
            ("Rùa (máy)", NameError::Character('(')),
        ] {
            assert_eq!(text.parse::<Name>().unwrap_err(), error, "{text}");
        }
    }

    #[test]
    fn case_and_tone_placement_make_no_new_name() {
        for (one, other) in [
            ("Tấm", "TẤM"),
            ("Hoà", "Hòa"),
            ("Thuỷ", "THỦY"),
            ("Khoẻ Hoạ", "khỏe họa"),
            ("Văn An", "Văn  An"),
            ("ΝΙΚΟΣ", "νικος"),
        ] {
            assert_eq!(key(one), key(other));
        }
    }

    #[test]
    fn diacritics_make_a_new_name() {
        for (one, other) in [("Tấm", "Tam"), ("Hoà", "Hoá"), ("Đức", "Dức"), ("María", "Mariá")] {
            assert_ne!(key(one), key(other));
        }
    }
}
