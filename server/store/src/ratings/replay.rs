//! Working ratings out again from the stored games.

use std::{collections::HashMap, mem};

use hoilang_common::Game;
use hoilang_core::Rating;
use sea_orm::{ConnectionTrait, DatabaseConnection, DatabaseTransaction, QueryResult};

use super::{
    Ratings,
    rows::{self, Change, STATE, Writes},
};
use crate::db::{Parameters, Result, begin_read, begin_write, entities::ENDED, locks::Lock, parse_some, text, texts};

const MATCHES_A_BATCH: usize = 5000;
const MATCHES_A_REPORT: usize = 20 * MATCHES_A_BATCH;
/// It is written as the index has it.
const RATED: &str = "ranked AND game <> 'nhat_thoc'";

struct Seat {
    ended_at: i64,
    match_id: String,
    is_void: bool,
    id: i64,
    account: Option<i64>,
    outcome: Option<String>,
    stored: Option<Change>,
}

struct Replay<'a> {
    transaction: &'a DatabaseTransaction,
    game: Game,
    /// Whether it begins with the first game. Otherwise it redoes only the games of those whom a void one has touched.
    is_whole: bool,
    only_counts: bool,
    /// The ratings that it has worked out so far.
    ratings: HashMap<i64, Rating>,
    writes: Writes,
    corrected: usize,
}

impl Ratings {
    /// Makes every rating follow from the games again, and says how many rows did not. A running hall's results wait
    /// for it only if any did not.
    pub async fn rebuild(&self) -> Result<usize> {
        let db = self.db.clone();
        let rebuilding = async move || {
            let reading = begin_read(&db.readers.without_deadline()).await?;
            let wrong = replay_all(&reading, true).await?;
            reading.commit().await?;
            if wrong > 0 {
                let writing = begin_write(&db.writer.without_deadline()).await?;
                Lock::Ratings.take(&writing).await?;
                replay_all(&writing, false).await?;
                writing.commit().await?;
            }
            Ok(wrong)
        };
        self.db.jobs.run(rebuilding).await?
    }
}

/// Rates the games of a database from before there were ratings. It does nothing to any other.
pub(crate) async fn fill_in(database: &DatabaseConnection) -> Result<()> {
    let unrated = format!(
        "SELECT id FROM matches WHERE {RATED} AND status = '{ENDED}' AND NOT EXISTS (SELECT 1 FROM rating_changes) LIMIT 1"
    );
    if !texts(database, &unrated).await?.is_empty() {
        let transaction = begin_write(database).await?;
        Lock::Ratings.take(&transaction).await?;
        replay_all(&transaction, false).await?;
        transaction.commit().await?;
    }
    Ok(())
}

/// Undoes the games that have been voided, of which the first ended then.
pub(crate) async fn redo_from(transaction: &DatabaseTransaction, game: Game, ended_at: i64) -> Result<()> {
    Replay { is_whole: false, ..Replay::new(transaction, game) }.run(ended_at).await.map(drop)
}

async fn replay_all(transaction: &DatabaseTransaction, only_counts: bool) -> Result<usize> {
    let mut corrected = 0;
    for game in Game::ALL.into_iter().filter(|&game| game != Game::NhatThoc) {
        corrected += Replay { only_counts, ..Replay::new(transaction, game) }.run(i64::MIN).await?;
    }
    Ok(corrected)
}

impl<'a> Replay<'a> {
    fn new(transaction: &'a DatabaseTransaction, game: Game) -> Self {
        let writes = Writes::default();
        Self { transaction, game, is_whole: true, only_counts: false, ratings: HashMap::new(), writes, corrected: 0 }
    }

    async fn run(mut self, from: i64) -> Result<usize> {
        let mut after = (from, String::new());
        for batches in 1.. {
            let seats = self.seats_after(after).await?;
            let Some(last) = seats.last() else { break };
            after = (last.ended_at, last.match_id.clone());
            for players in seats.chunk_by(|one, other| one.match_id == other.match_id) {
                self.replay(players)?;
            }
            self.store().await?;
            if (batches * MATCHES_A_BATCH).is_multiple_of(MATCHES_A_REPORT) {
                tracing::info!(
                    game = text(self.game),
                    matches = batches * MATCHES_A_BATCH,
                    "ratings are being computed"
                );
            }
        }
        let stored = if self.is_whole { self.stored_ratings().await? } else { HashMap::new() };
        for &account in stored.keys() {
            self.ratings.entry(account).or_insert(Rating::NEWCOMER);
        }
        let changed = self.ratings.iter().filter(|(account, rating)| stored.get(account) != Some(rating));
        self.writes.ratings.extend(changed.map(|(&account, &rating)| (account, self.game, rating)));
        self.store().await?;
        Ok(self.corrected)
    }

