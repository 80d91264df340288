//! Text that people write for others to read, such as a line of chat or a contest's name.

use unicode_normalization::UnicodeNormalization;

use crate::{ErrorCode, Refusal};

/// `what` names it in the refusal. Line breaks and the marks that turn text round could make it pass for someone else's.
pub fn one_line(text: &str, what: &str, longest: usize) -> Result<String, Refusal> {
    let is_gap = |character: char| {
        character.is_whitespace()
            || character.is_control()
            || matches!(character, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let line = String::from_iter(Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty())).join(" ").nfc());
    let refusal = || Refusal::new(ErrorCode::BadRequest, format!("{what} has 1 to {longest} characters."));
    Some(line).filter(|line| (1..=longest).contains(&line.chars().count())).ok_or_else(refusal)
}
