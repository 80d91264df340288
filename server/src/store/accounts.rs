//! Accounts: making them, and finding them by name or by search.

use std::collections::BTreeSet;

use hoilang_common::{Name, Search};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, EntityTrait, NotSet, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Set, SqlErr,
};

use super::{
    Result, Store,
    entities::{account, name_word},
    now_ms, tokens,
};
use crate::{
    accounts::TokenHash,
    identity::{AccountId, Identity, sort_key},
};

#[derive(Clone)]
pub struct Account {
    pub identity: Identity,
    pub password_hash: Option<String>,
    pub profile: Option<String>,
}

pub struct NewAccount {
    pub name: Name,
    pub password_hash: Option<String>,
    pub profile: Option<String>,
}

impl From<account::Model> for Account {
    fn from(row: account::Model) -> Self {
        let identity = Identity { id: AccountId(row.id), name: row.name, sort_key: row.sort_key };
        Self { identity, password_hash: row.password_hash, profile: row.profile }
    }
}

impl Store {
    /// Makes an account together with its first token, or gives `None` if the name is taken.
    pub async fn create_account(&self, new: NewAccount, token: &TokenHash) -> Result<Option<Account>> {
        let row = account::ActiveModel {
            id: NotSet,
            name: Set(new.name.to_string()),
            name_key: Set(new.name.key()),
            sort_key: Set(sort_key(&new.name)),
            password_hash: Set(new.password_hash),
            profile: Set(new.profile),
            created_at: Set(now_ms()),
        };
        let transaction = self.begin_write().await?;
        let row = match row.insert(&transaction).await {
            Err(error) if matches!(error.sql_err(), Some(SqlErr::UniqueConstraintViolation(_))) => return Ok(None),
            inserted => inserted?,
        };
        let words: BTreeSet<String> = Search::new(&row.name).words().iter().cloned().collect();
        let words = words.into_iter().map(|word| name_word::ActiveModel { word: Set(word), account_id: Set(row.id) });
        name_word::Entity::insert_many(words).exec_without_returning(&transaction).await?;
        tokens::insert(&transaction, AccountId(row.id), token).await?;
        transaction.commit().await?;
        Ok(Some(row.into()))
    }

    /// A text that is not a valid name finds nobody.
    pub async fn account_named(&self, name: &str) -> Result<Option<Account>> {
        let Ok(name) = name.parse::<Name>() else { return Ok(None) };
        let row = account::Entity::find().filter(account::Column::NameKey.eq(name.key())).one(&self.readers).await?;
        Ok(row.map(Account::from))
    }

    /// The accounts that `search` finds, in list order, from just after a sort key.
    pub async fn accounts_found_by(&self, search: &Search, after: &str, limit: usize) -> Result<Vec<Identity>> {
        let mut query = account::Entity::find().filter(account::Column::SortKey.gt(after));
        for start in search.words() {
            // A range rather than LIKE: it uses the index, and no character is special.
            let owners = name_word::Entity::find()
                .select_only()
                .column(name_word::Column::AccountId)
                .filter(name_word::Column::Word.gte(start))
                .filter(name_word::Column::Word.lt(format!("{start}{}", char::MAX)));
            query = query.filter(account::Column::Id.in_subquery(owners.into_query()));
        }
        let rows = query.order_by_asc(account::Column::SortKey).limit(limit as u64).all(&self.readers).await?;
        Ok(rows.into_iter().map(|row| Account::from(row).identity).collect())
    }
}
