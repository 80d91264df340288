//! Reading the standings: by points, then wins, then the older account first.

use std::collections::HashMap;

use hoilang_common::api::{Entry, Leaderboard, Totals};
use jiff::Timestamp;
use sea_orm::{
    ColumnTrait, Condition, DatabaseTransaction, EntityTrait, Order, PaginatorTrait, QueryFilter, QueryOrder,
    QuerySelect, Select,
};
use serde::{Deserialize, Serialize};

use super::{
    Board, Result, Store, begin_read,
    entities::{
        account,
        standing::{self, Column},
    },
    points::totals,
};
use crate::{identity::AccountId, paging};

/// Where a page of a leaderboard begins.
pub enum PageStart {
    Top,
    After(Place),
    Around(AccountId),
}

/// A row's place in the order: its points, wins and account.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place(i64, i64, i64);

impl Place {
    fn of(row: &standing::Model) -> Self {
        Self(row.points, row.wins, row.account_id)
    }

    /// The rows that rank above this one.
    fn better(self) -> Condition {
        let Self(points, wins, _) = self;
        let ahead = Condition::any().add(Column::Points.gt(points)).add(Column::Wins.gt(wins));
        Condition::all().add(Column::Points.gte(points)).add(ahead)
    }

    /// The rows that are listed before this one.
    fn before(self) -> Condition {
        let Self(points, wins, account) = self;
        let older = Condition::all().add(Column::Wins.eq(wins)).add(Column::AccountId.lt(account));
        let ahead = Condition::any().add(Column::Points.gt(points)).add(Column::Wins.gt(wins)).add(older);
        Condition::all().add(Column::Points.gte(points)).add(ahead)
    }

    /// The rows that are listed after this one.
    fn after(self) -> Condition {
        let Self(points, wins, account) = self;
        let newer = Condition::all().add(Column::Wins.eq(wins)).add(Column::AccountId.gt(account));
        let behind = Condition::any().add(Column::Points.lt(points)).add(Column::Wins.lt(wins)).add(newer);
        Condition::all().add(Column::Points.lte(points)).add(behind)
    }
}

/// One board at one moment, so that its rows, ranks and total agree.
struct Snapshot {
    transaction: DatabaseTransaction,
    key: String,
}

impl Store {
    /// A page of up to `limit` entries, or with no limit all that follow.
    pub async fn leaderboard(&self, board: Board, start: PageStart, limit: Option<usize>) -> Result<Leaderboard> {
        let snapshot = self.snapshot(board).await?;
        let total = snapshot.count(Condition::all()).await?;
        let after = match start {
            PageStart::Top => None,
            PageStart::After(place) => Some(place),
            PageStart::Around(account) => {
                snapshot.place_above(account, limit.map_or(total, |limit| limit as u64), total).await?
            }
        };
        let mut rows = (snapshot.in_order(Order::Desc).filter(Condition::all().add_option(after.map(Place::after))))
            .find_also_related(account::Entity)
            .limit(limit.map(|limit| limit as u64 + 1))
            .all(&snapshot.transaction)
            .await?;
        let last = limit.and_then(|limit| paging::cut(&mut rows, limit));
        let next_cursor = last.and_then(|(row, _)| paging::cursor(&Place::of(row)));
        Ok(Leaderboard::new(snapshot.ranked(rows).await?, total, next_cursor))
    }

    /// An account's overall totals, and its rank once it has played a ranked match.
    pub async fn standing(&self, account: AccountId) -> Result<(Totals, Option<u64>)> {
        let snapshot = self.snapshot(Board::default()).await?;
        Ok(match snapshot.row_of(account).await? {
            Some(row) => (totals(&row), Some(snapshot.count(Place::of(&row).better()).await? + 1)),
            None => (Totals::default(), None),
        })
    }

    /// The overall totals of those among `accounts` who have any.
    pub async fn totals(&self, accounts: impl Iterator<Item = AccountId>) -> Result<HashMap<AccountId, Totals>> {
        let rows = standing::Entity::find()
            .filter(Column::Board.eq(self.key_now(Board::default())))
            .filter(Column::AccountId.is_in(accounts.map(|account| account.0)))
            .all(&self.readers)
            .await?;
        Ok(rows.iter().map(|row| (AccountId(row.account_id), totals(row))).collect())
    }

    async fn snapshot(&self, board: Board) -> Result<Snapshot> {
        Ok(Snapshot { transaction: begin_read(&self.readers).await?, key: self.key_now(board) })
    }

    pub(super) fn key_now(&self, board: Board) -> String {
        board.key(self.day_of(Timestamp::now()))
    }
}

impl Snapshot {
    fn rows(&self) -> Select<standing::Entity> {
        standing::Entity::find().filter(Column::Board.eq(&self.key))
    }

    /// `Order::Desc` is the leaderboard's own order, and `Order::Asc` its reverse.
    fn in_order(&self, order: Order) -> Select<standing::Entity> {
        let accounts = if order == Order::Desc { Order::Asc } else { Order::Desc };
        self.rows()
            .order_by(Column::Points, order.clone())
            .order_by(Column::Wins, order)
            .order_by(Column::AccountId, accounts)
    }

    async fn count(&self, condition: Condition) -> Result<u64> {
        Ok(self.rows().filter(condition).count(&self.transaction).await?)
    }

    async fn row_of(&self, account: AccountId) -> Result<Option<standing::Model>> {
        Ok(self.rows().filter(Column::AccountId.eq(account.0)).one(&self.transaction).await?)
    }

    /// The row just above the page of `limit` that is centred on `account`, or that ends the board.
    async fn place_above(&self, account: AccountId, limit: u64, total: u64) -> Result<Option<Place>> {
        let Some(place) = self.row_of(account).await?.as_ref().map(Place::of) else { return Ok(None) };
        let below = total - self.count(place.before()).await? - 1;
        let shown_above = (limit / 2).max(limit.saturating_sub(below + 1));
        let above = self.in_order(Order::Asc).filter(place.before()).offset(shown_above).one(&self.transaction).await?;
        Ok(above.as_ref().map(Place::of))
    }

    /// Ranks consecutive rows. Those with equal points and wins share the rank of the first.
    async fn ranked(&self, rows: Vec<(standing::Model, Option<account::Model>)>) -> Result<Vec<Entry>> {
        let Some(first) = rows.first().map(|(row, _)| Place::of(row)) else { return Ok(Vec::new()) };
        let mut rank = self.count(first.better()).await? + 1;
        let mut score = (first.0, first.1);
        let positions = self.count(first.before()).await? + 1..;
        let entry = |(position, (row, account)): (u64, (standing::Model, Option<account::Model>))| {
            if (row.points, row.wins) != score {
                (rank, score) = (position, (row.points, row.wins));
            }
            Entry::new(rank, account.map(|account| account.name).unwrap_or_default(), totals(&row))
        };
        Ok(positions.zip(rows).map(entry).collect())
    }
}
