//! The record of what keepers and admins have done.

use hoilang_core::{AccountId, paging};
use jiff::Timestamp;
use sea_orm::{ActiveValue::Set, ConnectionTrait, EntityTrait};

use crate::db::{
    Db, Parameters, Result,
    entities::{DELETED, admin_action},
    moment, now_ms,
};

#[derive(Clone)]
pub struct Audit {
    pub(crate) db: Db,
}

pub struct AuditRow {
    pub id: i64,
    pub at: Timestamp,
    /// `None` for a command on the server.
    pub keeper: Option<String>,
    pub action: String,
    pub player: Option<String>,
    pub detail: String,
}

impl Audit {
    /// The row goes if the `player` is deleted, since its `detail` may name them.
    pub async fn record(
        &self,
        keeper: Option<AccountId>,
        action: &str,
        player: Option<AccountId>,
        detail: String,
    ) -> Result<()> {
        let row = admin_action::Entity::insert(admin_action::ActiveModel {
            made_at: Set(now_ms()),
            by_command: Set(keeper.is_none()),
            keeper_id: Set(keeper.map(|account| account.0)),
            action: Set(action.to_owned()),
            account_id: Set(player.map(|account| account.0)),
            detail: Set(detail),
            ..Default::default()
        });
        self.db.write(async move |transaction| Ok(row.exec_without_returning(transaction).await.map(drop)?)).await
    }

    /// Newest first, with what to give as `before` for the next page.
    pub async fn page(
        &self,
        about: Option<AccountId>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<(Vec<AuditRow>, Option<i64>)> {
        let name = |column: &str| format!("(SELECT name FROM accounts WHERE accounts.id = {column})");
        let query = format!(
            "SELECT id, made_at, by_command, {}, action, {}, detail FROM admin_actions WHERE id < {} {} ORDER BY id DESC LIMIT {}",
            name("keeper_id"),
            name("account_id"),
            before.unwrap_or(i64::MAX),
            about.map(|account| format!("AND account_id = {}", account.0)).unwrap_or_default(),
            limit + 1,
        );
        let mut page = Vec::new();
        for row in self.db.browsers.query_all_raw(Parameters::default().of(query, &self.db.browsers)).await? {
            let (id, at, by_command, keeper, action, player, detail): (_, _, bool, Option<String>, _, _, _) =
                row.try_get_many_by_index()?;
            let keeper = (!by_command).then(|| keeper.unwrap_or_else(|| DELETED.to_owned()));
            page.push(AuditRow { id, at: moment(at)?, keeper, action, player, detail });
        }
        let next = paging::cut(&mut page, limit).map(|last| last.id);
        Ok((page, next))
    }
}
