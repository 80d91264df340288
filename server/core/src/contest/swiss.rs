//! Swiss pairing, as a matching of the greatest weight.
//!
//! Two who have met, or who both have to move first or both second, have no edge between them. Among the rest the
//! weights prefer equal scores, then even sides, and then the top half of a score group against its bottom half.

use std::{
    collections::{HashMap, HashSet},
    convert::Infallible,
};

use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rustworkx_core::{
    max_weight_matching::max_weight_matching,
    petgraph::graph::{NodeIndex, UnGraph},
};

use super::{
    standings::Tally,
    table::{Round, Table, WIN, side_balances},
};

/// Nobody moves first more than this many times more often than second, or the other way.
const MOST_IMBALANCE: i32 = 2;
/// Matching takes cubic time, so in a large field each is first tried only against so many below them.
const REACH: usize = 32;
const LARGE_FIELD: usize = 100;
/// Only a small field can be paired into a corner from which a later round cannot be paired.
const SMALL_FIELD: usize = 24;
const TRIES_AHEAD: usize = 24;
const SCORE_COST: i128 = 1 << 40;
const SIDE_COST: i128 = 1 << 20;
const NO_COST: i128 = 1 << 60;

/// Two places in the standings, the higher first.
type Pair = (usize, usize);

/// All that pairing depends on, by place in the standings.
#[derive(Clone)]
struct Field {
    halves: Vec<u32>,
    balances: Vec<i32>,
    byes: Vec<u32>,
    met: HashSet<Pair>,
}

#[derive(Clone)]
struct Draw {
    pairs: Vec<Pair>,
    bye: Option<usize>,
}

/// `standings` has those who are playing, best first. `None` if they cannot all be paired.
pub fn pair(standings: &[Tally], rounds: &[Round], rounds_to_come: usize) -> Option<Vec<Table>> {
    let field = Field::of(standings, rounds);
    let best = field.best_draw(None)?;
    let is_safe = |draw: &Draw| standings.len() > SMALL_FIELD || field.after(draw).can_play(rounds_to_come);
    let others = best.pairs.iter().rev().filter_map(|&pair| field.best_draw(Some(pair)));
    let draw = [best.clone()].into_iter().chain(others).find(is_safe).unwrap_or(best);

    let moved_first_last = |place: usize| {
        let mut pairings = rounds.iter().rev().flat_map(|round| &round.tables).filter(|table| table.players.len() == 2);
        let account = standings[place].account;
        pairings.find(|table| table.players.contains(&account)).map(|table| table.players[0] == account)
    };
    let table = |(nth, &(higher, lower)): (usize, &Pair)| {
        let mut places = [higher, lower];
        if moved_first_last(higher).unwrap_or(nth % 2 == 1) {
            places.reverse();
        }
        places.sort_by_key(|&place| field.balances[place]);
        Table::of(places.map(|place| standings[place].account).into())
    };
    let bye = draw.bye.map(|place| Table::bye(Some(standings[place].account), WIN));
    Some(draw.pairs.iter().enumerate().map(table).chain(bye).collect())
}

impl Field {
    fn of(standings: &[Tally], rounds: &[Round]) -> Self {
        let places = HashMap::<_, _>::from_iter(standings.iter().map(|line| line.account).zip(0..));
        let balances = side_balances(rounds);
        let mut field = Self {
            halves: standings.iter().map(|line| line.halves).collect(),
            balances: standings.iter().map(|line| balances.get(&line.account).copied().unwrap_or(0)).collect(),
            byes: vec![0; standings.len()],
            met: HashSet::new(),
        };
        for table in rounds.iter().flat_map(|round| &round.tables) {
            match Vec::from_iter(table.players.iter().map(|player| places.get(player).copied()))[..] {
                [Some(alone)] => field.byes[alone] += 1,
                [Some(one), Some(other)] => drop(field.met.insert((one.min(other), one.max(other)))),
                _ => {}
            }
        }
        field
    }

