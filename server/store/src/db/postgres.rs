//! What is particular to PostgreSQL: its connections and its advisory locks.

use std::{
    io,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbErr, EntityTrait, RuntimeErr, SqlxPostgresConnector,
    sea_query::Expr,
    sqlx,
    sqlx::{
        ConnectOptions, Connection,
        postgres::{PgConnectOptions, PgConnection, PgPoolOptions},
    },
};
use tokio::time::timeout;
use uuid::Uuid;

use super::{
    PATIENCE,
    connecting::metered,
    error::{OpenError, StoreError},
    meters::StoreMeters,
    pool::Pool,
};
use crate::db::entities::hall;

/// The locks' keys start with "Hoil" in ASCII, to keep clear of other programs'.
const HALL_LOCK: i64 = 0x486f_696c_0000_0001;
const MIGRATION_LOCK: i64 = 0x486f_696c_0000_0003;
/// A writer that says nothing for this long is thrown out, so that a paused process holds nobody up for longer.
const LONGEST_PAUSE: Duration = Duration::from_secs(3);
/// A connection that has been idle for longer is tested before use, in case the server has restarted.
const TRUSTED_IDLE: Duration = Duration::from_millis(500);
const PING_PATIENCE: Duration = Duration::from_millis(800);

/// A pool that is known to work.
pub async fn connect(options: &PgConnectOptions, connections: u32) -> Result<Pool, OpenError> {
    open(options, usual_pool(connections)).await
}

/// A pool that connects when it is first used, and times its queries.
pub fn readers(options: &PgConnectOptions, connections: u32, meters: &StoreMeters) -> Pool {
    let options = quiet(options);
    let pool = usual_pool(connections);
    let meters = meters.clone();
    let reopen = move || metered(unconnected(&options, &pool), &meters);
    Pool::renewable(reopen(), reopen)
}

#[derive(Clone, Copy)]
pub enum Sharing {
    Alone,
    AmongNodes,
}

/// A hall's hold on its database.
pub struct SessionClaim {
    /// The key of a lock that tells this process's writer from every other connection.
    badge: i64,
    /// What the hall has written in the database to mark it as its own.
    run: OnceLock<String>,
    refused: AtomicBool,
    lost: AtomicBool,
}

impl SessionClaim {
    fn new() -> Self {
        let badge = rand::random_range(0..i64::MAX);
        Self { badge, run: OnceLock::new(), refused: AtomicBool::default(), lost: AtomicBool::default() }
    }

    pub async fn mark(&self, writer: &impl ConnectionTrait) -> Result<(), DbErr> {
        let run = Uuid::new_v4().to_string();
        hall::Entity::update_many().col_expr(hall::Column::Run, Expr::value(&run)).exec(writer).await?;
        self.run.get_or_init(|| run);
        Ok(())
    }

    /// Whether another hall or a restore has had the database while this hall was cut off from it.
    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    async fn renew(&self, connection: &mut PgConnection, sharing: Sharing) -> Result<(), sqlx::Error> {
        self.end_former_writer(connection).await?;
        let taking = match sharing {
            Sharing::Alone => "SELECT pg_try_advisory_lock($1)",
            Sharing::AmongNodes => {
                set(connection, "idle_in_transaction_session_timeout", LONGEST_PAUSE).await?;
                "SELECT pg_try_advisory_lock_shared($1)"
            }
        };
        let locked: bool = sqlx::query_scalar(taking).bind(HALL_LOCK).fetch_one(&mut *connection).await?;
        self.refused.store(!locked, Ordering::Relaxed);
        if let Some(own) = self.run.get() {
            let run: Option<String> = sqlx::query_scalar("SELECT run FROM hall").fetch_one(connection).await?;
            self.lost.fetch_or(run.as_ref() != Some(own), Ordering::Relaxed);
        }
        let refusal = || sqlx::Error::Configuration(OpenError::InUse.to_string().into());
        if locked && !self.is_lost() { Ok(()) } else { Err(refusal()) }
    }

    /// The server may not have noticed that this process's last writer has gone, and still keep that one's locks.
    async fn end_former_writer(&self, connection: &mut PgConnection) -> Result<(), sqlx::Error> {
        let ending = "SELECT pg_terminate_backend(pid) FROM pg_locks
            WHERE locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = $1";
        sqlx::query(ending).bind(self.badge).execute(&mut *connection).await?;
        sqlx::query("SELECT pg_advisory_lock($1)").bind(self.badge).execute(connection).await.map(drop)
    }
}

