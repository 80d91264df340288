//! Finds where each game of a file begins and ends, and what is play and what is prose.

use std::{collections::HashSet, mem};

use super::{
    Cause, LONGEST_GAME, Lost, MOST_GAMES, ReadError,
    lexer::{self, Token},
    words::{self, Word},
};
use crate::turn::{MoveError, Verdict};

/// One game's text, each part with its line.
#[derive(Default)]
pub struct Draft<'a> {
    pub tags: Vec<(usize, &'a str, String)>,
    pub moves: Vec<(usize, String)>,
    pub verdict: Option<Verdict>,
    /// What stopped the reading after the last of the moves.
    pub fault: Option<ReadError>,
    pub lost: Lost,
    tag_names: HashSet<String>,
    highest_number: usize,
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Open,
    /// A `*` has been met, which some programs also put beside a move.
    Starred,
    Closed,
    /// Prose has followed the result.
    Trailer,
}

/// What the line being read has turned out to be.
#[derive(Clone, Copy, Default, PartialEq)]
enum Line {
    #[default]
    Unknown,
    Play,
    Prose,
    /// Prose that has just ended in a colon.
    Label,
}

struct Splitter<'a, F> {
    draft: Draft<'a>,
    finish: F,
    finished: usize,
    line: (usize, Line),
    /// The move number that has just been read.
    number: Option<usize>,
}

/// Hands over each game's draft as soon as it is whole.
pub fn each_draft<'a>(text: &'a str, finish: impl FnMut(Draft<'a>)) -> Result<(), ReadError> {
    let mut splitter =
        Splitter { draft: Draft::default(), finish, finished: 0, line: (0, Line::Unknown), number: None };
    lexer::each_token(text, |line, token| splitter.token(line, token))?;
    splitter.next_game()
}

impl Draft<'_> {
    fn has_begun(&self) -> bool {
        !self.tags.is_empty() || !self.moves.is_empty()
    }

    fn stop(&mut self, fault: ReadError) {
        self.fault.get_or_insert(fault);
    }
}

