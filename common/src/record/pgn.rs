//! `.caro` and `.oanquan`: tags, and then moves.

use super::{
    Cause, ReadError, Record,
    error::excerpt,
    lexer::{self, Token},
    tags::{self, Later},
};
use crate::{
    Game,
    protocol::Reason,
    turn::{MoveError, Position, Settings, Verdict},
};

/// One game's text, each part with its line.
#[derive(Default)]
struct Draft<'a> {
    tags: Vec<(usize, &'a str, String)>,
    moves: Vec<(usize, &'a str)>,
    /// The word that closes a game, once it has been met.
    result: Option<Option<Verdict>>,
}

pub fn read(text: &str, by_extension: Option<Game>) -> Result<Vec<Record>, ReadError> {
    let mut drafts: Vec<Draft> = Vec::new();
    for (line, token) in lexer::tokens(text)? {
        let is_tag = matches!(token, Token::Tag { .. });
        if drafts.last().is_none_or(|draft| draft.result.is_some() || (is_tag && !draft.moves.is_empty())) {
            drafts.push(Draft::default());
        }
        let Some(draft) = drafts.last_mut() else { continue };
        match token {
            Token::Tag { name, value } => draft.tags.push((line, name, value)),
            Token::Word(word) => match tags::result(word) {
                Some(result) => draft.result = Some(result),
                None => draft.moves.push((line, word)),
            },
        }
    }
    if drafts.is_empty() {
        return Err(ReadError::new(1, Cause::NoGame));
    }
    drafts.into_iter().map(|draft| draft.finish(by_extension)).collect()
}

impl Draft<'_> {
    fn finish(self, by_extension: Option<Game>) -> Result<Record, ReadError> {
        let (mut record, mut later) = (Record::new(self.defaults(by_extension)?), Later::default());
        for (line, name, value) in &self.tags {
            tags::read(&mut record, &mut later, name, value).ok_or_else(|| bad_tag(*line, name, value))?;
        }
        let position = record.play_all(self.moves.iter().copied())?;
        if let Some((line, name, value)) = self.tag("Ply").filter(|_| later.ply > Some(record.ply)) {
            return Err(bad_tag(*line, name, value));
        }
        record.ply = later.ply.unwrap_or(record.ply);
        record.clocks = record.settings.clocks().map(|fresh| later.clocks.unwrap_or(fresh));
        let verdict = self.result.flatten().or(later.verdict).filter(|_| position.verdict().is_none());
        record.decision = verdict.map(|verdict| (verdict, later.reason.unwrap_or(Reason::Other)));
        Ok(record)
    }

    /// The game is the one that its tag names, or whose notation it starts in, or that the extension names.
    fn defaults(&self, by_extension: Option<Game>) -> Result<Settings, ReadError> {
        if let Some((line, name, value)) = self.tag("Game") {
            return value
                .trim()
                .to_lowercase()
                .parse()
                .ok()
                .and_then(Settings::of)
                .ok_or_else(|| bad_tag(*line, name, value));
        }
        let first = self.moves.first();
        let in_its_notation = |settings: &Settings| {
            first.is_some_and(|(_, text)| Position::new(settings.options).play(text) != Err(MoveError::Notation))
        };
        let by_notation = Game::ALL.iter().copied().filter_map(Settings::of).find(in_its_notation);
        by_notation
            .or(by_extension.and_then(Settings::of))
            .ok_or(ReadError::new(first.map_or(1, |(line, _)| *line), Cause::NoGame))
    }

    fn tag(&self, wanted: &str) -> Option<&(usize, &str, String)> {
        self.tags.iter().rfind(|(_, name, _)| name.eq_ignore_ascii_case(wanted))
    }
}

fn bad_tag(line: usize, name: &str, value: &str) -> ReadError {
    ReadError::new(line, Cause::Tag { name: excerpt(name), value: excerpt(value) })
}

pub fn write(record: &Record) -> String {
    let tag = |(name, value): (&str, String)| {
        format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " "))
    };
    let tags: String = tags::write(record).into_iter().map(tag).collect();
    let moves: String =
        (1..).zip(record.moves.chunks(2)).map(|(number, pair)| format!("{number}. {}\n", pair.join(" "))).collect();
    format!("{tags}\n{moves}{}\n", tags::result_text(record.verdict()))
}
