//! Opening, checking and closing the database.

use std::sync::Arc;

use hoilang_core::{AccountId, matches::Ending};
use jiff::tz::TimeZone;
use sea_orm::{EntityTrait, sea_query::Expr};

use crate::{
    accounts::Accounts,
    audit::Audit,
    contests::Contests,
    daily::Daily,
    db::{
        self, Age, Claim, Connections, Db, Jobs, Lane, Lease, Location, OpenError, Pool, Result, StoreError,
        StoreMeters, StoreThread, age, age_of, begin_write,
        entities::hall,
        leases,
        locks::Lock,
        now_ms,
        postgres::{self, Sharing},
        sqlite,
    },
    group_commit::WriteQueue,
    groups::Groups,
    matches::{Matches, void_unresumable},
    ratings::Ratings,
    standings::{Forecasts, Standings},
    upgrading::bring_up_to_date,
};

type Opened = std::result::Result<Store, OpenError>;

/// The database, by subject. Each part can be cloned and held alone.
#[derive(Clone)]
pub struct Store {
    pub accounts: Accounts,
    pub matches: Matches,
    pub standings: Standings,
    pub daily: Daily,
    pub ratings: Ratings,
    pub contests: Contests,
    pub groups: Groups,
    pub audit: Audit,
    pub queue: WriteQueue,
    pub(crate) db: Db,
}

#[derive(Clone)]
pub struct StoreOptions {
    pub location: Location,
    /// Where the leaderboards' days turn.
    pub time_zone: TimeZone,
    pub meters: StoreMeters,
}

impl Store {
    pub fn time_zone(&self) -> &TimeZone {
        &self.db.time_zone
    }

    /// Opens or creates the database as its one hall, and voids what its last run left and cannot be resumed.
    pub async fn open(options: StoreOptions, thread: &StoreThread) -> Opened {
        let jobs = thread.jobs.clone();
        thread.jobs.run(async move || open_alone(options, jobs).await).await?
    }

    /// Opens or creates the database as one node of several, which all speak that version of their `protocol`.
    pub async fn join(options: StoreOptions, protocol: i32, thread: &StoreThread) -> Opened {
        let jobs = thread.jobs.clone();
        thread.jobs.run(async move || open_as_node(options, protocol, jobs).await).await?
    }

    /// Opens a hall's database for an admin's command, whether or not the hall is running.
    pub async fn visit(options: StoreOptions, thread: &StoreThread) -> Opened {
        let jobs = thread.jobs.clone();
        let opening = async move || match age_of(&options.location).await? {
            Age::Empty => Err(OpenError::NoHall),
            Age::Older { .. } => Err(OpenError::Older),
            Age::Current => assemble(db::writer(&options.location).await?, None, Claim::None, options, jobs).await,
        };
        thread.jobs.run(opening).await?
    }

    pub fn hall_id(&self) -> &str {
        &self.db.hall_id
    }

    /// `None` in a hall that runs alone.
    pub fn lease(&self) -> Option<&Arc<Lease>> {
        self.db.lease()
    }

    /// Whether the database has become another's, so that what the hall has in memory no longer fits it.
    pub fn is_lost(&self) -> bool {
        matches!(&self.db.claim, Claim::Postgres(claim) if claim.is_lost())
    }

    /// Goes through a write that changes nothing, on each connection that writes.
    pub async fn try_writing(&self) -> Result<()> {
        self.db.write_in(Lane::Matches, async |_| Ok(())).await?;
        self.db.write(async |_| Ok(())).await
    }

    /// Reads and writes, since a full or locked database can still be read.
    pub async fn check_health(&self) -> Result<()> {
        let checked = hall::Entity::update_many().col_expr(hall::Column::CheckedAt, Expr::value(now_ms()));
        self.db.write(async move |transaction| Ok(checked.exec(transaction).await?)).await?;
        hall::Entity::find().one(&self.db.readers).await?.map(drop).ok_or(StoreError::Damaged("hall"))
    }

    /// How the account's latest match ended, unless the player is known to have heard.
    pub async fn untold_ending(&self, account: AccountId) -> Result<Option<Ending>> {
        if self.matches.untold(account).await?.is_none() {
            return Ok(None);
        }
        // The last socket's confirmation may still be queued.
        self.queue.flush().await?;
        match self.matches.untold(account).await? {
            Some(id) => self.matches.ending(&id).await.map(Some),
            None => Ok(None),
        }
    }

