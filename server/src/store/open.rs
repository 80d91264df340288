//! Opening, migrating and closing the database.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io,
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use hoilang_migration::{Migrator, MigratorTrait};
use jiff::tz::TimeZone;
use sea_orm::{
    ActiveModelTrait, ConnectOptions, Database, DatabaseConnection, DbErr, EntityTrait, Set,
    sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous},
};
use uuid::Uuid;

use super::{Store, StoreError, entities::hall, now_ms};

const READERS: u32 = 4;
/// How long a query waits for a connection, and then for another program's lock.
const PATIENCE: Duration = Duration::from_secs(4);

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another hall is using it")]
    InUse,
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Database(#[from] DbErr),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Store {
    /// Opens or creates the database, and voids the races that its last run left unfinished.
    pub async fn open(path: &Path, time_zone: TimeZone) -> Result<Self, OpenError> {
        let (path, lock) = claim(path)?;
        let writer = connect(path.clone(), 1).await?;
        Migrator::up(&writer, None).await?;
        let hall = match hall::Entity::find().one(&writer).await? {
            Some(hall) => hall,
            None => {
                hall::ActiveModel { id: Set(Uuid::new_v4().to_string()), opened_at: Set(now_ms()) }
                    .insert(&writer)
                    .await?
            }
        };
        let readers = connect(path, READERS).await?;
        let store = Self { writer, readers, hall_id: hall.id.into(), time_zone, _lock: Arc::new(lock) };
        store.void_unfinished_races().await?;
        Ok(store)
    }

    pub async fn check_health(&self) -> super::Result<()> {
        hall::Entity::find().one(&self.readers).await?.map(drop).ok_or(StoreError::Damaged("hall"))
    }

    /// Waits for running queries, and folds the write-ahead log into the database file.
    pub async fn close(&self) -> super::Result<()> {
        self.readers.close_by_ref().await?;
        Ok(self.writer.close_by_ref().await?)
    }
}

/// Locks the database for this hall, since a second one would void its races.
///
/// Opening the file for writing here names the cause if that is not possible, where SQLite would
/// quietly open it read-only. It comes after the lock: closing a file drops SQLite's locks on it.
fn claim(path: &Path) -> Result<(PathBuf, File), OpenError> {
    let open = |path: &Path| OpenOptions::new().append(true).create(true).mode(0o600).open(path);
    if !path.is_file() {
        open(path)?;
    }
    let path = path.canonicalize()?;
    let lock = open(&path.with_added_extension("lock"))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => OpenError::InUse,
        TryLockError::Error(error) => error.into(),
    })?;
    open(&path)?;
    Ok((path, lock))
}

async fn connect(path: PathBuf, connections: u32) -> Result<DatabaseConnection, DbErr> {
    let mut options = ConnectOptions::new("sqlite://");
    options.max_connections(connections).acquire_timeout(PATIENCE).test_before_acquire(false).sqlx_logging(false);
    options.map_sqlx_sqlite_opts(move |sqlite| {
        (sqlite.filename(&path).busy_timeout(PATIENCE))
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
    });
    Database::connect(options).await
}
