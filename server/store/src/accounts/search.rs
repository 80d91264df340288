//! Finding accounts by the starts of their names' words, at a cost that follows the page and not the hall.

use std::{cmp::Reverse, collections::BTreeSet};

use hoilang_common::{Search, Totals};
use hoilang_core::words_of;
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, FromQueryResult, QueryFilter, QueryResult, Set,
};

use super::{Account, Accounts};
use crate::{
    db::{
        Parameters, Result,
        entities::{
            account, name_start,
            name_start::Column::{SortKey, Start},
        },
    },
    standings::Board,
};

/// Longer starts are not stored. So few names share one this long that the rest is checked as they are read.
const LONGEST_START: usize = 12;
/// Only so many words' lists are followed. The other words are checked as the names are read.
const MOST_LISTS: usize = 6;
/// Once in so many steps a search leaps in every list, or two common words could keep a rare one from its turn.
const STEPS_A_ROUND: usize = 8;

pub struct Found {
    pub account: Account,
    /// On the overall leaderboard.
    pub totals: Totals,
}

impl Accounts {
    /// The accounts that `search` finds, in list order, from just after a sort key.
    pub async fn found_by(&self, search: &Search, after: &str, limit: usize) -> Result<Vec<Found>> {
        // PostgreSQL refuses a NUL, which is in no name.
        if after.contains('\0') || search.words().iter().any(|word| word.contains('\0')) {
            return Ok(Vec::new());
        }
        let words = telling(search.words());
        let mut after = after.to_owned();
        let mut found = Vec::new();
        while found.len() < limit {
            let likely = self.likely_accounts(&words, &after, limit).await?;
            let reached = likely.get(limit - 1).map(|last| last.account.identity.sort_key.clone());
            // LIKE takes some signs for wildcards, and reads on into the key's second half.
            found.extend(likely.into_iter().filter(|row| search.finds(&words_of(&row.account.identity.sort_key))));
            let Some(reached) = reached else { break };
            after = reached;
        }
        found.truncate(limit);
        Ok(found)
    }

    /// In order, the first `limit` accounts after a sort key that seem to have every word.
    async fn likely_accounts(&self, words: &[&str], after: &str, limit: usize) -> Result<Vec<Found>> {
        let mut parameters = Parameters::default();
        let board = parameters.add(Board::default().key_now(&self.db));
        let after = parameters.add(after);
        let has = |word: &&str| format!("' ' || sort_key LIKE {}", parameters.add(format!("% {word}%")));
        let has = Vec::from_iter(words.iter().map(has));
        let starts = words.iter().take(MOST_LISTS).map(|word| parameters.add(start_of(word, LONGEST_START)));
        let candidates = candidates(&after, &Vec::from_iter(starts), &has);
        let query = format!(
            "SELECT accounts.*, points, wins, draws, losses
            FROM (SELECT sort_key FROM ({candidates}) AS listed WHERE TRUE {} LIMIT {limit}) AS likely
            JOIN accounts USING (sort_key) LEFT JOIN standings ON account_id = id AND board = {board}
            ORDER BY sort_key",
            String::from_iter(has.iter().map(|has| format!("AND {has} "))),
        );
        self.db.browsers.query_all_raw(parameters.of(query, &self.db.browsers)).await?.iter().map(Found::read).collect()
    }
}

impl Found {
    fn read(row: &QueryResult) -> Result<Self> {
        let count = |column: &str| row.try_get_by::<Option<i64>, _>(column).map(Option::unwrap_or_default);
        let totals = Totals::new(count("points")?, count("wins")?, count("draws")?, count("losses")?);
        Ok(Self { account: account::Model::from_query_result(row, "")?.into(), totals })
    }
}

/// The longest first, and without those that only start another, whose lists would narrow nothing down.
fn telling(words: &[String]) -> Vec<&str> {
    let mut all = Vec::from_iter(words.iter().map(String::as_str));
    all.sort_by_key(|word| Reverse(word.len()));
    let mut kept: Vec<&str> = Vec::new();
    for word in all {
        if !kept.iter().any(|longer| longer.starts_with(word)) {
            kept.push(word);
        }
    }
    kept
}

/// The SQL for sort keys in order, among which are all that have every word. Only as many are made as are read.
///
/// A wanted name is in each word's list. So from any key, one may leap to the next in the list of a word that it lacks.
fn candidates(after: &str, starts: &[String], has: &[String]) -> String {
    let list = |start: &str, from: &str| {
        format!("SELECT sort_key FROM name_starts WHERE start = {start} AND sort_key {from} ORDER BY sort_key")
    };
    let outset = format!("> {after}");
    let onward = "> candidates.sort_key";
    let [first, others @ ..] = starts else {
        return format!("SELECT sort_key FROM accounts WHERE sort_key {outset} ORDER BY sort_key");
    };
    if others.is_empty() {
        return list(first, &outset);
    }
    let leap = |start: &str, from: &str| format!("({} LIMIT 1)", list(start, from));
    let round = |from: &str| others.iter().fold(leap(first, from), |key, start| leap(start, &format!(">= {key}")));
    let lacking = |(start, has): (&String, &String)| format!("WHEN NOT {has} THEN {} ", leap(start, onward));
    format!(
        "WITH RECURSIVE candidates (step, sort_key) AS (
            SELECT 1, {}
            UNION ALL
            SELECT step + 1, CASE WHEN step % {STEPS_A_ROUND} = 0 THEN {} {} ELSE {} END
            FROM candidates WHERE sort_key IS NOT NULL
        ) SELECT sort_key FROM candidates",
        round(&outset),
        round(onward),
        String::from_iter(starts.iter().zip(has).map(lacking)),
        leap(first, onward),
    )
}

fn start_of(word: &str, length: usize) -> String {
    word.chars().take(length).collect()
}

fn starts(sort_key: &str) -> BTreeSet<String> {
    let of = |word: &String| (1..=LONGEST_START).map(|length| start_of(word, length)).collect::<Vec<_>>();
    words_of(sort_key).words().iter().flat_map(of).collect()
}

pub(crate) async fn add(transaction: &DatabaseTransaction, sort_key: &str) -> Result<()> {
    let row = |start| name_start::ActiveModel { start: Set(start), sort_key: Set(sort_key.to_owned()) };
    name_start::Entity::insert_many(starts(sort_key).into_iter().map(row)).exec_without_returning(transaction).await?;
    Ok(())
}

pub(crate) async fn remove(transaction: &DatabaseTransaction, sort_key: &str) -> Result<()> {
    let rows = name_start::Entity::delete_many().filter(Start.is_in(starts(sort_key)));
    rows.filter(SortKey.eq(sort_key)).exec(transaction).await?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_add_nothing_cannot_crowd_out_one_that_does() {
        assert_eq!(telling(Search::new("n n ng ngu nguy nguye nguyen % an").words()), ["nguyen", "an", "%"]);
    }
}