    /// Waits for running queries, and folds the write-ahead log into the database file.
    pub async fn close(&self) -> Result<()> {
        if let Some(lease) = self.lease() {
            lease.close().await?;
        }
        self.db.browsers.close().await?;
        self.db.readers.close().await?;
        self.db.match_writer.close().await?;
        self.db.writer.close().await?;
        if let Claim::Sqlite(claim) = &self.db.claim {
            claim.release();
        }
        Ok(())
    }
}

async fn open_alone(options: StoreOptions, jobs: Jobs) -> Opened {
    let (writer, claim) = match &options.location {
        Location::Sqlite(path) => {
            let claim = sqlite::claim(path)?;
            let file = Location::Sqlite(claim.path.clone());
            age_of(&file).await?;
            (db::writer(&file).await?, Claim::Sqlite(claim))
        }
        Location::Postgres(server) => {
            let (writer, claim) = postgres::claim(server, Sharing::Alone).await?;
            (writer, Claim::Postgres(claim))
        }
    };
    bring_up_to_date(&writer.without_deadline(), &options.location).await?;
    if let Claim::Postgres(claim) = &claim {
        claim.mark(&writer).await?;
    }
    let store = assemble(writer, None, claim, options, jobs).await?;
    let clearing = store.db.write_here(Lane::General, async |transaction| {
        leases::forget_all(transaction).await?;
        Ok(void_unresumable(transaction).await?)
    });
    clearing.await?;
    let db = store.db.clone();
    store.db.jobs.spawn(async move || db.keep_log_short().await);
    Ok(store)
}

async fn open_as_node(options: StoreOptions, protocol: i32, jobs: Jobs) -> Opened {
    let Location::Postgres(server) = &options.location else { return Err(OpenError::NotShareable) };
    let (writer, _) = postgres::claim(server, Sharing::AmongNodes).await?;
    let migrator = postgres::turn_to_migrate(server).await?;
    if matches!(age(&migrator).await?, Age::Older { .. }) {
        // A node that will be refused must not change the schema under the others.
        leases::check_protocol(&migrator, protocol).await?;
    }
    bring_up_to_date(&migrator, &options.location).await?;
    migrator.close().await?;

    let renewer = postgres::connect(server, 1).await?;
    let (match_writer, _) = postgres::claim(server, Sharing::AmongNodes).await?;
    let transaction = begin_write(&writer.without_deadline()).await?;
    Lock::Nodes.take(&transaction).await?;
    leases::delete_expired(&transaction).await?;
    void_unresumable(&transaction).await?;
    let lease = Lease::take(&transaction, renewer, protocol).await?;
    transaction.commit().await?;
    assemble(writer, Some(match_writer), Claim::Node(lease.into()), options, jobs).await
}

async fn assemble(writer: Pool, match_writer: Option<Pool>, claim: Claim, options: StoreOptions, jobs: Jobs) -> Opened {
    let StoreOptions { location, time_zone, meters } = options;
    let hall = hall::Entity::find().one(&writer).await?.ok_or(OpenError::NoHall)?;
    let db = Db(Arc::new(Connections {
        match_writer: match_writer.unwrap_or_else(|| writer.clone()),
        writer,
        readers: db::readers(&location, &meters, sqlite::SMALL_CACHE_KIB).await?,
        browsers: db::readers(&location, &meters, sqlite::CACHE_KIB).await?,
        jobs,
        standings_version: Default::default(),
        hall_id: hall.id,
        time_zone,
        meters,
        claim,
    }));
    Ok(Store {
        accounts: Accounts { db: db.clone() },
        matches: Matches { db: db.clone() },
        standings: Standings { db: db.clone(), forecasts: Forecasts::start(db.clone()) },
        daily: Daily { db: db.clone() },
        ratings: Ratings { db: db.clone() },
        contests: Contests { db: db.clone() },
        groups: Groups { db: db.clone() },
        audit: Audit { db: db.clone() },
        queue: WriteQueue::start(db.clone()),
        db,
    })
}
