//! Proofs that one side, the claimant, can end the game with at least so much gain, whatever the other plays.
//!
//! A proof rests only on the game's end and on earlier proofs. Some of the claimant's moves are left untried, which can
//! hide a proof but never makes a false one.
//!
//! The rule on repetition ends a game where a ring comes up a third time, which may be before the claimant has made the
//! gain. Within a proof, a ring can come back only as an earlier and poorer proof of that ring, with a refill between
//! the two. So each proof counts how often its ring could come up in it, and one that reaches three is refused. A ring
//! that has already come up in the game is taken to end it wherever that is worse for the claimant.

use hoilang_common::games::o_an_quan::Options;

use super::ring::{Ring, Turn};
use crate::budget::Meter;

/// What a ply costs of the depth. The claimant's poorer moves cost more.
pub const PLY: i32 = 4;
const NO_TURN: u8 = 15;

#[derive(Clone, Copy, Default)]
pub struct Proof {
    pub gain: i32,
    /// The most refills, up to 2, on any way through it along which a ring could come back.
    refills: u8,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: [u32; 3],
    /// The greatest gain that is proved.
    gain: i8,
    /// The least gain that could not be proved at this `depth`.
    failed: i8,
    depth: u8,
    /// The best turn's number in four bits, and in two each the proof's refills and how often the ring could come up.
    details: u8,
}

impl Entry {
    fn proof(self) -> Proof {
        Proof { gain: self.gain.into(), refills: self.details >> 4 & 3 }
    }

    fn occurrences(self) -> u8 {
        self.details >> 6
    }
}

pub struct Prover<'a> {
    pub meter: Meter<'a>,
    options: Options,
    /// Each ring that could come up again, with whether it was the present mover's.
    past: Vec<(Ring, bool)>,
    /// Whether the claimant moves at the root.
    pub claims_at_the_root: bool,
    buckets: Vec<[Entry; 4]>,
}

impl<'a> Prover<'a> {
    pub fn new(meter: Meter<'a>, options: Options, past: Vec<(Ring, bool)>, entries: usize) -> Self {
        Self { meter, options, past, claims_at_the_root: true, buckets: vec![[Entry::default(); 4]; entries / 4 + 1] }
    }

