//! Bans, mutes, signing an account out, and naming keepers. Each leaves a notice for the running hall.

use hoilang_core::AccountId;
use jiff::Timestamp;
use sea_orm::{ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter, QuerySelect, QueryTrait, sea_query::Expr};

use super::{Accounts, notices::post_notice};
use crate::{
    db::{
        Result,
        entities::{RUNNING, account, account::Column, game_match, participant, token},
        locks::{self, Purpose},
        now_ms,
    },
    standings,
};

/// How long a ban or a mute lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Until(Timestamp),
    ForGood,
}

impl Term {
    pub fn holds(self) -> bool {
        self.end().is_none_or(|end| Timestamp::now() < end)
    }

    pub fn end(self) -> Option<Timestamp> {
        if let Self::Until(end) = self { Some(end) } else { None }
    }

    /// A time beyond the calendar is for good.
    pub(super) fn read(until: i64) -> Self {
        Timestamp::from_millisecond(until).map_or(Self::ForGood, Self::Until)
    }
}

impl Accounts {
    /// A ban takes the account off the leaderboards. Its ledger and its tokens are kept, so an unban loses nothing.
    pub async fn set_banned(&self, account: AccountId, term: Option<Term>) -> Result<()> {
        let banning = self.db.write(async move |transaction| {
            locks::accounts(transaction, [account], Purpose::Change).await?;
            write_ban(transaction, account, term).await
        });
        banning.await.map(|()| standings::note_change(&self.db))
    }

    /// Lets in again those whose bans have run out.
    pub async fn lift_lapsed_bans(&self) -> Result<()> {
        let lapsed =
            || account::Entity::find().select_only().column(Column::Id).filter(Column::BannedUntil.lte(now_ms()));
        let due: Vec<i64> = lapsed().into_tuple().all(&self.db.readers).await?;
        if due.is_empty() {
            return Ok(());
        }
        let lifting = self.db.write(async move |transaction| {
            locks::accounts(transaction, due.iter().copied().map(AccountId), Purpose::Change).await?;
            for account in lapsed().filter(Column::Id.is_in(due)).into_tuple().all(transaction).await? {
                write_ban(transaction, AccountId(account), None).await?;
            }
            Ok(())
        });
        lifting.await
    }

    /// Those who were banned in the middle of a game while no hall was running.
    pub async fn banned_in_play(&self) -> Result<Vec<AccountId>> {
        let running = participant::Entity::find().select_only().column(participant::Column::AccountId);
        let running = running.inner_join(game_match::Entity).filter(game_match::Column::Status.eq(RUNNING));
        let banned = account::Entity::find().filter(Column::BannedAt.is_not_null());
        let banned = banned.filter(Column::Id.in_subquery(running.into_query())).all(&self.db.readers).await?;
        Ok(banned.into_iter().map(|row| AccountId(row.id)).collect())
    }

    pub async fn set_muted(&self, account: AccountId, term: Option<Term>) -> Result<()> {
        let until = term.map(|term| term.end().map_or(i64::MAX, Timestamp::as_millisecond));
        let muting = self.db.write(async move |transaction| {
            set(transaction, account, Column::MutedUntil, until).await?;
            post_notice(transaction, account, false).await
        });
        muting.await
    }

    pub async fn set_keeper(&self, account: AccountId, is_keeper: bool) -> Result<()> {
        self.db
            .write(async move |transaction| {
                set(transaction, account, Column::KeeperSince, is_keeper.then(now_ms)).await
            })
            .await
    }

    /// Revokes all their tokens, and takes them out of their rooms.
    pub async fn sign_out_everywhere(&self, accounts: Vec<AccountId>) -> Result<()> {
        let revoking = self.db.write(async move |transaction| {
            locks::accounts(transaction, accounts.iter().copied(), Purpose::Change).await?;
            for account in accounts {
                token::Entity::delete_many().filter(token::Column::AccountId.eq(account.0)).exec(transaction).await?;
                post_notice(transaction, account, true).await?;
            }
            Ok(())
        });
        revoking.await
    }
}

async fn set(transaction: &DatabaseTransaction, account: AccountId, column: Column, time: Option<i64>) -> Result<()> {
    let setting = account::Entity::update_many().col_expr(column, Expr::value(time));
    Ok(setting.filter(Column::Id.eq(account.0)).exec(transaction).await.map(drop)?)
}

async fn write_ban(transaction: &DatabaseTransaction, account: AccountId, term: Option<Term>) -> Result<()> {
    set(transaction, account, Column::BannedAt, term.map(|_| now_ms())).await?;
    set(transaction, account, Column::BannedUntil, term.and_then(Term::end).map(Timestamp::as_millisecond)).await?;
    standings::derive(transaction, &[account.0]).await?;
    post_notice(transaction, account, term.is_some()).await
}
