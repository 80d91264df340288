//! Text in PGN's shape: tags, and then moves.

use super::{
    Cause, Format, Lost, ReadError, Reading, Record, co_tuong,
    drafts::{self, Draft},
    tags::{self, Later},
};
use crate::{
    Game, Reason,
    games::{BoardSettings, Options, co_tuong::notation::Written},
    rules::{Side, Verdict},
};

pub fn read(text: &str, by_extension: Option<Game>) -> Result<Vec<Reading>, ReadError> {
    let mut readings = Vec::new();
    let mut any_game = false;
    drafts::each_draft(text, |draft| {
        let settings = draft.defaults(by_extension.or(last_game(&readings)));
        any_game |= settings.is_ok();
        readings.push(settings.map_or_else(unreadable, |settings| draft.finish(settings)));
    })?;
    if any_game {
        return Ok(readings);
    }
    Err(readings.into_iter().find_map(|reading| reading.fault).unwrap_or(Cause::NoGame.into()))
}

/// A game that cannot even be named keeps its number among the others.
fn unreadable(fault: ReadError) -> Reading {
    let record = Record::new(BoardSettings::unclocked(Options::CoTuong(Default::default())));
    Reading { record, fault: Some(fault), lost: Lost::default() }
}

fn last_game(readings: &[Reading]) -> Option<Game> {
    readings.last().map(|reading| reading.record.settings.game())
}

impl Draft<'_> {
    fn finish(self, settings: BoardSettings) -> Reading {
        let mut record = Record::new(settings);
        let fault = self.fill(&mut record).err();
        record.ply = if fault.is_some() { record.moves.len() } else { record.ply };
        Reading { record, fault, lost: self.lost }
    }

    /// On a fault, the record is left with all that came before it.
    fn fill(&self, record: &mut Record) -> Result<(), ReadError> {
        let mut later = Later::default();
        for (line, name, value) in &self.tags {
            tags::read(record, &mut later, name, value).map_err(|cause| cause.at(*line))?;
        }
        record.clocks = record.settings.clocks().map(|fresh| later.clocks.unwrap_or(fresh));
        record.decision =
            self.verdict.or(later.verdict).map(|verdict| (verdict, later.reason.unwrap_or(Reason::Other)));
        record.swap_listing();
        let decision = record.decision.take();

        let moves = self.moves.iter().map(|(line, text)| (*line, text.as_str()));
        match record.settings.options {
            Options::CoTuong(options) => {
                let declared = self.tag("Format").map(|(.., format)| format.trim());
                let (moves, fault) = co_tuong::resolve(options.start(), &self.moves, declared);
                record.moves = moves.iter().map(ToString::to_string).collect();
                fault.map_or(Ok(()), Err)?;
            }
            _ => record.play_all(moves)?,
        }
        self.fault.clone().map_or(Ok(()), Err)?;
        if let Some((line, name, value)) = self.tag("Ply").filter(|_| later.ply > Some(record.moves.len())) {
            return Err(tags::refusal(name, value).at(*line));
        }
        record.ply = later.ply.unwrap_or(record.moves.len());
        record.decide(decision);
        Ok(())
    }

    /// The game is the one that its tags name, or whose notation it starts in, or else the `likeliest`.
    fn defaults(&self, likeliest: Option<Game>) -> Result<BoardSettings, ReadError> {
        let named = self.tag("Game").and_then(|(.., value)| value.trim().to_lowercase().parse().ok());
        let first = self.sample.as_deref();
        let by_notation = Game::ALL.into_iter().find(|game| first.is_some_and(|text| game.spells_a_move(text)));
        let xiangqi = ["FEN", "Red", "Black", "Format", "Variant"].iter().any(|name| self.tag(name).is_some())
            || first.and_then(Written::scan).is_some()
            || self.tag("Game").is_some_and(|(.., value)| value.eq_ignore_ascii_case(tags::XIANGQI));
        let game = named.or(by_notation).or(xiangqi.then_some(Game::CoTuong)).or(likeliest);
        game.and_then(BoardSettings::of).ok_or_else(|| match (self.tag("Game"), &self.fault) {
            (Some((line, name, value)), _) => tags::refusal(name, value).at(*line),
            (None, Some(fault)) if !matches!(fault.cause, Cause::Move { .. }) => fault.clone(),
            (None, _) => Cause::NoGame.into(),
        })
    }

    fn tag(&self, wanted: &str) -> Option<&(usize, &str, String)> {
        self.tags.iter().rfind(|(_, name, _)| name.eq_ignore_ascii_case(wanted))
    }
}

pub fn write(record: &Record, format: Format) -> String {
    let verdict = record.verdict();
    let mut listed = record.clone();
    listed.swap_listing();
    let verdict = verdict.map(|verdict| match verdict {
        Verdict::Win(side) => Verdict::Win(record.settings.options.listed(side)),
        Verdict::Draw => Verdict::Draw,
    });
    // This is how ICCS is spelt in the PGN of Chinese programs.
    let dashed = format == Format::Pgn && record.settings.game() == Game::CoTuong;
    let spell = |text: &String| match text.split_at_checked(2).filter(|_| dashed) {
        Some((from, to)) => format!("{from}-{to}").to_uppercase(),
        None => text.clone(),
    };
    let tags: String = tags::write(&listed, verdict).iter().map(|(name, value)| tag(name, value)).collect();
    let moves = numbered(record.settings.options, record.moves.iter().map(spell));
    format!("{tags}\n{moves}{}\n", tags::result_text(verdict))
}

pub fn tag(name: &str, value: &str) -> String {
    let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{}\"]\n", escaped.replace(char::is_control, " "))
}

/// A line for each pair of moves.
pub fn numbered(options: Options, moves: impl Iterator<Item = String>) -> String {
    let skipped = options.listed(Side::First).index();
    let mut text = String::new();
    for (ply, played) in (skipped..).zip(moves) {
        text += &match ply % 2 {
            0 => format!("{}. {played}", ply / 2 + 1),
            _ if ply == skipped => format!("1... {played}\n"),
            _ => format!(" {played}\n"),
        };
    }
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}
