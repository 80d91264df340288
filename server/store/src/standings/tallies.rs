//! How many players have each score, so that a rank is a sum of a few hundred rows however many are ranked.
//!
//! Each count is the sum of its parts. A write changes a part that no other is changing, so none waits for another.

use std::collections::BTreeMap;

use hoilang_core::AccountId;
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, FromQueryResult, QueryFilter, Set, Statement,
};

use crate::db::{
    Result, StoreError,
    entities::{standing, tally},
    insert_all,
    locks::{self, Lock},
};

/// The points in a band. It is stored, so changing it needs a migration.
const BAND: i64 = 32;

/// What changes to some standings do to the tallies.
#[derive(Default)]
pub struct TallyChanges(BTreeMap<(String, i64, i64, i64), i64>);

impl TallyChanges {
    pub fn leave(&mut self, row: &standing::Model) {
        self.count(row, -1);
    }

    pub fn arrive(&mut self, row: &standing::Model) {
        self.count(row, 1);
    }

    fn count(&mut self, row: &standing::Model, players: i64) {
        for (width, points, wins) in [(1, row.points, row.wins), (BAND, row.points / BAND * BAND, 0)] {
            *self.0.entry((row.board.clone(), width, points, wins)).or_default() += players;
        }
    }

    pub async fn store(mut self, transaction: &DatabaseTransaction) -> Result<()> {
        const ADDING: &str =
            "ON CONFLICT (board, width, points, wins, part) DO UPDATE SET players = tallies.players + excluded.players";
        self.0.retain(|_, players| *players != 0);
        if self.0.is_empty() {
            return Ok(());
        }
        let part = locks::free_tally_part(transaction).await?;
        let row = |((board, width, points, wins), players)| tally::ActiveModel {
            board: Set(board),
            width: Set(width),
            points: Set(points),
            wins: Set(wins),
            players: Set(players),
            part: Set(part),
        };
        insert_all(transaction, self.0.into_iter().map(row), ADDING).await.map(drop)
    }
}

/// Where a score stands on a board.
#[derive(FromQueryResult)]
pub struct Counts {
    pub total: i64,
    pub better: i64,
    pub equal: i64,
}

pub async fn counts(connection: &impl ConnectionTrait, board: &str, points: i64, wins: i64) -> Result<Counts> {
    let sum = |rows: &str| {
        format!("(SELECT CAST(COALESCE(SUM(players), 0) AS bigint) FROM tallies WHERE board = $1 AND {rows})")
    };
    let query = format!(
        "SELECT {} AS total, {} + {} AS better, {} AS equal",
        sum("width = $2"),
        sum("width = $2 AND points >= $3"),
        sum("width = 1 AND points >= $4 AND points < $3 AND (points > $4 OR wins > $5)"),
        sum("width = 1 AND points = $4 AND wins = $5"),
    );
    let values = [board.into(), BAND.into(), ((points / BAND + 1) * BAND).into(), points.into(), wins.into()];
    let query = Statement::from_sql_and_values(connection.get_database_backend(), query, values);
    Counts::find_by_statement(query).one(connection).await?.ok_or(StoreError::Damaged("tally"))
}

/// Counts a board's standings afresh, and adds the difference. One query sees both at one moment, so results can go on.
pub async fn recount(transaction: &DatabaseTransaction, board: &str) -> Result<()> {
    Lock::Recount.take(transaction).await?;
    let query = format!(
        "SELECT CAST(width AS bigint), points, wins, CAST(SUM(players) AS bigint) FROM (
            SELECT 1 AS width, points, wins, COUNT(*) AS players FROM standings WHERE board = $1 GROUP BY 2, 3
            UNION ALL SELECT {BAND}, points / {BAND} * {BAND}, 0, COUNT(*) FROM standings WHERE board = $1 GROUP BY 2
            UNION ALL SELECT width, points, wins, -players FROM tallies WHERE board = $1
        ) AS counts GROUP BY 1, 2, 3 HAVING SUM(players) <> 0"
    );
    let query = Statement::from_sql_and_values(transaction.get_database_backend(), query, [board.into()]);
    let mut changes = TallyChanges::default();
    for row in transaction.query_all_raw(query).await? {
        let (width, points, wins, missing) = row.try_get_many_by_index()?;
        changes.0.insert((board.to_owned(), width, points, wins), missing);
    }
    changes.store(transaction).await
}

/// For an account whose standings are about to be deleted.
pub(crate) async fn strike_from_tallies(transaction: &DatabaseTransaction, account: AccountId) -> Result<()> {
    let mut changes = TallyChanges::default();
    for row in standing::Entity::find().filter(standing::Column::AccountId.eq(account.0)).all(transaction).await? {
        changes.leave(&row);
    }
    changes.store(transaction).await
}
