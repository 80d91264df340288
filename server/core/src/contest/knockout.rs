//! A bracket in which the best seeds meet last.

use super::table::{Round, Table, WIN, side_balances};
use crate::ids::AccountId;

pub fn pair(seeds: &[AccountId], rounds: &[Round]) -> Vec<Table> {
    let slots: Vec<Option<AccountId>> = match rounds.last() {
        Some(last) => last.tables.iter().map(Table::winner).collect(),
        None => bracket(seeds.len()).into_iter().map(|seed| seeds.get(seed).copied()).collect(),
    };
    let balances = side_balances(rounds);
    let table = |two: &[Option<AccountId>]| {
        let mut players = Vec::from_iter(two.iter().flatten().copied());
        players.sort_by_key(|player| balances.get(player).copied().unwrap_or(0));
        if players.len() == 2 { Table::of(players) } else { Table::bye(players.pop(), WIN) }
    };
    slots.chunks(2).map(table).collect()
}

/// The seeds from the top of the bracket down: 0, 7, 3, 4, 1, 6, 2, 5.
fn bracket(field: usize) -> Vec<usize> {
    let mut seeds = vec![0];
    while seeds.len() < field {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    seeds
}
