//! Scores, tie-breaks and ranks.

use std::{cmp::Reverse, collections::HashMap};

use hoilang_common::{ContestFormat, api::EntrantState};

use super::{Contest, series};
use crate::ids::AccountId;

/// One entrant's standing. Scores are in halves of a point.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub account: AccountId,
    pub rank: usize,
    pub halves: u32,
    pub buchholz: Option<u32>,
    pub total_ms: Option<u64>,
    pub rating: Option<i32>,
    pub state: EntrantState,
}

impl Tally {
    /// The least is the best.
    fn merit(&self) -> impl Ord + use<> {
        (Reverse((self.halves, self.buchholz)), self.total_ms)
    }
}

impl Contest {
    /// The best first. Those who share a rank are in the order of their seeds.
    pub(super) fn standings(&self) -> Vec<Tally> {
        let (halves, times) = self.scores_and_times();
        let buchholz = self.buchholz(&halves);
        let mut lines = Vec::from_iter(self.entrants.iter().map(|one| Tally {
            account: one.account,
            rank: 0,
            halves: halves.get(&one.account).copied().unwrap_or(0),
            buchholz: (self.format == ContestFormat::Swiss).then(|| buchholz.get(&one.account).copied().unwrap_or(0)),
            total_ms: times.get(&one.account).copied(),
            rating: one.rating,
            state: one.state,
        }));
        lines.sort_by_key(|line| (line.merit(), Reverse(line.rating)));
        for at in 0..lines.len() {
            let is_tied = at > 0 && lines[at - 1].merit() == lines[at].merit();
            lines[at].rank = if is_tied { lines[at - 1].rank } else { at + 1 };
        }
        lines
    }

    fn scores_and_times(&self) -> (HashMap<AccountId, u32>, HashMap<AccountId, u64>) {
        let mut halves = HashMap::new();
        let mut times = HashMap::new();
        for (account, scored) in self.rounds.iter().flat_map(|round| &round.tables).flat_map(|table| table.scores()) {
            *halves.entry(account).or_default() += scored;
        }
        if self.format == ContestFormat::Series {
            let (_, length_ms) = self.race_terms();
            let raced =
                Vec::from_iter(self.rounds.iter().map(series::placings).filter(|placings| !placings.is_empty()));
            times.extend(self.entrants.iter().map(|one| (one.account, length_ms * raced.len() as u64)));
            for placed in raced.iter().flatten() {
                *halves.entry(placed.run.account).or_default() += 2 * placed.score as u32;
                let saved = length_ms.saturating_sub(placed.run.time_ms.unwrap_or(length_ms));
                times.entry(placed.run.account).and_modify(|total: &mut u64| *total = total.saturating_sub(saved));
            }
        }
        (halves, times)
    }

    /// A bye counts as a game against oneself.
    fn buchholz(&self, halves: &HashMap<AccountId, u32>) -> HashMap<AccountId, u32> {
        let mut sums = HashMap::new();
        for table in self.rounds.iter().flat_map(|round| &round.tables).filter(|table| table.is_finished()) {
            for (player, opponent) in table.players.iter().zip(table.players.iter().rev()) {
                *sums.entry(*player).or_default() += halves.get(opponent).copied().unwrap_or(0);
            }
        }
        sums
    }
}