    fn replay(&mut self, seats: &[Seat]) -> Result<()> {
        let [first, second] = seats else { return Ok(()) };
        if first.is_void {
            for seat in seats {
                self.writes.undone.extend(seat.stored.map(|_| seat.id));
                if let Some(account) = seat.account.filter(|_| seat.stored.is_some()) {
                    self.ratings.insert(account, self.before(seat));
                }
            }
            return Ok(());
        }
        let is_touched = |seat: &Seat| seat.account.is_some_and(|account| self.ratings.contains_key(&account));
        if self.is_whole || seats.iter().any(is_touched) {
            let before = [first, second].map(|seat| self.before(seat));
            let outcome = parse_some(first.outcome.as_deref(), "outcome")?;
            let after = rows::after_game(before, outcome, second.outcome.as_deref(), first.ended_at);
            for ((seat, before), after) in seats.iter().zip(before).zip(after) {
                let change = Change::new(before, after);
                self.writes.changes.extend((seat.stored != Some(change)).then_some((seat.id, change)));
                self.ratings.extend(seat.account.map(|account| (account, after)));
            }
        }
        Ok(())
    }

    /// The rating that a seat's player came with.
    fn before(&self, seat: &Seat) -> Rating {
        let worked_out = seat.account.and_then(|account| self.ratings.get(&account).copied());
        let is_trusted = !self.is_whole || seat.account.is_none();
        worked_out.or(seat.stored.filter(|_| is_trusted).map(|change| change.before)).unwrap_or(Rating::NEWCOMER)
    }

    async fn store(&mut self) -> Result<()> {
        let writes = mem::take(&mut self.writes);
        self.corrected += writes.count();
        if self.only_counts { Ok(()) } else { writes.store(self.transaction).await }
    }

    async fn seats_after(&self, (ended_at, id): (i64, String)) -> Result<Vec<Seat>> {
        let mut parameters = Parameters::default();
        let query = format!(
            "SELECT ended_at, match_id, status, participants.id, account_id, outcome, rating_after, {STATE}
             FROM (
                 SELECT id, ended_at, status FROM matches WHERE {RATED} AND game = {} AND (ended_at, id) > ({}, {})
                 ORDER BY ended_at, id LIMIT {MATCHES_A_BATCH}
             ) AS batch
             JOIN participants ON match_id = batch.id LEFT JOIN rating_changes ON participant_id = participants.id
             ORDER BY ended_at, batch.id, seat",
            parameters.add(text(self.game)),
            parameters.add(ended_at),
            parameters.add(id),
        );
        self.transaction.query_all_raw(parameters.of(query, self.transaction)).await?.iter().map(Seat::read).collect()
    }

    async fn stored_ratings(&self) -> Result<HashMap<i64, Rating>> {
        let query = format!("SELECT account_id, {STATE} FROM ratings WHERE game = '{}'", text(self.game));
        let mut ratings = HashMap::new();
        for row in self.transaction.query_all_raw(Parameters::default().of(query, self.transaction)).await? {
            let account: i64 = row.try_get_by_index(0)?;
            ratings.extend(rows::read(&row, 1)?.map(|rating| (account, rating)));
        }
        Ok(ratings)
    }
}

impl Seat {
    fn read(row: &QueryResult) -> Result<Self> {
        let (ended_at, match_id, status, id, account, outcome, rating_after): (_, _, String, _, _, _, Option<i64>) =
            row.try_get_many_by_index()?;
        let stored =
            rows::read(row, 7)?.zip(rating_after).map(|(before, rating_after)| Change { before, rating_after });
        Ok(Self { ended_at, match_id, is_void: status != ENDED, id, account, outcome, stored })
    }
}
