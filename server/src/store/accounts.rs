//! Accounts: making them, and finding them by name or by search.

use std::collections::BTreeSet;

use hoilang_common::{Name, Search};
use jiff::Timestamp;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, NotSet, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Set,
};

use super::{
    Result, Store,
    entities::{account, name_word},
    moment, now_ms, tokens,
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
    pub created_at: Timestamp,
    pub banned: bool,
}

pub struct NewAccount {
    pub name: Name,
    pub password_hash: Option<String>,
    pub profile: Option<String>,
}

impl From<account::Model> for Account {
    fn from(row: account::Model) -> Self {
        let identity = Identity { id: AccountId(row.id), name: row.name, sort_key: row.sort_key };
        let (created_at, banned) = (moment(row.created_at).unwrap_or_default(), row.banned_at.is_some());
        Self { identity, password_hash: row.password_hash, profile: row.profile, created_at, banned }
    }
}

impl Store {
    /// Makes an account together with any first token, or gives `None` if the name is taken.
    pub async fn create_account(&self, new: NewAccount, token: Option<&TokenHash>) -> Result<Option<Account>> {
        let row = account::ActiveModel {
            id: NotSet,
            name: Set(new.name.to_string()),
            name_key: Set(new.name.key()),
            sort_key: Set(sort_key(&new.name)),
            password_hash: Set(new.password_hash),
            profile: Set(new.profile),
            created_at: Set(now_ms()),
            banned_at: Set(None),
        };
        self.write(async |transaction| {
            if named(transaction, &new.name).await?.is_some() {
                return Ok(None);
            }
            let row = row.insert(transaction).await?;
            index_words(transaction, AccountId(row.id), &row.name).await?;
            if let Some(token) = token {
                tokens::insert(transaction, AccountId(row.id), token).await?;
            }
            Ok(Some(row.into()))
        })
        .await
    }

    /// A text that is not a valid name finds nobody.
    pub async fn account_named(&self, name: &str) -> Result<Option<Account>> {
        let Ok(name) = name.parse::<Name>() else { return Ok(None) };
        Ok(named(&self.readers, &name).await?.map(Account::from))
    }

    /// The accounts that `search` finds, in list order, from just after a sort key.
    pub async fn accounts_found_by(&self, search: &Search, after: &str, limit: usize) -> Result<Vec<Account>> {
        // PostgreSQL refuses a NUL, which is in no name.
        if after.contains('\0') || search.words().iter().any(|word| word.contains('\0')) {
            return Ok(Vec::new());
        }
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
        Ok(rows.into_iter().map(Account::from).collect())
    }
}

pub(super) async fn named(connection: &impl ConnectionTrait, name: &Name) -> Result<Option<account::Model>> {
    Ok(account::Entity::find().filter(account::Column::NameKey.eq(name.key())).one(connection).await?)
}

pub(super) async fn index_words(transaction: &DatabaseTransaction, account: AccountId, name: &str) -> Result<()> {
    let words: BTreeSet<String> = Search::new(name).words().iter().cloned().collect();
    let words = words.into_iter().map(|word| name_word::ActiveModel { word: Set(word), account_id: Set(account.0) });
    name_word::Entity::insert_many(words).exec_without_returning(transaction).await?;
    Ok(())
}
