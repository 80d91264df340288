//! Whom each account has blocked.

use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, QueryTrait, Set, sea_query::OnConflict};

use super::{
    Result, Store,
    entities::{account, block},
};
use crate::identity::AccountId;

impl Store {
    /// Each with its name.
    pub async fn blocked_by(&self, account: AccountId) -> Result<Vec<(AccountId, String)>> {
        let ids = block::Entity::find().select_only().column(block::Column::BlockedId);
        let ids = ids.filter(block::Column::AccountId.eq(account.0)).into_query();
        let rows = account::Entity::find().filter(account::Column::Id.in_subquery(ids)).all(&self.readers).await?;
        Ok(rows.into_iter().map(|row| (AccountId(row.id), row.name)).collect())
    }

    pub async fn set_blocked(&self, account: AccountId, other: AccountId, blocked: bool) -> Result<()> {
        self.write(async |transaction| {
            if blocked {
                let row = block::ActiveModel { account_id: Set(account.0), blocked_id: Set(other.0) };
                let again =
                    OnConflict::columns([block::Column::AccountId, block::Column::BlockedId]).do_nothing().to_owned();
                block::Entity::insert(row).on_conflict(again).exec_without_returning(transaction).await?;
            } else {
                block::Entity::delete_by_id((account.0, other.0)).exec(transaction).await?;
            }
            Ok(())
        })
        .await
    }
}
