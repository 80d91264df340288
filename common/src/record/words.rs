//! Splits a run of text into move numbers, moves of any game, results and other words.

use std::iter;

use unicode_normalization::UnicodeNormalization;

use super::tags;
use crate::{
    caro::Cell,
    co_tuong::notation::Written,
    o_an_quan::Sowing,
    turn::{MoveError, Verdict},
};

/// No result, and no move that needs spaces around it, is longer than this.
const SHORT: usize = 16;
/// What an engine's `position` command has around its moves.
const FILLERS: [&str; 3] = ["position", "startpos", "moves"];

#[derive(Clone, Copy)]
pub enum Word<'a> {
    Number(usize),
    Move(&'a str),
    /// `None` for a game that goes on.
    Result(Option<Verdict>),
    /// A result in words, which could also be part of a title.
    Outcome(Verdict),
    Other(&'a str),
}

/// Full-width letters and digits become plain ones, accents are composed, and all dashes are one.
pub fn fold(text: &str) -> String {
    let plain = |character: char| match character {
        '‐'..='―' | '−' => '-',
        '⁄' => '/',
        // Files that were joined have byte order marks inside them, and DOS ends one with Ctrl+Z.
        '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0' => ' ',
        other => other,
    };
    if text.is_ascii() { text.chars().map(plain).collect() } else { text.nfkc().map(plain).collect() }
}

/// The words of text that has been folded. Punctuation and marks such as `!?` are passed over.
pub fn words(mut text: &str) -> impl Iterator<Item = Word<'_>> {
    iter::from_fn(move || {
        loop {
            text =
                text.trim_start_matches(|character: char| character.is_whitespace() || "!?,;、。".contains(character));
            let (word, after) = next(Some(text).filter(|text| !text.is_empty())?);
            text = after;
            if word.is_some() {
                return word;
            }
        }
    })
}

pub fn starts_with_play(text: &str) -> bool {
    let start: String = text.chars().take(2 * SHORT).take_while(|&character| character != '\n').collect();
    matches!(words(&fold(&start)).next(), Some(Word::Number(_) | Word::Move(_)))
}

/// Whether a word that is no move was probably meant as one.
pub fn resembles_a_move(word: &str) -> bool {
    let is_a_figure = |character: char| character.is_ascii_digit() || "一二三四五六七八九\u{fffd}".contains(character);
    let is_a_date = word.matches(char::is_numeric).count() > 3 && !word.contains(',');
    word.chars().count() <= 7 && word.contains(is_a_figure) && !is_a_date && !word.ends_with(':')
}

fn next(text: &str) -> (Option<Word<'_>>, &str) {
    let (short, after_short) = short_word(text);
    if let Some(result) = tags::result(short.trim_end_matches(['.', ',', ')'])) {
        return (Some(Word::Result(result)), after_short);
    }
    if let Some(verdict) = Some(text).filter(|text| text.len() <= 2 * SHORT).and_then(tags::result_in_words) {
        return (Some(Word::Outcome(verdict)), "");
    }
    if is_caro_or_sowing(short) {
        return (Some(Word::Move(short)), after_short);
    }
    // `15.4` is a soldier's move in WXF, but `15.4+` is the fifteenth sowing.
    let numbered = number(text);
    let xiangqi = xiangqi(text).filter(|_| !numbered.is_some_and(|(_, after)| is_caro_or_sowing(short_word(after).0)));
    match (xiangqi, numbered) {
        (Some((written, after)), _) => (Some(Word::Move(written)), after.trim_start_matches(['+', '#', '*', '!', '?'])),
        (None, Some((number, after))) => (Some(Word::Number(number)), after),
        (None, None) if text.starts_with('.') => (None, text.trim_start_matches('.')),
        (None, None) => other(text),
    }
}

/// The first word, or nothing if it is long. Looking no further keeps the work in step with the text.
fn short_word(text: &str) -> (&str, &str) {
    let end = text.char_indices().take(SHORT).find(|(_, character)| character.is_whitespace()).map(|(at, _)| at);
    text.split_at(end.unwrap_or(if text.len() <= SHORT { text.len() } else { 0 }))
}

fn is_caro_or_sowing(word: &str) -> bool {
    word.parse::<Cell>() != Err(MoveError::Notation) || word.parse::<Sowing>() != Err(MoveError::Notation)
}

/// A move of Cờ tướng that does not run on into something else.
fn xiangqi(text: &str) -> Option<(&str, &str)> {
    let (written, length) = Written::scan(text)?;
    let after = &text[length..];
    let runs_on = match after.chars().next() {
        Some('0'..='9') => !written.is_chinese(),
        Some('a'..='z' | 'A'..='Z') => Written::scan(after).is_none(),
        Some('-' | '/' | '=' | '.') => after[1..].starts_with(|next: char| next.is_ascii_alphanumeric()),
        _ => false,
    };
    (!runs_on).then(|| text.split_at(length))
}

/// `12.`, `12...` or `12)`, and before a move of Cờ tướng also a bare `12`.
fn number(text: &str) -> Option<(usize, &str)> {
    let digits = text.bytes().take(5).take_while(u8::is_ascii_digit).count();
    let (number, after) = (text[..digits].parse().ok()?, &text[digits..]);
    if let Some(after) = after.strip_prefix(['.', ')', '、']) {
        return Some((number, after.trim_start_matches('.')));
    }
    let before_a_move = |rest: &&str| xiangqi(rest.trim_start()).is_some();
    let after = Some(after).filter(before_a_move).or(after.strip_prefix(['/', ':', '-', ',']).filter(before_a_move));
    Some((number, after?))
}

fn other(text: &str) -> (Option<Word<'_>>, &str) {
    let end = text.char_indices().find_map(|(at, character)| match character {
        ':' if !text[at..].starts_with("://") => Some(at + 1),
        blank if blank.is_whitespace() => Some(at),
        _ => None,
    });
    let (word, after) = text.split_at(end.unwrap_or(text.len()));
    let says_something = word.contains(|character: char| character.is_alphanumeric() || character == '\u{fffd}');
    let is_a_glyph = word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    ((says_something && !is_a_glyph && !FILLERS.contains(&word)).then_some(Word::Other(word)), after)
}
