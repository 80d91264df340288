//! Splits a file's text into tags, comments, variations and the runs of text between them.

use super::{Cause, ReadError, words};

/// The keys of a `.wxf` file's header, as tags.
const WXF_KEYS: [&str; 12] =
    ["Format", "Game", "Red", "Black", "Result", "Date", "Event", "Site", "Round", "Opening", "Author", "FEN"];
const COMMENTS: [(&str, &str); 4] = [("{", "}"), ("｛", "｝"), ("【", "】"), ("/*", "*/")];

pub enum Token<'a> {
    Tag {
        name: &'a str,
        value: String,
    },
    /// Part of one line.
    Text(&'a str),
    Comment(&'a str),
    /// The brackets around a variation.
    Open,
    Close,
    /// Part of one line of a variation.
    Aside(&'a str),
    /// The end of a `.wxf` file's moves.
    End,
    Broken(Cause),
}

struct Lexer {
    has_wxf_header: bool,
    /// The line at which each open variation began.
    variations: Vec<usize>,
}

/// Hands over each token with its line.
pub fn each_token<'a>(
    text: &'a str,
    mut take: impl FnMut(usize, Token<'a>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut lexer =
        Lexer { has_wxf_header: text.contains("START{") || text.contains("START {"), variations: Vec::new() };
    let mut rest = text;
    let mut line = 1;
    let mut previous = '\n';
    while !rest.is_empty() {
        let (token, after) = lexer.next(rest, line, previous);
        // A variation that is left open does not swallow the next game.
        if let (Some(Token::Tag { .. }), Some(&opened)) = (&token, lexer.variations.first()) {
            lexer.variations.clear();
            take(opened, Token::Broken(Cause::OpenVariation))?;
        }
        token.map_or(Ok(()), |token| take(line, token))?;
        let taken = &rest[..rest.len() - after.len()];
        line += taken.matches('\n').count();
        rest = after;
        previous = taken.chars().next_back().unwrap_or(previous);
    }
    lexer.variations.first().map_or(Ok(()), |&opened| take(opened, Token::Broken(Cause::OpenVariation)))
}

impl Lexer {
    /// The token that `text` starts with, if it is not one to pass over, and what follows it.
    fn next<'a>(&mut self, text: &'a str, line: usize, previous: char) -> (Option<Token<'a>>, &'a str) {
        if previous == '\n'
            && let Some(found) = self.heading(text.trim_start_matches([' ', '\t', '\u{feff}']))
        {
            return found;
        }
        // A site's own marks around a game.
        if let Some(after) = ["[game]", "[/game]"].iter().find_map(|mark| text.strip_prefix(mark)) {
            return (None, after);
        }
        if let Some((token, after)) = tag(text).or_else(|| comment(text)) {
            return (Some(token), after);
        }
        let first = text.chars().next().map_or(0, char::len_utf8);
        let (sign, after) = text.split_at(first);
        match sign {
            "\n" => (None, after),
            "(" | "（" => {
                self.variations.push(line);
                (Some(Token::Open), after)
            }
            ")" | "）" if self.variations.pop().is_some() => (Some(Token::Close), after),
            "}" if self.has_wxf_header => (Some(Token::End), after.trim_start_matches(' ').trim_start_matches("END")),
            // People also put a semicolon between moves.
            ";" if words::starts_with_play(after, !previous.is_whitespace()) => (None, after),
            ";" if !self.variations.is_empty()
                && after.chars().take(500).take_while(|&next| next != '\n').any(|next| next == ')') =>
            {
                (None, after)
            }
            ";" => (Some(Token::Comment(rest_of_line(after).0)), rest_of_line(after).1),
            _ if self.variations.is_empty() => run(text, first, "\n{}｛【[(（;", Token::Text),
            _ => run(text, first, "\n{}｛【[(（)）;", Token::Aside),
        }
    }

    /// What means something only at the start of a line: a bare FEN, or a line of a `.wxf` header.
    fn heading<'a>(&self, text: &'a str) -> Option<(Option<Token<'a>>, &'a str)> {
        if let Some((fen, after)) = bare_fen(text) {
            return Some((Some(Token::Tag { name: "FEN", value: fen.to_owned() }), after));
        }
        let after_key = text.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
        let key = Some(&text[..text.len() - after_key.len()]).filter(|_| self.has_wxf_header)?;
        if key == "DIAG" {
            return Some((None, rest_of_line(after_key).0.find('}').map_or(after_key, |end| &after_key[end + 1..])));
        } else if key == "START" {
            return Some((None, after_key.trim_start_matches(' ').strip_prefix('{')?));
        }
        let name = WXF_KEYS.into_iter().find(|name| name.eq_ignore_ascii_case(key))?;
        let (value, after) = rest_of_line(after_key);
        let value = value.split(';').next().unwrap_or(value).trim_matches([' ', '\t', ':']).to_owned();
        Some((Some(Token::Tag { name, value }), after))
    }
}

fn rest_of_line(text: &str) -> (&str, &str) {
    text.split_at(text.find('\n').unwrap_or(text.len()))
}

