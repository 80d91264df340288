//! A node's lease on its rooms, timed by the database's clock.
//!
//! Rooms change hands only when a lease is deleted. Each write checks that its own lease stands, and keeps that row
//! from being deleted until it ends. So a node can store nothing for a room that it has lost.

use std::time::{Duration, Instant};

use hoilang_core::NodeId;
use parking_lot::Mutex;
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, EntityTrait, FromQueryResult, QueryFilter,
    Statement, Value, sea_query::Expr,
};
use uuid::Uuid;

use super::{
    Lane, Result,
    entities::{RUNNING, game_match},
    error::{OpenError, StoreError},
    locks::Lock,
    pool::Pool,
    sql::texts,
};
use crate::db::entities::hall;

const TERM_MS: i64 = 8000;
/// By its own clock a node gives up a little sooner, and counts from before it asked.
const TRUSTED: Duration = Duration::from_millis(TERM_MS as u64 - 500);
/// A renewal that takes longer is tried again on a new connection, while there is still time.
const RENEWAL_DEADLINE: Duration = Duration::from_secs(2);
/// A node that has not renewed for this long has missed its turn.
const OVERDUE_MS: i64 = 900;
/// The database's time, in milliseconds.
pub(crate) const NOW: &str = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

pub struct Lease {
    pub node: NodeId,
    /// Shared by the nodes that run together, and by no other hall, not even a restored copy.
    pub run: String,
    /// Its own, so that no queue of other queries can make the lease lapse.
    connection: Pool,
    trusted_until: Mutex<Instant>,
    /// In each [`Lane`].
    last_writes: Mutex<[Instant; 2]>,
}

/// A lease as the database has it.
#[derive(Clone, Copy, Debug, FromQueryResult)]
pub struct Member {
    epoch: i64,
    protocol: i32,
    pub expired: bool,
    pub on_nats: bool,
    /// Its node has missed a renewal, and its connection has been closed. That of a paused node stays open.
    pub has_hung_up: bool,
}

impl Member {
    pub fn node(&self) -> NodeId {
        NodeId(self.epoch)
    }
}

impl Lease {
    /// It counts once the transaction is committed. `connection` is for its renewals.
    pub(crate) async fn take(
        transaction: &DatabaseTransaction,
        connection: Pool,
        protocol: i32,
    ) -> std::result::Result<Self, OpenError> {
        check_protocol(transaction, protocol).await?;
        if members(transaction).await?.is_empty() {
            let run = Expr::value(Uuid::new_v4().to_string());
            hall::Entity::update_many().col_expr(hall::Column::Run, run).exec(transaction).await?;
        }
        let run = hall::Entity::find().one(transaction).await?.and_then(|hall| hall.run).ok_or(OpenError::NoHall)?;
        let taking = format!("INSERT INTO leases VALUES (DEFAULT, {NOW} + {TERM_MS}, $1, true) RETURNING epoch");
        let asked = Instant::now();
        let row = transaction.query_one_raw(sql(taking, [protocol.into()])).await?;
        let node = NodeId(row.ok_or(StoreError::Lapsed)?.try_get_by_index(0)?);

        Ok(Self {
            node,
            run,
            connection: connection.with_deadline(RENEWAL_DEADLINE),
            trusted_until: Mutex::new(asked + TRUSTED),
            last_writes: Mutex::new([Instant::now(); 2]),
        })
    }

    /// For how long either of this node's writers has stored nothing.
    pub fn since_last_write(&self) -> Duration {
        self.last_writes.lock().iter().map(Instant::elapsed).max().unwrap_or_default()
    }

    pub(crate) fn note_write(&self, lane: Lane) {
        self.last_writes.lock()[lane as usize] = Instant::now();
    }

    /// Whether no other node can have been given this one's rooms, unless it has been [cut short](Self::cut_short).
    /// Once false, it stays so.
    pub fn holds(&self) -> bool {
        let until = self.trusted_until.lock();
        Instant::now() < *until
    }

