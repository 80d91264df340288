//! The pools of a database of either kind.

use sea_orm::DatabaseConnection;

use super::{
    error::OpenError,
    location::Location,
    meters::StoreMeters,
    pool::{DEADLINE, Pool},
    postgres, sqlite,
};

/// In each of the two pools that read.
const READERS: u32 = 4;

pub(crate) async fn writer(location: &Location) -> Result<Pool, OpenError> {
    match location {
        Location::Sqlite(path) => {
            Ok(Pool::fixed(sqlite::connect(path, 1, sqlite::CACHE_KIB).await?).with_deadline(DEADLINE))
        }
        Location::Postgres(options) => postgres::connect(options, 1).await,
    }
}

pub(crate) async fn readers(location: &Location, meters: &StoreMeters, cache_kib: u32) -> Result<Pool, OpenError> {
    Ok(match location {
        Location::Sqlite(path) => Pool::fixed(metered(sqlite::connect(path, READERS, cache_kib).await?, meters)),
        Location::Postgres(options) => postgres::readers(options, READERS, meters),
    })
}

pub(crate) fn metered(mut readers: DatabaseConnection, meters: &StoreMeters) -> DatabaseConnection {
    let meters = meters.clone();
    readers.set_metric_callback(move |query| {
        meters.read.observe(query.elapsed.as_secs_f64());
        meters.failures.inc_by(query.failed.into());
    });
    readers
}
