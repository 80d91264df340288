//! Whom each account has blocked.

use hoilang_core::AccountId;
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter, QuerySelect, QueryTrait, Set,
    sea_query::{Expr, ExprTrait, OnConflict},
};

use super::Accounts;
use crate::db::{
    Result,
    entities::{account, block},
};

/// A block that is set or lifted.
#[derive(Clone, Copy)]
pub(crate) struct BlockChange {
    pub account: AccountId,
    pub other: AccountId,
    pub blocked: bool,
}

impl Accounts {
    /// Each with its name.
    pub async fn blocked_by(&self, account: AccountId) -> Result<Vec<(AccountId, String)>> {
        let ids = block::Entity::find().select_only().column(block::Column::BlockedId);
        let ids = ids.filter(block::Column::AccountId.eq(account.0)).into_query();
        let rows = account::Entity::find().filter(account::Column::Id.in_subquery(ids)).all(&self.db.readers).await?;
        Ok(rows.into_iter().map(|row| (AccountId(row.id), row.name)).collect())
    }
}

pub(crate) async fn write_blocks(transaction: &DatabaseTransaction, changes: Vec<BlockChange>) -> Result<()> {
    use block::Column::{AccountId, BlockedId};
    let (set, lifted): (Vec<_>, Vec<_>) = changes.into_iter().partition(|change| change.blocked);
    if !set.is_empty() {
        let row =
            |one: BlockChange| block::ActiveModel { account_id: Set(one.account.0), blocked_id: Set(one.other.0) };
        let again = OnConflict::columns([AccountId, BlockedId]).do_nothing().to_owned();
        let rows = block::Entity::insert_many(set.into_iter().map(row));
        rows.on_conflict(again).exec_without_returning(transaction).await?;
    }
    if !lifted.is_empty() {
        let pairs = lifted.iter().map(|one| (one.account.0, one.other.0));
        block::Entity::delete_many()
            // It says nothing more than the pairs do, but an index can follow it.
            .filter(AccountId.is_in(lifted.iter().map(|one| one.account.0)))
            .filter(Expr::tuple([Expr::col(AccountId), Expr::col(BlockedId)]).in_tuples(pairs))
            .exec(transaction)
            .await?;
    }
    Ok(())
}
