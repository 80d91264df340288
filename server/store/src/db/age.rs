//! How far a database has been migrated.

use std::fs::File;

use hoilang_migration::{Migrator, MigratorTrait};
use sea_orm::{DatabaseConnection, DbBackend};

use super::{error::OpenError, location::Location, postgres, sql::texts, sqlite};

/// How far a database that this version can use has been migrated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Age {
    Empty,
    /// It has had so many migrations.
    Older {
        applied: usize,
    },
    Current,
}

/// One connection, which changes nothing by being opened.
pub(crate) async fn connect_as_is(location: &Location) -> Result<DatabaseConnection, OpenError> {
    match location {
        Location::Sqlite(path) => Ok(sqlite::connect_as_is(path).await?),
        Location::Postgres(options) => Ok(postgres::connect(options, 1).await?.without_deadline()),
    }
}

/// Looks at a database that this process does not have open, without changing or creating it.
pub(crate) async fn age_of(location: &Location) -> Result<Age, OpenError> {
    if let Location::Sqlite(path) = location {
        if !path.try_exists()? {
            return Ok(Age::Empty);
        }
        // SQLite would say only that it cannot.
        File::open(path)?;
    }
    let database = connect_as_is(location).await?;
    let age = age(&database).await;
    database.close().await?;
    age
}

pub(crate) async fn age(database: &DatabaseConnection) -> Result<Age, OpenError> {
    let tables = match database.get_database_backend() {
        DbBackend::Postgres => "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()",
        _ => "SELECT name FROM sqlite_master WHERE type = 'table'",
    };
    let mut tables = texts(database, tables).await?;
    let versions = tables.extract_if(.., |table| table == "seaql_migrations").count() > 0;
    let applied = if versions { texts(database, "SELECT version FROM seaql_migrations").await? } else { Vec::new() };
    let known: Vec<String> = Migrator::migrations().iter().map(|migration| migration.name().to_owned()).collect();
    match applied.iter().filter(|version| known.contains(version)).count() {
        0 if tables.is_empty() && applied.is_empty() => Ok(Age::Empty),
        0 => Err(OpenError::Foreign),
        count if count < applied.len() => Err(OpenError::Newer),
        count if count < known.len() => Ok(Age::Older { applied: count }),
        _ => Ok(Age::Current),
    }
}
