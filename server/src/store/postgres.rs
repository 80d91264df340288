//! What is particular to PostgreSQL: its connections and its advisory locks.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbErr, EntityTrait, RuntimeErr, SqlxPostgresConnector,
    sea_query::Expr,
    sqlx::{
        self, ConnectOptions, Connection,
        postgres::{PgConnectOptions, PgConnection, PgPoolOptions},
    },
};
use uuid::Uuid;

use super::{OpenError, PATIENCE, entities::hall};

/// The locks' keys start with "Hoil" in ASCII, to keep clear of other programs'.
const HALL_LOCK: i64 = 0x486f_696c_0000_0001;
const WRITE_LOCK: i64 = 0x486f_696c_0000_0002;
const MIGRATION_LOCK: i64 = 0x486f_696c_0000_0003;
/// A writer that says nothing for this long is thrown out, so that a paused process holds nobody up for longer.
const LONGEST_PAUSE: Duration = Duration::from_secs(3);
/// A connection that has been idle for longer is tested before use, in case the server has restarted.
const TRUSTED_IDLE: Duration = Duration::from_millis(500);

pub async fn connect(options: &PgConnectOptions, connections: u32) -> Result<DatabaseConnection, OpenError> {
    open(options, PgPoolOptions::new().max_connections(connections)).await
}

#[derive(Clone, Copy)]
pub enum Sharing {
    Alone,
    AmongNodes,
}

/// A hall's hold on its database.
#[derive(Default)]
pub struct Claim {
    /// What the hall has written in the database to mark it as its own.
    run: OnceLock<String>,
    refused: AtomicBool,
    lost: AtomicBool,
}

impl Claim {
    pub async fn mark(&self, writer: &DatabaseConnection) -> Result<(), DbErr> {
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
        let taking = sqlx::query_scalar(match sharing {
            Sharing::Alone => "SELECT pg_try_advisory_lock($1)",
            Sharing::AmongNodes => "SELECT pg_try_advisory_lock_shared($1)",
        });
        let taking = taking.bind(HALL_LOCK);
        let locked: bool = taking.fetch_one(&mut *connection).await?;
        self.refused.store(!locked, Ordering::Relaxed);
        if let Some(own) = self.run.get() {
            let run: Option<String> = sqlx::query_scalar("SELECT run FROM hall").fetch_one(connection).await?;
            self.lost.fetch_or(run.as_ref() != Some(own), Ordering::Relaxed);
        }
        let refusal = || sqlx::Error::Configuration(OpenError::InUse.to_string().into());
        if locked && !self.is_lost() { Ok(()) } else { Err(refusal()) }
    }
}

/// One connection that keeps a second hall off the database.
///
/// The lock lives and dies with it, and each new one must take it again. So a hall that has lost
/// its database to another can write nothing.
pub async fn claim(
    options: &PgConnectOptions,
    sharing: Sharing,
) -> Result<(DatabaseConnection, Arc<Claim>), OpenError> {
    let claim = Arc::<Claim>::default();
    let renewing = claim.clone();
    let pool = PgPoolOptions::new().max_connections(1).idle_timeout(None).max_lifetime(None);
    let pool = pool.after_connect(move |connection, _| {
        let claim = renewing.clone();
        Box::pin(async move { claim.renew(connection, sharing).await })
    });
    match open(options, pool).await {
        Err(_) if claim.refused.load(Ordering::Relaxed) => Err(OpenError::InUse),
        opened => Ok((opened?, claim)),
    }
}

async fn open(options: &PgConnectOptions, pool: PgPoolOptions) -> Result<DatabaseConnection, OpenError> {
    let options = options.clone().disable_statement_logging().options([
        ("lock_timeout", PATIENCE.as_millis().to_string().as_str()),
        ("client_min_messages", "warning"),
        // With these the server frees the locks of a machine that has vanished within half a minute.
        ("tcp_keepalives_idle", "10"),
        ("tcp_keepalives_interval", "5"),
        ("tcp_keepalives_count", "3"),
    ]);
    check(&options).await?;
    let pool = pool.acquire_timeout(PATIENCE).test_before_acquire(false).before_acquire(|connection, about| {
        Box::pin(async move {
            if about.idle_for > TRUSTED_IDLE { connection.ping().await.map(|()| true) } else { Ok(true) }
        })
    });
    Ok(SqlxPostgresConnector::from_sqlx_postgres_pool(pool.connect_with(options).await.map_err(failed)?))
}

/// Connects once without a pool, which would try again and then report only that it timed out.
async fn check(options: &PgConnectOptions) -> Result<(), OpenError> {
    let connecting = tokio::time::timeout(PATIENCE, options.connect()).await;
    let mut connection = connecting.map_err(|_| super::StoreError::Silent)?.map_err(failed)?;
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

/// Gives a transaction what SQLite's write lock gives: nobody else writes until it ends.
pub async fn lock_for_writing(transaction: &DatabaseTransaction) -> Result<(), DbErr> {
    transaction.execute_unprepared(&format!("SELECT pg_advisory_xact_lock({WRITE_LOCK})")).await.map(drop)
}

/// Makes every later transaction on a node's one writing connection end if the node is paused in the middle of it.
pub fn impatient(options: &PgConnectOptions) -> PgConnectOptions {
    options.clone().options([("idle_in_transaction_session_timeout", LONGEST_PAUSE.as_millis().to_string())])
}

/// Waits until no other node is migrating. Closing the connection that it gives lets the next one in.
pub async fn turn_to_migrate(options: &PgConnectOptions) -> Result<DatabaseConnection, OpenError> {
    let pool = PgPoolOptions::new().max_connections(1).idle_timeout(None).max_lifetime(None);
    let connection = open(options, pool).await?;
    let waiting = format!("SET lock_timeout = 0; SELECT pg_advisory_lock({MIGRATION_LOCK}); RESET lock_timeout");
    connection.execute_unprepared(&waiting).await?;
    Ok(connection)
}

/// Makes a table's next `id` follow those that were copied into it.
pub async fn continue_ids(transaction: &DatabaseTransaction, table: &str) -> Result<(), DbErr> {
    let sequence = format!("pg_get_serial_sequence('{table}', 'id')");
    let setting = format!("SELECT setval({sequence}, COALESCE(MAX(id), 0) + 1, false) FROM {table}");
    transaction.execute_unprepared(&setting).await.map(drop)
}