fn run<'a>(text: &'a str, first: usize, stops: &str, token: fn(&'a str) -> Token<'a>) -> (Option<Token<'a>>, &'a str) {
    let ends = |&(at, character): &(usize, char)| stops.contains(character) || text[at..].starts_with("/*");
    let end = text.char_indices().skip_while(|&(at, _)| at < first).find(ends).map_or(text.len(), |(at, _)| at);
    (Some(token(&text[..end])), &text[end..])
}

/// One that is never closed stops short of the next game.
fn comment(text: &str) -> Option<(Token<'_>, &str)> {
    let (inside, close) = COMMENTS.into_iter().find_map(|(open, close)| Some((text.strip_prefix(open)?, close)))?;
    let end = inside.char_indices().map(|(at, _)| &inside[at..]).find_map(|rest| {
        let next_game = rest.starts_with("\n[Event \"") || rest.starts_with("\n[Game \"");
        let closed =
            rest.strip_prefix(close).map(|after| (Token::Comment(&inside[..inside.len() - rest.len()]), after));
        closed.or(next_game.then_some((Token::Broken(Cause::OpenComment), rest)))
    });
    end.or(Some((Token::Broken(Cause::OpenComment), "")))
}

/// Square brackets that start with neither a name and a quote nor a known name are only text.
fn tag(text: &str) -> Option<(Token<'_>, &str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(' ');
    let after_name = inside.trim_start_matches(|character: char| character.is_alphanumeric() || character == '_');
    let name = &inside[..inside.len() - after_name.len()];
    let after_gap = after_name.trim_start_matches([' ', '\t']);
    let quoted =
        [('"', '"'), ('“', '”')].into_iter().find_map(|(open, close)| Some((after_gap.strip_prefix(open)?, close)));
    let is_known = WXF_KEYS.iter().chain(&["Size", "Rule"]).any(|known| known.eq_ignore_ascii_case(name));
    if name.is_empty() || (quoted.is_none() && !is_known) {
        return None;
    }
    Some(match quoted.and_then(|(text, close)| value(text, close)) {
        Some((value, after)) => (Token::Tag { name, value }, after),
        None => (Token::Broken(Cause::BrokenTag), rest_of_line(text).1),
    })
}

/// Programs forget to escape quotes, so only one before the bracket ends the value.
fn value(text: &str, close: char) -> Option<(String, &str)> {
    let mut characters = text.chars();
    let mut value = String::new();
    loop {
        match characters.next()? {
            '\n' => return None,
            '\\' if characters.as_str().starts_with(['"', '\\']) => value.extend(characters.next()),
            quote if quote == close => match characters.as_str().trim_start_matches([' ', '\t']).strip_prefix(']') {
                Some(after) => return Some((value, after)),
                None => value.push(quote),
            },
            other => value.push(other),
        }
    }
}

/// A FEN that follows a move, or that a comment, a variation or a tag quotes, is not the game's.
fn is_a_label(text: &str) -> bool {
    let mut brackets = COMMENTS.into_iter().chain([("(", ")"), ("（", "）"), ("[", "]"), (";", "\n")]);
    let is_inside = brackets.any(|(open, close)| text.rfind(open) > text.rfind(close));
    !is_inside && !words::words(&words::fold(text)).any(|(_, word)| matches!(word, words::Word::Move(_)))
}

/// A FEN alone, after a label, or in an engine's `position fen …`.
fn bare_fen(text: &str) -> Option<(&str, &str)> {
    let mut head = text.char_indices().take(24).take_while(|&(_, next)| next != '\n');
    let colon = head.find(|&(_, next)| matches!(next, ':' | '：'));
    let mut start = colon.map_or(text, |(at, colon)| text[at + colon.len_utf8()..].trim_start_matches(' '));
    for label in ["position", "fen"] {
        let labelled = start.split_at_checked(label.len()).filter(|(word, _)| word.eq_ignore_ascii_case(label));
        start = labelled.map_or(start, |(_, after)| after.trim_start_matches([' ', '\t', ':', '：']));
    }
    let mut rest = start.trim_start_matches(|character: char| character.is_ascii_alphanumeric() || character == '/');
    let pieces = &start[..start.len() - rest.len()];
    // A few ranks too few is still a FEN, and better refused as one.
    (pieces.matches('/').count() >= 6 && pieces.contains(['k', 'K'])).then_some(())?;
    colon.is_none_or(|(at, _)| is_a_label(&text[..at])).then_some(())?;
    rest = rest.strip_prefix("[]").unwrap_or(rest);
    for _ in 0..5 {
        let ahead = rest.trim_start_matches([' ', '\t']);
        let field =
            ahead.split(|next: char| next.is_whitespace() || ",;，；".contains(next)).next().unwrap_or_default();
        if matches!(field, "w" | "W" | "r" | "R" | "b" | "B" | "-")
            || (!field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit()))
        {
            rest = &ahead[field.len()..];
        }
    }
    Some((&start[..start.len() - rest.len()], rest))
}
