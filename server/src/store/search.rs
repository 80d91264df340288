//! Finding accounts by the starts of their names' words, at a cost that follows the page and not the hall.

use std::{cmp::Reverse, collections::BTreeSet};

use hoilang_common::Search;
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Set,
    sea_query::{CommonTableExpression, Expr, ExprTrait, Query, SelectStatement, UnionType, WithClause},
};

use super::{
    Account, Result, Store,
    entities::{
        account,
        name_start::{
            self,
            Column::{SortKey, Start},
        },
    },
};
use crate::identity::words_of;

/// Longer starts are not stored. So few names share one this long that the rest is checked as they are read.
const LONGEST_START: usize = 12;
/// Only so many words' lists are followed. The other words are checked as the names are read.
const MOST_LISTS: usize = 6;
const CANDIDATES: &str = "candidates";

impl Store {
    /// The accounts that `search` finds, in list order, from just after a sort key.
    pub async fn accounts_found_by(&self, search: &Search, after: &str, limit: usize) -> Result<Vec<Account>> {
        // PostgreSQL refuses a NUL, which is in no name.
        if after.contains('\0') || search.words().iter().any(|word| word.contains('\0')) {
            return Ok(Vec::new());
        }
        let wanted = match search.words() {
            [] => account::Column::SortKey.gt(after),
            _ => account::Column::SortKey.is_in(self.keys_found_by(search, after.to_owned(), limit).await?),
        };
        let rows = account::Entity::find().filter(wanted).order_by_asc(account::Column::SortKey).limit(limit as u64);
        Ok(rows.all(&self.readers).await?.into_iter().map(Account::from).collect())
    }

    pub(super) async fn keys_found_by(&self, search: &Search, mut after: String, limit: usize) -> Result<Vec<String>> {
        let (words, mut found) = (telling(search.words()), Vec::new());
        while found.len() < limit {
            let mut query = candidates(&words, &after);
            for word in &words {
                let like = |pattern: String| Expr::col(SortKey).like(pattern);
                query.and_where(like(format!("{word}%")).or(like(format!("% {word}%"))));
            }
            let rows = self.readers.query_all(query.limit(limit as u64)).await?;
            let keys =
                rows.iter().map(|row| row.try_get_by_index(0)).collect::<std::result::Result<Vec<String>, _>>()?;
            let reached = keys.get(limit - 1).cloned();
            // LIKE takes some signs for wildcards, and reads on into the key's second half.
            found.extend(keys.into_iter().filter(|key| search.finds(&words_of(key))));
            let Some(reached) = reached else { break };
            after = reached;
        }
        found.truncate(limit);
        Ok(found)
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

/// In order, sort keys among which are all that have every word. The database makes only as many as are read.
///
/// A wanted name is in each word's list, so each list in turn may leap to where the one before it stands.
fn candidates(words: &[&str], after: &str) -> SelectStatement {
    let [first, others @ ..] = words else { return Query::select() };
    if others.is_empty() {
        return list(first, Expr::col(SortKey).gt(after));
    }
    let next_after = |key: Expr| {
        let seek = |word: &str, from: Expr| Expr::from(list(word, from).limit(1).take());
        let leap = |key: Expr, word: &&str| seek(word, Expr::col(SortKey).gte(key));
        Query::select()
            .expr(others.iter().take(MOST_LISTS - 1).fold(seek(first, Expr::col(SortKey).gt(key)), leap))
            .take()
    };
    let last = || Expr::col((CANDIDATES, SortKey));
    let rest = next_after(last()).from(CANDIDATES).and_where(last().is_not_null()).take();
    let all = next_after(after.into()).union(UnionType::All, rest).take();
    let table = CommonTableExpression::new().table_name(CANDIDATES).column(SortKey).query(all).to_owned();
    Query::select()
        .with_cte(WithClause::new().recursive(true).cte(table).to_owned())
        .column(SortKey)
        .from(CANDIDATES)
        .take()
}

/// In order, the sort keys of the names with a word that starts so.
fn list(word: &str, from: Expr) -> SelectStatement {
    let list = name_start::Entity::find().filter(Start.eq(String::from_iter(word.chars().take(LONGEST_START))));
    list.select_only().column(SortKey).filter(from).order_by_asc(SortKey).into_query()
}

fn starts(sort_key: &str) -> BTreeSet<String> {
    let of = |word: &String| (1..=LONGEST_START).map(|length| word.chars().take(length).collect()).collect::<Vec<_>>();
    words_of(sort_key).words().iter().flat_map(of).collect()
}

pub(super) async fn add(transaction: &DatabaseTransaction, sort_key: &str) -> Result<()> {
    let row = |start| name_start::ActiveModel { start: Set(start), sort_key: Set(sort_key.to_owned()) };
    name_start::Entity::insert_many(starts(sort_key).into_iter().map(row)).exec_without_returning(transaction).await?;
    Ok(())
}

pub(super) async fn remove(transaction: &DatabaseTransaction, sort_key: &str) -> Result<()> {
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
