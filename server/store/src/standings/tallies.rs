//! How many players have each score, so that a rank is a sum of a few hundred rows however many are ranked.

use std::collections::BTreeMap;

use hoilang_core::AccountId;
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, FromQueryResult, QueryFilter, Set, Statement,
    sea_query::{Expr, ExprTrait, OnConflict},
};

use crate::db::{
    ROWS_A_STATEMENT, Result, StoreError,
    entities::{standing, tally},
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

    pub async fn store(self, transaction: &DatabaseTransaction) -> Result<()> {
        use tally::Column::{Board, Players, Points, Width, Wins};
        let row = |((board, width, points, wins), players)| tally::ActiveModel {
            board: Set(board),
            width: Set(width),
            points: Set(points),
            wins: Set(wins),
            players: Set(players),
        };
        let mut rows = self.0.into_iter().filter(|&(_, players)| players != 0).map(row).peekable();
        while rows.peek().is_some() {
            let sum = Expr::col((tally::Entity, Players)).add(Expr::col(("excluded", Players)));
            let adding = OnConflict::columns([Board, Width, Points, Wins]).value(Players, sum).to_owned();
            let insert = tally::Entity::insert_many(rows.by_ref().take(ROWS_A_STATEMENT));
            insert.on_conflict(adding).exec_without_returning(transaction).await?;
        }
        Ok(())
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

/// Counts a board's standings afresh.
pub async fn recount(transaction: &DatabaseTransaction, board: &str) -> Result<()> {
    tally::Entity::delete_many().filter(tally::Column::Board.eq(board)).exec(transaction).await?;
    for counting in [
        "1, points, wins, COUNT(*) FROM standings WHERE board = $1 GROUP BY 1, 3, 4".to_owned(),
        format!("{BAND}, points / {BAND} * {BAND}, 0, SUM(players) FROM tallies WHERE board = $1 GROUP BY 1, 3"),
    ] {
        let backend = transaction.get_database_backend();
        let insert = format!("INSERT INTO tallies SELECT board, {counting}");
        transaction.execute_raw(Statement::from_sql_and_values(backend, insert, [board.into()])).await?;
    }
    Ok(())
}

/// For an account whose standings are about to be deleted.
pub(crate) async fn strike_from_tallies(transaction: &DatabaseTransaction, account: AccountId) -> Result<()> {
    let mut changes = TallyChanges::default();
    for row in standing::Entity::find().filter(standing::Column::AccountId.eq(account.0)).all(transaction).await? {
        changes.leave(&row);
    }
    changes.store(transaction).await
}
