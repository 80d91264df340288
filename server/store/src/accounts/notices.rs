//! How an admin's command, which is another process, reaches a running hall.

use hoilang_core::AccountId;
use sea_orm::{ColumnTrait, DatabaseTransaction, EntityTrait, NotSet, QueryFilter, QueryOrder, Set};

use super::Accounts;
use crate::db::{DAY_MS, Result, entities::notice, locks::Lock, now_ms};

/// An account that has changed, so that its connection may no longer be good.
#[derive(Clone, Copy)]
pub struct Notice {
    pub id: i64,
    pub account: AccountId,
    pub unseats: bool,
}

impl Accounts {
    /// The id of the newest notice, or 0.
    pub async fn last_notice(&self) -> Result<i64> {
        let last = notice::Entity::find().order_by_desc(notice::Column::Id).one(&self.db.readers).await?;
        Ok(last.map_or(0, |row| row.id))
    }

    /// Asking the writer also makes it take the hall's lock again after PostgreSQL has restarted.
    pub async fn notices_after(&self, id: i64) -> Result<Vec<Notice>> {
        let rows = notice::Entity::find().filter(notice::Column::Id.gt(id)).order_by_asc(notice::Column::Id);
        let notice =
            |row: notice::Model| Notice { id: row.id, account: AccountId(row.account_id), unseats: row.unseats };
        Ok(rows.all(&self.db.writer).await?.into_iter().map(notice).collect())
    }
}

pub(crate) async fn post_notice(transaction: &DatabaseTransaction, account: AccountId, unseats: bool) -> Result<()> {
    Lock::Notices.take(transaction).await?;
    notice::Entity::delete_many().filter(notice::Column::MadeAt.lt(now_ms() - DAY_MS)).exec(transaction).await?;
    let row =
        notice::ActiveModel { id: NotSet, account_id: Set(account.0), unseats: Set(unseats), made_at: Set(now_ms()) };
    notice::Entity::insert(row).exec_without_returning(transaction).await?;
    Ok(())
}
