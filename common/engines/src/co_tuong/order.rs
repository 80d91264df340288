//! The order in which moves are tried, which decides how much of the tree can be skipped.

use hoilang_common::games::co_tuong::{Kind, Layout, Move, Piece};

use super::{evaluation::worth, exchange, search::DEEPEST};

const CAPTURE: i32 = 1 << 24;
const KILLER: i32 = 1 << 20;
/// What no record of a quiet move can exceed.
const REPUTATION: i32 = 1 << 14;
/// A kind of piece of either colour, on a point.
const ARRIVALS: usize = 14 * 90;

/// A move, which may yet leave the general in check.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub next: Move,
    pub piece: Piece,
    pub victim: Option<Kind>,
}

impl Candidate {
    /// `None` if the piece cannot go there.
    pub fn of(layout: &Layout, next: Move) -> Option<Self> {
        let piece = layout.piece(next.from).filter(|piece| piece.colour == layout.mover())?;
        let victim = layout.piece(next.to).map(|victim| victim.kind);
        layout.targets(piece, next.from).has(next.to).then_some(Self { next, piece, victim })
    }

    fn arrival(self) -> usize {
        (self.piece.kind as usize * 2 + self.piece.colour as usize) * 90 + self.next.to.index()
    }
}

/// What the search has learnt of quiet moves.
pub struct Memory {
    /// For each ply, the last that refuted a move there.
    killers: [Option<Move>; DEEPEST + 2],
    /// The arrivals of the line that is being searched, from two plies before its root.
    line: [usize; DEEPEST + 3],
    /// How well each move has done: at all, and then after each arrival.
    records: Vec<i16>,
}

impl Memory {
    pub fn new() -> Self {
        Self { killers: [None; _], line: [0; _], records: vec![0; 2 * 90 * 90 + ARRIVALS * ARRIVALS] }
    }

    /// Notes the move that is made at a ply, or a pass.
    pub fn follow(&mut self, ply: usize, made: Option<Candidate>) {
        self.line[ply + 2] = made.map_or(0, Candidate::arrival);
        self.killers[ply + 2] = None;
    }

    fn records_of(&self, quiet: Candidate, ply: usize) -> [usize; 3] {
        let after = |earlier: usize| 2 * 90 * 90 + earlier * ARRIVALS + quiet.arrival();
        let plain = (quiet.piece.colour as usize * 90 + quiet.next.from.index()) * 90 + quiet.next.to.index();
        [plain, after(self.line[ply]), after(self.line[ply + 1])]
    }

    pub fn reputation(&self, quiet: Candidate, ply: usize) -> i32 {
        self.records_of(quiet, ply).into_iter().map(|at| i32::from(self.records[at])).sum()
    }

    /// Notes a move that refuted the last one, after others had failed to.
    pub fn credit(&mut self, quiet: Candidate, failed: &[Candidate], depth: i32, ply: usize) {
        self.killers[ply] = Some(quiet.next);
        let weight = (300 * depth - 150).min(REPUTATION / 7);
        for (tried, change) in failed.iter().map(|&tried| (tried, -weight)).chain([(quiet, weight)]) {
            for at in self.records_of(tried, ply) {
                let record = i32::from(self.records[at]);
                self.records[at] = (record + change - record * weight / REPUTATION) as i16;
            }
        }
    }
}

#[derive(PartialEq)]
enum Stage {
    Hint,
    Unlisted,
    /// The captures that lose nothing.
    Captures,
    /// Quiet moves, and then the other captures.
    Rest,
}

/// The moves of one position, listed only as far as they are needed.
pub struct Moves {
    stage: Stage,
    hint: Option<Move>,
    wants_quiets: bool,
    listed: Vec<(i32, Candidate)>,
}

impl Moves {
    pub fn new(hint: Option<Move>, wants_quiets: bool) -> Self {
        Self { stage: Stage::Hint, hint, wants_quiets, listed: Vec::new() }
    }

    pub fn skip_quiets(&mut self) {
        self.listed.retain(|(_, listed)| listed.victim.is_some());
    }

    pub fn next(&mut self, layout: &Layout, memory: &Memory, ply: usize) -> Option<Candidate> {
        if self.stage == Stage::Hint {
            self.stage = Stage::Unlisted;
            let hinted = self.hint.and_then(|hint| Candidate::of(layout, hint));
            if let Some(hinted) = hinted.filter(|hinted| self.wants_quiets || hinted.victim.is_some()) {
                return Some(hinted);
            }
        }
        if self.stage == Stage::Unlisted {
            self.stage = Stage::Captures;
            self.list(layout, true, |capture| {
                CAPTURE + 16 * capture.victim.map_or(0, worth) - capture.piece.kind as i32
            });
        }
        while self.stage == Stage::Captures {
            match self.most_promising().filter(|&at| self.listed[at].0 >= CAPTURE) {
                Some(at) if exchange::gains(layout, self.listed[at].1.next, self.listed[at].1.piece.kind, -30) => {
                    return Some(self.listed.swap_remove(at).1);
                }
                Some(at) => self.listed[at].0 -= 2 * CAPTURE,
                None if !self.wants_quiets => return None,
                None => {
                    self.stage = Stage::Rest;
                    let is_killer = |quiet: Candidate| memory.killers[ply] == Some(quiet.next);
                    self.list(
                        layout,
                        false,
                        |quiet| if is_killer(quiet) { KILLER } else { memory.reputation(quiet, ply) },
                    );
                }
            }
        }
        self.most_promising().map(|at| self.listed.swap_remove(at).1)
    }

    /// The list is never sorted whole, since its first move is often the last that is needed.
    fn most_promising(&self) -> Option<usize> {
        let most = self.listed.iter().map(|(promise, _)| *promise).max()?;
        self.listed.iter().position(|(promise, _)| *promise == most)
    }

    fn list(&mut self, layout: &Layout, captures: bool, promise: impl Fn(Candidate) -> i32) {
        let occupied = layout.occupied();
        self.listed.reserve(if self.wants_quiets { 64 } else { 8 });
        for piece in Kind::ALL.map(|kind| Piece::new(layout.mover(), kind)) {
            for from in layout.all(piece.colour, piece.kind).iter() {
                let targets = layout.targets(piece, from);
                for to in if captures { targets & occupied } else { targets - occupied }.iter() {
                    let victim = if captures { layout.piece(to).map(|victim| victim.kind) } else { None };
                    let candidate = Candidate { next: Move::new(from, to), piece, victim };
                    if self.hint != Some(candidate.next) {
                        self.listed.push((promise(candidate), candidate));
                    }
                }
            }
        }
    }
}
