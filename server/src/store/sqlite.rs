//! What is particular to SQLite: its file, the lock beside it, and its connections.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io,
    os::unix::fs::{MetadataExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

use sea_orm::{
    ConnectOptions, Database, DatabaseConnection, DbErr,
    sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};

use super::{OpenError, PATIENCE};

pub struct Claim {
    pub path: PathBuf,
    inode: u64,
    _lock: File,
}

impl Claim {
    /// SQLite goes on writing to a file that has been deleted.
    pub fn is_in_place(&self) -> bool {
        self.path.metadata().is_ok_and(|about| about.ino() == self.inode)
    }
}

/// The files that a database has beside it.
pub const COMPANIONS: [&str; 3] = ["-wal", "-shm", ".lock"];

pub fn companion(path: &Path, suffix: &str) -> PathBuf {
    [path.as_os_str(), suffix.as_ref()].join("".as_ref()).into()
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
    let inode = open_private(&path)?.metadata()?.ino();
    Ok(Claim { path, inode, _lock: lock })
}

fn open_private(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).create(true).mode(0o600).open(path)
}

/// Connections whose commits survive a loss of power.
pub async fn connect(path: &Path, connections: u32) -> Result<DatabaseConnection, DbErr> {
    let tune = |sqlite: SqliteConnectOptions| {
        let durable = sqlite.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
        // A busy hall changes the same pages again and again, and a checkpoint copies each only once.
        durable.pragma("wal_autocheckpoint", "4000")
    };
    pool(path, connections, tune).await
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
