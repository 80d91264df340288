//! Alpha-beta with a null window for all but the first move, and captures followed to their end.

use hoilang_common::games::co_tuong::{Board, End, Layout, Move};

use super::{
    evaluation::{evaluate, force, worth},
    exchange,
    order::{Candidate, Memory, Moves},
    style::Style,
};
use crate::{
    Budget,
    budget::Meter,
    deepening::Root,
    table::{Found, Table, WIN, WON, Window},
};

pub const DEEPEST: usize = 96;
/// A repetition that wins is worth less than a mate, as the offender can usually still change its move.
const OFFENCE: i32 = WON / 2;
/// No evaluation comes near this.
const DECIDED: i32 = OFFENCE / 2;

pub struct Search<'a> {
    board: Board,
    meter: Meter<'a>,
    table: Table<Move>,
    memory: Memory,
    style: Style,
    /// The evaluation at each ply of the line that is being searched.
    standings: [i32; DEEPEST + 1],
    root_depth: i32,
}

/// A position of the search, with what decides how hard its moves are looked at.
#[derive(Clone, Copy)]
struct Node {
    depth: i32,
    ply: usize,
    /// Whether one good move is expected to end its search.
    is_cut: bool,
    in_check: bool,
    standing: i32,
    /// Whether the mover stands better than on their turn before.
    is_improving: bool,
}

impl Root for Search<'_> {
    type Move = Candidate;

    fn try_move(&mut self, next: Candidate, rank: usize, depth: i32, window: Window) -> i32 {
        self.root_depth = depth;
        let is_late = depth >= 3 && rank >= 3 && next.victim.is_none();
        let reduction = if is_late { reduction(depth, rank) / 16 - 1 } else { 0 };
        let node = Node { depth, ply: 0, is_cut: false, in_check: false, standing: 0, is_improving: false };
        self.after(next, node, rank, (depth - 1, reduction), window)
    }

    fn replies_to(&mut self, first: Candidate, plies: usize) -> Vec<Candidate> {
        let mut layout = *self.board.layout();
        let reply = |last: &Candidate| {
            layout = layout.after(last.next);
            Candidate::of(&layout, self.table.best_move(layout.key())?).filter(|reply| layout.is_safe(reply.next))
        };
        std::iter::successors(Some(first), reply).skip(1).take(plies).collect()
    }

    fn meter(&self) -> &Meter<'_> {
        &self.meter
    }
}

impl<'a> Search<'a> {
    pub fn new(board: &Board, style: Style, budget: &'a Budget) -> Self {
        Self {
            board: board.clone(),
            meter: Meter::start(budget),
            table: Table::sized_for(budget),
            memory: Memory::new(),
            style,
            standings: [evaluate(board.layout()); _],
            root_depth: 0,
        }
    }

    /// What a move is worth. A later one gets a shallow and narrow look first, and a full one only if it turns out well.
    fn after(&mut self, made: Candidate, node: Node, rank: usize, (depth, cut): (i32, i32), window: Window) -> i32 {
        let (alpha, beta) = window;
        let ply = node.ply + 1;
        self.memory.follow(node.ply, Some(made));
        self.board.push(made.next);
        let reduced = (depth - cut.max(0)).max(1).min(depth);
        let mut score = alpha + 1;
        if reduced < depth {
            score = -self.value(reduced, ply, (-alpha - 1, -alpha), true);
        }
        if score > alpha && (rank > 0 || beta - alpha == 1) {
            score = -self.value(depth, ply, (-alpha - 1, -alpha), !node.is_cut);
        }
        if score > alpha && beta - alpha > 1 {
            score = -self.value(depth, ply, (-beta, -alpha), false);
        }
        self.board.pop();
        score
    }

