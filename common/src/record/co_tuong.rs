//! A game of Cờ tướng as text, in any notation.

use super::{Cause, ReadError, Record, pgn};
use crate::{
    games::{
        Options,
        co_tuong::{
            Layout, Move, Notation,
            notation::{Dialect, Written},
        },
    },
    rules::{MoveError, RuleOptions},
};

/// The moves that can be played, and why the next one cannot.
pub type Resolved = (Vec<Move>, Option<ReadError>);

/// Reads the game as Vietnamese and as WXF, and takes whichever goes further.
///
/// If both go to the end by different moves, only a `declared` format can choose.
pub fn resolve(start: Layout, texts: &[(usize, String)], declared: Option<&str>) -> Resolved {
    let written: Vec<Option<Written>> = texts.iter().map(|(_, text)| whole(text)).collect();
    let goes_through = |ranks_from_one| follow(start, &written, Dialect { wxf: false, ranks_from_one }).1.is_none();
    // A move or two can fit the wrong ranks by chance.
    let ranks_from_one = written.iter().flatten().any(Written::names_rank_ten)
        || (written.len() >= 3 && goes_through(true) && !goes_through(false));
    let [vietnamese, wxf] = [false, true].map(|wxf| follow(start, &written, Dialect { wxf, ranks_from_one }));
    let agreed = vietnamese.0.iter().zip(&wxf.0).take_while(|(one, other)| one == other).count();
    let merit = |(moves, error): &(Vec<Move>, Option<MoveError>)| (moves.len(), *error != Some(MoveError::Notation));
    let (moves, error) = match declared.map(str::to_lowercase).as_deref() {
        _ if merit(&wxf) > merit(&vietnamese) => wxf,
        _ if merit(&wxf) < merit(&vietnamese) => vietnamese,
        Some("wxf") => wxf,
        Some("vietnamese") => vietnamese,
        _ if agreed < wxf.0.len() => (wxf.0[..agreed].to_vec(), Some(MoveError::Ambiguous)),
        _ => vietnamese,
    };
    let fault = error
        .zip(texts.get(moves.len()))
        .map(|(error, (line, text))| Cause::of_move(moves.len(), text, error).at(*line));
    (moves, fault)
}

fn whole(text: &str) -> Option<Written> {
    Written::scan(text).filter(|&(_, length)| length == text.len()).map(|(written, _)| written)
}

fn follow(mut layout: Layout, written: &[Option<Written>], dialect: Dialect) -> (Vec<Move>, Option<MoveError>) {
    let mut moves = Vec::new();
    let played = written.iter().try_for_each(|written| {
        let next = written.ok_or(MoveError::Notation)?.resolve(&layout, dialect)?;
        layout = layout.after(next);
        moves.push(next);
        Ok(())
    });
    (moves, played.err())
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
        tags + &pgn::numbered(self.settings.options, self.moves_in(notation).into_iter())
    }
}
