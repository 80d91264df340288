//! A layout as text.

use std::{fmt, str::FromStr};

use super::{Colour, FILES, Kind, Layout, Piece, Point, RANKS, reach};

/// Black's letters, in the order of [`Kind::ALL`]. Red's are their capitals.
const LETTERS: [char; 7] = ['p', 'a', 'b', 'n', 'c', 'r', 'k'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("it must have ten ranks of nine points, and then w or b for the mover")]
    Shape,
    #[error("each side must have one general, and no more pieces than a game starts with")]
    Count,
    #[error("a general or an advisor is outside its palace, or an elephant is across the river")]
    Bounds,
    #[error("the generals face each other")]
    Facing,
}

impl FromStr for Layout {
    type Err = FenError;

    /// The fields after the pieces may be left out. `r` is taken for Red, `H` for a horse and `E` for an elephant.
    fn from_str(text: &str) -> Result<Self, FenError> {
        let mut fields = text.split_whitespace().filter(|field| *field != "-");
        let layout = fields.next().and_then(|field| pieces(field.trim_end_matches("[]"))).ok_or(FenError::Shape)?;
        let mut layout = match fields.next() {
            Some("w" | "W" | "r" | "R") => layout.to_move(Colour::Red),
            Some("b" | "B") => layout.to_move(Colour::Black),
            Some(_) => Err(FenError::Shape),
            None => layout.to_move(if layout.is_attacked(Colour::Black) { Colour::Black } else { Colour::Red }),
        }?;
        let mut counter = || fields.next().map_or(Ok(0), |field| field.parse().map_err(|_| FenError::Shape));
        layout.quiet_plies = counter()?;
        layout.move_number = counter()?.max(1);
        Ok(layout)
    }
}

fn pieces(text: &str) -> Option<Layout> {
    let mut layout = Layout::empty();
    let mut ranks = text.split('/');
    for rank in (0..RANKS).rev() {
        let mut file: u8 = 0;
        for letter in ranks.next()?.chars() {
            if let Some(gap) = letter.to_digit(10) {
                file = file.checked_add(gap as u8)?;
                continue;
            }
            let kind = match letter.to_ascii_lowercase() {
                'h' => Kind::Horse,
                'e' => Kind::Elephant,
                other => Kind::ALL[LETTERS.iter().position(|&known| known == other)?],
            };
            let colour = if letter.is_ascii_uppercase() { Colour::Red } else { Colour::Black };
            layout.put(Piece { colour, kind }, Point::new(file, rank)?);
            file += 1;
        }
        (file == FILES).then_some(())?;
    }
    ranks.next().is_none().then_some(layout)
}

impl Layout {
    /// These pieces with that colour to move, if they can stand so.
    pub fn to_move(mut self, mover: Colour) -> Result<Self, FenError> {
        let start = Self::default();
        for piece in Colour::BOTH.into_iter().flat_map(|colour| Kind::ALL.map(|kind| Piece { colour, kind })) {
            let points = self.all(piece.colour, piece.kind);
            if points.len() > start.all(piece.colour, piece.kind).len() || self.general(piece.colour).is_none() {
                return Err(FenError::Count);
            }
            if reach::bounds(piece).is_some_and(|bounds| !(points - bounds).is_empty()) {
                return Err(FenError::Bounds);
            }
        }
        self.mover = mover;
        let faces = |red: Point| reach::slide(red, self.occupied()) & self.all(Colour::Black, Kind::General);
        if self.general(Colour::Red).is_some_and(|red| !faces(red).is_empty()) {
            Err(FenError::Facing)
        } else {
            Ok(self)
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |Piece { colour, kind }: Piece| match colour {
            Colour::Red => LETTERS[kind as usize].to_ascii_uppercase(),
            Colour::Black => LETTERS[kind as usize],
        };
        let rank = |rank: u8| {
            let points: Vec<_> = (0..FILES).map(|file| self.piece(Point::new(file, rank)?)).collect();
            let runs = points.chunk_by(|one, next| one.is_none() && next.is_none());
            runs.map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), letter)).collect::<String>()
        };
        let ranks: Vec<String> = (0..RANKS).rev().map(rank).collect();
        let mover = if self.mover == Colour::Red { 'w' } else { 'b' };
        write!(f, "{} {mover} - - {} {}", ranks.join("/"), self.quiet_plies, self.move_number)
    }
}