    fn len(&self) -> usize {
        self.halves.len()
    }

    fn best_draw(&self, shunned: Option<Pair>) -> Option<Draw> {
        let within = |reach: usize| {
            self.draw(|(higher, lower)| {
                let is_tried = lower - higher <= reach && Some((higher, lower)) != shunned;
                is_tried.then(|| NO_COST - self.cost((higher, lower), reach))
            })
        };
        let near = if self.len() > LARGE_FIELD { within(REACH) } else { None };
        near.or_else(|| within(self.len()))
    }

    fn cost(&self, (higher, lower): Pair, reach: usize) -> i128 {
        let gap = i128::from(self.halves[higher].abs_diff(self.halves[lower]));
        let clash = i128::from((self.balances[higher] * self.balances[lower]).max(0));
        let score = self.halves[higher];
        let group =
            self.halves.partition_point(|&other| other >= score) - self.halves.partition_point(|&other| other > score);
        let stray = (lower - higher).abs_diff((group / 2).min(reach / 2)) as i128;
        SCORE_COST * gap * gap + SIDE_COST * clash + stray * stray
    }

    /// The bye goes to the lowest who has had fewest, and without whom the rest can be paired.
    fn draw(&self, mut weight: impl FnMut(Pair) -> Option<i128>) -> Option<Draw> {
        if self.len().is_multiple_of(2) {
            return Some(Draw { pairs: self.match_all(None, &mut weight)?, bye: None });
        }
        let fewest = self.byes.iter().min()?;
        let mut candidates = (0..self.len()).rev().filter(|&place| self.byes[place] == *fewest);
        candidates.find_map(|bye| Some(Draw { pairs: self.match_all(Some(bye), &mut weight)?, bye: Some(bye) }))
    }

    fn match_all(&self, bye: Option<usize>, weight: &mut impl FnMut(Pair) -> Option<i128>) -> Option<Vec<Pair>> {
        let mut graph = UnGraph::<(), i128>::default();
        for _ in 0..self.len() {
            graph.add_node(());
        }
        let paired = |from: usize| (from..self.len()).filter(|&place| Some(place) != bye);
        for pair in paired(0).flat_map(|higher| paired(higher + 1).map(move |lower| (higher, lower))) {
            if let Some(weight) = weight(pair).filter(|_| self.may_meet(pair)) {
                graph.add_edge(NodeIndex::new(pair.0), NodeIndex::new(pair.1), weight);
            }
        }
        let Ok(matching) = max_weight_matching(&graph, true, |edge| Ok::<_, Infallible>(*edge.weight()), false);
        let mut pairs = Vec::from_iter(matching.into_iter().map(|(one, other)| (one.min(other), one.max(other))));
        pairs.sort_unstable();
        Some(pairs).filter(|pairs| pairs.len() == self.len() / 2)
    }

    fn may_meet(&self, (higher, lower): Pair) -> bool {
        let needs_one_side = (self.balances[higher] + self.balances[lower]).abs() >= 2 * MOST_IMBALANCE;
        !needs_one_side && !self.met.contains(&(higher, lower))
    }

    fn after(&self, draw: &Draw) -> Self {
        let mut next = self.clone();
        for &(higher, lower) in &draw.pairs {
            let step = if self.balances[higher] <= self.balances[lower] { 1 } else { -1 };
            next.balances[higher] += step;
            next.balances[lower] -= step;
            next.met.insert((higher, lower));
        }
        if let Some(place) = draw.bye {
            next.byes[place] += 1;
        }
        next
    }

    /// Whether so many more rounds were found by pairing at random.
    fn can_play(&self, rounds: usize) -> bool {
        let mut rng = SmallRng::seed_from_u64(0);
        let mut play = |field: Self, _| Some(field.after(&field.draw(|_| Some(rng.random_range(1..1000)))?));
        (0..TRIES_AHEAD).any(|_| (0..rounds).try_fold(self.clone(), &mut play).is_some())
    }
}
