//! Telling why a move cannot be made.

use super::{Kind, Layout, Move, Piece, Points, reach};
use crate::rules::Illegal;

impl Layout {
    /// Whether the mover may make a move, and if not, why not.
    pub fn allows(&self, next: Move) -> Result<(), Illegal> {
        let piece = self.piece(next.from).filter(|piece| piece.colour == self.mover).ok_or(Illegal::NoPiece)?;
        if !self.targets(piece, next.from).has(next.to) {
            return Err(self.out_of_reach(piece, next));
        }
        match self.threats_after(next) {
            _ if self.is_diagram() => Err(Illegal::Diagram),
            Points::NONE => Ok(()),
            threats if threats == self.all(self.mover.other(), Kind::General) => Err(Illegal::Facing),
            _ if self.in_check() => Err(Illegal::StillInCheck),
            _ => Err(Illegal::IntoCheck),
        }
    }

    fn out_of_reach(&self, piece: Piece, Move { from, to }: Move) -> Illegal {
        let on_an_empty_board = match piece.kind {
            Kind::Cannon => reach::lines(from),
            _ => reach::unbounded(piece, from, Points::NONE),
        };
        let out_of_bounds = reach::bounds(piece).is_some_and(|bounds| !bounds.has(to));
        match piece.kind {
            kind if !on_an_empty_board.has(to) => Illegal::Shape(kind.gait()),
            Kind::Elephant if out_of_bounds => Illegal::River,
            _ if out_of_bounds => Illegal::Palace,
            _ if self.army(piece.colour).has(to) => Illegal::OwnPiece,
            Kind::Soldier => Illegal::NotAcross,
            Kind::Elephant => Illegal::Eye,
            Kind::Horse => Illegal::Leg,
            Kind::Cannon if self.occupied().has(to) => Illegal::Screen,
            _ => Illegal::Path,
        }
    }
}
