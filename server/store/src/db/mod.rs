//! The connections, and all that every subject's queries share.

mod age;
mod batches;
mod connecting;
pub mod entities;
mod error;
pub mod leases;
mod location;
pub mod locks;
mod meters;
mod migrating;
mod pool;
pub mod postgres;
mod sql;
pub mod sqlite;
pub mod tables;
mod thread;
mod transactions;
mod values;

use std::{
    ops::Deref,
    sync::{Arc, atomic::AtomicU64},
    time::Duration,
};

pub(crate) use age::{Age, age, age_of, connect_as_is};
pub(crate) use batches::{among, insert_all, replacing};
pub(crate) use connecting::{readers, writer};
pub use error::{OpenError, Result, StoreError};
use jiff::{Timestamp, civil::Date, tz::TimeZone};
pub use leases::{Lease, Member};
pub use location::Location;
pub use meters::StoreMeters;
pub(crate) use migrating::migrate;
pub(crate) use pool::Pool;
use sea_orm::{ConnectionTrait, DatabaseTransaction, DbBackend};
pub(crate) use sql::{Parameters, id_list, texts};
pub(crate) use thread::Jobs;
pub use thread::StoreThread;
pub(crate) use transactions::{begin_read, begin_write};
pub(crate) use values::{DAY_MS, kind_of, kind_text, moment, now_ms, parse, parse_some, text};

/// How long a query waits for a connection, and then for another program's lock.
const PATIENCE: Duration = Duration::from_secs(4);
/// Few enough that their values fit in one statement.
pub const ROWS_A_STATEMENT: usize = 1000;

#[derive(Clone)]
pub struct Db(pub Arc<Connections>);

pub struct Connections {
    /// One connection, so that writes are made in the order of asking. Never use it inside [`Db::write`].
    pub writer: Pool,
    /// A node has a second one, for [`Lane::Matches`]. In any other store it is the `writer`.
    pub match_writer: Pool,
    /// For what signing in and playing have to read.
    pub readers: Pool,
    /// For leaderboards, histories and searches, so that no crowd of those keeps a player waiting.
    pub browsers: Pool,
    pub jobs: Jobs,
    pub standings_version: AtomicU64,
    pub hall_id: String,
    pub time_zone: TimeZone,
    pub meters: StoreMeters,
    pub claim: Claim,
}

/// Which connection a write goes through.
#[derive(Clone, Copy)]
pub enum Lane {
    General,
    /// Starts and endings, which take many round trips that no move should wait for.
    Matches,
}

/// What keeps a second hall off the database, since it would void the first one's races.
pub enum Claim {
    /// An admin's command makes none.
    None,
    Sqlite(sqlite::FileClaim),
    Postgres(Arc<postgres::SessionClaim>),
    /// One node of several, which keep off all but each other.
    Node(Arc<Lease>),
}

impl Deref for Db {
    type Target = Connections;

    fn deref(&self) -> &Connections {
        &self.0
    }
}

impl Db {
    /// `None` in a hall that runs alone.
    pub fn lease(&self) -> Option<&Arc<Lease>> {
        if let Claim::Node(lease) = &self.claim { Some(lease) } else { None }
    }

    /// The date in the hall's time zone.
    pub fn day_of(&self, moment: Timestamp) -> Date {
        self.time_zone.to_datetime(moment).date()
    }

    /// Makes all of `change` or none of it. What it reads stays true only under the [`locks`] that it takes.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl AsyncFnOnce(&DatabaseTransaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.write_in(Lane::General, change).await
    }

    pub async fn write_in<T: Send + 'static>(
        &self,
        lane: Lane,
        change: impl AsyncFnOnce(&DatabaseTransaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let db = self.clone();
        self.jobs.run(async move || db.write_here(lane, change).await).await?
    }

    /// The same, for a caller that is on the store's thread already.
    pub async fn write_here<T>(
        &self,
        lane: Lane,
        change: impl AsyncFnOnce(&DatabaseTransaction) -> Result<T>,
    ) -> Result<T> {
        let _timer = self.meters.write.start_timer();
        let pool = match lane {
            Lane::General => &self.writer,
            Lane::Matches => &self.match_writer,
        };
        let writing = async |writer| {
            self.check_in_place()?;
            let transaction = begin_write(&writer).await?;
            if let Some(lease) = self.lease() {
                lease.check(&transaction).await?;
            }
            let done = change(&transaction).await?;
            match (transaction.commit().await, self.writer.get_database_backend()) {
                (Ok(()), _) => self.check_in_place().map(|()| done),
                (Err(error), DbBackend::Postgres) => Err(StoreError::Unconfirmed(error)),
                (Err(error), _) => Err(error.into()),
            }
        };
        let outcome = Box::pin(pool.run(writing)).await.inspect_err(|_| self.meters.failures.inc())?;
        if let Some(lease) = self.lease() {
            lease.note_write(lane);
        }
        Ok(outcome)
    }

    /// SQLite goes on writing to files that have been deleted, and nothing that it writes there is kept.
    fn check_in_place(&self) -> Result<()> {
        match &self.claim {
            Claim::Sqlite(claim) if !claim.is_in_place() => Err(StoreError::Gone),
            _ => Ok(()),
        }
    }
}
