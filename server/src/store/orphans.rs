//! What a node or an earlier run leaves behind: races to void, and rooms to reopen.

use std::time::Duration;

use hoilang_common::{Game, protocol::Reason};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, FromQueryResult, QueryFilter,
    sea_query::{Expr, ExprTrait},
};

use super::{
    Lease, ROWS_A_STATEMENT, Result, Store,
    entities::game_match::{Column, Entity},
    leases::{NOW, sql},
    matches::{text, void_where},
};
use crate::{
    identity::NodeId,
    record::{Orphan, Parked},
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

impl Store {
    /// Voids the races that have been broken off. A node also ends its lease, and leaves its rooms to the others.
    pub async fn hand_over(&self, rooms: &[Parked]) -> Result<()> {
        self.write(async |transaction| {
            if let Some(lease) = self.lease() {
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
            Ok(void_races(transaction).await?)
        })
        .await
    }

    /// Makes the rooms that have no owner this node's, the running games first. Those of `spared` nodes are left.
    pub async fn adopt_orphans(&self, spared: &[NodeId]) -> Result<Vec<Orphan>> {
        let is_spared = Column::Epoch.is_not_null().and(Column::Epoch.is_in(spared.iter().map(|node| node.0)));
        let wanted = is_orphan().and(is_spared.not()).and(Column::Game.ne(text(Game::NhatThoc)));
        let games = self.unfinished_games(wanted).await?;
        let mut parked = Vec::new();
        if let Some(lease) = self.lease() {
            let rows = format!(
                "SELECT id, data, parked_at + {PARKED_FOR_MS} > {NOW} AS fresh FROM parked_rooms WHERE epoch NOT IN ({})",
                list(spared.iter().map(|node| node.0))
            );
            parked = ParkedRow::find_by_statement(sql(rows, [])).all(&self.readers).await?;
            let ids = Vec::from_iter(games.iter().map(|game| game.id.as_str()));
            // After a commit in doubt they may be this node's already, and would never be found again.
            while let Err(error) = self.write(async |transaction| claim(transaction, lease, &ids, &parked).await).await
            {
                tracing::error!(%error, "the rooms of a node that has gone could not be taken over");
                tokio::time::sleep(RETRY).await;
            }
        }
        let waiting = parked.iter().filter(|row| row.fresh).filter_map(|row| serde_json::from_str(&row.data).ok());
        Ok(games.into_iter().map(Orphan::Playing).chain(waiting.map(Orphan::Waiting)).collect())
    }
}

async fn claim(transaction: &DatabaseTransaction, lease: &Lease, games: &[&str], parked: &[ParkedRow]) -> Result<()> {
    for ids in games.chunks(ROWS_A_STATEMENT) {
        let owned = Entity::update_many().col_expr(Column::Epoch, Expr::value(lease.node.0));
        owned.filter(Column::Id.is_in(ids.iter().copied())).exec(transaction).await?;
    }
    let taken = format!("DELETE FROM parked_rooms WHERE id IN ({})", list(parked.iter().map(|row| row.id)));
    Ok(transaction.execute_unprepared(&taken).await.map(drop)?)
}

/// For `IN`, which needs at least one. No row has 0.
fn list(numbers: impl Iterator<Item = i64>) -> String {
    numbers.fold("0".to_owned(), |list, number| list + "," + &number.to_string())
}

fn is_orphan() -> Expr {
    Column::Epoch.is_null().or(Expr::cust("epoch NOT IN (SELECT epoch FROM leases)"))
}

pub(super) async fn void_races(transaction: &DatabaseTransaction) -> std::result::Result<(), DbErr> {
    void_where(transaction, is_orphan().and(Column::Game.eq(text(Game::NhatThoc))), Reason::ServerStopped).await
}
