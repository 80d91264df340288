//! Reading the standings: by points, then wins, then the older account first.

use std::{collections::HashMap, sync::atomic::Ordering};

use hoilang_common::api::{Entry, Leaderboard, Totals};
use jiff::Timestamp;
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect,
    sea_query::{Expr, ExprTrait},
};
use serde::{Deserialize, Serialize};

use super::{
    Board, Result, Store, begin_read,
    entities::{
        account,
        standing::{self, Column},
    },
    points::totals,
    tallies,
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

#[derive(Clone, Copy)]
enum Way {
    Down,
    Up,
}

impl Place {
    /// The rows beyond this one, nearest first, as three runs that an index can each seek to.
    /// One condition for all would have to pass over everyone who ties with it.
    fn beyond(self, way: Way) -> [Expr; 3] {
        let Self(points, wins, account) = self;
        let (accounts, other_wins, other_points) = match way {
            Way::Down => (Column::AccountId.gt(account), Column::Wins.lt(wins), Column::Points.lt(points)),
            Way::Up => (Column::AccountId.lt(account), Column::Wins.gt(wins), Column::Points.gt(points)),
        };
        let level = || Column::Points.eq(points);
        [level().and(Column::Wins.eq(wins)).and(accounts), level().and(other_wins), other_points]
    }
}

struct Row {
    account: i64,
    name: String,
    totals: Totals,
}

impl Row {
    fn place(&self) -> Place {
        Place(self.totals.points, self.totals.wins, self.account)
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
        let snapshot = Snapshot { transaction: begin_read(&self.readers).await?, key: self.key_now(board) };
        let limit = limit.unwrap_or(u32::MAX as usize);
        let mut rows = match start {
            PageStart::Top => snapshot.top(limit + 1).await?,
            PageStart::After(place) => snapshot.rows(place.beyond(Way::Down), Way::Down, limit + 1).await?,
            PageStart::Around(account) => snapshot.around(account, limit).await?,
        };
        let next_cursor = paging::cut(&mut rows, limit).and_then(|row| paging::cursor(&row.place()));
        let (points, wins) = rows.first().map_or((0, 0), |first| (first.totals.points, first.totals.wins));
        let counts = tallies::counts(&snapshot.transaction, &snapshot.key, points, wins).await?;
        Ok(Leaderboard::new(ranked(rows, &counts), counts.total.cast_unsigned(), next_cursor))
    }

    /// An account's overall totals, and its rank once it has played a ranked match.
    pub async fn standing(&self, account: AccountId) -> Result<(Totals, Option<u64>)> {
        let key = self.key_now(Board::default());
        let Some(row) = standing::Entity::find_by_id((account.0, key)).one(&self.readers).await? else {
            return Ok((Totals::default(), None));
        };
        let counts = tallies::counts(&self.readers, &row.board, row.points, row.wins).await?;
        Ok((totals(&row), Some(counts.better.cast_unsigned() + 1)))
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

    /// A number that has risen by the time anyone hears that this hall has changed a standing.
    pub fn standings_version(&self) -> u64 {
        match self.lease() {
            // Another node may have, at any moment.
            Some(_) => self.standings_version.fetch_add(1, Ordering::AcqRel),
            None => self.standings_version.load(Ordering::Acquire),
        }
    }

    pub(super) fn note_new_standings(&self) {
        self.standings_version.fetch_add(1, Ordering::AcqRel);
    }

    pub(super) fn key_now(&self, board: Board) -> String {
        board.key(self.day_of(Timestamp::now()))
    }
}

impl Snapshot {
    async fn rows(&self, runs: impl IntoIterator<Item = Expr>, way: Way, limit: usize) -> Result<Vec<Row>> {
        let (scores, accounts) = match way {
            Way::Down => (Order::Desc, Order::Asc),
            Way::Up => (Order::Asc, Order::Desc),
        };
        let mut rows = Vec::new();
        for run in runs {
            if rows.len() == limit {
                break;
            }
            let query = (standing::Entity::find().select_only())
                .columns([Column::AccountId, Column::Points, Column::Wins, Column::Draws, Column::Losses])
                .column(account::Column::Name)
                .left_join(account::Entity)
                .filter(Column::Board.eq(&self.key).and(run))
                .order_by(Column::Points, scores.clone())
                .order_by(Column::Wins, scores.clone())
                .order_by(Column::AccountId, accounts.clone())
                .limit((limit - rows.len()) as u64);
            let row = |(account, points, wins, draws, losses, name)| Row {
                account,
                name,
                totals: Totals::new(points, wins, draws, losses),
            };
            rows.extend(query.into_tuple().all(&self.transaction).await?.into_iter().map(row));
        }
        Ok(rows)
    }

    async fn top(&self, limit: usize) -> Result<Vec<Row>> {
        self.rows([Column::Points.lt(i64::MAX)], Way::Down, limit).await
    }

    /// The page that is centred on `account` or that ends the board, with any one row after it.
    async fn around(&self, account: AccountId, limit: usize) -> Result<Vec<Row>> {
        let own = standing::Entity::find_by_id((account.0, self.key.clone())).one(&self.transaction).await?;
        let Some(standing::Model { points, wins, .. }) = own else { return self.top(limit + 1).await };
        let (own, just_above) = (Place(points, wins, account.0), Place(points, wins, account.0 - 1));
        let mut rows = self.rows(own.beyond(Way::Up), Way::Up, limit / 2).await?;
        let below = self.rows(just_above.beyond(Way::Down), Way::Down, limit + 1 - rows.len()).await?;
        if let Some(highest) = rows.last().map(Row::place) {
            let lacking = limit.saturating_sub(rows.len() + below.len());
            rows.extend(self.rows(highest.beyond(Way::Up), Way::Up, lacking).await?);
        }
        Ok(rows.into_iter().rev().chain(below).collect())
    }
}

/// Ranks consecutive rows, given the counts for the first. Those with equal points and wins share a rank.
fn ranked(rows: Vec<Row>, first: &tallies::Counts) -> Vec<Entry> {
    let mut entries = Vec::with_capacity(rows.len());
    let (mut rank, mut first_tie) = (first.better.cast_unsigned() + 1, Some(first.equal.cast_unsigned()));
    for tie in rows.chunk_by(|a, b| (a.totals.points, a.totals.wins) == (b.totals.points, b.totals.wins)) {
        entries.extend(tie.iter().map(|row| Entry::new(rank, row.name.clone(), row.totals)));
        // The first tie may have begun on an earlier page.
        rank += first_tie.take().unwrap_or(tie.len() as u64);
    }
    entries
}
