//! Finding accounts by the starts of their names' words, at a cost that follows the page and not the hall.

use std::collections::BTreeSet;

use hoilang_common::Search;
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Select, Set,
    sea_query::{Expr, ExprTrait, Query},
};

use super::{
    Account, Result, Store, StoreError,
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
/// How many names the database looks through at a time. It doubles while too few are found.
const FIRST_STRIDE: u64 = 500;
const LONGEST_STRIDE: u64 = 8000;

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

    /// Each word's list holds every name that is wanted, so each stretch is read from whichever is sparsest there.
    pub(super) async fn keys_found_by(&self, search: &Search, mut after: String, limit: usize) -> Result<Vec<String>> {
        let (mut found, mut stride) = (Vec::new(), FIRST_STRIDE);
        while found.len() < limit {
            let Some(Stretch { word, from, to }) = self.next_stretch(search, &after, stride).await? else { break };
            let has = |word: &String| {
                ColumnTrait::like(&SortKey, format!("{word}%")).or(ColumnTrait::like(&SortKey, format!("% {word}%")))
            };
            let keys = search.words().iter().map(has).fold(list(word, from), QueryFilter::filter);
            let keys = keys.apply_if(to.as_ref(), |keys, to| keys.filter(SortKey.lte(to)));
            let keys: Vec<String> = keys.limit(limit as u64).into_tuple().all(&self.readers).await?;
            let reached = keys.get(limit - 1).cloned().or(to);
            // LIKE takes some signs for wildcards, and reads on into the key's second half.
            found.extend(keys.into_iter().filter(|key| search.finds(&words_of(key))));
            let Some(reached) = reached else { break };
            (after, stride) = (reached, Ord::min(2 * stride, LONGEST_STRIDE));
        }
        found.truncate(limit);
        Ok(found)
    }

    /// `None` if some word's list has ended.
    async fn next_stretch<'a>(&self, search: &'a Search, after: &str, stride: u64) -> Result<Option<Stretch<'a>>> {
        if let [word] = search.words() {
            return Ok(Some(Stretch { word, from: SortKey.gt(after), to: None }));
        }
        let keys_at = async |offset: u64, after: &str| -> Result<Vec<Option<String>>> {
            let mut query = Query::select();
            for word in search.words() {
                query.expr(Expr::from(list(word, SortKey.gt(after)).offset(offset).limit(1).into_query()));
            }
            let row = self.readers.query_one(&query).await?.ok_or(StoreError::Damaged("name"))?;
            Ok((0..search.words().len())
                .map(|column| row.try_get_by_index(column))
                .collect::<std::result::Result<_, _>>()?)
        };
        let firsts: Option<Vec<String>> = keys_at(0, after).await?.into_iter().collect();
        let Some(from) = firsts.into_iter().flatten().max() else { return Ok(None) };
        let ends = search.words().iter().zip(keys_at(stride, &from).await?);
        let sparsest = ends.max_by_key(|(_, end)| (end.is_none(), end.clone()));
        Ok(sparsest.map(|(word, to)| Stretch { word, from: SortKey.gte(from), to }))
    }
}

/// Part of one word's list, up to and with `to`. With no `to`, it runs to the list's end.
struct Stretch<'a> {
    word: &'a str,
    from: Expr,
    to: Option<String>,
}

/// In order, the sort keys of the names with a word that starts so.
fn list(word: &str, from: Expr) -> Select<name_start::Entity> {
    let list = name_start::Entity::find().filter(Start.eq(String::from_iter(word.chars().take(LONGEST_START))));
    list.select_only().column(SortKey).filter(from).order_by_asc(SortKey)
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
