//! Accounts: making them, and finding them by name.

mod blocks;
mod moderation;
mod notices;
mod reading_tokens;
mod sanctions;
mod search;
mod tokens;

pub(crate) use blocks::{BlockChange, write_blocks};
pub use moderation::Renamed;
pub(crate) use moderation::{check_entrants, matches_of, named_by};
pub use notices::Notice;
pub(crate) use notices::post_notice;
pub use sanctions::Term;
pub use search::Found;
#[cfg(test)]
pub(crate) use search::add as add_to_search;
pub use tokens::{Asker, TokenHash};

#[derive(Clone)]
pub struct Accounts {
    pub(crate) db: Db,
}

use hoilang_common::Name;
use hoilang_core::{AccountId, Identity, sort_key};
use jiff::Timestamp;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, Set,
    sea_query::ExprTrait,
};

use crate::db::{Db, Result, entities::account, locks, moment, now_ms};

#[derive(Clone)]
pub struct Account {
    pub identity: Identity,
    pub password_hash: Option<String>,
    pub profile: Option<String>,
    pub created_at: Timestamp,
    pub banned: Option<Term>,
    pub muted: Option<Term>,
    /// Whether an admin has named it a keeper.
    pub is_keeper: bool,
}

pub struct NewAccount {
    pub name: Name,
    pub password_hash: Option<String>,
    pub profile: Option<String>,
}

impl From<account::Model> for Account {
    fn from(row: account::Model) -> Self {
        let identity = Identity { id: AccountId(row.id), name: row.name, sort_key: row.sort_key };
        let created_at = moment(row.created_at).unwrap_or_default();
        Self {
            identity,
            password_hash: row.password_hash,
            profile: row.profile,
            created_at,
            banned: row.banned_at.map(|_| row.banned_until.map_or(Term::ForGood, Term::read)),
            muted: row.muted_until.map(Term::read).filter(|term| term.holds()),
            is_keeper: row.keeper_since.is_some(),
        }
    }
}

impl Accounts {
    /// Makes an account together with any first token, or gives `None` if the name is taken.
    pub async fn create(&self, new: NewAccount, token: Option<TokenHash>) -> Result<Option<Account>> {
        self.db
            .write(async move |transaction| {
                locks::name(transaction, &new.name).await?;
                if is_taken(transaction, &new.name, None).await? {
                    return Ok(None);
                }
                let account = insert(transaction, new).await?;
                if let Some(token) = &token {
                    tokens::insert(transaction, account.identity.id, token).await?;
                }
                Ok(Some(account))
            })
            .await
    }

    /// A text that is not a valid name finds nobody.
    pub async fn named(&self, name: &str) -> Result<Option<Account>> {
        let Ok(name) = name.parse::<Name>() else { return Ok(None) };
        let named = account::Entity::find().filter(account::Column::NameKey.eq(name.key()));
        Ok(named.one(&self.db.readers).await?.map(Account::from))
    }

    pub async fn with_id(&self, id: AccountId) -> Result<Option<Account>> {
        Ok(account::Entity::find_by_id(id.0).one(&self.db.readers).await?.map(Account::from))
    }

    pub async fn is_name_taken(&self, name: &Name) -> Result<bool> {
        is_taken(&self.db.readers, name, None).await
    }
}

pub(crate) async fn insert(transaction: &DatabaseTransaction, new: NewAccount) -> Result<Account> {
    let row = account::ActiveModel {
        name: Set(new.name.to_string()),
        name_key: Set(new.name.key()),
        sort_key: Set(sort_key(&new.name)),
        likeness: Set(Some(new.name.likeness())),
        password_hash: Set(new.password_hash),
        profile: Set(new.profile),
        created_at: Set(now_ms()),
        ..Default::default()
    };
    let row = row.insert(transaction).await?;
    search::add(transaction, &row.sort_key).await?;
    Ok(row.into())
}

/// Whether anyone but `except` has the name, or one that it could pass for.
pub(crate) async fn is_taken(
    connection: &impl ConnectionTrait,
    name: &Name,
    except: Option<AccountId>,
) -> Result<bool> {
    use account::Column::{Likeness, NameKey};
    let alike = account::Entity::find().filter(NameKey.eq(name.key()).or(Likeness.eq(name.likeness())));
    Ok(alike.all(connection).await?.iter().any(|holder| Some(AccountId(holder.id)) != except))
}
