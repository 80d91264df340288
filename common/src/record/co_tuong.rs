//! A game of Cờ tướng as text, in any notation.

use std::{cmp::Ordering, iter, mem};

use super::{
    Cause, ReadError, Record, pgn,
    tree::{ROOT, Tree},
};
use crate::{
    Game,
    games::{
        Options,
        co_tuong::{
            Layout, Move, Notation,
            notation::{Dialect, Written},
        },
    },
    rules::{MoveError, RuleOptions},
};

/// So many times in a game, a move that fits two pieces is followed both ways.
const MOST_FORKS: usize = 32;

/// The moves that can be played in one dialect, and why the next one cannot.
struct Followed {
    moves: Vec<Move>,
    error: Option<MoveError>,
    dialect: Dialect,
}

/// What a game's tags say of its notation.
pub struct Declared<'a> {
    pub format: Option<&'a str>,
    pub ranks_from_one: bool,
}

/// Reads the game in each dialect that it could be in, and takes the one that goes furthest.
///
/// If two go to the end by different moves, only what is `declared` can choose.
pub fn resolve(
    start: Layout,
    texts: &[(usize, String)],
    declared: Declared,
) -> (Vec<Move>, Dialect, Option<ReadError>) {
    let written = Vec::from_iter(texts.iter().map(|(_, text)| Written::whole(text)));
    let any = |test: fn(&Written) -> bool| written.iter().flatten().any(test);
    let format = declared.format.map(str::to_lowercase);
    let as_dialect = |wxf, ranks_from_one| follow(start, &written, Dialect { wxf, ranks_from_one });

    let mut best = as_dialect(false, declared.ranks_from_one || any(Written::names_rank_ten));
    let may_differ = best.error.is_some() || (any(Written::is_san) && format.is_none());
    if may_differ && !best.dialect.ranks_from_one {
        let from_one = as_dialect(false, true);
        best = match (best.error, from_one.error) {
            (None, None) => best.agreed_with(&from_one),
            // A move or two can fit the wrong ranks by chance.
            (Some(_), None) if written.len() >= 3 => from_one,
            _ => best,
        };
    }
    if any(Written::has_letters) {
        let wxf = as_dialect(true, best.dialect.ranks_from_one);
        best = match (wxf.merit().cmp(&best.merit()), format.as_deref()) {
            (Ordering::Greater, _) | (Ordering::Equal, Some("wxf")) => wxf,
            (Ordering::Less, _) | (Ordering::Equal, Some("vietnamese")) => best,
            (Ordering::Equal, _) => best.agreed_with(&wxf),
        };
    }
    let Followed { moves, error, dialect } = best;
    let fault = error
        .zip(texts.get(moves.len()))
        .map(|(error, (line, text))| Cause::of_move(moves.len(), text, error).at(*line));
    (moves, dialect, fault)
}

impl Followed {
    fn merit(&self) -> (usize, bool) {
        (self.moves.len(), self.error != Some(MoveError::Notation))
    }

    /// As far as the two are the same.
    fn agreed_with(mut self, other: &Self) -> Self {
        if let Some(parting) = self.moves.iter().zip(&other.moves).position(|(one, other)| one != other) {
            self.moves.truncate(parting);
            self.error = Some(MoveError::Ambiguous);
        }
        self
    }
}

/// Where a move fits two pieces, the later moves may show which was meant.
fn follow(start: Layout, written: &[Option<Written>], dialect: Dialect) -> Followed {
    let mut ways = vec![(start, Vec::new())];
    let mut forks = 0;
    let mut error = None;
    for written in written {
        let legal = |(layout, _): &(Layout, _)| written.ok_or(MoveError::Notation)?.legal_moves(layout, dialect);
        let choices = Vec::from_iter(ways.iter().map(legal));
        forks += choices.iter().flatten().map(|moves| moves.len() - 1).sum::<usize>();
        if forks > MOST_FORKS || choices.iter().all(Result::is_err) {
            error = choices.into_iter().find_map(Result::err).or(Some(MoveError::Ambiguous));
            break;
        }
        for ((layout, moves), choice) in mem::take(&mut ways).into_iter().zip(choices) {
            let choice = choice.unwrap_or_default();
            for (mut moves, next) in iter::repeat_n(moves, choice.len()).zip(choice) {
                moves.push(next);
                ways.push((layout.after(next), moves));
            }
        }
    }
    let ways = ways.into_iter().map(|(_, moves)| Followed { moves, error, dialect });
    ways.reduce(|one, other| one.agreed_with(&other)).unwrap_or(Followed { moves: Vec::new(), error, dialect })
}

impl Record {
    /// The moves as they are shown. Only Cờ tướng has a choice of notations.
    pub fn moves_in(&self, notation: Notation) -> Vec<String> {
        let Options::CoTuong(options) = self.settings.options else { return self.moves.clone() };
        let write = |layout: &mut Layout, text: &String| {
            let made = text.parse().ok().filter(|&made| layout.allows(made).is_ok())?;
            let written = notation.write(layout, made);
            *layout = layout.after(made);
            Some(written)
        };
        self.moves.iter().scan(options.start(), write).collect()
    }

    /// The numbered moves, with as few tags as it takes to read them back.
    pub fn move_text(&self, notation: Notation) -> String {
        let mut tags = String::new();
        if let Options::CoTuong(options) = self.settings.options
            && options.is_set_up()
        {
            tags += &pgn::tag("FEN", &options.start().to_string());
            tags += &match notation {
                Notation::Vietnamese => pgn::tag("Format", "Vietnamese"),
                Notation::Wxf => pgn::tag("Format", "WXF"),
                _ => String::new(),
            };
        }
        if notation == Notation::San && self.settings.game() == Game::CoTuong {
            tags += &pgn::tag("Format", "SAN");
        }
        let mut line = Tree::default();
        self.moves_in(notation).into_iter().fold(ROOT, |at, text| line.add(at, text));
        tags + &pgn::numbered(self.settings.options, &line, str::to_owned)
    }
}
