//! Finding accounts by the starts of their names' words, at a cost that follows the page and not the hall.

use std::collections::BTreeSet;

use hoilang_common::Search;
use sea_orm::{ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Set};

use super::{
    Account, Result, Store,
    entities::{account, name_start},
};
use crate::identity::words_of;

/// Longer starts are not stored. So few names share one this long that the rest is checked as they are read.
const LONGEST_START: usize = 12;
/// How many names are read at a time while few of them are found.
const STRIDE: usize = 200;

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

    /// Each word's list holds every name that is wanted. They are read in turns, each from where the
    /// last left off, so the sparsest sets the pace.
    async fn keys_found_by(&self, search: &Search, mut after: String, limit: usize) -> Result<Vec<String>> {
        use name_start::Column::{SortKey, Start};
        let (mut found, mut stride) = (Vec::new(), limit);
        for word in search.words().iter().cycle() {
            let list = name_start::Entity::find().filter(Start.eq(String::from_iter(word.chars().take(LONGEST_START))));
            let keys = list.select_only().column(SortKey).filter(SortKey.gt(after)).order_by_asc(SortKey);
            let keys: Vec<String> = keys.limit(stride as u64).into_tuple().all(&self.readers).await?;
            let more = keys.last().filter(|_| keys.len() == stride).cloned();
            found.extend(keys.into_iter().filter(|key| search.finds(&words_of(key))));
            match more {
                Some(last) if found.len() < limit => (after, stride) = (last, limit.max(STRIDE)),
                _ => break,
            }
        }
        found.truncate(limit);
        Ok(found)
    }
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
    let rows = name_start::Entity::delete_many().filter(name_start::Column::Start.is_in(starts(sort_key)));
    rows.filter(name_start::Column::SortKey.eq(sort_key)).exec(transaction).await?;
    Ok(())
}
