//! Backing up and restoring. A backup is an SQLite database, whichever kind it was taken from.

mod copying;
mod drafts;
mod revivals;

use std::{
    fs,
    fs::File,
    io,
    os::{unix, unix::fs::MetadataExt},
    path::{Path, PathBuf},
};

use copying::copy_all;
use drafts::{Draft, folder_of};
use hoilang_migration::{Migrator, MigratorTrait};
use jiff::Timestamp;
use revivals::Revivals;
use sea_orm::{ConnectionTrait, DatabaseConnection, DbBackend, Statement, sqlx::postgres::PgConnectOptions};

use crate::{
    db::{Age, Location, OpenError, age, age_of, connect_as_is, migrate, postgres, postgres::Sharing, sqlite, texts},
    matches, ratings,
};

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("cannot read {0}: {1}")]
    Source(String, OpenError),
    #[error("cannot write {0}: {1}")]
    Target(String, OpenError),
    #[error("{0} is not empty. To replace what it holds, add --force{1}")]
    Occupied(String, Box<Revivals>),
    #[error("a hall is running on {0}. Stop it first, or restore into another database")]
    Running(String),
}

#[derive(Default)]
pub struct Restored {
    /// Where a replaced SQLite file has gone.
    pub aside: Option<PathBuf>,
    pub revivals: Revivals,
}

/// Writes the database as it is at one moment to `file`, which appears only once it is whole.
pub async fn back_up(location: &Location, file: &Path, force: bool) -> Result<(), BackupError> {
    let name = file.display().to_string();
    let file = &file.canonicalize().unwrap_or_else(|_| file.to_owned());
    if let Some(why) = why_unfit(file, location) {
        return Err(BackupError::Target(name, io::Error::other(why).into()));
    } else if file.exists() && !force {
        return Err(BackupError::Occupied(name, Box::default()));
    }
    let unreadable = |error| BackupError::Source(location.to_string(), error);
    if age_of(location).await.map_err(unreadable)? == Age::Empty {
        return Err(unreadable(OpenError::NoHall));
    }
    let source = connect_as_is(location).await.map_err(unreadable)?;
    write_copy(&source, file).await.map_err(|error| BackupError::Target(name, error))?;
    source.close().await.map_err(|error| unreadable(error.into()))
}

/// The copy is at the same migration as the source, so that the version which made the source can restore it.
pub(crate) async fn write_copy(source: &DatabaseConnection, file: &Path) -> Result<(), OpenError> {
    let draft = Draft::beside(file)?;
    if source.get_database_backend() == DbBackend::Sqlite {
        vacuum_into(source, &draft).await?;
    } else {
        let steps = if let Age::Older { applied } = age(source).await? { applied.try_into().ok() } else { None };
        let copy = sqlite::connect_as_is(&draft.path).await?;
        Migrator::up(&copy, steps).await?;
        copy_all(source, &copy).await?;
        copy.close().await?;
    }
    Ok(draft.put_in_place(file)?)
}

/// Makes a database that no hall is running on hold what `file` holds.
pub async fn restore(file: &Path, location: &Location, force: bool) -> Result<Restored, BackupError> {
    check_backup(file).await.map_err(|error| BackupError::Source(file.display().to_string(), error))?;
    let restored = match location {
        Location::Sqlite(path) => restore_file(file, path, force).await,
        Location::Postgres(options) => restore_postgres(file, options, force).await,
    };
    restored.map_err(|failure| match failure {
        Failure::Occupied(revivals) => BackupError::Occupied(location.to_string(), revivals.into()),
        Failure::Open(OpenError::InUse) => BackupError::Running(location.to_string()),
        Failure::Open(error) => BackupError::Target(location.to_string(), error),
    })
}

enum Failure {
    Occupied(Revivals),
    Open(OpenError),
}

impl<E: Into<OpenError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Open(error.into())
    }
}

async fn restore_file(file: &Path, path: &Path, force: bool) -> Result<Restored, Failure> {
    let draft = Draft::beside(&path.canonicalize().unwrap_or_else(|_| path.to_owned()))?;
    let backup = migrated_copy(file, &draft).await?;
    let owner = path.metadata().or_else(|_| folder_of(path)?.metadata())?;
    let claim = sqlite::claim(path)?;
    // Run as root, this must leave files that the hall's own user can open. Nobody else can give files away.
    for file in [&draft.path, &sqlite::companion(&claim.path, ".lock")] {
        let _ = unix::fs::chown(file, Some(owner.uid()), Some(owner.gid()));
    }
    let looking = async {
        let current = sqlite::connect_as_is(&claim.path).await?;
        let loss = what_is_lost(&current, &backup).await;
        current.close().await?;
        loss
    };
    // A file that cannot be read may hold anything.
    let loss = looking.await.unwrap_or(Some(Revivals::default()));
    backup.close().await?;
    match loss {
        Some(revivals) if !force => Err(Failure::Occupied(revivals)),
        _ => Ok(Restored { aside: swap_in(draft, &claim.path, loss.is_some())?, revivals: loss.unwrap_or_default() }),
    }
}

