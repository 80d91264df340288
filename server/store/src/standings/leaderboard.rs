//! Reading the standings: by points, then wins, then the older account first.

use std::{cmp::Reverse, collections::HashMap};

use hoilang_common::Totals;
use hoilang_core::{AccountId, paging};
use sea_orm::{ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryResult};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use super::{Standings, board::Board, points::totals, tallies};
use crate::db::{
    Db, Parameters, Result, begin_read,
    entities::{standing, standing::Column},
};

/// How many entries of a whole leaderboard are in memory at a time.
const BATCH: usize = 2000;

pub struct LeaderboardPage {
    pub rows: Vec<RankedRow>,
    /// How many the whole leaderboard lists.
    pub total: u64,
    /// The place of its last row, if more follow.
    pub next: Option<LeaderboardCursor>,
}

pub struct RankedRow {
    pub rank: u64,
    pub account: AccountId,
    pub name: String,
    pub totals: Totals,
}

/// Where a page of a leaderboard begins.
pub enum PageStart {
    Top,
    After(LeaderboardCursor),
    Around(AccountId),
}

/// A row's place in the order: its points, wins and account.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LeaderboardCursor(i64, i64, i64);

#[derive(Clone, Copy)]
enum Direction {
    Down,
    Up,
}

impl LeaderboardCursor {
    const TOP: Self = Self(i64::MAX, 0, 0);

    /// The score that decides the rank, and then the account.
    fn order(self) -> (Reverse<(i64, i64)>, i64) {
        (Reverse((self.0, self.1)), self.2)
    }
}

struct Row {
    account: i64,
    name: String,
    totals: Totals,
}

impl Row {
    fn read(row: &QueryResult) -> Result<Self> {
        let (account, name, points, wins, draws, losses) = row.try_get_many_by_index()?;
        Ok(Self { account, name, totals: Totals::new(points, wins, draws, losses) })
    }

    fn place(&self) -> LeaderboardCursor {
        LeaderboardCursor(self.totals.points, self.totals.wins, self.account)
    }
}

/// One board at one moment, so that its rows, ranks and total agree.
struct Snapshot {
    transaction: DatabaseTransaction,
    key: String,
}

impl Standings {
    pub async fn page(&self, board: Board, start: PageStart, limit: usize) -> Result<LeaderboardPage> {
        let db = self.db.clone();
        let key = board.key_now(&db);
        let reading = async move |connections| {
            Snapshot { transaction: begin_read(&connections).await?, key }.page(start, limit).await
        };
        self.db.jobs.run(async move || db.browsers.run(reading).await).await?
    }

    /// The same among one group's members, who are few enough to be read whole.
    pub async fn group_page(
        &self,
        board: Board,
        group: i64,
        start: PageStart,
        limit: usize,
    ) -> Result<LeaderboardPage> {
        let mut parameters = Parameters::default();
        let query = format!(
            "SELECT account_id, (SELECT name FROM accounts WHERE id = account_id), points, wins, draws, losses
             FROM standings WHERE board = {} AND account_id IN (SELECT account_id FROM group_members WHERE group_id = {group})",
            parameters.add(board.key_now(&self.db))
        );
        let found = self.db.browsers.query_all_raw(parameters.of(query, &self.db.browsers)).await?;
        let mut all = found.iter().map(Row::read).collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|row| row.place().order());
        let first = match start {
            PageStart::Top => 0,
            PageStart::After(place) => all.partition_point(|row| row.place().order() <= place.order()),
            PageStart::Around(account) => {
                let own = all.iter().position(|row| row.account == account.0).unwrap_or(0);
                own.saturating_sub(limit / 2).min(all.len().saturating_sub(limit))
            }
        };
        let end = first.saturating_add(limit);
        let next = all.get(end).and(all.get(end - 1)).map(Row::place);
        let ranked = |row: &Row| {
            let better = all.partition_point(|other| other.place().order().0 < row.place().order().0);
            RankedRow {
                rank: better as u64 + 1,
                account: AccountId(row.account),
                name: row.name.clone(),
                totals: row.totals,
            }
        };
        Ok(LeaderboardPage {
            rows: all.iter().skip(first).take(limit).map(ranked).collect(),
            total: all.len() as u64,
            next,
        })
    }

    /// A whole leaderboard as it is at one moment, a batch of rows at a time.
    pub fn whole(&self, board: Board) -> mpsc::Receiver<Result<Vec<RankedRow>>> {
        let (batches, receiver) = mpsc::channel(1);
        let db = self.db.clone();
        self.db.jobs.spawn(async move || {
            if let Err(error) = send_batches(&db, board, &batches).await {
                let _ = batches.send(Err(error)).await;
            }
        });
        receiver
    }

    /// An account's overall totals, and its rank once it has played a ranked match.
    pub async fn of(&self, account: AccountId) -> Result<(Totals, Option<u64>)> {
        let key = Board::default().key_now(&self.db);
        let Some(row) = standing::Entity::find_by_id((account.0, key)).one(&self.db.readers).await? else {
            return Ok((Totals::default(), None));
        };
        let counts = tallies::counts(&self.db.readers, &row.board, row.points, row.wins).await?;
        Ok((totals(&row), Some(counts.better.cast_unsigned() + 1)))
    }

    /// The overall totals of those among `accounts` who have any.
    pub async fn totals(&self, accounts: &[AccountId]) -> Result<HashMap<AccountId, Totals>> {
        if accounts.is_empty() {
            return Ok(HashMap::new());
        }
        let rows = standing::Entity::find()
            .filter(Column::Board.eq(Board::default().key_now(&self.db)))
            .filter(Column::AccountId.is_in(accounts.iter().map(|account| account.0)))
            .all(&self.db.browsers)
            .await?;
        Ok(rows.iter().map(|row| (AccountId(row.account_id), totals(row))).collect())
    }
}

