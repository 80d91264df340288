//! Tokens' hashes, and the password change that revokes them.

use hoilang_core::AccountId;
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Set,
    sea_query::Expr,
};
use sha2::{Digest, Sha256};

use super::{Account, Accounts, notices::post_notice};
use crate::db::{
    DAY_MS, Result,
    entities::{account, token},
    locks::{self, Purpose},
    now_ms,
};

/// How long the token of an account with a password lasts unused. A guest's lasts for ever.
const LIFETIME_MS: i64 = 180 * DAY_MS;
/// An account keeps the tokens that it has used most recently.
const MOST_TOKENS: usize = 50;

/// Who wants an account changed.
#[derive(Clone)]
pub enum Asker {
    Admin,
    /// With the account as it was when its password was checked. That takes a while, and must not undo a reset or a ban.
    Owner(Box<Account>, TokenHash),
}

impl Asker {
    pub(crate) async fn has_the_right(&self, transaction: &DatabaseTransaction) -> Result<bool> {
        let Self::Owner(checked, token) = self else { return Ok(true) };
        Ok(is_unchanged(transaction, checked).await?
            && held_by(transaction, checked.identity.id).await?.contains(token))
    }
}

async fn is_unchanged(transaction: &DatabaseTransaction, checked: &Account) -> Result<bool> {
    let now = account::Entity::find_by_id(checked.identity.id.0).one(transaction).await?.map(Account::from);
    Ok(now.is_some_and(|now| {
        (&now.identity, &now.password_hash, now.banned) == (&checked.identity, &checked.password_hash, None)
    }))
}

impl Accounts {
    /// Says whether it was added. It is not if the account has changed since it was `checked`.
    pub async fn add_token(&self, checked: Account, hash: TokenHash) -> Result<bool> {
        let account = checked.identity.id;
        self.db
            .write(async move |transaction| {
                locks::accounts(transaction, [account], Purpose::Change).await?;
                if !is_unchanged(transaction, &checked).await? {
                    return Ok(false);
                }
                let held = held_by(transaction, account).await?;
                delete(transaction, held.get(MOST_TOKENS - 1..).unwrap_or_default()).await?;
                insert(transaction, account, &hash).await.map(|()| true)
            })
            .await
    }

    pub async fn with_token(&self, hash: &TokenHash) -> Result<Option<Account>> {
        let found = token::Entity::find_by_id(&hash.0).find_also_related(account::Entity).one(&self.db.readers).await?;
        let Some((token, Some(account))) = found else { return Ok(None) };
        let unused_for = now_ms() - token.used_at;
        if account.password_hash.is_some() && unused_for > LIFETIME_MS {
            return Ok(None);
        }
        let hash = TokenHash(token.hash);
        if unused_for > DAY_MS
            && let Err(error) = self.db.write(async move |transaction| renew(transaction, &hash).await).await
        {
            tracing::warn!(%error, "a token's last use could not be stored");
        }
        Ok(Some(account.into()))
    }

    pub async fn revoke_token(&self, account: AccountId, hash: TokenHash) -> Result<()> {
        let may_be_elsewhere = self.db.lease().is_some();
        self.db
            .write(async move |transaction| {
                locks::accounts(transaction, [account], Purpose::Change).await?;
                delete(transaction, &[hash]).await?;
                // Another node may have its socket.
                if may_be_elsewhere { post_notice(transaction, account, false).await } else { Ok(()) }
            })
            .await
    }

    /// Sets the password and revokes every token but the asker's. Says whether the asker still had the right.
    pub async fn set_password(&self, account: AccountId, password_hash: String, by: Asker) -> Result<bool> {
        let setting = self.db.write(async move |transaction| {
            locks::accounts(transaction, [account], Purpose::Change).await?;
            write_password(transaction, account, password_hash, &by).await
        });
        setting.await
    }

    /// The same by an admin, for all of these accounts or for none.
    pub async fn reset_passwords(&self, hashes: Vec<(AccountId, String)>) -> Result<()> {
        let resetting = self.db.write(async move |transaction| {
            locks::accounts(transaction, hashes.iter().map(|&(account, _)| account), Purpose::Change).await?;
            for (account, hash) in hashes {
                write_password(transaction, account, hash, &Asker::Admin).await?;
            }
            Ok(())
        });
        resetting.await
    }
}

async fn write_password(
    transaction: &DatabaseTransaction,
    account: AccountId,
    hash: String,
    by: &Asker,
) -> Result<bool> {
    let kept = if let Asker::Owner(_, token) = by { Some(token) } else { None };
    if !by.has_the_right(transaction).await? {
        return Ok(false);
    }
    account::Entity::update_many()
        .col_expr(account::Column::PasswordHash, Expr::value(hash))
        .filter(account::Column::Id.eq(account.0))
        .exec(transaction)
        .await?;
    let mut revoked = held_by(transaction, account).await?;
    revoked.retain(|hash| Some(hash) != kept);
    delete(transaction, &revoked).await?;
    if let Some(kept) = kept {
        renew(transaction, kept).await?;
    }
    post_notice(transaction, account, false).await.map(|()| true)
}

pub(crate) async fn insert(transaction: &DatabaseTransaction, account: AccountId, hash: &TokenHash) -> Result<()> {
    let row = token::ActiveModel { hash: Set(hash.0.clone()), account_id: Set(account.0), used_at: Set(now_ms()) };
    token::Entity::insert(row).exec_without_returning(transaction).await?;
    Ok(())
}

/// The most recently used first.
async fn held_by(transaction: &DatabaseTransaction, account: AccountId) -> Result<Vec<TokenHash>> {
    let hashes = token::Entity::find()
        .select_only()
        .column(token::Column::Hash)
        .filter(token::Column::AccountId.eq(account.0))
        .order_by_desc(token::Column::UsedAt);
    Ok(hashes.into_tuple().all(transaction).await?.into_iter().map(TokenHash).collect())
}

async fn delete(connection: &impl ConnectionTrait, hashes: &[TokenHash]) -> Result<()> {
    let hashes = hashes.iter().map(|hash| &hash.0);
    token::Entity::delete_many().filter(token::Column::Hash.is_in(hashes)).exec(connection).await?;
    Ok(())
}

async fn renew(connection: &impl ConnectionTrait, hash: &TokenHash) -> Result<()> {
    token::Entity::update_many()
        .col_expr(token::Column::UsedAt, Expr::value(now_ms()))
        .filter(token::Column::Hash.eq(&hash.0))
        .exec(connection)
        .await?;
    Ok(())
}

/// All that the hall keeps of a token. A token is 256 random bits, so a fast hash is enough.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenHash(pub String);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(hex::encode(Sha256::digest(token)))
    }
}
