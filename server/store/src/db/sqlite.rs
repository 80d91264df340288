//! What is particular to SQLite: its file, the lock beside it, and its connections.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io,
    os::unix::fs::{MetadataExt, OpenOptionsExt},
    path::{Path, PathBuf},
    sync::OnceLock,
    time::{Duration, Instant},
};

use sea_orm::{
    ConnectOptions, ConnectionTrait, Database, DatabaseConnection, DbBackend, DbErr,
    sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};

use super::{Db, PATIENCE, error::OpenError};
use crate::db::Claim;

/// A log that has not changed for this long is folded into the database's file.
const IDLE: Duration = Duration::from_secs(1);
/// So is one that never rests, this often.
const LONGEST_UNFOLDED: Duration = Duration::from_secs(30);

/// Of pages, for each connection. It is SQLite's own default.
pub const CACHE_KIB: u32 = 2000;
/// For those that read a few rows at a time. Any write empties their caches anyway.
pub const SMALL_CACHE_KIB: u32 = 128;

pub struct FileClaim {
    pub path: PathBuf,
    /// Of the file, its log and the log's index, as the first write found them.
    inodes: OnceLock<[u64; 3]>,
    lock: File,
}

impl FileClaim {
    /// Lets the next hall in at once. Threads that are still ending may hold the claim for a moment longer.
    pub fn release(&self) {
        // If this fails, the lock goes with the file.
        let _ = self.lock.unlock();
    }

    /// Whether the files are still the ones that the hall opened. An admin's command would make a deleted log anew.
    pub fn is_in_place(&self) -> bool {
        let found =
            ["", "-wal", "-shm"].map(|suffix| companion(&self.path, suffix).metadata().map(|about| about.ino()));
        let [Ok(file), Ok(log), Ok(index)] = found else { return false };
        *self.inodes.get_or_init(|| [file, log, index]) == [file, log, index]
    }
}

impl Db {
    /// Keeps the database's own file nearly up to date, so that a copy of it alone lacks little.
    pub async fn keep_log_short(&self) {
        let Claim::Sqlite(claim) = &self.claim else { return };
        let log = companion(&claim.path, "-wal");
        let mut last_change = None;
        let mut folded = Instant::now();
        loop {
            tokio::time::sleep(IDLE).await;
            let change = log.metadata().ok().filter(|about| about.len() > 0).and_then(|about| about.modified().ok());
            let is_idle = std::mem::replace(&mut last_change, change) == change;
            if change.is_some() && (is_idle || folded.elapsed() > LONGEST_UNFOLDED) {
                self.fold_log().await;
                folded = Instant::now();
            }
        }
    }

    /// Copies SQLite's log into the file and empties it, as far as that can be done without waiting for a reader.
    pub(crate) async fn fold_log(&self) {
        if self.writer.get_database_backend() != DbBackend::Sqlite {
            return;
        }
        let patient = format!("PRAGMA busy_timeout = {}", PATIENCE.as_millis());
        let folding = format!("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); {patient}");
        if let Err(error) = self.writer.execute_unprepared(&folding).await {
            tracing::debug!(%error, "the database's log could not be folded");
            let _ = self.writer.execute_unprepared(&patient).await;
        }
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
pub fn claim(path: &Path) -> Result<FileClaim, OpenError> {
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
    Ok(FileClaim { path, inodes: OnceLock::new(), lock })
}

fn open_private(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).create(true).mode(0o600).open(path)
}

/// Connections whose commits survive a loss of power.
pub async fn connect(path: &Path, connections: u32, cache_kib: u32) -> Result<DatabaseConnection, DbErr> {
    let tune = move |sqlite: SqliteConnectOptions| {
        let sqlite = sqlite.pragma("cache_size", format!("-{cache_kib}"));
        let durable = sqlite.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
        // A busy hall changes the same pages again and again, and a checkpoint copies each only once.
        durable.pragma("wal_autocheckpoint", "4000").pragma("secure_delete", "on")
    };
    pool(path, connections, tune).await
}

/// A connection that leaves the file in the mode that it finds it in.
pub async fn connect_as_is(path: &Path) -> Result<DatabaseConnection, DbErr> {
    pool(path, 1, |sqlite| sqlite.pragma("secure_delete", "on")).await
}

async fn pool(
    path: &Path,
    connections: u32,
    tune: impl Fn(SqliteConnectOptions) -> SqliteConnectOptions + Send + Sync + 'static,
) -> Result<DatabaseConnection, DbErr> {
    let mut options = ConnectOptions::new("sqlite://");
    let path = path.to_owned();
    options.max_connections(connections).acquire_timeout(PATIENCE).test_before_acquire(false).sqlx_logging(false);
    // The log goes with the last connection, and would be taken for deleted.
    options.idle_timeout(None).max_lifetime(None);
    options.map_sqlx_sqlite_opts(move |sqlite| tune(sqlite.filename(&path).busy_timeout(PATIENCE)));
    Database::connect(options).await
}
