//! Bringing a database up to date, with a copy to go back to.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use hoilang_migration::{Migrator, MigratorTrait};
use jiff::Timestamp;
use sea_orm::{ActiveModelTrait, ConnectionTrait, DatabaseConnection, DbBackend, EntityTrait, Set};
use uuid::Uuid;

use crate::{
    backup::write_copy,
    db::{Age, Location, OpenError, age, entities::hall, migrate, now_ms},
    ratings,
};

/// Makes a hall of an empty database, and migrates one from an older version.
pub async fn bring_up_to_date(database: &DatabaseConnection, location: &Location) -> Result<(), OpenError> {
    let age = age(database).await?;
    if let Age::Older { applied } = age {
        keep_copy(database, location, applied).await?;
    }
    migrate(database).await?;
    ratings::fill_in(database).await?;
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

/// A hall on PostgreSQL may have no disk of its own, so there a copy that cannot be kept stops nothing.
async fn keep_copy(database: &DatabaseConnection, location: &Location, applied: usize) -> Result<(), OpenError> {
    tracing::info!(from = applied, to = Migrator::migrations().len(), "the database is being migrated");
    let keeping = async {
        let file = place_for_copy(location, applied)?;
        write_copy(database, &file).await?;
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
