//! Finds where each game of a file begins and ends, and what is play and what is prose.

use std::{collections::HashSet, mem};

use super::{
    Cause, LONGEST_GAME, ReadError,
    asides::Aside,
    error::excerpt,
    lexer::{self, Token},
    numbering::{self, Numbered},
    words::{self, Word},
};
use crate::rules::{MoveError, Verdict};

/// One game's text, each part with its line.
#[derive(Default)]
pub struct Draft<'a> {
    pub tags: Vec<(usize, &'a str, String)>,
    pub moves: Vec<(usize, String)>,
    pub verdict: Option<Verdict>,
    /// What stopped the reading after the last of the moves.
    pub fault: Option<ReadError>,
    /// Each with the number of moves before it.
    pub asides: Vec<(usize, Aside)>,
    /// In a game with no numbers, how many moves came before each stretch of prose. Another game may begin there.
    pub pauses: Vec<usize>,
    /// The first move that was met, even after a fault, which tells what game this is.
    pub sample: Option<String>,
    tag_names: HashSet<String>,
    numbers: Vec<Numbered>,
    /// Whether prose has come since the last move.
    after_prose: bool,
    /// Words after a line's moves. They are a remark unless more moves follow on that line.
    doubt: Option<ReadError>,
    /// The last move began a sentence. It was played if more moves follow.
    hunch: Option<ReadError>,
    /// The line on which the moves began in the middle of prose.
    quoted_on: Option<usize>,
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
    line: (usize, Line),
    /// The move number that has just been read, and whether it can be nothing else.
    number: Option<(usize, bool)>,
}

/// Hands over each game's draft as soon as it is whole, with the line that has been reached.
pub fn each_draft<'a>(
    text: &'a str,
    finish: impl FnMut(usize, Draft<'a>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut splitter = Splitter { draft: Draft::default(), finish, line: (0, Line::Unknown), number: None };
    lexer::each_token(text, |line, token| splitter.token(line, token))?;
    splitter.next_game()
}

impl Draft<'_> {
    fn has_begun(&self) -> bool {
        !self.tags.is_empty() || !self.moves.is_empty()
    }

    fn highest_number(&self) -> usize {
        self.numbers.last().map_or(0, |last| last.number)
    }

    fn check_numbers(&mut self) {
        if let Some(Numbered { ply, .. }) = numbering::first_misfit(&self.numbers)
            && let Some((line, text)) = self.moves.get(ply)
        {
            self.fault = Some(Cause::of_move(ply, text, MoveError::Misnumbered).at(*line));
            self.moves.truncate(ply);
        }
    }

    fn add(&mut self, line: usize, number: Option<usize>, text: &str) {
        let ply = self.moves.len();
        let after_prose = mem::take(&mut self.after_prose);
        self.sample.get_or_insert_with(|| text.to_owned());
        self.hunch = None;
        if after_prose && ply > 0 && number.is_none() && self.numbers.is_empty() {
            self.pauses.push(ply);
        }
        if ply == LONGEST_GAME {
            self.stop(Cause::TooLong.at(line));
        }
        if self.fault.is_none() {
            self.numbers.extend(number.map(|number| Numbered { number, ply, after_prose }));
            self.moves.push((line, text.to_owned()));
        }
    }

    fn note(&mut self, aside: Aside) {
        if self.fault.is_none() || self.moves.is_empty() {
            self.asides.push((self.moves.len(), aside));
        }
    }

    /// Keeps the marks that follow the `nth` of a text's words, which is the last move.
    fn note_marks(&mut self, text: &str, words: &[(usize, Word)], nth: usize) {
        let (start, Word::Move(written)) = words[nth] else { return };
        let end = words.get(nth + 1).map_or(text.len(), |&(next, _)| next);
        self.note_marks_in(&text[start + written.len()..end]);
    }

    fn note_marks_in(&mut self, gap: &str) {
        let marks = words::marks(gap);
        if !marks.is_empty() {
            self.note(Aside::Marks(marks));
        }
    }

    /// Whether the next move would have a number, if it were played.
    fn is_number_due(&self) -> bool {
        self.numbers.last().is_some_and(|last| self.moves.len() >= last.ply + 2)
    }

    /// Leaves this one with the moves before `ply`.
    pub fn split_off(&mut self, ply: usize) -> Self {
        let later = self.asides.extract_if(.., |(at, _)| *at >= ply).map(|(at, aside)| (at - ply, aside));
        Self {
            asides: later.collect(),
            pauses: self.pauses.extract_if(.., |at| *at >= ply).skip(1).map(|at| at - ply).collect(),
            moves: self.moves.split_off(ply),
            verdict: self.verdict.take(),
            fault: self.fault.take(),
            ..Self::default()
        }
    }

    fn stop(&mut self, fault: ReadError) {
        self.fault.get_or_insert(fault);
    }
}

