//! Settling who wins a position, by trying to prove each side's claim in turn.

use hoilang_common::{
    games::o_an_quan::{Board, Sowing},
    rules::Side,
};

use super::{
    lead,
    prover::{PLY, Prover},
    ring::{Ring, Turn},
    ring_of,
};
use crate::{Budget, budget::Meter};

/// What is certain for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Certainty {
    Wins,
    Draws,
    Loses,
    /// It may be a win too.
    Holds,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub struct Settled {
    pub certainty: Certainty,
    /// One that keeps what is certain. Failing that, the one that has stood up to the other side's claim the longest.
    pub sowing: Sowing,
    pub nodes: u64,
}

struct Dispute<'a> {
    prover: Prover<'a>,
    turns: Vec<Turn>,
    lead: i32,
    best: Turn,
    /// How deep each side has looked: the mover and the other.
    depths: [i32; 2],
}

/// What is certain if `banned` may not be played. `likely` is the move to start from, with whether it seems to lead.
pub fn settle(
    board: &Board,
    banned: &[Sowing],
    likely: (Sowing, bool),
    budget: &Budget,
    entries: usize,
) -> Option<Settled> {
    let mover = board.mover();
    let mut turns = [Turn::default(); 10];
    let count = ring_of(board).turns(board.options(), &mut turns);
    let turns = Vec::from_iter(turns[..count].iter().copied().filter(|turn| !banned.contains(&turn.sowing(mover))));
    let best = *turns.iter().find(|turn| turn.sowing(mover) == likely.0)?;
    let prover = Prover::new(Meter::start(budget), board.options(), past(board), entries);
    let mut dispute = Dispute { prover, turns, lead: lead(board), best, depths: [0; 2] };
    let certainty = match dispute.reaches(0, likely.1) {
        None => Certainty::Nothing,
        Some(Err(())) => Certainty::Loses,
        Some(Ok(1..)) => Certainty::Wins,
        Some(Ok(_)) => {
            let safe = dispute.best;
            let further = dispute.reaches(1, true);
            dispute.best = if let Some(Ok(_)) = further { dispute.best } else { safe };
            further.map_or(Certainty::Holds, |won| won.map_or(Certainty::Draws, |_| Certainty::Wins))
        }
    };
    Some(Settled { certainty, sowing: dispute.best.sowing(mover), nodes: dispute.prover.meter.nodes })
}

/// The rings that could come up again, the present one too, each with whether it was the present mover's.
fn past(board: &Board) -> Vec<(Ring, bool)> {
    let mover = board.mover();
    let can_return = |(_, pits): &(usize, &_)| Ring::of(pits, mover).has_the_mandarins_of(ring_of(board));
    let recent = board.turns().iter().enumerate().rev().take_while(can_return);
    recent.map(|(ply, pits)| (Ring::of(pits, Side::at(ply)), Side::at(ply) == mover)).collect()
}

impl Dispute<'_> {
    /// The final lead that the mover is sure of, if it is at least `margin`. `None` if the budget runs out first.
    fn reaches(&mut self, margin: i32, is_likely: bool) -> Option<Result<i32, ()>> {
        let shares = if is_likely { [1, 4] } else { [4, 1] };
        let mut spent = [0; 2];
        self.depths = self.depths.map(|depth| depth - 2 * PLY);
        while !self.prover.meter.is_spent && self.depths.iter().any(|&depth| depth < u8::MAX.into()) {
            let side = usize::from(spent[1] < spent[0] && self.depths[1] < 255 || self.depths[0] >= 255);
            let claims = side == 0;
            let need = if claims { margin - self.lead } else { self.lead - margin + 1 };
            let before = self.prover.meter.nodes;
            self.depths[side] += 2 * PLY;
            self.prover.claims_at_the_root = claims;
            let (proof, turn) = self.prover.among(&mut self.turns, self.best.number, claims, need, self.depths[side]);
            spent[side] += (self.prover.meter.nodes - before + 1) * shares[side];
            self.best = turn.filter(|turn| claims || !turn.ends).unwrap_or(self.best);
            if let Some(proof) = proof {
                return Some(if claims { Ok(self.lead + proof.gain) } else { Err(()) });
            }
        }
        None
    }
}
