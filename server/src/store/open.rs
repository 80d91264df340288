//! Opening, checking and closing the database.

use std::{fs::File, io, sync::Arc};

use hoilang_migration::{Migrator, MigratorTrait};
use jiff::tz::TimeZone;
use sea_orm::{ConnectionTrait, DatabaseConnection, DbBackend, DbErr, EntityTrait, Statement, sea_query::Expr};
use tokio::sync::mpsc;

use super::{
    Claim, Lease, Location, Store, StoreError,
    entities::hall,
    leases,
    migrating::bring_up_to_date,
    now_ms, orphans,
    pool::{DEADLINE, Pool},
    postgres::{self, Sharing},
    scribe, sqlite,
};
use crate::metrics::StoreMeters;

/// In each of the two pools that read.
const READERS: u32 = 4;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another hall is using it")]
    InUse,
    #[error("it is from a newer version of Hội Làng, and has been left as it is")]
    Newer,
    #[error("it is from an older version of Hội Làng. Start the hall once, which brings it up to date")]
    Older,
    #[error("it holds no hall. Check --database, or start the hall once")]
    NoHall,
    #[error("it holds another program's tables")]
    Foreign,
    #[error("only PostgreSQL can be shared by several nodes")]
    NotShareable,
    #[error("its running nodes are of a version that this one cannot work with. Stop them all first")]
    OtherDialect,
    #[error("its encoding is {0}, and must be UTF8")]
    Encoding(String),
    #[error("it has not been migrated, since no copy of it could be kept: {0}")]
    NoCopy(Box<OpenError>),
    #[error("{0}")]
    Certificate(String),
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Database(#[from] DbErr),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// How far a database that this version can use has been migrated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Age {
    Empty,
    /// It has had so many migrations.
    Older {
        applied: usize,
    },
    Current,
}

impl Store {
    /// Opens or creates the database as its one hall, and voids the races that its last run left unfinished.
    pub async fn open(location: &Location, time_zone: TimeZone, meters: StoreMeters) -> Result<Self, OpenError> {
        let (writer, claim) = match location {
            Location::Sqlite(path) => {
                let claim = sqlite::claim(path)?;
                age_of(&Location::Sqlite(claim.path.clone())).await?;
                (writer(&Location::Sqlite(claim.path.clone())).await?, Claim::Sqlite(Arc::new(claim)))
            }
            Location::Postgres(options) => {
                let (writer, claim) = postgres::claim(options, Sharing::Alone).await?;
                (writer, Claim::Postgres(claim))
            }
        };
        bring_up_to_date(&writer.without_deadline(), location).await?;
        if let Claim::Postgres(claim) = &claim {
            claim.mark(&writer).await?;
        }
        let store = Self::over(writer, claim, location, time_zone, meters).await?;
        store
            .write(async |transaction| {
                leases::forget_all(transaction).await?;
                Ok(orphans::void_races(transaction).await?)
            })
            .await?;
        Ok(store)
    }

    /// Opens or creates the database as one node of several, which all speak `dialect` to each other.
    pub async fn join(
        location: &Location,
        dialect: i32,
        time_zone: TimeZone,
        meters: StoreMeters,
    ) -> Result<Self, OpenError> {
        let Location::Postgres(options) = location else { return Err(OpenError::NotShareable) };
        let (writer, _) = postgres::claim(options, Sharing::AmongNodes).await?;
        let migrator = postgres::turn_to_migrate(options).await?;
        if matches!(age(&migrator).await?, Age::Older { .. }) {
            // A node that will be refused must not change the schema under the others.
            leases::check_dialect(&migrator, dialect).await?;
        }
        bring_up_to_date(&migrator, location).await?;
        migrator.close().await?;
        let lease = Lease::take(&writer.without_deadline(), postgres::connect(options, 1).await?, dialect).await?;
        Self::over(writer, Claim::Node(lease.into()), location, time_zone, meters).await
    }

