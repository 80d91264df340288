//! Players' names: which are allowed, and when two are the same.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use unicode_normalization::{UnicodeNormalization, char::canonical_combining_class};
use unicode_security::skeleton;

pub(crate) const SEPARATORS: [char; 6] = [' ', '.', '_', '-', '\'', '’'];
const LENGTH: RangeInclusive<usize> = 2..=Name::LONGEST;
/// Hangul fillers: letters to Unicode, blanks to the eye.
const BLANK_LETTERS: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];
/// Huyền, sắc, ngã, hỏi and nặng.
const TONES: [char; 5] = ['\u{300}', '\u{301}', '\u{303}', '\u{309}', '\u{323}'];
/// The marks of â, ă and ơ.
const VOWEL_MARKS: [char; 3] = ['\u{302}', '\u{306}', '\u{31b}'];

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
pub enum NameError {
    #[error("A name has 2 to 40 characters.")]
    Length,
    #[error("A name starts with a letter or a digit.")]
    Start,
    #[error("A name holds only letters, digits, spaces, apostrophes, '.', '_' and '-', and not {0:?}.")]
    Character(char),
}

impl Name {
    /// In characters.
    pub const LONGEST: usize = 40;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// A text that is equal for two names exactly when they are one name.
    ///
    /// It ignores case, repeated spaces, the shape of an apostrophe, and which vowel of oa, oe or uy carries the
    /// tone mark, since both spellings are in use. Halls store it, so it must never change.
    pub fn key(&self) -> String {
        key_of(&self.0)
    }

    /// A text that is equal for two names when one could pass for the other. Halls store it too.
    pub fn likeness(&self) -> String {
        // A dot above an i or a j does not show.
        let key = key_of(&self.0.nfkd().map(model_of).collect::<String>());
        key.replace("i\u{307}", "i").replace("j\u{307}", "j")
    }
}

fn key_of(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    let mut letters: Vec<char> = words.join(" ").chars().flat_map(char::to_lowercase).nfd().collect();
    for at in 2..letters.len() {
        let first = letters[at - 2];
        let mark = letters[at - 1];
        let second = letters[at];
        if TONES.contains(&mark) && matches!((first, second), ('o', 'a' | 'e') | ('u', 'y')) {
            letters.swap(at - 1, at);
        }
    }
    let usual_form = |letter| match letter {
        'ς' => 'σ',
        '’' => '\'',
        other => other,
    };
    letters.into_iter().map(usual_form).nfc().collect()
}

/// What a character passes for, by Unicode's data on confusables.
///
/// ASCII and the Vietnamese marks stand for themselves, where that data would take `1` for `l` and `ơ` for `ỏ`.
fn model_of(character: char) -> String {
    if character.is_ascii() || TONES.contains(&character) || VOWEL_MARKS.contains(&character) {
        return character.into();
    }
    if character == '\u{313}' {
        // A comma above passes for the hook of hỏi.
        return '\u{309}'.into();
    }
    let capital = character.to_uppercase().to_string();
    let own: String = skeleton(&character.to_string()).collect();
    let capitals: String = skeleton(&capital).collect();
    match own.chars().next() {
        // The data files every upright stroke under l, but a capital one passes for I.
        Some('l') if character.is_uppercase() => own.replacen('l', "I", 1),
        Some(first) if first.is_ascii() => own,
        // A name is one name in either case, and т, unlike Т, resembles no Latin letter.
        _ => capitals,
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
        for name in ["An", "7a", "Nguyễn Thị Ánh-Tuyết_2.0", "李白", "น้ำ", "हिन्दी", "H'Hen Niê", &"ẫ".repeat(40)]
        {
            assert!(name.parse::<Name>().is_ok(), "{name}");
        }
    }

    #[test]
    fn a_bad_name_says_what_is_wrong() {
        for (text, error) in [
            (" A ", NameError::Length),
            (&"a".repeat(41), NameError::Length),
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
            ("H'Hen", "H’Hen"),
        ] {
            assert_eq!(key(one), key(other));
        }
    }

    fn likeness(text: &str) -> String {
        text.parse::<Name>().unwrap().likeness()
    }

    #[test]
    fn a_name_in_borrowed_letters_is_like_its_model() {
        for (model, twin) in [
            ("Đức", "\u{d0}ức"),
            ("Đức", "\u{f0}ức"),
            ("Tấm", "\u{422}ấm"),
            ("tấm", "\u{442}\u{430}\u{302}\u{301}m"),
            ("Hoa", "Ｈｏａ"),
            ("Hoà", "\u{397}\u{3bf}\u{300}a"),
            ("Ivan", "\u{406}van"),
            ("Văn", "V\u{1ce}n"),
            ("An", "𝐀𝐧"),
            ("Linh", "Li\u{307}nh"),
            ("Hải", "Ha\u{313}i"),
            ("H'Hen", "H\u{2bc}Hen"),
        ] {
            assert_eq!(likeness(model), likeness(twin), "{twin}");
        }
    }

    #[test]
    fn no_two_vietnamese_letters_are_alike_nor_a_digit_and_a_letter() {
        let vowels = "aăâeêioôơuưy".chars().flat_map(|vowel| TONES.map(|tone| format!("{vowel}{tone}")));
        let others = "abcdđefghijklmnopqrstuvwxyzăâêôơư01".chars().map(String::from).chain(["rn".to_owned()]);
        let letters: Vec<String> = vowels.chain(others).collect();
        let distinct: std::collections::HashSet<_> = letters.iter().map(|end| likeness(&format!("T {end}"))).collect();
        assert_eq!(distinct.len(), letters.len());
    }

    #[test]
    fn diacritics_make_a_new_name() {
        for (one, other) in [("Tấm", "Tam"), ("Hoà", "Hoá"), ("Đức", "Dức"), ("María", "Mariá")] {
            assert_ne!(key(one), key(other));
        }
    }
}