impl<'a, F: FnMut(usize, Draft<'a>) -> Result<(), ReadError>> Splitter<'a, F> {
    fn next_game(&mut self) -> Result<(), ReadError> {
        let mut draft = mem::take(&mut self.draft);
        draft.check_numbers();
        if !draft.has_begun() && draft.fault.is_none() {
            self.draft.asides = draft.asides;
            return Ok(());
        }
        if let Some(hunch) = draft.hunch.take().filter(|_| draft.fault.is_none()) {
            draft.moves.pop();
            draft.fault = Some(hunch);
        }
        (self.finish)(self.line.0, draft)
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
            Token::Text(text) => self.text(line, text)?,
            Token::Open => self.draft.note(Aside::Open),
            Token::Aside(text) => self.aside(text),
            Token::Close => self.draft.note(Aside::Close),
            Token::Comment(text) => self.draft.note(Aside::Comment(text.to_owned())),
            Token::Broken(Cause::BrokenTag) if self.line.1 == Line::Unknown => {
                self.before_a_tag(line, "")?;
                self.draft.stop(Cause::BrokenTag.at(line));
            }
            Token::Broken(Cause::BrokenTag) if self.line.1 != Line::Play => self.prose(Line::Prose),
            Token::Broken(cause) if self.draft.stage == Stage::Open => self.draft.stop(cause.at(line)),
            Token::Broken(_) => {}
            Token::End => self.draft.stage = Stage::Closed,
        }
        Ok(())
    }

    /// Takes the moves of part of a line, and keeps its prose as comments.
    fn text(&mut self, line: usize, raw: &str) -> Result<(), ReadError> {
        let folded = words::fold(raw);
        let words = Vec::from_iter(words::words(&folded));
        let is_prose =
            |nth: usize| matches!(words.get(nth), Some((_, Word::Other(text))) if !words::resembles_a_move(text));
        let sentence = match words[..] {
            [(_, Word::Move(first)), (_, Word::Other(second)), ..] if is_prose(1) && is_prose(2) => {
                Some((first, second))
            }
            _ => None,
        };
        let sentence = sentence.filter(|_| self.line.1 == Line::Unknown && self.number.is_none());
        if sentence.is_some() && self.draft.is_number_due() {
            self.prose(Line::Prose);
        }

        if folded.trim_start().starts_with('$') {
            self.draft.note_marks_in(&folded[..words.first().map_or(folded.len(), |&(start, _)| start)]);
        }
        let mut played = 0..0;
        for (nth, &(_, word)) in words.iter().enumerate() {
            self.word(line, word, is_prose(nth + 1))?;
            if matches!(word, Word::Move(_)) && self.line.1 == Line::Play {
                played = if played.is_empty() { nth } else { played.start }..nth + 1;
                self.draft.note_marks(&folded, &words, nth);
            }
        }
        let draft = &mut self.draft;
        let is_wordy = |words: &[(usize, Word)]| words.iter().any(|(_, word)| matches!(word, Word::Other(_)));
        if played.is_empty() || draft.moves.is_empty() {
            draft.asides.extend(is_wordy(&words).then(|| (draft.moves.len(), Aside::Comment(raw.to_owned()))));
            return Ok(());
        }
        if let Some(last) = words[..played.start].iter().rposition(|(_, word)| matches!(word, Word::Other(_))) {
            let ply = draft.moves.iter().rposition(|(at, _)| *at != line).map_or(0, |earlier| earlier + 1);
            draft.asides.push((ply, Aside::Comment(folded[..words[last + 1].0].to_owned())));
        }
        if is_wordy(&words[played.end..]) {
            draft.note(Aside::Comment(folded[words[played.end].0..].to_owned()));
        }
        if let Some((first, _)) = sentence.filter(|(_, second)| second.starts_with(char::is_lowercase)) {
            draft.hunch = Some(Cause::MoveOrRemark(excerpt(first)).at(line));
        }
        Ok(())
    }

    /// Part of a line in brackets. With any prose in it, all of it is a comment.
    fn aside(&mut self, raw: &str) {
        let folded = words::fold(raw);
        let draft = &mut self.draft;
        let words = Vec::from_iter(words::words(&folded));
        if words.iter().any(|(_, word)| matches!(word, Word::Other(_))) {
            return draft.note(Aside::Comment(raw.to_owned()));
        }
        for (nth, &(_, word)) in words.iter().enumerate() {
            match word {
                Word::Move(text) => {
                    draft.note(Aside::Move(text.to_owned()));
                    draft.note_marks(&folded, &words, nth);
                }
                Word::Outcome(verdict) if !draft.moves.is_empty() => draft.verdict = Some(verdict),
                _ => {}
            }
        }
    }

    /// A tag starts another game after moves, or if it repeats one of a group that it stands apart from.
    fn before_a_tag(&mut self, line: usize, name: &str) -> Result<(), ReadError> {
        let draft = &mut self.draft;
        let apart = name.eq_ignore_ascii_case("fen") || draft.tags.last().is_some_and(|(last, ..)| last + 1 < line);
        let repeats = apart && draft.tag_names.contains(&name.to_lowercase());
        let stumbled = matches!(draft.fault, Some(ReadError { cause: Cause::Move { .. }, .. }));
        if stumbled && !draft.has_begun() && draft.sample.is_none() {
            // It was a title after all.
            draft.fault = None;
        }
        let played = draft.sample.is_some() || (stumbled && draft.has_begun());
        if repeats || played || draft.stage != Stage::Open { self.next_game() } else { Ok(()) }
    }

    fn word(&mut self, line: usize, word: Word, has_sequel: bool) -> Result<(), ReadError> {
        let number = self.number.take();
        let kind = self.line.1;
        let draft = &mut self.draft;
        match word {
            Word::Bare(number)
                if kind == Line::Play
                    && !draft.numbers.is_empty()
                    && !draft.is_number_due()
                    && number != draft.highest_number() + 1 => {}
            Word::Number(number) | Word::Bare(number) => self.number = Some((number, true)),
            Word::Figure(number) => self.number = Some((number, false)),
            Word::Move(text) => return self.play(line, number.map(|(number, _)| number), text),
            Word::Other(text) => {
                return self.other(line, number.filter(|&(_, sure)| sure).map(|(number, _)| number), text, has_sequel);
            }
            _ if kind == Line::Prose || draft.stage != Stage::Open || !draft.has_begun() => {}
            Word::Result(None) => draft.stage = Stage::Starred,
            _ if draft.moves.is_empty() && (kind == Line::Label || matches!(word, Word::Outcome(_))) => {}
            Word::Result(Some(verdict)) | Word::Outcome(verdict) => {
                draft.verdict = Some(verdict);
                draft.stage = Stage::Closed;
            }
        }
        Ok(())
    }

    /// A word that is no move is either prose, or stands where a move should. More prose may be its sequel.
    fn other(&mut self, line: usize, number: Option<usize>, text: &str, has_sequel: bool) -> Result<(), ReadError> {
        let kind = self.line.1;
        let resembles = words::resembles_a_move(text);
        if kind == Line::Unknown && self.draft.stage != Stage::Open && number == Some(1) && resembles {
            self.next_game()?;
        }
        let draft = &mut self.draft;
        let fault = Cause::of_move(draft.moves.len(), text, MoveError::Notation).at(line);
        match kind {
            _ if draft.stage != Stage::Open => {}
            Line::Play if draft.quoted_on == Some(line) && !resembles => {
                draft.moves = Vec::new();
                draft.numbers = Vec::new();
                draft.asides.retain(|(_, aside)| !matches!(aside, Aside::Marks(_)));
            }
            Line::Play if !resembles && number.is_none() && (has_sequel || !text.is_ascii()) => {
                draft.doubt.get_or_insert(fault);
            }
            Line::Play | Line::Unknown if kind == Line::Play || resembles || number.is_some() => {
                draft.stop(fault);
                self.line.1 = Line::Play;
                return Ok(());
            }
            _ => {}
        }
        self.prose(if text.ends_with(':') { Line::Label } else { Line::Prose });
        Ok(())
    }

    fn prose(&mut self, kind: Line) {
        self.line.1 = kind;
        self.draft.after_prose = true;
        if self.draft.stage != Stage::Open {
            self.draft.stage = Stage::Trailer;
        }
    }

    fn play(&mut self, line: usize, number: Option<usize>, text: &str) -> Result<(), ReadError> {
        let first = number == Some(1);
        let kind = self.line.1;
        let draft = &mut self.draft;
        // Moves go on beside the words in doubt, so those may well stand for one.
        if let Some(doubt) = draft.doubt.take().filter(|doubt| doubt.line == Some(line)) {
            draft.stop(doubt);
        }
        let between_games = draft.moves.is_empty() || draft.stage != Stage::Open;
        let is_play = match (kind, draft.stage) {
            (Line::Prose, _) => first && between_games,
            (Line::Label, _) => between_games,
            (_, Stage::Closed | Stage::Trailer) => first || number.is_none(),
            _ => true,
        };
        if !is_play {
            self.prose(Line::Prose);
            return Ok(());
        }
        match draft.stage {
            Stage::Open if first && kind != Line::Play && draft.sample.is_none() => {
                // What looked like a bad first move was a title.
                draft.fault.take_if(|fault| matches!(fault.cause, Cause::Move { .. }));
            }
            Stage::Open if !first || draft.highest_number() <= 1 => {}
            Stage::Starred if !first && (draft.highest_number() > 0 || kind == Line::Play) => draft.stage = Stage::Open,
            _ => {
                // The prose since the last game's last move is this one's title.
                let last = draft.moves.len();
                let kept =
                    draft.asides.iter().rposition(|(ply, aside)| *ply < last || !matches!(aside, Aside::Comment(_)));
                let title = draft.asides.split_off(if draft.after_prose {
                    kept.map_or(0, |kept| kept + 1)
                } else {
                    draft.asides.len()
                });
                self.next_game()?;
                self.draft.asides.extend(title.into_iter().map(|(_, aside)| (0, aside)));
            }
        }
        self.line.1 = Line::Play;
        self.draft.quoted_on = self.draft.quoted_on.or((kind == Line::Prose).then_some(line));
        self.draft.add(line, number, text);
        Ok(())
    }
}