    /// Opens a hall's database for an admin's command, whether or not the hall is running.
    pub async fn visit(location: &Location, time_zone: TimeZone, meters: StoreMeters) -> Result<Self, OpenError> {
        match age_of(location).await? {
            Age::Empty => Err(OpenError::NoHall),
            Age::Older { .. } => Err(OpenError::Older),
            Age::Current => Self::over(writer(location).await?, Claim::None, location, time_zone, meters).await,
        }
    }

    async fn over(
        writer: Pool,
        claim: Claim,
        location: &Location,
        time_zone: TimeZone,
        meters: StoreMeters,
    ) -> Result<Self, OpenError> {
        let hall = hall::Entity::find().one(&writer).await?.ok_or(OpenError::NoHall)?;
        let (scribe, jobs) = mpsc::unbounded_channel();
        let store = Self {
            writer,
            readers: readers(location, &meters).await?,
            browsers: readers(location, &meters).await?,
            scribe,
            standings_version: Arc::default(),
            hall_id: hall.id.into(),
            time_zone,
            meters,
            claim,
        };
        tokio::task::spawn_local(scribe::work(store.clone(), jobs));
        Ok(store)
    }

    /// Whether the database has become another's, so that what the hall has in memory no longer fits it.
    pub fn is_lost(&self) -> bool {
        matches!(&self.claim, Claim::Postgres(claim) if claim.is_lost())
    }

    /// Reads and writes, since a full or locked database can still be read.
    pub async fn check_health(&self) -> super::Result<()> {
        self.write(async |transaction| {
            let checked = hall::Entity::update_many().col_expr(hall::Column::CheckedAt, Expr::value(now_ms()));
            Ok(checked.exec(transaction).await?)
        })
        .await?;
        hall::Entity::find().one(&self.readers).await?.map(drop).ok_or(StoreError::Damaged("hall"))
    }

    /// Waits for running queries, and folds the write-ahead log into the database file.
    pub async fn close(&self) -> super::Result<()> {
        if let Some(lease) = self.lease() {
            lease.close().await?;
        }
        self.browsers.close().await?;
        self.readers.close().await?;
        self.writer.close().await
    }
}

async fn writer(location: &Location) -> Result<Pool, OpenError> {
    match location {
        Location::Sqlite(path) => Ok(Pool::fixed(sqlite::connect(path, 1).await?).with_deadline(DEADLINE)),
        Location::Postgres(options) => postgres::connect(options, 1).await,
    }
}

async fn readers(location: &Location, meters: &StoreMeters) -> Result<Pool, OpenError> {
    Ok(match location {
        Location::Sqlite(path) => Pool::fixed(metered(sqlite::connect(path, READERS).await?, meters)),
        Location::Postgres(options) => postgres::readers(options, READERS, meters),
    })
}

pub(super) fn metered(mut readers: DatabaseConnection, meters: &StoreMeters) -> DatabaseConnection {
    let meters = meters.clone();
    readers.set_metric_callback(move |query| {
        meters.read.observe(query.elapsed.as_secs_f64());
        meters.failures.inc_by(query.failed.into());
    });
    readers
}

/// One connection, which changes nothing by being opened.
pub(super) async fn connect_as_is(location: &Location) -> Result<DatabaseConnection, OpenError> {
    match location {
        Location::Sqlite(path) => Ok(sqlite::connect_as_is(path).await?),
        Location::Postgres(options) => Ok(postgres::connect(options, 1).await?.without_deadline()),
    }
}

/// Looks at a database that this process does not have open, without changing or creating it.
pub(super) async fn age_of(location: &Location) -> Result<Age, OpenError> {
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

pub(super) async fn age(database: &DatabaseConnection) -> Result<Age, OpenError> {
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

pub(super) async fn texts(database: &impl ConnectionTrait, query: &str) -> Result<Vec<String>, DbErr> {
    let rows = database.query_all_raw(Statement::from_string(database.get_database_backend(), query)).await?;
    rows.iter().map(|row| row.try_get_by_index(0)).collect()
}
