//! Splits a run of text into move numbers, moves of any game, results and other words.

use std::iter;

use unicode_normalization::UnicodeNormalization;

use super::tags;
use crate::{Game, games::co_tuong::notation::Written, rules::Verdict};

/// No result, and no move that needs spaces around it, is longer than this.
const SHORT: usize = 16;
/// What an engine's `position` command has around its moves.
const FILLERS: [&str; 3] = ["position", "startpos", "moves"];

/// What a list may put before each move, and around each number.
const SIDES: [&str; 8] = ["Đỏ:", "Đen:", "Red:", "Black:", "红:", "黑:", "红方:", "黑方:"];
const NUMBERINGS: [(&str, &str); 4] = [("", ""), ("Nước ", ""), ("Move ", ""), ("第", "回合")];

#[derive(Clone, Copy)]
pub enum Word<'a> {
    Number(usize),
    /// Digits with nothing but a move after them, which could also mark a footnote.
    Bare(usize),
    /// Digits alone on their line, which number a move only if one follows.
    Figure(usize),
    Move(&'a str),
    /// `None` for a game that goes on.
    Result(Option<Verdict>),
    /// A result in words, which could also be part of a title.
    Outcome(Verdict),
    Other(&'a str),
}

/// Full-width letters and digits become plain ones, accents are composed, all dashes are one, and
/// footnotes' marks go.
pub fn fold(text: &str) -> String {
    let plain = |character: char| match character {
        '‐'..='―' | '−' => '-',
        '⁄' => '/',
        // Files that were joined have byte order marks inside them, and DOS ends one with Ctrl+Z.
        '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0' => ' ',
        other => other,
    };
    if text.is_ascii() {
        text.chars().map(plain).collect()
    } else {
        text.chars().filter(|mark| !matches!(mark, '①'..='⑳' | '¹' | '²' | '³')).nfkc().map(plain).collect()
    }
}

/// The words of text that has been folded, each with its start. Punctuation and marks such as `!?` are passed over.
pub fn words(whole: &str) -> impl Iterator<Item = (usize, Word<'_>)> {
    let mut text = whole;
    let figure = text.trim().parse().ok().inspect(|_| text = "").map(|number| (0, Word::Figure(number)));
    figure.into_iter().chain(iter::from_fn(move || {
        loop {
            text =
                text.trim_start_matches(|character: char| character.is_whitespace() || "!?,;、。".contains(character));
            let start = whole.len() - text.len();
            let (word, after) = next(Some(text).filter(|text| !text.is_empty())?);
            text = after;
            if let Some(word) = word {
                return Some((start, word));
            }
        }
    }))
}

/// The marks among what [`words`] has passed over, such as `!? $14`.
pub fn marks(gap: &str) -> String {
    let signs = String::from_iter(gap.matches(['!', '?']));
    let glyphs = gap.split_whitespace().filter(|word| is_a_glyph(word));
    signs + &String::from_iter(glyphs.flat_map(|glyph| [" ", glyph]))
}

/// PGN's way to number a mark.
fn is_a_glyph(word: &str) -> bool {
    word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Whether the text starts with a move's number, or with a move `even_unnumbered`.
pub fn starts_with_play(text: &str, even_unnumbered: bool) -> bool {
    let start: String = text.chars().take(2 * SHORT).take_while(|&character| character != '\n').collect();
    match words(&fold(&start)).next() {
        Some((_, Word::Number(_) | Word::Bare(_))) => true,
        Some((_, Word::Move(_))) => even_unnumbered,
        _ => false,
    }
}

/// Whether a word that is no move was probably meant as one.
pub fn resembles_a_move(word: &str) -> bool {
    let is_a_date = word.matches(char::is_numeric).count() > 3 && !word.contains(',');
    let is_short = word.len() <= 7 && word.is_ascii() && word.contains(char::is_numeric) && !word.ends_with(':');
    (is_short && !is_a_date) || Written::nearly_chinese(word) || (word.len() <= 2 * SHORT && word.contains('\u{fffd}'))
}

fn next(text: &str) -> (Option<Word<'_>>, &str) {
    let (short, after_short) = short_word(text);
    if let Some(result) = tags::result(short.trim_end_matches(['.', ',', ')'])) {
        return (Some(Word::Result(result)), after_short);
    }
    if let Some(verdict) = Some(text).filter(|text| text.len() <= 2 * SHORT).and_then(tags::result_in_words) {
        return (Some(Word::Outcome(verdict)), "");
    }
    if is_plain_move(short) {
        return (Some(Word::Move(short)), after_short);
    }
    if let Some(after) = SIDES.iter().find_map(|side| text.strip_prefix(side)).filter(|after| is_before_a_move(after)) {
        return (None, after);
    }
    // `15.4` is a soldier's move in WXF, but `15.4+` is the fifteenth sowing.
    let numbered = number(text).or_else(|| roman_number(text));
    let xiangqi = xiangqi(text).filter(|_| !numbered.is_some_and(|(_, after)| is_plain_move(short_word(after).0)));
    match (xiangqi, numbered) {
        (Some((written, after)), _) => (Some(Word::Move(written)), after.trim_start_matches(['+', '#', '*', '!', '?'])),
        (None, Some((number, after))) => (Some(number), after),
        (None, None) if text.starts_with('.') => (None, text.trim_start_matches('.')),
        (None, None) => other(text),
    }
}

/// The first word, or nothing if it is long. Looking no further keeps the work in step with the text.
fn short_word(text: &str) -> (&str, &str) {
    let end = text.char_indices().take(SHORT).find(|(_, character)| character.is_whitespace()).map(|(at, _)| at);
    text.split_at(end.unwrap_or(if text.len() <= SHORT { text.len() } else { 0 }))
}

/// A move of a game that has only one notation.
fn is_plain_move(word: &str) -> bool {
    Game::ALL.iter().any(|&game| game != Game::CoTuong && game.spells_a_move(word))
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

/// `12.`, `12 ...` or `12)`, and before a move of Cờ tướng also a bare `12`.
fn number(text: &str) -> Option<(Word<'_>, &str)> {
    NUMBERINGS.into_iter().find_map(|(before, behind)| {
        let text = text.strip_prefix(before)?;
        let digits = text.bytes().take(5).take_while(u8::is_ascii_digit).count();
        let number = text[..digits].parse().ok()?;
        let after = text[digits..].strip_prefix(behind)?;
        let dotted = after.strip_prefix(['.', ')', '、']).or(after.strip_prefix(" .."));
        if let Some(after) = dotted.filter(|_| before.is_empty()) {
            return Some((Word::Number(number), after.trim_start_matches('.')));
        }
        if is_before_a_move(after) {
            return Some((if before.is_empty() { Word::Bare(number) } else { Word::Number(number) }, after));
        }
        let parted = after.trim_start().strip_prefix(['/', ':', '-', ',', '|']);
        parted.filter(|rest| is_before_a_move(rest)).map(|rest| (Word::Number(number), rest))
    })
}

/// `XIV.` before a move of Cờ tướng.
fn roman_number(text: &str) -> Option<(Word<'_>, &str)> {
    let worth =
        |sign: u8| b"IVXL".iter().zip([1, 5, 10, 50]).find(|(known, _)| **known == sign).map(|(_, worth)| worth);
    let signs = Vec::from_iter(text.bytes().take(SHORT).map_while(worth));
    let after = text[signs.len()..].strip_prefix('.').filter(|after| !signs.is_empty() && is_before_a_move(after))?;
    let taken_away: usize = signs.array_windows().filter(|[one, next]| one < next).map(|[one, _]| one).sum();
    Some((Word::Number(signs.iter().sum::<usize>().saturating_sub(2 * taken_away)), after))
}

fn is_before_a_move(text: &str) -> bool {
    xiangqi(text.trim_start()).is_some()
}

fn other(text: &str) -> (Option<Word<'_>>, &str) {
    let end = text.char_indices().find_map(|(at, character)| match character {
        ':' if !text[at..].starts_with("://") => Some(at + 1),
        blank if blank.is_whitespace() => Some(at),
        _ => None,
    });
    let (word, after) = text.split_at(end.unwrap_or(text.len()));
    let says_something = word.contains(|character: char| character.is_alphanumeric() || character == '\u{fffd}');
    ((says_something && !is_a_glyph(word) && !FILLERS.contains(&word)).then_some(Word::Other(word)), after)
}
