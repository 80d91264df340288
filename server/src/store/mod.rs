//! Everything that is kept. No other module touches sea-orm.

mod accounts;
mod achievements;
mod blocks;
mod board;
mod entities;
mod history;
mod leaderboard;
mod matches;
mod open;
#[cfg(test)]
mod tests;
mod tokens;
mod unfinished;

use std::{fs::File, sync::Arc};

use hoilang_common::{ErrorCode, protocol::Refusal};
use jiff::{Timestamp, tz::TimeZone};
use sea_orm::{
    DatabaseConnection, DatabaseTransaction, DbErr, SqliteTransactionMode, TransactionOptions, TransactionTrait,
};

pub use accounts::{Account, NewAccount};
pub use board::Board;
pub use leaderboard::PageStart;
pub use open::OpenError;

#[derive(Clone)]
pub struct Store {
    /// One connection, because SQLite has one writer. Never use it while holding a transaction.
    writer: DatabaseConnection,
    readers: DatabaseConnection,
    hall_id: Arc<str>,
    time_zone: TimeZone,
    /// Keeps a second hall off this database.
    _lock: Arc<File>,
}

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Database(#[from] DbErr),
    #[error("a stored value cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("a stored {0} cannot be read")]
    Damaged(&'static str),
}

/// The cause goes to the log, and never to a client.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "the database failed");
        ErrorCode::StorageUnavailable.into()
    }
}

impl Store {
    pub fn hall_id(&self) -> &str {
        &self.hall_id
    }

    /// Takes the write lock at once, so that a transaction which reads first cannot fail later.
    async fn begin_write(&self) -> Result<DatabaseTransaction> {
        let options = TransactionOptions {
            sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate),
            ..Default::default()
        };
        Ok(self.writer.begin_with_options(options).await?)
    }
}

fn now_ms() -> i64 {
    Timestamp::now().as_millisecond()
}