    fn value(&mut self, mut depth: i32, ply: usize, (alpha, beta): Window, is_cut: bool) -> i32 {
        let layout = *self.board.layout();
        if let Some(score) = self.ruled(ply) {
            return score;
        }
        if depth <= 0 || ply >= DEEPEST {
            return self.settled(&layout, ply, (alpha, beta), self.style.exchanges);
        }
        // No line from here can beat a shorter win that is already known.
        let window = (alpha.max(ply as i32 - WIN), beta.min(WIN - ply as i32 - 1));
        if window.0 >= window.1 || self.meter.tick() {
            return window.0;
        }
        let known = self.table.probe(layout.key(), ply);
        let is_narrow = beta - alpha == 1;
        if let Some(score) = known.and_then(|known| known.settles(depth, window)).filter(|_| is_narrow) {
            return score;
        }
        let in_check = layout.in_check();
        let before = self.standings[ply.saturating_sub(2)];
        let standing =
            if in_check { before } else { known.map_or_else(|| self.judge(&layout), |known| known.standing) };
        self.standings[ply] = standing;
        // A position that no earlier depth has found a move for is seldom an important one.
        depth -= i32::from(depth >= 4 && (is_cut || !is_narrow) && known.is_none_or(|known| known.best.is_none()));
        let node = Node { depth, ply, is_cut, in_check, standing, is_improving: standing > before };
        if is_narrow && !in_check && beta.abs() < DECIDED {
            let likely = known.map_or(standing, |known| standing.clamp(known.low, known.high));
            if let Some(score) = self.obvious(&layout, node, likely, beta) {
                return score;
            }
        }
        let (score, best) = self.best_reply(&layout, node, known, None, window);
        if !self.meter.is_spent {
            self.table.store(layout.key(), ply, Found::new(score, window, depth, best, standing));
        }
        score
    }

    fn ruled(&self, ply: usize) -> Option<i32> {
        let layout = self.board.layout();
        Some(match self.board.ruling(2)? {
            End::Repetition(repetition) => match repetition.loser() {
                Some(loser) if loser == layout.mover() => ply as i32 - OFFENCE,
                Some(_) => OFFENCE - ply as i32,
                None => 0,
            },
            _ if layout.legal_moves().next().is_none() => ply as i32 - WIN,
            _ => 0,
        })
    }

    /// The score, if the mover is so far ahead that even a pass would do, or so far behind that no capture helps.
    fn obvious(&mut self, layout: &Layout, node: Node, likely: i32, beta: i32) -> Option<i32> {
        let Node { depth, ply, .. } = node;
        if depth <= 7 && likely < DECIDED && likely - 75 * (depth - i32::from(node.is_improving)) - 15 >= beta {
            return Some((likely + beta) / 2);
        }
        if depth <= 2 && likely + 260 * depth < beta {
            let score = self.settled(layout, ply, (beta - 1, beta), self.style.exchanges);
            return (score < beta).then_some(score);
        }
        // With few pieces, having to move can be the very thing that loses.
        let has_passed = self.board.last_move().is_some_and(|last| last.from == last.to);
        if has_passed || depth < 3 || likely < beta || force(layout, layout.mover()) < 4 {
            return None;
        }
        self.memory.follow(ply, None);
        self.board.pass();
        let shallow = depth - 4 - depth / 4 - ((likely - beta) / 200).min(2);
        let score = -self.value(shallow, ply + 1, (-beta, 1 - beta), !node.is_cut);
        self.board.pop();
        (score >= beta).then_some(if score >= DECIDED { beta } else { score })
    }

    /// The best score and move, `without` one move if that is given.
    fn best_reply(
        &mut self,
        layout: &Layout,
        node: Node,
        known: Option<Found<Move>>,
        without: Option<Move>,
        (mut alpha, beta): Window,
    ) -> (i32, Option<Move>) {
        let Node { depth, ply, .. } = node;
        let is_narrow = beta - alpha == 1;
        let hint = known.and_then(|known| known.best);
        let mut best = ply as i32 - WIN;
        let mut best_move = None;
        let mut rank = 0;
        let mut quiets = Vec::new();
        let mut moves = Moves::new(hint, true);
        while let Some(candidate) = moves.next(layout, &self.memory, ply) {
            let next = candidate.next;
            if Some(next) == without || (rank > 0 && !node.in_check && self.style.overlooks(candidate)) {
                continue;
            }
            let is_quiet = candidate.victim.is_none();
            let checks = layout.gives_check(next);
            let reputation = if is_quiet { self.memory.reputation(candidate, ply) } else { 0 };
            let lateness = reduction(depth, rank) - reputation / 400;
            if best > -DECIDED {
                if rank as i32 >= (5 + 2 * depth * depth) / (2 - i32::from(node.is_improving)) {
                    moves.skip_quiets();
                }
                if is_futile(layout, node, candidate, checks, (depth - 1 - lateness / 16).max(0), alpha) {
                    continue;
                }
            }
            if !layout.is_safe(next) {
                continue;
            }
            let mut extension = 0;
            if (ply as i32) < 2 * self.root_depth {
                match known.filter(|_| hint == Some(next)).and_then(|known| self.best_other(layout, node, known)) {
                    Some((other, bar)) if other < bar => extension = 1,
                    Some((_, bar)) if bar >= beta => return (bar, hint),
                    _ => extension = i32::from(checks && exchange::gains(layout, next, candidate.piece.kind, 0)),
                }
            }
            let against = [is_narrow, node.is_cut, !node.is_improving].map(i32::from).iter().sum::<i32>();
            let cut = (lateness + 11 * against - 11) / 16 - i32::from(checks) - i32::from(!is_quiet);
            let cut = if depth >= 2 && rank > usize::from(!is_narrow) { cut } else { 0 };
            let score = self.after(candidate, node, rank, (depth - 1 + extension, cut), (alpha, beta));
            rank += 1;
            best = best.max(score);
            if score > alpha {
                alpha = score;
                best_move = Some(next);
            }
            if alpha >= beta || self.meter.is_spent {
                if is_quiet {
                    self.memory.credit(candidate, &quiets, depth, ply);
                }
                break;
            }
            quiets.extend(is_quiet.then_some(candidate));
        }
        (best, best_move)
    }