async fn send_batches(db: &Db, board: Board, batches: &mpsc::Sender<Result<Vec<RankedRow>>>) -> Result<()> {
    let transaction = db.browsers.run(async |connections| Ok(begin_read(&connections).await?)).await?;
    let snapshot = Snapshot { transaction, key: board.key_now(db) };
    let mut next = Some(PageStart::Top);
    while let Some(start) = next {
        let page = db.browsers.run(|_| snapshot.page(start, BATCH)).await?;
        let is_wanted = batches.send(Ok(page.rows)).await.is_ok();
        next = page.next.filter(|_| is_wanted).map(PageStart::After);
    }
    Ok(())
}

impl Snapshot {
    async fn page(&self, start: PageStart, limit: usize) -> Result<LeaderboardPage> {
        let mut rows = match start {
            PageStart::Top => self.top(limit + 1).await?,
            PageStart::After(place) => self.beyond(place, Direction::Down, limit + 1).await?,
            PageStart::Around(account) => self.around(account, limit).await?,
        };
        let last = paging::cut(&mut rows, limit).map(Row::place);
        let (points, wins) = rows.first().map_or((0, 0), |first| (first.totals.points, first.totals.wins));
        let counts = tallies::counts(&self.transaction, &self.key, points, wins).await?;
        Ok(LeaderboardPage { rows: ranked(rows, &counts), total: counts.total.cast_unsigned(), next: last })
    }

    /// The rows beyond a place, nearest first.
    ///
    /// They are three runs that an index can each seek to, where one condition would pass over everyone who ties.
    /// Both databases read the parts of a `UNION ALL` in turn, and stop at the limit.
    /// With a join for the names, PostgreSQL sometimes reads the accounts from the very first.
    async fn beyond(
        &self,
        LeaderboardCursor(points, wins, account): LeaderboardCursor,
        way: Direction,
        limit: usize,
    ) -> Result<Vec<Row>> {
        if limit == 0 {
            return Ok(Vec::new());
        }
        let mut parameters = Parameters::default();
        let board = parameters.add(&self.key);
        let [points, wins, account] = [points, wins, account].map(|value| parameters.add(value));
        let (score_past, account_past, order) = match way {
            Direction::Down => ("<", ">", "points DESC, wins DESC, account_id"),
            Direction::Up => (">", "<", "points, wins, account_id DESC"),
        };
        let runs = [
            format!("points = {points} AND wins = {wins} AND account_id {account_past} {account}"),
            format!("points = {points} AND wins {score_past} {wins}"),
            format!("points {score_past} {points}"),
        ];
        let select = |run: String| {
            format!(
                "SELECT account_id, (SELECT name FROM accounts WHERE id = account_id), points, wins, draws, losses
                FROM (SELECT * FROM standings WHERE board = {board} AND {run} ORDER BY {order} LIMIT {limit}) AS run"
            )
        };
        let query = parameters.of(format!("{} LIMIT {limit}", runs.map(select).join(" UNION ALL ")), &self.transaction);
        self.transaction.query_all_raw(query).await?.iter().map(Row::read).collect()
    }

    async fn top(&self, limit: usize) -> Result<Vec<Row>> {
        self.beyond(LeaderboardCursor::TOP, Direction::Down, limit).await
    }

    /// The page that is centred on `account` or that ends the board, with any one row after it.
    async fn around(&self, account: AccountId, limit: usize) -> Result<Vec<Row>> {
        let own = standing::Entity::find_by_id((account.0, self.key.clone())).one(&self.transaction).await?;
        let Some(standing::Model { points, wins, .. }) = own else { return self.top(limit + 1).await };
        let own = LeaderboardCursor(points, wins, account.0);
        let just_above = LeaderboardCursor(points, wins, account.0 - 1);
        let mut rows = self.beyond(own, Direction::Up, limit / 2).await?;
        let below = self.beyond(just_above, Direction::Down, limit + 1 - rows.len()).await?;
        if let Some(highest) = rows.last().map(Row::place) {
            let lacking = limit.saturating_sub(rows.len() + below.len());
            rows.extend(self.beyond(highest, Direction::Up, lacking).await?);
        }
        Ok(rows.into_iter().rev().chain(below).collect())
    }
}

/// Ranks consecutive rows, given the counts for the first. Those with equal points and wins share a rank.
fn ranked(rows: Vec<Row>, first: &tallies::Counts) -> Vec<RankedRow> {
    let mut entries = Vec::with_capacity(rows.len());
    let mut rank = first.better.cast_unsigned() + 1;
    let mut first_tie = Some(first.equal.cast_unsigned());
    for tie in rows.chunk_by(|a, b| (a.totals.points, a.totals.wins) == (b.totals.points, b.totals.wins)) {
        entries.extend(tie.iter().map(|row| RankedRow {
            rank,
            account: AccountId(row.account),
            name: row.name.clone(),
            totals: row.totals,
        }));
        // The first tie may have begun on an earlier page.
        rank += first_tie.take().unwrap_or(tie.len() as u64);
    }
    entries
}
