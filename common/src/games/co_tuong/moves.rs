//! Finding the legal moves.

use super::{Colour, Kind, Layout, Move, Piece, Point, Points, reach};

impl Layout {
    /// Where a piece on `from` could go, whatever that would leave its general open to.
    #[inline(always)]
    pub fn targets(&self, piece: Piece, from: Point) -> Points {
        let occupied = self.occupied();
        let mut points = reach::attacks(piece, from, occupied);
        if piece.kind == Kind::Cannon {
            points |= reach::slide(from, occupied) - occupied;
        }
        points - self.army(piece.colour)
    }

    /// Where the piece on `from` might go once the other side has moved, whatever is in its way now.
    pub fn premove_targets(&self, from: Point) -> Points {
        match self.piece(from) {
            Some(Piece { kind: Kind::Cannon | Kind::Chariot, .. }) => reach::slide(from, Points::default()),
            Some(piece) => reach::attacks(piece, from, Points::default()),
            None => Points::default(),
        }
    }

    pub fn in_check(&self) -> bool {
        self.is_attacked(self.mover)
    }

    /// Whether the mover could take the other general. Books print such diagrams, but no game goes on from one.
    pub fn is_diagram(&self) -> bool {
        self.is_attacked(self.mover.other())
    }

    pub(super) fn is_attacked(&self, colour: Colour) -> bool {
        self.general(colour).is_some_and(|general| !self.threats(colour, general, self.occupied()).is_empty())
    }

    /// The pieces that would attack or face a general of this colour on `general`.
    fn threats(&self, colour: Colour, general: Point, occupied: Points) -> Points {
        let enemy = |kind: Kind| self.all(colour.other(), kind);
        // A soldier that is next to a general has crossed, so it strikes from in front and from the sides.
        let soldiers = reach::unbounded(Piece::new(colour, Kind::Soldier), general, occupied);
        reach::slide(general, occupied) & (enemy(Kind::Chariot) | enemy(Kind::General))
            | reach::over_a_screen(general, occupied) & enemy(Kind::Cannon)
            | reach::horses_to(general, occupied) & enemy(Kind::Horse)
            | soldiers & enemy(Kind::Soldier)
    }

    /// The pieces that would attack or face the mover's general after a move.
    pub(super) fn threats_after(&self, next: Move) -> Points {
        let Some(general) = self.general(self.mover) else { return Points::NONE };
        let general = if general == next.from { next.to } else { general };
        self.threats(self.mover, general, (self.occupied() - next.from) | next.to) - next.to
    }

    /// Whether a move to one of its piece's [`targets`](Self::targets) leaves the mover's general safe.
    pub fn is_safe(&self, next: Move) -> bool {
        self.threats_after(next).is_empty()
    }

    /// Each of the mover's pieces, with where it may go.
    fn legal_targets(&self) -> impl Iterator<Item = (Point, Points)> {
        let general = self.general(self.mover);
        let in_check = self.in_check();
        // Only a move from the general's lines or a horse's leg, or onto those lines, can expose it.
        let lines = general.map_or(Points::NONE, reach::lines);
        let shield = general.map_or(Points::NONE, |general| lines | reach::diagonal_neighbours(general) | general);
        Kind::ALL.into_iter().flat_map(move |kind| {
            self.all(self.mover, kind).iter().map(move |from| {
                let targets = self.targets(Piece::new(self.mover, kind), from);
                let doubtful = if in_check || shield.has(from) { targets } else { targets & lines };
                (from, targets - doubtful.filter(|to| !self.is_safe(Move { from, to })))
            })
        })
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.legal_targets().flat_map(|(from, targets)| targets.iter().map(move |to| Move { from, to }))
    }

    /// How many sequences of `depth` legal moves start here.
    pub fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_targets().map(|(_, targets)| targets.len() as u64).sum(),
            _ => self.legal_moves().map(|next| self.after(next).perft(depth - 1)).sum(),
        }
    }

    /// Whether a legal move checks the other general.
    pub fn gives_check(&self, next: Move) -> bool {
        let Some(general) = self.general(self.mover.other()) else { return false };
        let near =
            reach::lines(general) | reach::diagonal_neighbours(general) | reach::horses_to(general, Points::NONE);
        (near.has(next.from) || near.has(next.to)) && self.after(next).in_check()
    }

    /// The pieces of one colour that could capture on a point, if only `occupied` stood in their way.
    pub fn attackers(&self, colour: Colour, point: Point, occupied: Points) -> Points {
        Kind::ALL.into_iter().map(|kind| self.attackers_like(Piece::new(colour, kind), point, occupied)).collect()
    }

    /// The same for one kind of piece.
    #[inline(always)]
    pub fn attackers_like(&self, piece: Piece, point: Point, occupied: Points) -> Points {
        let pieces = self.all(piece.colour, piece.kind);
        match piece.kind {
            _ if pieces.is_empty() || reach::bounds(piece).is_some_and(|bounds| !bounds.has(point)) => Points::NONE,
            Kind::Horse => pieces & reach::horses_to(point, occupied),
            Kind::Soldier => {
                let beside = pieces & reach::unbounded(Piece::new(piece.colour.other(), piece.kind), point, occupied);
                beside.filter(|from| piece.colour.has_crossed(from) || from.file() == point.file())
            }
            // The others go back the way that they came.
            _ => pieces & reach::unbounded(piece, point, occupied),
        }
    }
}
