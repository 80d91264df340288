//! Judging a repetition by the Asian rules: check outranks chase, and equal offences draw.

use super::{Colour, Kind, Points, board::Step, chase};

/// What a side did with every one of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offence {
    Check,
    /// It chased one piece, of this kind.
    Chase(Kind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition([Option<Offence>; 2]);

impl Repetition {
    pub fn offence(self, colour: Colour) -> Option<Offence> {
        self.0[colour as usize]
    }

    /// The side with the graver offence. With none, the game is drawn.
    pub fn loser(self) -> Option<Colour> {
        let gravity = |colour: Colour| match self.offence(colour) {
            None => 0,
            Some(Offence::Chase(_)) => 1,
            Some(Offence::Check) => 2,
        };
        Colour::BOTH.into_iter().find(|&colour| gravity(colour) > gravity(colour.other()))
    }
}

pub(super) fn judge(steps: &[Step]) -> Repetition {
    Repetition(Colour::BOTH.map(|colour| {
        let mut own = steps.iter().filter(|step| step.before.mover == colour);
        if own.all(|step| step.before.after(step.made).in_check()) {
            return Some(Offence::Check);
        }
        hunted(steps, colour).map(Offence::Chase)
    }))
}

/// The most precious piece that every one of the hunter's moves chased, wherever it fled to in between.
fn hunted(steps: &[Step], hunter: Colour) -> Option<Kind> {
    let mut quarry: Option<Points> = None;
    for step in steps {
        quarry = match quarry {
            Some(Points::NONE) => return None,
            so_far if step.before.mover == hunter => {
                let chased = chase::victims(step);
                Some(so_far.map_or(chased, |so_far| so_far & chased))
            }
            Some(so_far) if so_far.has(step.made.from) => Some((so_far - step.made.from) | step.made.to),
            unmoved => unmoved,
        };
    }
    let end = steps.last().map(|step| step.before.after(step.made))?;
    quarry?.iter().filter_map(|point| end.piece(point)).map(|piece| piece.kind).max_by_key(|&kind| kind as u8)
}
