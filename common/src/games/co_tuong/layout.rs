//! Where the pieces stand, and whose move it is.

use super::{Colour, FILES, Kind, Move, Piece, Point, Points};

const BACK_RANK: [Kind; 5] = [Kind::Chariot, Kind::Horse, Kind::Elephant, Kind::Advisor, Kind::General];

/// A position without its history, written as a FEN. The default is the start of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    kinds: [Points; 7],
    colours: [Points; 2],
    /// The pieces' part of [`Self::key`].
    placing: u64,
    pub(super) mover: Colour,
    pub(super) quiet_plies: u16,
    pub(super) move_number: u16,
}

impl Default for Layout {
    fn default() -> Self {
        let mut layout = Self::empty();
        for (colour, point) in Colour::BOTH.into_iter().flat_map(|colour| Point::all().map(move |at| (colour, at))) {
            let kind = match (colour.advance(point), point.file().min(FILES - 1 - point.file())) {
                (0, from_the_edge) => BACK_RANK[usize::from(from_the_edge)],
                (2, 1) => Kind::Cannon,
                (3, 0 | 2 | 4) => Kind::Soldier,
                _ => continue,
            };
            layout.put(Piece { colour, kind }, point);
        }
        layout
    }
}

impl Layout {
    pub fn empty() -> Self {
        let (kinds, colours) = Default::default();
        Self { kinds, colours, placing: 0, mover: Colour::Red, quiet_plies: 0, move_number: 1 }
    }

    /// The point must be empty.
    #[inline]
    pub(crate) fn put(&mut self, piece: Piece, point: Point) {
        self.kinds[piece.kind as usize] |= point;
        self.colours[piece.colour as usize] |= point;
        self.placing ^= key_of(piece, point);
    }

    #[inline]
    fn lift(&mut self, point: Point) -> Option<Piece> {
        let piece = self.piece(point)?;
        self.kinds[piece.kind as usize] = self.kinds[piece.kind as usize] - point;
        self.colours[piece.colour as usize] = self.colours[piece.colour as usize] - point;
        self.placing ^= key_of(piece, point);
        Some(piece)
    }

    /// With this on a point, in place of what was there. [`Self::to_move`] says whether it can be played from.
    #[must_use]
    pub fn with(mut self, point: Point, piece: Option<Piece>) -> Self {
        self.lift(point);
        if let Some(piece) = piece {
            self.put(piece, point);
        }
        Self { quiet_plies: 0, move_number: 1, ..self }
    }

    pub fn mover(&self) -> Colour {
        self.mover
    }

    /// The plies since the last capture.
    pub fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    /// A hash of the pieces and the mover. Its values may change between releases.
    pub fn key(&self) -> u64 {
        if self.mover == Colour::Red { self.placing } else { !self.placing }
    }

    #[inline]
    pub fn piece(&self, point: Point) -> Option<Piece> {
        let colour = Colour::BOTH.into_iter().find(|&colour| self.army(colour).has(point))?;
        Kind::ALL.into_iter().find(|&kind| self.kinds[kind as usize].has(point)).map(|kind| Piece { colour, kind })
    }

    /// Where one colour's pieces stand.
    pub fn army(&self, colour: Colour) -> Points {
        self.colours[colour as usize]
    }

    /// Where one colour's pieces of one kind stand.
    pub fn all(&self, colour: Colour, kind: Kind) -> Points {
        self.army(colour) & self.kinds[kind as usize]
    }

    /// Whether the colour has a piece that can cross the river.
    pub fn can_attack(&self, colour: Colour) -> bool {
        let attackers = [Kind::Chariot, Kind::Cannon, Kind::Horse, Kind::Soldier];
        attackers.into_iter().any(|kind| !self.all(colour, kind).is_empty())
    }

    pub fn occupied(&self) -> Points {
        self.colours[0] | self.colours[1]
    }

    #[inline]
    pub fn general(&self, colour: Colour) -> Option<Point> {
        self.all(colour, Kind::General).lowest()
    }

    pub(super) fn repeats(&self, other: &Self) -> bool {
        self.key() == other.key() && (self.kinds, self.colours) == (other.kinds, other.colours)
    }

    /// The layout after a move, which is taken to be legal.
    #[must_use]
    #[inline]
    pub fn after(mut self, next: Move) -> Self {
        let moved = self.lift(next.from);
        let captured = self.lift(next.to);
        if let Some(piece) = moved {
            self.put(piece, next.to);
        }
        self.quiet_plies = if captured.is_some() { 0 } else { self.quiet_plies.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(u16::from(self.mover == Colour::Black));
        self.mover = self.mover.other();
        self
    }
}

/// SplitMix64's mixer, which gives each piece on each point bits that look random.
#[inline]
fn key_of(piece: Piece, point: Point) -> u64 {
    let number = (point.index() * 14 + piece.colour as usize * 7 + piece.kind as usize + 1) as u64;
    let mixed = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
