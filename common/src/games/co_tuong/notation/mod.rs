//! Moves as people write them. Reading takes two steps: text gives a [`Written`], and a layout gives its move.

mod chinese;
mod coordinates;
mod cursor;
mod relative;
mod vietnamese;
mod wxf;

use coordinates::Coordinates;
use cursor::Cursor;
use relative::Relative;

use super::{Colour, FILES, Layout, Move, Point};
use crate::rules::{Illegal, MoveError};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Notation {
    /// `P2-5`
    #[default]
    Vietnamese,
    /// `C2.5`
    Wxf,
    /// `炮二平五`
    Chinese,
    /// `h2e2`
    Iccs,
    /// WinBoard's: `Che2`
    San,
}

impl Notation {
    pub const ALL: &[Self] = &[Self::Vietnamese, Self::Wxf, Self::Chinese, Self::Iccs, Self::San];

    /// A legal move of this layout, as text.
    pub fn write(self, layout: &Layout, made: Move) -> String {
        match (self, Relative::of(layout, made)) {
            (Self::Vietnamese, Some(relative)) => vietnamese::write(relative),
            (Self::Wxf, Some(relative)) => wxf::write(relative),
            (Self::Chinese, Some(relative)) => chinese::write(relative, layout.mover),
            (Self::San, _) => coordinates::write(layout, made),
            _ => made.to_string(),
        }
    }

    /// What a player of this colour calls a point's file.
    pub fn file_name(self, colour: Colour, point: Point) -> char {
        match self {
            Self::Iccs | Self::San => char::from(b'a' + point.file()),
            Self::Chinese => chinese::numeral(colour, own_file(colour, point.file())),
            Self::Vietnamese | Self::Wxf => char::from(b'0' + own_file(colour, point.file())),
        }
    }
}

/// Each player counts the files from 1 at their own right.
fn own_file(colour: Colour, file: u8) -> u8 {
    if colour == Colour::Red { FILES - file } else { file + 1 }
}

/// What one move's text says. The same letters can be one move in Vietnamese and another in WXF.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Written {
    coordinates: Option<Coordinates>,
    chinese: Option<Relative>,
    vietnamese: Option<Relative>,
    wxf: Option<Relative>,
}

/// What a game as a whole settles about how its moves are read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dialect {
    /// Letters and signs are WXF's rather than Vietnamese.
    pub wxf: bool,
    pub ranks_from_one: bool,
}

impl Written {
    /// The move that `text` starts with, in any notation, and its length.
    pub fn scan(text: &str) -> Option<(Self, usize)> {
        fn with<T>(text: &str, read: fn(&mut Cursor) -> Option<T>) -> Option<(T, usize)> {
            let mut cursor = Cursor::new(text);
            read(&mut cursor).map(|found| (found, cursor.taken()))
        }
        let coordinates = with(text, coordinates::read);
        let relative = [chinese::read, vietnamese::read, wxf::read].map(|read| with(text, read));
        // `c2+4` is not `c2+`, and `C2-C5` is not `C2`.
        let longest = relative.iter().flatten().map(|found| found.1).chain(coordinates.map(|found| found.1)).max()?;
        let [chinese, vietnamese, wxf] = relative.map(|found| found.filter(|found| found.1 == longest).map(|f| f.0));
        let coordinates = coordinates.filter(|found| found.1 == longest).map(|found| found.0);
        Some((Self { coordinates, chinese, vietnamese, wxf }, longest))
    }

    /// The move that all of `text` is.
    pub fn whole(text: &str) -> Option<Self> {
        Self::scan(text).filter(|&(_, length)| length == text.len()).map(|(written, _)| written)
    }

    /// Whether Vietnamese and WXF could differ over it.
    pub fn has_letters(&self) -> bool {
        self.vietnamese.is_some() || self.wxf.is_some()
    }

    /// Whether it names a point as WinBoard and pychess do, which count the ranks differently.
    pub fn is_san(&self) -> bool {
        self.coordinates.is_some_and(|coordinates| !coordinates.is_iccs())
    }

    /// Chinese moves need no space between them.
    pub fn is_chinese(&self) -> bool {
        self.chinese.is_some()
    }

    /// Whether the text starts like a Chinese move with one character wrong.
    pub fn nearly_chinese(text: &str) -> bool {
        chinese::is_nearly_a_move(text)
    }

    pub fn names_rank_ten(&self) -> bool {
        self.coordinates.is_some_and(Coordinates::names_rank_ten)
    }

    /// The one legal move that fits.
    pub fn resolve(&self, layout: &Layout, dialect: Dialect) -> Result<Move, MoveError> {
        match self.legal_moves(layout, dialect)?[..] {
            [only] => Ok(only),
            _ => Err(MoveError::Ambiguous),
        }
    }

    /// Those that fit. There is at least one.
    pub fn legal_moves(&self, layout: &Layout, dialect: Dialect) -> Result<Vec<Move>, MoveError> {
        let relative = self.chinese.or(if dialect.wxf { self.wxf } else { self.vietnamese });
        let candidates = match (relative, self.coordinates) {
            (Some(relative), _) => relative.candidates(layout),
            (None, Some(coordinates)) => coordinates.candidates(layout, dialect.ranks_from_one),
            (None, None) => return Err(MoveError::Notation),
        };
        let judged = candidates.into_iter().map(|next| next.and_then(|next| Ok(layout.allows(next).map(|()| next)?)));
        let (legal, refused): (Vec<_>, Vec<_>) = judged.partition(Result::is_ok);
        // Of two pieces that both fail, the one that could move that way at all is the one that was meant.
        let far_fetched = |refusal: &Result<Move, MoveError>| {
            matches!(refusal, Err(MoveError::OffBoard | MoveError::CoTuong(Illegal::Shape(_))))
        };
        let refusal = refused.into_iter().min_by_key(far_fetched).unwrap_or(Err(Illegal::NoPiece.into()));
        if legal.is_empty() { refusal.map(|only| vec![only]) } else { legal.into_iter().collect() }
    }
}