    /// Where one move is known to be good: a shallow score of the others, and the bar below which it stands alone.
    fn best_other(&mut self, layout: &Layout, node: Node, known: Found<Move>) -> Option<(i32, i32)> {
        if node.depth < 6 || known.depth < node.depth - 3 || known.low.abs() >= DECIDED {
            return None;
        }
        let bar = known.low - 3 * node.depth;
        let shallow = Node { depth: (node.depth - 1) / 2, ..node };
        Some((self.best_reply(layout, shallow, None, known.best, (bar - 1, bar)).0, bar))
    }

    /// The score once the captures at hand have been played out, for at most `exchanges` plies.
    fn settled(&mut self, layout: &Layout, ply: usize, (alpha, beta): Window, exchanges: u8) -> i32 {
        if self.meter.tick() || exchanges == 0 || ply >= DEEPEST {
            return self.judge(layout);
        }
        let known = self.table.probe(layout.key(), ply);
        if let Some(score) = known.and_then(|known| known.settles(0, (alpha, beta))).filter(|_| beta - alpha == 1) {
            return score;
        }
        let in_check = layout.in_check();
        let standing = if in_check { 0 } else { known.map_or_else(|| self.judge(layout), |known| known.standing) };
        let mut best = if in_check { ply as i32 - WIN } else { standing };
        let mut best_move = None;
        let mut moves = Moves::new(known.and_then(|known| known.best), in_check);
        while best < beta
            && let Some(candidate) = moves.next(layout, &self.memory, ply)
        {
            let is_pointless = match candidate.victim {
                Some(victim) => {
                    !in_check && (standing + worth(victim) + 150 <= alpha || self.style.overlooks(candidate))
                }
                None => best > -DECIDED,
            };
            if !is_pointless && layout.is_safe(candidate.next) {
                self.memory.follow(ply, Some(candidate));
                let after = layout.after(candidate.next);
                let score = -self.settled(&after, ply + 1, (-beta, -alpha.max(best)), exchanges - 1);
                if score > best {
                    best = score;
                    best_move = Some(candidate.next).filter(|_| score > alpha);
                }
            }
        }
        if !self.meter.is_spent {
            self.table.store(layout.key(), ply, Found::new(best, (alpha, beta), 0, best_move, standing));
        }
        best
    }

    fn judge(&self, layout: &Layout) -> i32 {
        evaluate(layout) + self.style.error(layout.key())
    }
}

/// In sixteenths of a ply, how much less deep a move is searched for coming late.
fn reduction(depth: i32, rank: usize) -> i32 {
    const LOGARITHMS: [i32; 16] = [0, 0, 7, 11, 14, 16, 18, 19, 21, 22, 23, 24, 25, 26, 26, 27];
    let logarithm = |number: usize| LOGARITHMS.get(number).copied().unwrap_or(25 + number.min(48) as i32 / 4);
    10 + logarithm(depth as usize) * logarithm(rank + 1) / 15
}

/// Whether a move cannot be expected to reach `alpha`, or gives too much away, with so little depth `left`.
fn is_futile(layout: &Layout, node: Node, candidate: Candidate, checks: bool, left: i32, alpha: i32) -> bool {
    let affords = |loss: i32| exchange::gains(layout, candidate.next, candidate.piece.kind, -loss);
    if candidate.victim.is_some() || checks {
        node.depth <= 6 && !affords(190 * node.depth)
    } else {
        left <= 6 && ((!node.in_check && node.standing + 90 + 85 * left <= alpha) || !affords(30 * left * left))
    }
}
