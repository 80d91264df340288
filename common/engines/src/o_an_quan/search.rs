//! Alpha-beta on the captures, for the lower levels and for positions that cannot be proved in time.

use std::{
    cmp::Reverse,
    hash::{DefaultHasher, Hash, Hasher},
};

use hoilang_common::{
    games::o_an_quan::{Board, End, PITS, Sowing, Step, Stones},
    rules::{Rules, Side, Verdict},
};

use crate::{
    Analysis,
    budget::{Budget, Meter},
    deepening::{Root, deepen},
    table::{Found, Table, WIN, Window, scatter},
};

/// A captured citizen is worth this, and one in a player's own row a little of it.
const CITIZEN: i32 = 48;
const IN_THE_ROW: i32 = 12;

struct Search<'a> {
    board: Board,
    meter: Meter<'a>,
    table: Table<Sowing>,
    /// The chance in a hundred, for each handful of a sowing after the first, of losing count.
    oversight: u32,
    seed: u64,
    /// How many games it has seen end by repetition, which depends on the way that they went.
    repetitions: u64,
}

pub fn analyse(board: &Board, banned: &[Sowing], level: u8, budget: &Budget, seed: u64) -> Option<Analysis<Sowing>> {
    let (depth, oversight) = match level {
        ..=1 => return uncounted(board, seed),
        2 => (1, 45),
        3 => (2, 8),
        4 => (5, 0),
        5.. => (100, 0),
    };
    let budget = Budget { depth: budget.depth.min(depth), ..budget.clone() };
    let table = Table::sized_for(&budget);
    let mut search =
        Search { board: board.clone(), meter: Meter::start(&budget), table, oversight, seed, repetitions: 0 };
    let mut sowings = search.noticed(&mut board.clone(), None);
    sowings.retain(|sowing| !banned.contains(sowing));
    deepen(&mut search, sowings, lead(board, board.mover()), budget.depth, drop)
}

/// The first level sows without counting, as a child does in their first game.
fn uncounted(board: &Board, seed: u64) -> Option<Analysis<Sowing>> {
    let legal = board.legal_moves();
    let whim = scatter(key(board) ^ seed, legal.len() as u32);
    Some(Analysis::new(lead(board, board.mover()), *legal.get(whim as usize)?, []))
}

fn lead(board: &Board, side: Side) -> i32 {
    let row = |side: Side| Stones::row(side).map(|pit| i32::from(board.stones().citizens(pit))).sum::<i32>();
    let captured = board.scores().map_or(0, |scores| scores[side.index()] - scores[side.other().index()]);
    CITIZEN * captured + IN_THE_ROW * (row(side) - row(side.other()))
}

fn key(board: &Board) -> u64 {
    let stones = board.stones();
    let mut hasher = DefaultHasher::new();
    let pits: [u8; PITS] = std::array::from_fn(|pit| 2 * stones.citizens(pit) + u8::from(stones.has_mandarin(pit)));
    let held = Side::BOTH.map(|side| stones.holding(side).citizens);
    (pits, held, lead(board, Side::First), board.mover()).hash(&mut hasher);
    hasher.finish()
}

impl Root for Search<'_> {
    type Move = Sowing;

    fn try_move(&mut self, sowing: Sowing, _rank: usize, depth: i32, window: Window) -> i32 {
        self.after(&mut self.board.clone(), sowing, depth, 0, window)
    }

    fn replies_to(&mut self, first: Sowing, plies: usize) -> Vec<Sowing> {
        let mut board = self.board.clone();
        let reply = |&last: &Sowing| {
            board.play(last).ok()?;
            self.table.best_move(key(&board)).filter(|reply| board.legal_moves().contains(reply))
        };
        std::iter::successors(Some(first), reply).skip(1).take(plies).collect()
    }

    fn meter(&self) -> &Meter<'_> {
        &self.meter
    }
}

impl Search<'_> {
    /// The sowings whose outcome it can count, the richest first. There is always one, if any is legal.
    fn noticed(&self, board: &mut Board, hint: Option<Sowing>) -> Vec<Sowing> {
        let me = board.mover();
        let doubt = if self.oversight > 0 { key(board) } else { 0 } ^ self.seed;
        let legal = board.legal_moves();
        let weigh = |sowing: Sowing| {
            let mut handfuls = 0;
            let whim = doubt ^ (2 * sowing.pit + usize::from(sowing.upwards)) as u64;
            let watch = |step: Step, _: &Stones| handfuls += u32::from(matches!(step, Step::PickUp { .. }));
            let gain = board.trying(sowing, watch, |after| lead(after, me)).unwrap_or(-WIN);
            let missed = scatter(whim, 100) < self.oversight * handfuls.saturating_sub(1);
            (missed, Reverse((hint == Some(sowing), if missed { 0 } else { gain }, scatter(!whim, 64))), sowing)
        };
        let mut weighed: Vec<_> = legal.into_iter().map(weigh).collect();
        weighed.sort_unstable_by_key(|&(missed, merit, _)| (missed, merit));
        weighed
            .iter()
            .enumerate()
            .filter(|(at, (missed, ..))| *at == 0 || !missed)
            .map(|(_, (.., sowing))| *sowing)
            .collect()
    }

    fn after(&mut self, board: &mut Board, sowing: Sowing, depth: i32, ply: usize, (alpha, beta): Window) -> i32 {
        board.trying(sowing, |_, _| {}, |after| -self.value(after, depth - 1, ply + 1, (-beta, -alpha))).unwrap_or(-WIN)
    }

    fn value(&mut self, board: &mut Board, depth: i32, ply: usize, window: Window) -> i32 {
        let me = board.mover();
        let repetitions = self.repetitions;
        self.repetitions += u64::from(board.end() == Some(End::Repetition));
        match board.verdict() {
            Some(Verdict::Win(winner)) => return (WIN - ply as i32) * if winner == me { 1 } else { -1 },
            Some(Verdict::Draw) => return 0,
            None if self.meter.tick() || depth <= 0 => return lead(board, me),
            None => {}
        }
        let key = key(board);
        let known = self.table.probe(key, ply);
        if let Some(score) = known.and_then(|known| known.settles(depth, window)) {
            return score;
        }
        let mut best = -WIN;
        let mut best_sowing = None;
        for sowing in self.noticed(board, known.and_then(|known| known.best)) {
            let alpha = window.0.max(best);
            let promising = best == -WIN || self.after(board, sowing, depth, ply, (alpha, alpha + 1)) > alpha;
            let score = if promising { self.after(board, sowing, depth, ply, (alpha, window.1)) } else { alpha };
            if score > best {
                best = score;
                best_sowing = Some(sowing).filter(|_| score > alpha);
            }
            if best >= window.1 {
                break;
            }
        }
        if !self.meter.is_spent && self.repetitions == repetitions {
            self.table.store(key, ply, Found::new(best, window, depth, best_sowing, 0));
        }
        best
    }
}
