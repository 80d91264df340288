//! Everything that is kept. No other module touches sea-orm.

mod accounts;
mod achievements;
mod backup;
mod blocks;
mod board;
mod copying;
mod drafts;
mod entities;
mod history;
mod leaderboard;
mod leases;
mod location;
mod matches;
mod migrating;
mod moderation;
mod notices;
mod open;
mod orphans;
mod points;
mod pool;
mod postgres;
mod ranking;
mod reading_tokens;
mod results;
mod revivals;
mod scribe;
mod search;
mod sql;
mod sqlite;
mod tallies;
#[cfg(test)]
mod tests;
mod tokens;
mod unfinished;

use std::{
    sync::{Arc, atomic::AtomicU64},
    time::Duration,
};

use hoilang_common::{ErrorCode, protocol::Refusal};
use jiff::{Timestamp, tz::TimeZone};
use sea_orm::{
    AccessMode, ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, IsolationLevel,
    SqliteTransactionMode, TransactionOptions, TransactionTrait,
};

pub use accounts::{Account, NewAccount};
pub use backup::{Restored, back_up, restore};
pub use board::Board;
pub use history::MatchLine;
pub use leaderboard::PageStart;
pub use leases::{Lease, Member};
pub use location::Location;
pub use moderation::Renamed;
pub use notices::Notice;
pub use open::OpenError;
pub use points::Annulled;
use pool::Pool;
pub use ranking::Ranking;
pub use search::Found;
pub use tokens::Asker;

use crate::metrics::StoreMeters;

/// How long a query waits for a connection, and then for another program's lock.
const PATIENCE: Duration = Duration::from_secs(4);
/// Few enough that their values fit in one statement.
const ROWS_A_STATEMENT: usize = 1000;

#[derive(Clone)]
pub struct Store {
    /// One connection, so that writes are made in the order of asking. Never use it inside [`Store::write`].
    writer: Pool,
    /// For what signing in and playing have to read.
    readers: Pool,
    /// For leaderboards, histories and searches, so that no crowd of those keeps a player waiting.
    browsers: Pool,
    scribe: scribe::Queue,
    standings_version: Arc<AtomicU64>,
    hall_id: Arc<str>,
    time_zone: TimeZone,
    meters: StoreMeters,
    claim: Claim,
}

/// What keeps a second hall off the database, since it would void the first one's races.
#[derive(Clone)]
enum Claim {
    /// An admin's command makes none.
    None,
    Sqlite(Arc<sqlite::Claim>),
    Postgres(Arc<postgres::Claim>),
    /// One node of several, which keep off all but each other.
    Node(Arc<Lease>),
}

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Database(#[from] DbErr),
    #[error("the database does not answer")]
    Silent,
    #[error("the database's file has been deleted or replaced")]
    Gone,
    #[error("this node's lease has run out")]
    Lapsed,
    #[error("{}", ErrorCode::PlayerChanged)]
    StalePlayer,
    #[error("a commit was not confirmed: {0}")]
    Unconfirmed(DbErr),
    /// What failed a whole group of writes.
    #[error(transparent)]
    Shared(Arc<StoreError>),
    #[error("an earlier write has just failed")]
    NotTried,
    #[error("a stored value cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("a stored {0} cannot be read")]
    Damaged(&'static str),
}

impl StoreError {
    /// Whether it is about what was being written, so that other writes may well succeed.
    fn lies_in_the_data(&self) -> bool {
        matches!(self, Self::Json(_) | Self::Damaged(_) | Self::StalePlayer)
            || matches!(self, Self::Database(error) if error.sql_err().is_some())
    }

    fn is_stale_player(&self) -> bool {
        matches!(self, Self::StalePlayer) || matches!(self, Self::Shared(cause) if cause.is_stale_player())
    }

    /// Whether a write that failed so may have been made, with only its answer lost.
    pub fn leaves_doubt(&self) -> bool {
        match self {
            Self::Shared(cause) => cause.leaves_doubt(),
            _ => matches!(self, Self::Silent | Self::Unconfirmed(_)),
        }
    }
}

/// The cause goes to the log, and never to a client.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        if error.is_stale_player() {
            return ErrorCode::PlayerChanged.into();
        }
        tracing::error!(%error, "the database failed");
        ErrorCode::StorageUnavailable.into()
    }
}

impl Store {
    pub fn hall_id(&self) -> &str {
        &self.hall_id
    }

    /// Makes all of `change` or none of it.
    async fn write<T>(&self, change: impl AsyncFnOnce(&DatabaseTransaction) -> Result<T>) -> Result<T> {
        let _timer = self.meters.write.start_timer();
        let writing = async |writer| {
            self.check_in_place()?;
            let transaction = begin_write(&writer).await?;
            if let Some(lease) = self.lease() {
                lease.check(&transaction).await?;
            }
            let done = change(&transaction).await?;
            match (transaction.commit().await, self.writer.get_database_backend()) {
                (Ok(()), _) => self.check_in_place().map(|()| done),
                (Err(error), DbBackend::Postgres) => Err(StoreError::Unconfirmed(error)),
                (Err(error), _) => Err(error.into()),
            }
        };
        let outcome = Box::pin(self.writer.run(writing)).await.inspect_err(|_| self.meters.failures.inc())?;
        if let Some(lease) = self.lease() {
            lease.note_write();
        }
        Ok(outcome)
    }

    /// SQLite goes on writing to files that have been deleted, and nothing that it writes there is kept.
    fn check_in_place(&self) -> Result<()> {
        match &self.claim {
            Claim::Sqlite(claim) if !claim.is_in_place() => Err(StoreError::Gone),
            _ => Ok(()),
        }
    }
}

/// Takes the write lock at once, so that what the transaction reads stays true whatever an admin's command does.
async fn begin_write(database: &DatabaseConnection) -> std::result::Result<DatabaseTransaction, DbErr> {
    let options =
        TransactionOptions { sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate), ..Default::default() };
    let transaction = database.begin_with_options(options).await?;
    if database.get_database_backend() == DbBackend::Postgres {
        postgres::lock_for_writing(&transaction).await?;
    }
    Ok(transaction)
}

/// A transaction whose queries all see one moment.
async fn begin_read(database: &DatabaseConnection) -> std::result::Result<DatabaseTransaction, DbErr> {
    match database.get_database_backend() {
        DbBackend::Postgres => {
            database.begin_with_config(Some(IsolationLevel::RepeatableRead), Some(AccessMode::ReadOnly)).await
        }
        _ => database.begin().await,
    }
}

fn now_ms() -> i64 {
    Timestamp::now().as_millisecond()
}

fn moment(ms: i64) -> Result<Timestamp> {
    Timestamp::from_millisecond(ms).map_err(|_| StoreError::Damaged("time"))
}