async fn restore_postgres(file: &Path, options: &PgConnectOptions, force: bool) -> Result<Restored, Failure> {
    let draft = Draft::within(&std::env::temp_dir())?;
    let backup = migrated_copy(file, &draft).await?;
    let target = postgres::claim(options, Sharing::Alone).await?.0.without_deadline();
    let revivals = match what_is_lost(&target, &backup).await? {
        Some(revivals) if !force => return Err(Failure::Occupied(revivals)),
        loss => loss.unwrap_or_default(),
    };
    Migrator::up(&target, None).await?;
    copy_all(&backup, &target).await?;
    backup.close().await?;
    target.close().await?;
    Ok(Restored { aside: None, revivals })
}

/// What not even `--force` replaces with a backup.
fn why_unfit(file: &Path, source: &Location) -> Option<&'static str> {
    let is_source = matches!(source, Location::Sqlite(path) if path.canonicalize().is_ok_and(|path| path == file));
    let is_companion =
        |suffix| file.to_string_lossy().strip_suffix(suffix).is_some_and(|main| Path::new(main).is_file());
    if file.symlink_metadata().is_ok_and(|about| !about.is_file()) {
        Some("it is not a plain file")
    } else if is_source || sqlite::companion(file, "-wal").exists() || sqlite::COMPANIONS.into_iter().any(is_companion)
    {
        Some("it is part of a hall's own database")
    } else {
        None
    }
}

async fn check_backup(file: &Path) -> Result<(), OpenError> {
    File::open(file)?;
    let backup = sqlite::connect_as_is(file).await?;
    let checked = async {
        if age(&backup).await? == Age::Empty {
            return Err(io::Error::other("it is empty").into());
        }
        match texts(&backup, "PRAGMA integrity_check(1)").await?.concat().as_str() {
            "ok" => Ok(()),
            damage => Err(io::Error::other(format!("it is damaged: {damage}")).into()),
        }
    };
    let checked = checked.await;
    backup.close().await?;
    checked
}

/// `None` for a hall that nobody has ever entered, which has nothing to lose.
async fn what_is_lost(
    current: &DatabaseConnection,
    backup: &DatabaseConnection,
) -> Result<Option<Revivals>, OpenError> {
    if age(current).await? == Age::Empty {
        return Ok(None);
    }
    let anything = "SELECT name FROM accounts UNION ALL SELECT game FROM matches LIMIT 1";
    let holds_data = !texts(current, anything).await?.is_empty();
    let revivals = Revivals::between(current, backup).await?;
    Ok((holds_data || !revivals.is_empty()).then_some(revivals))
}

/// The old file's log goes with it, since SQLite would replay it onto the new one.
fn swap_in(draft: Draft, path: &Path, keep_old: bool) -> io::Result<Option<PathBuf>> {
    let aside = path.with_added_extension(format!("replaced-{}", Timestamp::now().strftime("%Y%m%dT%H%M%S%.3fZ")));
    for suffix in ["", "-wal", "-shm"] {
        let part = |path: &Path| sqlite::companion(path, suffix);
        let moved = if keep_old { fs::rename(part(path), part(&aside)) } else { fs::remove_file(part(path)) };
        moved.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
    }
    draft.put_in_place(path).map(|()| keep_old.then_some(aside))
}

async fn vacuum_into(source: &DatabaseConnection, draft: &Draft) -> Result<(), OpenError> {
    let draft = draft.path.to_str().ok_or_else(|| io::Error::other("its path is not UTF-8"))?;
    source.execute_raw(Statement::from_sql_and_values(DbBackend::Sqlite, "VACUUM INTO ?", [draft.into()])).await?;
    Ok(())
}

/// Fills the draft from a backup, which itself stays as it is.
async fn migrated_copy(file: &Path, draft: &Draft) -> Result<DatabaseConnection, OpenError> {
    let backup = sqlite::connect_as_is(file).await?;
    vacuum_into(&backup, draft).await?;
    backup.close().await?;
    let copy = sqlite::connect_as_is(&draft.path).await?;
    migrate(&copy).await?;
    ratings::fill_in(&copy).await?;
    matches::skip_news_numbers(&copy).await?;
    Ok(copy)
}
