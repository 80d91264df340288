//! Everyone meets once, by Berger's tables.

use super::table::Table;
use crate::ids::AccountId;

pub fn rounds_for(field: usize) -> usize {
    field.next_multiple_of(2).saturating_sub(1)
}

/// All but the last place stand in a circle. Each meets the one opposite, and whoever is at the top meets the last.
pub fn pair(seeds: &[AccountId], round: usize) -> Vec<Table> {
    let circle = rounds_for(seeds.len());
    let top = round * circle.div_ceil(2) % circle;
    let across = |step: usize| Table::of(vec![seeds[(top + step) % circle], seeds[(top + circle - step) % circle]]);
    let mut tables = Vec::from_iter((1..=circle / 2).map(across));
    tables.push(match seeds.get(circle) {
        Some(&last) if round.is_multiple_of(2) => Table::of(vec![seeds[top], last]),
        Some(&last) => Table::of(vec![last, seeds[top]]),
        None => Table::bye(Some(seeds[top]), 0),
    });
    tables
}
