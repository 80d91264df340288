//! What is particular to SQLite: its file, the lock beside it, and its connections.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io,
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
};

use sea_orm::{
    ConnectOptions, Database, DatabaseConnection, DbErr,
    sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};

use super::{OpenError, PATIENCE};

/// Keeps a second hall off a database, since it would void the first one's races.
pub struct Claim {
    pub path: PathBuf,
    _lock: File,
}

/// Locks the database, making an empty file if there is none.
///
/// Opening the file for writing here names the cause if that is not possible, where SQLite would
/// quietly open it read-only. It comes after the lock: closing a file drops SQLite's locks on it.
pub fn claim(path: &Path) -> Result<Claim, OpenError> {
    if !path.is_file() {
        open_private(path)?;
    }
    let path = path.canonicalize()?;
    let lock = open_private(&path.with_added_extension("lock"))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => OpenError::InUse,
        TryLockError::Error(error) => error.into(),
    })?;
    open_private(&path)?;
    Ok(Claim { path, _lock: lock })
}

fn open_private(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).create(true).mode(0o600).open(path)
}

/// Connections whose commits survive a loss of power.
pub async fn connect(path: &Path, connections: u32) -> Result<DatabaseConnection, DbErr> {
    pool(path, connections, |sqlite| sqlite.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full))
        .await
}

/// A connection that leaves the file in the mode that it finds it in.
pub async fn connect_as_is(path: &Path) -> Result<DatabaseConnection, DbErr> {
    pool(path, 1, |sqlite| sqlite).await
}

async fn pool(
    path: &Path,
    connections: u32,
    tune: fn(SqliteConnectOptions) -> SqliteConnectOptions,
) -> Result<DatabaseConnection, DbErr> {
    let (mut options, path) = (ConnectOptions::new("sqlite://"), path.to_owned());
    options.max_connections(connections).acquire_timeout(PATIENCE).test_before_acquire(false).sqlx_logging(false);
    options.map_sqlx_sqlite_opts(move |sqlite| tune(sqlite.filename(&path).busy_timeout(PATIENCE)));
    Database::connect(options).await
}
