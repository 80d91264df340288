//! What a node or an earlier run leaves behind: matches to void, and rooms to reopen.

use std::time::Duration;

use hoilang_common::Reason;
use hoilang_core::{
    NodeId,
    room::{Orphan, Parked},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, FromQueryResult, QueryFilter,
    sea_query::{Expr, ExprTrait},
};

use super::{Matches, writing::void_where};
use crate::db::{
    Db, ROWS_A_STATEMENT, Result,
    entities::game_match::{Column, Entity},
    id_list, leases,
    leases::{NOW, sql},
    locks::Lock,
};

/// A room that no node has taken over by then has been given up by its players.
const PARKED_FOR_MS: i64 = 120_000;
const RETRY: Duration = Duration::from_millis(250);

#[derive(FromQueryResult)]
struct ParkedRow {
    id: i64,
    data: String,
    fresh: bool,
}

impl Matches {
    pub async fn expire_leases(&self) -> Result<()> {
        let expiring = self.db.write(async |transaction| {
            Lock::Nodes.take(transaction).await?;
            leases::delete_expired(transaction).await?;
            Ok(void_unresumable(transaction).await?)
        });
        expiring.await
    }

    /// Voids the matches that have been broken off for good. A node also ends its lease, and leaves its rooms to the others.
    pub async fn hand_over(&self, rooms: Vec<Parked>) -> Result<()> {
        let lease = self.db.lease().cloned();
        self.db
            .write(async move |transaction| {
                Lock::Nodes.take(transaction).await?;
                if let Some(lease) = lease {
                    let rooms = rooms.iter().map(serde_json::to_string).collect::<serde_json::Result<Vec<_>>>()?;
                    let parking = format!(
                        "INSERT INTO parked_rooms (epoch, parked_at, data) \
                     SELECT $1, {NOW}, json_array_elements_text($2::json)"
                    );
                    transaction
                        .execute_raw(sql(parking, [lease.node.0.into(), serde_json::to_string(&rooms)?.into()]))
                        .await?;
                    lease.end(transaction).await?;
                }
                Ok(void_unresumable(transaction).await?)
            })
            .await
    }

    /// Makes the rooms that have no owner this node's, the running games first. Those of `spared` nodes are left.
    pub async fn adopt_orphans(&self, spared: &[NodeId]) -> Result<Vec<Orphan>> {
        let is_spared = Column::Epoch.is_not_null().and(Column::Epoch.is_in(spared.iter().map(|node| node.0)));
        let wanted = is_orphan().and(is_spared.not()).and(Column::Resumable.eq(true));
        let games = self.unfinished_games(wanted).await?;
        let mut parked = Vec::new();
        if let Some(lease) = self.db.lease() {
            let rows = format!(
                "SELECT id, data, parked_at + {PARKED_FOR_MS} > {NOW} AS fresh FROM parked_rooms WHERE epoch NOT IN ({})",
                id_list(spared.iter().map(|node| node.0))
            );
            parked = ParkedRow::find_by_statement(sql(rows, [])).all(&self.db.readers).await?;
            let ids = Vec::from_iter(games.iter().map(|game| game.id.clone()));
            let parked_ids = Vec::from_iter(parked.iter().map(|row| row.id));
            // After a commit in doubt they may be this node's already, and would never be found again.
            while let Err(error) = claim(&self.db, lease.node, ids.clone(), parked_ids.clone()).await {
                tracing::error!(%error, "the rooms of a node that has gone could not be taken over");
                tokio::time::sleep(RETRY).await;
            }
        }
        let waiting = parked.iter().filter(|row| row.fresh).filter_map(|row| serde_json::from_str(&row.data).ok());
        Ok(games.into_iter().map(Box::new).map(Orphan::Playing).chain(waiting.map(Orphan::Waiting)).collect())
    }
}

async fn claim(db: &Db, node: NodeId, games: Vec<String>, parked: Vec<i64>) -> Result<()> {
    let claiming = db.write(async move |transaction| {
        Lock::Nodes.take(transaction).await?;
        for ids in games.chunks(ROWS_A_STATEMENT) {
            let owned = Entity::update_many().col_expr(Column::Epoch, Expr::value(node.0));
            owned.filter(Column::Id.is_in(ids)).exec(transaction).await?;
        }
        let taken = format!("DELETE FROM parked_rooms WHERE id IN ({})", id_list(parked));
        Ok(transaction.execute_unprepared(&taken).await.map(drop)?)
    });
    claiming.await
}

fn is_orphan() -> Expr {
    Column::Epoch.is_null().or(Expr::cust("epoch NOT IN (SELECT epoch FROM leases)"))
}

pub(crate) async fn void_unresumable(transaction: &DatabaseTransaction) -> std::result::Result<(), DbErr> {
    void_where(transaction, is_orphan().and(Column::Resumable.eq(false)), Reason::ServerStopped).await
}
