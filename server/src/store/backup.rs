//! Backing up and restoring. A backup is an SQLite database, whichever kind it was taken from.

use std::{
    fs::{self, File},
    io,
    os::unix::{self, fs::MetadataExt},
    path::{Path, PathBuf},
};

use hoilang_migration::{Migrator, MigratorTrait};
use jiff::Timestamp;
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, EntityTrait,
    IntoActiveModel, Iterable, ModelTrait, PrimaryKeyToColumn, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Statement,
    sea_query::{Expr, ExprTrait},
    sqlx::postgres::PgConnectOptions,
};
use tempfile::TempPath;

use super::{
    Location, OpenError, begin_read, begin_write,
    entities::*,
    leases,
    open::{Age, age, age_of, texts},
    postgres::{self, Sharing},
    sqlite,
};

/// Few enough rows that the values of the widest table fit in one statement.
const BATCH: u64 = 500;

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("cannot read {0}: {1}")]
    Source(String, OpenError),
    #[error("cannot write {0}: {1}")]
    Target(String, OpenError),
    #[error("{0} is not empty. To replace what it holds, add --force")]
    Occupied(String),
    #[error("a hall is running on {0}. Stop it first, or restore into another database")]
    Running(String),
}

/// Writes the database as it is at one moment to `file`, which appears only once it is whole.
pub async fn back_up(location: &Location, file: &Path, force: bool) -> Result<(), BackupError> {
    let name = file.display().to_string();
    let file = &file.canonicalize().unwrap_or_else(|_| file.to_owned());
    if let Some(why) = why_unfit(file, location) {
        return Err(BackupError::Target(name, io::Error::other(why).into()));
    } else if file.exists() && !force {
        return Err(BackupError::Occupied(name));
    }
    let unreadable = |error| BackupError::Source(location.to_string(), error);
    match (age_of(location).await.map_err(unreadable)?, location) {
        (Age::Empty, _) => return Err(unreadable(OpenError::NoHall)),
        (Age::Older, Location::Postgres(_)) => return Err(unreadable(OpenError::Older)),
        _ => {}
    }
    let written = async {
        let draft = draft_beside(file)?;
        match location {
            Location::Sqlite(path) => vacuum_into(path, &draft).await?,
            Location::Postgres(options) => export(options, &draft).await?,
        }
        Ok(put_in_place(draft, file)?)
    };
    written.await.map_err(|error| BackupError::Target(name, error))
}

