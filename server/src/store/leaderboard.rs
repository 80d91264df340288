//! Reading the standings: by points, then wins, then the older account first.

use std::{collections::HashMap, sync::atomic::Ordering};

use hoilang_common::api::{Entry, Leaderboard, Totals};
use jiff::Timestamp;
use sea_orm::{ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryResult};
use serde::{Deserialize, Serialize};

use super::{
    Board, Result, Store, begin_read,
    entities::standing::{self, Column},
    points::totals,
    sql::Parameters,
    tallies,
};
use crate::{identity::AccountId, paging};

/// How many entries of a whole leaderboard are in memory at a time.
const BATCH: usize = 2000;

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
    const TOP: Self = Self(i64::MAX, 0, 0);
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
    pub async fn leaderboard(&self, board: Board, start: PageStart, limit: usize) -> Result<Leaderboard> {
        let reading = async |connections| {
            let snapshot = Snapshot { transaction: begin_read(&connections).await?, key: self.key_now(board) };
            Ok(snapshot.page(start, limit).await?.0)
        };
        self.browsers.run(reading).await
    }

    /// Hands over a whole leaderboard as it is at one moment, a batch of entries at a time.
    pub async fn read_leaderboard(&self, board: Board, mut take: impl FnMut(&[Entry])) -> Result<()> {
        let transaction = self.browsers.run(async |connections| Ok(begin_read(&connections).await?)).await?;
        let snapshot = Snapshot { transaction, key: self.key_now(board) };
        let mut next = Some(PageStart::Top);
        while let Some(start) = next {
            let (page, last) = self.browsers.run(|_| snapshot.page(start, BATCH)).await?;
            take(&page.entries);
            next = last.map(PageStart::After);
        }
        Ok(())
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
    pub async fn totals(&self, accounts: &[AccountId]) -> Result<HashMap<AccountId, Totals>> {
        if accounts.is_empty() {
            return Ok(HashMap::new());
        }
        let rows = standing::Entity::find()
            .filter(Column::Board.eq(self.key_now(Board::default())))
            .filter(Column::AccountId.is_in(accounts.iter().map(|account| account.0)))
            .all(&self.browsers)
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
    /// With the place of its last row, if more follow.
    async fn page(&self, start: PageStart, limit: usize) -> Result<(Leaderboard, Option<Place>)> {
        let mut rows = match start {
            PageStart::Top => self.top(limit + 1).await?,
            PageStart::After(place) => self.beyond(place, Way::Down, limit + 1).await?,
            PageStart::Around(account) => self.around(account, limit).await?,
        };
        let last = paging::cut(&mut rows, limit).map(Row::place);
        let (points, wins) = rows.first().map_or((0, 0), |first| (first.totals.points, first.totals.wins));
        let counts = tallies::counts(&self.transaction, &self.key, points, wins).await?;
        let next_cursor = last.as_ref().and_then(paging::cursor);
        Ok((Leaderboard::new(ranked(rows, &counts), counts.total.cast_unsigned(), next_cursor), last))
    }

    /// The rows beyond a place, nearest first.
    ///
    /// They are three runs that an index can each seek to, where one condition would pass over everyone who ties.
    /// Both databases read the parts of a `UNION ALL` in turn, and stop at the limit.
    /// With a join for the names, PostgreSQL sometimes reads the accounts from the very first.
    async fn beyond(&self, Place(points, wins, account): Place, way: Way, limit: usize) -> Result<Vec<Row>> {
        if limit == 0 {
            return Ok(Vec::new());
        }
        let mut parameters = Parameters::default();
        let board = parameters.add(&self.key);
        let [points, wins, account] = [points, wins, account].map(|value| parameters.add(value));
        let (score_past, account_past, order) = match way {
            Way::Down => ("<", ">", "points DESC, wins DESC, account_id"),
            Way::Up => (">", "<", "points, wins, account_id DESC"),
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
        self.beyond(Place::TOP, Way::Down, limit).await
    }

    /// The page that is centred on `account` or that ends the board, with any one row after it.
    async fn around(&self, account: AccountId, limit: usize) -> Result<Vec<Row>> {
        let own = standing::Entity::find_by_id((account.0, self.key.clone())).one(&self.transaction).await?;
        let Some(standing::Model { points, wins, .. }) = own else { return self.top(limit + 1).await };
        let (own, just_above) = (Place(points, wins, account.0), Place(points, wins, account.0 - 1));
        let mut rows = self.beyond(own, Way::Up, limit / 2).await?;
        let below = self.beyond(just_above, Way::Down, limit + 1 - rows.len()).await?;
        if let Some(highest) = rows.last().map(Row::place) {
            let lacking = limit.saturating_sub(rows.len() + below.len());
            rows.extend(self.beyond(highest, Way::Up, lacking).await?);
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