    fn slot(&self, ring: Ring, claims: bool) -> ([u32; 3], usize) {
        // No pit holds enough to need its top bit.
        let key = ring.0 | u128::from(claims) << 7 | u128::from(self.claims_at_the_root) << 15;
        let mixed = (key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ (key >> 64) as u64;
        let bucket = (u128::from(mixed.wrapping_mul(0xbf58_476d_1ce4_e5b9)) * self.buckets.len() as u128) >> 64;
        ([key as u32, (key >> 32) as u32, (key >> 64) as u32], bucket as usize)
    }

    /// A proof that the claimant gains `need` from here on. They are to move if `claims`.
    fn prove(&mut self, ring: Ring, claims: bool, need: i32, depth: i32) -> Option<Proof> {
        let if_stopped = if claims { ring.row_lead() } else { -ring.row_lead() };
        let most =
            if self.past.contains(&(ring, claims == self.claims_at_the_root)) { if_stopped } else { i8::MAX.into() };
        let (key, bucket) = self.slot(ring, claims);
        let known = self.buckets[bucket].into_iter().find(|entry| entry.key == key);
        match known {
            _ if need > most || need <= i8::MIN.into() => return None,
            Some(entry) if i32::from(entry.gain) >= need => return Some(entry.proof()),
            Some(entry) if i32::from(entry.failed) <= need && i32::from(entry.depth) >= depth => return None,
            _ if self.meter.tick() => return None,
            _ => {}
        }
        let mut turns = [Turn::default(); 10];
        let count = ring.turns(self.options, &mut turns);
        let hint = known.map_or(NO_TURN, |entry| entry.details & 15);
        let (proof, best) = self.among(&mut turns[..count], hint, claims, need, depth);
        if self.meter.is_spent {
            return None;
        }
        let entry = self.entry(key, bucket)?;
        entry.details = entry.details & !15 | best.map_or(hint, |turn| turn.number);
        entry.depth = depth.clamp(0, 255) as u8;
        if let Some(Proof { gain, refills }) = proof.filter(|proof| proof.gain > entry.gain.into()) {
            let gain = gain.min(most);
            let occurrences = if gain > if_stopped { entry.occurrences().min(refills) + 1 } else { 0 };
            if occurrences < 3 {
                entry.gain = gain as i8;
                entry.details = entry.details & 15 | refills << 4 | occurrences.max(entry.occurrences()) << 6;
            }
        }
        let is_proved = i32::from(entry.gain) >= need;
        entry.failed = if is_proved { i8::MAX } else { need as i8 };
        is_proved.then(|| entry.proof())
    }

    /// One that counts occurrences is never replaced, or the count would start again.
    fn entry(&mut self, key: [u32; 3], bucket: usize) -> Option<&mut Entry> {
        let bucket = &mut self.buckets[bucket];
        if let Some(at) = bucket.iter().position(|entry| entry.key == key) {
            return Some(&mut bucket[at]);
        }
        let entry = bucket.iter_mut().filter(|entry| entry.occurrences() == 0).min_by_key(|entry| entry.depth)?;
        *entry = Entry { key, gain: i8::MIN, failed: i8::MAX, depth: 0, details: NO_TURN };
        Some(entry)
    }

    /// A proof by one of the claimant's turns, or against all the other side's. The turn that decides it comes too.
    pub fn among(
        &mut self,
        turns: &mut [Turn],
        hint: u8,
        claims: bool,
        need: i32,
        depth: i32,
    ) -> (Option<Proof>, Option<Turn>) {
        let ending = turns.iter().copied().filter(|turn| turn.ends).max_by_key(|turn| turn.gain);
        match ending {
            Some(turn) if claims && turn.gain >= need => return (Some(Proof { gain: turn.gain, refills: 0 }), ending),
            Some(turn) if !claims && -turn.gain < need => return (None, ending),
            _ if depth <= 0 => return (None, None),
            _ => {}
        }
        turns.sort_unstable_by_key(|turn| (turn.number != hint, -merit(turn)));
        if claims { self.by_one(turns, hint, need, depth) } else { self.against_all(turns, need, depth) }
    }

    fn by_one(&mut self, turns: &[Turn], hint: u8, need: i32, depth: i32) -> (Option<Proof>, Option<Turn>) {
        let going_on = || turns.iter().filter(|turn| !turn.ends);
        let top = going_on().map(merit).max().unwrap_or_default();
        for (rank, turn) in going_on().enumerate() {
            let doubt = if turn.number == hint { 0 } else { (top - merit(turn)) / 8 + i32::from(rank > 0) };
            let shortfall = (8 * need - merit(turn) + 24).max(0) / 16;
            let left = depth - PLY - doubt - shortfall;
            if let Some(rest) = (left > 0).then(|| self.prove(turn.after, false, need - turn.gain, left)).flatten() {
                return (Some(Proof { gain: rest.gain + turn.gain, refills: refills(turn, rest) }), Some(*turn));
            }
        }
        (None, None)
    }

    fn against_all(&mut self, turns: &[Turn], need: i32, depth: i32) -> (Option<Proof>, Option<Turn>) {
        let mut proof = Proof { gain: i8::MAX.into(), refills: 0 };
        for turn in turns {
            let rest = if turn.ends {
                Some(Proof::default())
            } else {
                self.prove(turn.after, true, need + turn.gain, depth - PLY)
            };
            let Some(rest) = rest else { return (None, Some(*turn)) };
            proof =
                Proof { gain: proof.gain.min(rest.gain - turn.gain), refills: proof.refills.max(refills(turn, rest)) };
        }
        (Some(proof), None)
    }
}

/// How good a turn looks to its mover, in eighths of a citizen.
fn merit(turn: &Turn) -> i32 {
    8 * turn.gain - if turn.ends { 0 } else { 2 * turn.after.row_lead() }
}

fn refills(turn: &Turn, rest: Proof) -> u8 {
    if turn.is_final || turn.ends { 0 } else { (rest.refills + u8::from(turn.refills)).min(2) }
}