/// Makes a database that no hall is running on hold what `file` holds. Gives where a replaced SQLite file has gone.
pub async fn restore(file: &Path, location: &Location, force: bool) -> Result<Option<PathBuf>, BackupError> {
    let unreadable = |error| BackupError::Source(file.display().to_string(), error);
    let unwritable = |error| match error {
        OpenError::InUse => BackupError::Running(location.to_string()),
        error => BackupError::Target(location.to_string(), error),
    };
    check_backup(file).await.map_err(unreadable)?;
    let draft = match location {
        Location::Sqlite(path) => draft_beside(&path.canonicalize().unwrap_or_else(|_| path.clone())),
        Location::Postgres(_) => tempfile::NamedTempFile::new().map(tempfile::NamedTempFile::into_temp_path),
    };
    let draft = draft.map_err(|error| unwritable(error.into()))?;
    vacuum_into(file, &draft).await.map_err(unwritable)?;

    let occupied = || BackupError::Occupied(location.to_string());
    match location {
        Location::Sqlite(path) => {
            let owner = path.metadata().or_else(|_| draft.with_file_name("").metadata());
            let claim = sqlite::claim(path).map_err(unwritable)?;
            // Run as root, this must leave files that the hall's own user can open. Nobody else can give files away.
            for (file, owner) in
                [&*draft, &sqlite::companion(&claim.path, ".lock")].into_iter().zip(owner.iter().cycle())
            {
                let _ = unix::fs::chown(file, Some(owner.uid()), Some(owner.gid()));
            }
            // A file that cannot be read may hold anything.
            let holds_data = file_holds_data(&claim.path).await.unwrap_or(true);
            if holds_data && !force {
                return Err(occupied());
            }
            migrated(&draft).await.map_err(unreadable)?.close().await.map_err(|error| unreadable(error.into()))?;
            swap_in(draft, &claim.path, holds_data).map_err(|error| unwritable(error.into()))
        }
        Location::Postgres(options) => {
            let (target, _) = postgres::claim(options, Sharing::Alone).await.map_err(unwritable)?;
            if holds_data(&target).await.map_err(unwritable)? && !force {
                return Err(occupied());
            }
            let source = migrated(&draft).await.map_err(unreadable)?;
            Migrator::up(&target, None).await.map_err(|error| unwritable(error.into()))?;
            copy_all(source, target).await.map(|()| None).map_err(|error| unwritable(error.into()))
        }
    }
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

/// A hall that nobody has ever entered has nothing to lose.
async fn holds_data(database: &DatabaseConnection) -> Result<bool, OpenError> {
    let anything = "SELECT name FROM accounts UNION ALL SELECT game FROM matches LIMIT 1";
    Ok(age(database).await? != Age::Empty && !texts(database, anything).await?.is_empty())
}

async fn file_holds_data(path: &Path) -> Result<bool, OpenError> {
    let database = sqlite::connect_as_is(path).await?;
    let holds = holds_data(&database).await;
    database.close().await?;
    holds
}

/// An empty file that only its owner can read, on the same file system as `path`.
fn draft_beside(path: &Path) -> io::Result<TempPath> {
    let folder = std::path::absolute(path)?.with_file_name("");
    // A later error would name the draft, which means nothing to the admin.
    folder.metadata()?;
    let draft = tempfile::Builder::new().prefix(".hoilang-").tempfile_in(folder).map_err(|error| error.kind())?;
    Ok(draft.into_temp_path())
}

fn put_in_place(draft: TempPath, path: &Path) -> io::Result<()> {
    File::open(&draft)?.sync_all()?;
    draft.persist(path)?;
    File::open(std::path::absolute(path)?.with_file_name(""))?.sync_all()
}

/// The old file's log goes with it, since SQLite would replay it onto the new one.
fn swap_in(draft: TempPath, path: &Path, keep_old: bool) -> io::Result<Option<PathBuf>> {
    let aside = path.with_added_extension(format!("replaced-{}", Timestamp::now().strftime("%Y%m%dT%H%M%S%.3fZ")));
    for suffix in ["", "-wal", "-shm"] {
        let part = |path: &Path| sqlite::companion(path, suffix);
        let moved = if keep_old { fs::rename(part(path), part(&aside)) } else { fs::remove_file(part(path)) };
        moved.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
    }
    put_in_place(draft, path).map(|()| keep_old.then_some(aside))
}

async fn vacuum_into(source: &Path, draft: &Path) -> Result<(), OpenError> {
    let draft = draft.to_str().ok_or_else(|| io::Error::other("its path is not UTF-8"))?;
    let source = sqlite::connect_as_is(source).await?;
    source.execute_raw(Statement::from_sql_and_values(DbBackend::Sqlite, "VACUUM INTO ?", [draft.into()])).await?;
    Ok(source.close().await?)
}

async fn migrated(draft: &Path) -> Result<DatabaseConnection, OpenError> {
    let database = sqlite::connect_as_is(draft).await?;
    Migrator::up(&database, None).await?;
    Ok(database)
}

async fn export(options: &PgConnectOptions, draft: &Path) -> Result<(), OpenError> {
    Ok(copy_all(postgres::connect(options, 1).await?, migrated(draft).await?).await?)
}

/// Replaces all that `target` holds in one transaction, and closes both.
async fn copy_all(source: DatabaseConnection, target: DatabaseConnection) -> Result<(), DbErr> {
    let (from, to) = (begin_read(&source).await?, begin_write(&target).await?);
    // The ledger goes first, as it alone does not go with its match.
    ledger::Entity::delete_many().exec(&to).await?;
    copy::<hall::Entity>(&from, &to).await?;
    // A hall that was cut off from the database meanwhile must see that it is no longer the same.
    hall::Entity::update_many().col_expr(hall::Column::Run, Expr::value(None::<String>)).exec(&to).await?;
    copy::<game_match::Entity>(&from, &to).await?;
    leases::forget_all(&to).await?;
    copy::<account::Entity>(&from, &to).await?;
    copy::<name_start::Entity>(&from, &to).await?;
    copy::<token::Entity>(&from, &to).await?;
    copy::<block::Entity>(&from, &to).await?;
    copy::<participant::Entity>(&from, &to).await?;
    copy::<match_event::Entity>(&from, &to).await?;
    copy::<ledger::Entity>(&from, &to).await?;
    copy::<standing::Entity>(&from, &to).await?;
    copy::<tally::Entity>(&from, &to).await?;
    copy::<notice::Entity>(&from, &to).await?;
    if to.get_database_backend() == DbBackend::Postgres {
        for table in ["accounts", "participants", "ledger", "notices"] {
            postgres::continue_ids(&to, table).await?;
        }
    }
    to.commit().await?;
    from.commit().await?;
    source.close().await?;
    target.close().await
}

async fn copy<E>(from: &DatabaseTransaction, to: &DatabaseTransaction) -> Result<(), DbErr>
where
    E: EntityTrait<Model: IntoActiveModel<E::ActiveModel>, ActiveModel: Send>,
{
    E::delete_many().exec(to).await?;
    let key = || E::PrimaryKey::iter().map(PrimaryKeyToColumn::into_column);
    let mut after: Option<Expr> = None;
    loop {
        let rest = E::find().apply_if(after, |rows, after| rows.filter(Expr::tuple(key().map(Expr::col)).gt(after)));
        let rows = key().fold(rest, QueryOrder::order_by_asc).limit(BATCH).all(from).await?;
        let Some(last) = rows.last() else { return Ok(()) };
        after = Some(Expr::tuple(key().map(|column| Expr::value(last.get(column)))));
        E::insert_many(rows.into_iter().map(|row| row.into_active_model().reset_all()))
            .exec_without_returning(to)
            .await?;
    }
}
