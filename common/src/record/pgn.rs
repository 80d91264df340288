//! Text in PGN's shape: tags, and then moves.

use super::{
    Cause, Format, ReadError, Reading, Record, asides,
    checking::{self, Spelling},
    co_tuong::{self, Declared},
    drafts::{self, Draft},
    tags::{self, Later},
    tree::{Printed, ROOT, Tree},
};
use crate::{
    Game, Reason,
    games::{BoardSettings, Options, co_tuong::notation::Written},
    rules::{Side, Verdict},
};

/// Hands over each game with the line that has been reached.
pub fn read(
    text: &str,
    by_extension: Option<Game>,
    mut take: impl FnMut(usize, Reading) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut last_game = None;
    let mut first_fault = None;
    drafts::each_draft(text, |line, draft| match draft.defaults(by_extension.or(last_game)) {
        Ok(settings) => {
            last_game = Some(settings.game());
            draft.into_games(settings).into_iter().try_for_each(|game| take(line, game))
        }
        Err(fault) => {
            first_fault.get_or_insert(fault.clone());
            take(line, Reading::unreadable(fault))
        }
    })?;
    last_game.map(drop).ok_or(first_fault.unwrap_or(Cause::NoGame.into()))
}

impl Draft<'_> {
    /// With no numbers, only a move that cannot be played shows that another game began after some prose.
    fn into_games(mut self, settings: BoardSettings) -> Vec<Reading> {
        let mut games = Vec::new();
        loop {
            let game = self.finish(settings);
            let read = game.record.moves.len();
            let pause = self.pauses.iter().copied().rfind(|&pause| pause <= read && read < self.moves.len());
            let goes_further = |&pause: &usize| {
                let mut rest = Draft::default();
                rest.moves = self.moves[pause..=read].to_vec();
                rest.finish(settings).fault.is_none()
            };
            let Some(pause) = pause.filter(goes_further) else {
                games.push(game);
                return games;
            };
            let rest = self.split_off(pause);
            games.push(self.finish(settings));
            self = rest;
        }
    }

    fn finish(&self, settings: BoardSettings) -> Reading {
        let mut record = Record::new(settings);
        let mut spelling = Spelling::default();
        let fault = self.fill(&mut record, &mut spelling).err();
        let ply = if fault.is_some() { record.moves.len() } else { record.ply };
        if !self.asides.is_empty() {
            spelling.standard_until = record.moves.len();
            let raw = asides::tree(&record.moves, &self.asides);
            record.set_tree(checking::check(&raw, record.settings.options, spelling).0);
        }
        record.ply = ply;
        Reading { record, fault }
    }

    /// On a fault, the record is left with all that came before it.
    fn fill(&self, record: &mut Record, spelling: &mut Spelling) -> Result<(), ReadError> {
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
                let format = self.tag("Format").map(|(.., format)| format.trim());
                let is_pychess = self.tag("Site").is_some_and(|(.., site)| site.contains("pychess"));
                let declared = Declared { format, ranks_from_one: is_pychess && format.is_none() };
                let (moves, dialect, fault) = co_tuong::resolve(options.start(), &self.moves, declared);
                spelling.dialect = dialect;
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
    let spell = |text: &str| match text.split_at_checked(2).filter(|_| dashed) {
        Some((from, to)) => format!("{from}-{to}").to_uppercase(),
        None => text.to_owned(),
    };
    let tags: String = tags::write(&listed, verdict).iter().map(|(name, value)| tag(name, value)).collect();
    let moves = numbered(record.settings.options, &record.tree(), spell);
    format!("{tags}\n{moves}{}\n", tags::result_text(verdict))
}

pub fn tag(name: &str, value: &str) -> String {
    let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{}\"]\n", escaped.replace(char::is_control, " "))
}

/// A line for each pair of main moves, and for each side line that leaves them.
pub fn numbered(options: Options, tree: &Tree, spell: impl Fn(&str) -> String) -> String {
    let skipped = options.listed(Side::First).index();
    let braced = |comment: &str| if comment.is_empty() { String::new() } else { format!(" {{{comment}}}") };
    let mut text = braced(&tree[ROOT].comment).trim_start().to_owned();
    let mut depth = 0;
    let mut follows_on = false;
    for part in tree.printed(ROOT) {
        let gap = match part {
            _ if text.is_empty() || text.ends_with('(') => "",
            Printed::Close => "",
            Printed::Move(id) if follows_on && (tree[id].ply + skipped).is_multiple_of(2) => " ",
            _ if depth > 0 => " ",
            _ => "\n",
        };
        text += gap;
        match part {
            Printed::Open => {
                text += "(";
                depth += 1;
            }
            Printed::Close => {
                text += ")";
                depth -= 1;
            }
            Printed::Move(id) => {
                let ply = tree[id].ply - 1 + skipped;
                text += &match ply % 2 {
                    0 => format!("{}. ", ply / 2 + 1),
                    _ if follows_on => String::new(),
                    _ => format!("{}... ", ply / 2 + 1),
                };
                text += &spell(&tree[id].text);
                text += &tree[id].marks;
                text += &braced(&tree[id].comment);
            }
        }
        follows_on = matches!(part, Printed::Move(_));
    }
    if text.is_empty() { text } else { text + "\n" }
}