    /// Gives every lease, the oldest first.
    pub async fn renew(&self, on_nats: bool) -> Result<Vec<Member>> {
        let renewal = format!(
            "UPDATE leases SET expires_at = {NOW} + {TERM_MS}, on_nats = $2 WHERE epoch = $1 AND expires_at > {NOW}
             RETURNING pg_try_advisory_lock({}, epoch::int)",
            Lock::Lease.key()
        );
        let asked = Instant::now();
        let renewed = self.connection.execute_raw(sql(renewal, [self.node.0.into(), on_nats.into()])).await?;
        self.trust_until(if renewed.rows_affected() == 1 { asked + TRUSTED } else { asked });
        Ok(members(&self.connection).await?)
    }

    /// Makes the lease of a node that [has hung up](Member::has_hung_up) run out now, unless it is back.
    pub async fn cut_short(&self, node: NodeId) -> Result<()> {
        let cutting = format!("UPDATE leases SET expires_at = 0 WHERE epoch = $1 AND {}", has_hung_up());
        Ok(self.connection.execute_raw(sql(cutting, [node.0.into()])).await.map(drop)?)
    }

    fn trust_until(&self, then: Instant) {
        let mut until = self.trusted_until.lock();
        if Instant::now() < *until {
            *until = then;
        }
    }

    pub(crate) async fn check(&self, transaction: &DatabaseTransaction) -> Result<()> {
        let standing = format!("SELECT 1 FROM leases WHERE epoch = $1 AND expires_at > {NOW} FOR KEY SHARE");
        if transaction.query_one_raw(sql(standing, [self.node.0.into()])).await?.is_some() {
            return Ok(());
        }
        self.trust_until(Instant::now());
        Err(StoreError::Lapsed)
    }

    pub(crate) async fn end(&self, transaction: &DatabaseTransaction) -> Result<()> {
        Ok(transaction.execute_raw(sql("DELETE FROM leases WHERE epoch = $1", [self.node.0.into()])).await.map(drop)?)
    }

    pub(crate) async fn close(&self) -> Result<()> {
        self.connection.close().await
    }
}

pub(crate) async fn check_protocol(
    connection: &impl ConnectionTrait,
    protocol: i32,
) -> std::result::Result<(), OpenError> {
    let has_table = !texts(connection, "SELECT 'yes' WHERE to_regclass('leases') IS NOT NULL").await?.is_empty();
    let differs = |other: &Member| !other.expired && other.protocol != protocol;
    if has_table && members(connection).await?.iter().any(differs) { Err(OpenError::OtherProtocol) } else { Ok(()) }
}

/// One whose node is still in a write is left for the next time.
pub(crate) async fn delete_expired(transaction: &DatabaseTransaction) -> std::result::Result<(), DbErr> {
    let expired = format!("SELECT epoch FROM leases WHERE expires_at <= {NOW} FOR UPDATE SKIP LOCKED");
    transaction.execute_unprepared(&format!("DELETE FROM leases WHERE epoch IN ({expired})")).await.map(drop)
}

async fn members(connection: &impl ConnectionTrait) -> std::result::Result<Vec<Member>, DbErr> {
    let all = format!(
        "SELECT epoch, dialect AS protocol, expires_at <= {NOW} AS expired, on_nats, {} AS has_hung_up
         FROM leases ORDER BY epoch",
        has_hung_up()
    );
    Member::find_by_statement(sql(all, [])).all(connection).await
}

fn has_hung_up() -> String {
    let is_free = format!("pg_try_advisory_xact_lock_shared({}, epoch::int)", Lock::Lease.key());
    format!("CASE WHEN expires_at < {NOW} + {TERM_MS} - {OVERDUE_MS} THEN {is_free} ELSE FALSE END")
}

/// For a hall that runs alone, and for a restore. A node that was only cut off then finds its lease gone.
pub(crate) async fn forget_all(transaction: &DatabaseTransaction) -> std::result::Result<(), DbErr> {
    transaction.execute_unprepared("DELETE FROM leases; DELETE FROM parked_rooms").await?;
    let unowned = game_match::Entity::update_many().col_expr(game_match::Column::Epoch, Expr::value(None::<i64>));
    unowned.filter(game_match::Column::Status.eq(RUNNING)).exec(transaction).await.map(drop)
}

pub(crate) fn sql<const N: usize>(text: impl Into<String>, values: [Value; N]) -> Statement {
    Statement::from_sql_and_values(DbBackend::Postgres, text, values)
}
