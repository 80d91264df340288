//! Bringing a database up to date, with a copy to go back to.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use hoilang_common::Name;
use hoilang_migration::{Migrator, MigratorTrait};
use jiff::Timestamp;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseConnection, DbBackend, DbErr, EntityTrait, QueryFilter,
    QuerySelect, Set,
};
use uuid::Uuid;

use super::{
    Location, OpenError, ROWS_A_STATEMENT, backup,
    entities::{account, hall},
    now_ms,
    open::{Age, age},
    sql::Parameters,
};

/// Makes a hall of an empty database, and migrates one from an older version.
pub async fn bring_up_to_date(database: &DatabaseConnection, location: &Location) -> Result<(), OpenError> {
    let age = age(database).await?;
    if let Age::Older { applied } = age {
        keep_copy(database, location, applied).await?;
    }
    migrate(database).await?;
    if matches!(age, Age::Older { .. }) {
        if database.get_database_backend() == DbBackend::Sqlite {
            // What an older version deleted may still lie in the file.
            database.execute_unprepared("VACUUM").await?;
        }
        tracing::info!(migration = Migrator::migrations().len(), "the database is up to date");
    }
    if hall::Entity::find().one(database).await?.is_none() {
        let id = Set(Uuid::new_v4().to_string());
        hall::ActiveModel { id, opened_at: Set(now_ms()), ..Default::default() }.insert(database).await?;
    }
    Ok(())
}

pub async fn migrate(database: &DatabaseConnection) -> Result<(), DbErr> {
    Migrator::up(database, None).await?;
    fill_in_likenesses(database).await
}

/// A hall on PostgreSQL may have no disk of its own, so there a copy that cannot be kept stops nothing.
async fn keep_copy(database: &DatabaseConnection, location: &Location, applied: usize) -> Result<(), OpenError> {
    tracing::info!(from = applied, to = Migrator::migrations().len(), "the database is being migrated");
    let keeping = async {
        let file = place_for_copy(location, applied)?;
        backup::write_copy(database, &file).await?;
        Ok::<_, OpenError>(file)
    };
    match (keeping.await, location) {
        (Ok(file), _) => tracing::info!(copy = %file.display(), "a copy is kept for going back to the last version"),
        (Err(error), Location::Postgres(_)) => tracing::warn!(%error, "no copy could be kept for going back"),
        (Err(error), Location::Sqlite(_)) => return Err(OpenError::NoCopy(error.into())),
    }
    Ok(())
}

/// A copy from an earlier upgrade is never replaced.
fn place_for_copy(location: &Location, applied: usize) -> io::Result<PathBuf> {
    let named_after = match location {
        Location::Sqlite(path) => path.clone(),
        Location::Postgres(_) => {
            let folder = Location::data_folder().ok_or(io::Error::other("there is no home folder"))?;
            fs::create_dir_all(&folder)?;
            folder.join("postgres.db")
        }
    };
    let file = named_after.with_added_extension(format!("migration-{applied}"));
    let dated = |file: &Path| file.with_added_extension(Timestamp::now().strftime("%Y%m%dT%H%M%SZ").to_string());
    Ok(if file.exists() { dated(&file) } else { file })
}

async fn fill_in_likenesses(database: &DatabaseConnection) -> Result<(), DbErr> {
    use account::Column::{Id, Likeness, Name as Spelling};
    loop {
        let lacking = account::Entity::find().select_only().columns([Id, Spelling]).filter(Likeness.is_null());
        let lacking: Vec<(i64, String)> = lacking.limit(ROWS_A_STATEMENT as u64).into_tuple().all(database).await?;
        if lacking.is_empty() {
            return Ok(());
        }
        let mut parameters = Parameters::default();
        let mut rows = Vec::new();
        for (id, name) in lacking {
            let likeness = name.parse::<Name>().map_or(name, |name| name.likeness());
            rows.push(format!("({id}, {})", parameters.add(likeness)));
        }
        let filling = format!(
            "UPDATE accounts SET likeness = found.column2 FROM (VALUES {}) AS found WHERE id = found.column1",
            rows.join(", ")
        );
        database.execute_raw(parameters.of(filling, database)).await?;
    }
}