/// One connection that keeps a second hall off the database.
///
/// The lock lives and dies with it, and each new one must take it again. So a hall that has lost
/// its database to another can write nothing.
pub async fn claim(options: &PgConnectOptions, sharing: Sharing) -> Result<(Pool, Arc<SessionClaim>), OpenError> {
    let claim = Arc::new(SessionClaim::new());
    let renewing = claim.clone();
    let pool = usual_pool(1).idle_timeout(None).max_lifetime(None).after_connect(move |connection, _| {
        let claim = renewing.clone();
        Box::pin(async move {
            set_up(connection).await?;
            claim.renew(connection, sharing).await
        })
    });
    match open(options, pool).await {
        Err(_) if claim.refused.load(Ordering::Relaxed) => Err(OpenError::InUse),
        opened => Ok((opened?, claim)),
    }
}

/// It logs no statement, and starts its connections with nothing that PgBouncer would refuse.
fn quiet(options: &PgConnectOptions) -> PgConnectOptions {
    options.clone().disable_statement_logging().extra_float_digits(None)
}

fn usual_pool(connections: u32) -> PgPoolOptions {
    PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(PATIENCE)
        .after_connect(|connection, _| Box::pin(set_up(connection)))
        .test_before_acquire(false)
        .before_acquire(|connection, about| {
            Box::pin(async move {
                if about.idle_for > TRUSTED_IDLE {
                    timeout(PING_PATIENCE, connection.ping()).await.map_err(io::Error::from)??;
                }
                Ok(true)
            })
        })
}

async fn set_up(connection: &mut PgConnection) -> Result<(), sqlx::Error> {
    // With the keepalives, the server frees the locks of a machine that has vanished within half a minute.
    let settings = "SELECT set_config('client_min_messages', 'warning', false),
        set_config('default_transaction_isolation', 'read committed', false),
        set_config('tcp_keepalives_idle', '10', false),
        set_config('tcp_keepalives_interval', '5', false),
        set_config('tcp_keepalives_count', '3', false)";
    sqlx::query(settings).execute(&mut *connection).await?;
    set(connection, "lock_timeout", PATIENCE).await
}

async fn set(connection: &mut PgConnection, timeout: &str, time: Duration) -> Result<(), sqlx::Error> {
    let setting = sqlx::query("SELECT set_config($1, $2, false)").bind(timeout).bind(time.as_millis().to_string());
    setting.execute(connection).await.map(drop)
}

async fn open(options: &PgConnectOptions, pool: PgPoolOptions) -> Result<Pool, OpenError> {
    let options = quiet(options);
    check(&options).await?;
    let first = pool.clone().connect_with(options.clone()).await.map_err(failed)?;
    Ok(Pool::renewable(SqlxPostgresConnector::from_sqlx_postgres_pool(first), move || unconnected(&options, &pool)))
}

fn unconnected(options: &PgConnectOptions, pool: &PgPoolOptions) -> DatabaseConnection {
    SqlxPostgresConnector::from_sqlx_postgres_pool(pool.clone().connect_lazy_with(options.clone()))
}

/// Connects once without a pool, which would try again and then report only that it timed out.
async fn check(options: &PgConnectOptions) -> Result<(), OpenError> {
    let mut connection = match timeout(PATIENCE, options.connect()).await.map_err(|_| StoreError::Silent)? {
        Ok(connection) => connection,
        Err(error) => {
            return Err(match hoilang_tls::flaw_in(&error) {
                Some(flaw) => OpenError::Certificate(flaw.explain(options.get_host(), "sslrootcert in the URL")),
                None => failed(error).into(),
            });
        }
    };
    let encoding: String =
        sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut connection).await.map_err(failed)?;
    connection.close().await.map_err(failed)?;
    if encoding == "UTF8" { Ok(()) } else { Err(OpenError::Encoding(encoding)) }
}

fn failed(error: sqlx::Error) -> DbErr {
    // The whole error ends with a line number of PostgreSQL's own source.
    let cause = error.as_database_error().map_or_else(|| error.to_string(), |refusal| refusal.message().to_owned());
    DbErr::Conn(RuntimeErr::Internal(cause))
}

/// Waits until no other node is migrating. Closing the connection that it gives lets the next one in.
pub async fn turn_to_migrate(options: &PgConnectOptions) -> Result<DatabaseConnection, OpenError> {
    let connection = open(options, usual_pool(1).idle_timeout(None).max_lifetime(None)).await?.without_deadline();
    let waiting = format!("SET lock_timeout = 0; SELECT pg_advisory_lock({MIGRATION_LOCK})");
    connection.execute_unprepared(&format!("{waiting}; SET lock_timeout = {}", PATIENCE.as_millis())).await?;
    Ok(connection)
}

/// Makes a table's next `id` follow those that were copied into it.
pub async fn continue_ids(transaction: &DatabaseTransaction, table: &str) -> Result<(), DbErr> {
    let sequence = format!("pg_get_serial_sequence('{table}', 'id')");
    let setting = format!("SELECT setval({sequence}, COALESCE(MAX(id), 0) + 1, false) FROM {table}");
    transaction.execute_unprepared(&setting).await.map(drop)
}
