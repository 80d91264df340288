//! Splits PGN-shaped text into tags and words, dropping comments and move numbers.

use super::{Cause, ReadError};

pub enum Token<'a> {
    Tag { name: &'a str, value: String },
    Word(&'a str),
}

/// Each token, with its line.
pub fn tokens(text: &str) -> Result<Vec<(usize, Token<'_>)>, ReadError> {
    let (mut tokens, mut rest, mut line) = (Vec::new(), text, 1);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            blank if is_blank(blank) => blank.len_utf8(),
            ';' => rest.find('\n').unwrap_or(rest.len()),
            '{' => rest.find('}').ok_or(ReadError::new(line, Cause::OpenComment))? + 1,
            '[' => {
                let (token, length) = tag(rest).ok_or(ReadError::new(line, Cause::BrokenTag))?;
                tokens.push((line, token));
                length
            }
            _ => {
                let word =
                    rest.split(|character| is_blank(character) || "{[;".contains(character)).next().unwrap_or(rest);
                tokens.extend(
                    Some(unnumbered(word)).filter(|word| !word.is_empty()).map(|word| (line, Token::Word(word))),
                );
                word.len()
            }
        };
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// Files that were joined have byte order marks inside them, and DOS ends one with Ctrl+Z.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}')
}

/// `12.`, `12...` and `12.3+` lose their numbers.
fn unnumbered(word: &str) -> &str {
    let after = word.trim_start_matches(|character: char| character.is_ascii_digit());
    if after.starts_with(['.', '…']) { after.trim_start_matches(['.', '…']) } else { word }
}

/// The tag that `text` starts with, and its length.
fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    let opening = text.find(['"', '\n']).filter(|&at| text[at..].starts_with('"'))?;
    let name = text[1..opening].trim();
    let (mut characters, mut value) = (text[opening + 1..].chars(), String::new());
    loop {
        match characters.next()? {
            '"' => break,
            '\n' => return None,
            '\\' => value.push(characters.next()?),
            other => value.push(other),
        }
    }
    let after = characters.as_str().trim_start_matches([' ', '\t']).strip_prefix(']')?;
    let is_a_name = !name.is_empty() && name.chars().all(|character| character.is_alphanumeric() || character == '_');
    is_a_name.then_some((Token::Tag { name, value }, text.len() - after.len()))
}