impl<'a, F: FnMut(Draft<'a>)> Splitter<'a, F> {
    fn next_game(&mut self) -> Result<(), ReadError> {
        let draft = mem::take(&mut self.draft);
        if !draft.has_begun() && draft.fault.is_none() {
            self.draft.lost = draft.lost;
            return Ok(());
        }
        self.finished += 1;
        (self.finish)(draft);
        if self.finished > MOST_GAMES { Err(Cause::TooMany.into()) } else { Ok(()) }
    }

    fn token(&mut self, line: usize, token: Token<'a>) -> Result<(), ReadError> {
        if line != self.line.0 {
            self.line = (line, Line::Unknown);
        }
        match token {
            Token::Tag { name, value } => {
                self.before_a_tag(line, name)?;
                self.draft.tag_names.insert(name.to_lowercase());
                self.draft.tags.push((line, name, value));
            }
            Token::Text(text) => words::words(&words::fold(text)).try_for_each(|word| self.word(line, word))?,
            Token::Aside(text) => words::words(&words::fold(text)).for_each(|word| match word {
                Word::Move(_) => self.draft.lost.variations = true,
                Word::Other(_) => self.draft.lost.comments = true,
                _ => {}
            }),
            Token::Broken(Cause::BrokenTag) if self.line.1 == Line::Unknown => {
                self.before_a_tag(line, "")?;
                self.draft.stop(Cause::BrokenTag.at(line));
            }
            Token::Broken(Cause::BrokenTag) if self.line.1 != Line::Play => self.prose(Line::Prose),
            Token::Broken(cause) if self.draft.stage == Stage::Open => self.draft.stop(cause.at(line)),
            Token::Comment | Token::Broken(_) => self.draft.lost.comments = true,
            Token::End => self.draft.stage = Stage::Closed,
        }
        Ok(())
    }

    /// A tag starts another game after moves, or if it repeats one of a group that it stands apart from.
    fn before_a_tag(&mut self, line: usize, name: &str) -> Result<(), ReadError> {
        let draft = &mut self.draft;
        let apart = name.eq_ignore_ascii_case("fen") || draft.tags.last().is_some_and(|(last, ..)| last + 1 < line);
        let repeats = apart && draft.tag_names.contains(&name.to_lowercase());
        let stumbled = matches!(draft.fault, Some(ReadError { cause: Cause::Move { .. }, .. }));
        if stumbled && !draft.has_begun() {
            // It was a title after all.
            (draft.fault, draft.lost.comments) = (None, true);
        }
        let played = !draft.moves.is_empty() || (stumbled && draft.has_begun());
        if repeats || played || draft.stage != Stage::Open { self.next_game() } else { Ok(()) }
    }

    fn word(&mut self, line: usize, word: Word) -> Result<(), ReadError> {
        let (number, kind, draft) = (self.number.take(), self.line.1, &mut self.draft);
        let in_prose = matches!(kind, Line::Prose | Line::Label);
        match word {
            Word::Number(number) => self.number = Some(number),
            Word::Move(text) => return self.play(line, number, text),
            Word::Result(_) | Word::Outcome(_) if in_prose || draft.stage != Stage::Open => {}
            Word::Result(None) if draft.has_begun() => draft.stage = Stage::Starred,
            Word::Result(verdict) if draft.has_begun() => (draft.verdict, draft.stage) = (verdict, Stage::Closed),
            Word::Outcome(verdict) if !draft.moves.is_empty() => {
                (draft.verdict, draft.stage) = (Some(verdict), Stage::Closed);
            }
            Word::Result(_) | Word::Outcome(_) => {}
            Word::Other(text) => {
                let for_a_move = kind == Line::Play || number.is_some() || words::resembles_a_move(text);
                if for_a_move && !in_prose && draft.stage == Stage::Open {
                    draft.stop(Cause::of_move(draft.moves.len(), text, MoveError::Notation).at(line));
                    self.line.1 = Line::Play;
                } else {
                    self.prose(if text.ends_with(':') { Line::Label } else { Line::Prose });
                }
            }
        }
        Ok(())
    }

    fn prose(&mut self, kind: Line) {
        (self.line.1, self.draft.lost.comments) = (kind, true);
        if self.draft.stage != Stage::Open {
            self.draft.stage = Stage::Trailer;
        }
    }

    fn play(&mut self, line: usize, number: Option<usize>, text: &str) -> Result<(), ReadError> {
        let (first, kind, draft) = (number == Some(1), self.line.1, &mut self.draft);
        let between_games = draft.moves.is_empty() || draft.stage != Stage::Open;
        let is_play = match (kind, draft.stage) {
            (Line::Prose, _) | (_, Stage::Trailer) => first && between_games,
            (Line::Label, _) => between_games,
            (_, Stage::Closed) => first || number.is_none(),
            _ => true,
        };
        if !is_play {
            self.prose(Line::Prose);
            return Ok(());
        }
        match draft.stage {
            Stage::Open if first && kind != Line::Play && !draft.has_begun() && draft.fault.is_some() => {
                let stumbled = draft.fault.take_if(|fault| matches!(fault.cause, Cause::Move { .. }));
                draft.lost.comments |= stumbled.is_some();
            }
            Stage::Open if !first || draft.highest_number <= 1 => {}
            Stage::Starred if !first && (draft.highest_number > 0 || kind == Line::Play) => draft.stage = Stage::Open,
            _ => self.next_game()?,
        }
        let draft = &mut self.draft;
        (self.line.1, draft.highest_number) = (Line::Play, draft.highest_number.max(number.unwrap_or(0)));
        if draft.moves.len() == LONGEST_GAME {
            draft.stop(Cause::TooLong.at(line));
        }
        if draft.fault.is_none() {
            draft.moves.push((line, text.to_owned()));
        }
        Ok(())
    }
}
