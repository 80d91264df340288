//! What a write on PostgreSQL locks until it ends. SQLite has one writer at a time, so there these do nothing.
//!
//! A write takes what it needs in this order, so that no two wait for each other:
//!
//! 1. Its node's lease.
//! 2. [`Lock::Nodes`] to [`Lock::Ratings`], as they are listed.
//! 3. A contest.
//! 4. [`accounts`], all in one call. An account's lock covers its tokens, seats, points, standings and ratings.
//! 5. Matches, by id.
//! 6. [`Lock::Notices`] and [`Lock::News`].
//!
//! A [`free_tally_part`] is never waited for.

use hoilang_common::Name;
use hoilang_core::AccountId;
use sea_orm::{ConnectionTrait, DatabaseTransaction, DbBackend, DbErr};
use sha2::{Digest, Sha256};

use super::{Parameters, Result, StoreError};

/// The keys start with "Hoi" in ASCII, to keep clear of other programs'.
const KEYS: i32 = 0x486f_6900;
/// More than PostgreSQL would have connections.
const TALLY_PARTS: i32 = 10_000;

/// Something that has no row of its own to lock.
#[derive(Clone, Copy)]
pub enum Lock {
    /// Which nodes there are, and whose each room is.
    Nodes,
    Groups,
    /// Shared by those who claim one name each. A class list takes it alone, and so do a rename and a deletion,
    /// which change the ghosts in other players' matches.
    Names,
    OneName,
    /// Correcting the tallies, which two at once would do twice.
    Recount,
    /// Shared by the results of board games. Whoever works ratings out again takes it alone.
    Ratings,
    /// These two are read by rising number, so they must be committed in that order.
    Notices,
    News,
    TallyPart,
    /// Held by a node's connection, for as long as that is open.
    Lease,
}

impl Lock {
    pub fn key(self) -> i32 {
        KEYS + self as i32
    }

    pub async fn take(self, transaction: &DatabaseTransaction) -> std::result::Result<(), DbErr> {
        run(transaction, format!("SELECT pg_advisory_xact_lock({}, 0)", self.key())).await
    }

    pub async fn share(self, transaction: &DatabaseTransaction) -> std::result::Result<(), DbErr> {
        run(transaction, format!("SELECT pg_advisory_xact_lock_shared({}, 0)", self.key())).await
    }
}

/// What a write is going to do to an account.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// Only to name it in another table.
    Refer,
    Change,
    /// To rename or delete it, or to change its past matches.
    Rewrite,
}

pub async fn accounts(
    transaction: &DatabaseTransaction,
    accounts: impl IntoIterator<Item = AccountId>,
    purpose: Purpose,
) -> Result<()> {
    accounts_and_players(transaction, accounts, &[], purpose).await
}

/// These accounts, and all who have a seat in these matches.
pub async fn accounts_and_players(
    transaction: &DatabaseTransaction,
    accounts: impl IntoIterator<Item = AccountId>,
    matches: &[&String],
    purpose: Purpose,
) -> Result<()> {
    let ids = Vec::from_iter(accounts.into_iter().map(|account| account.0));
    if !is_postgres(transaction) || (ids.is_empty() && matches.is_empty()) {
        return Ok(());
    }
    let strength = match purpose {
        Purpose::Refer => "KEY SHARE",
        Purpose::Change => "NO KEY UPDATE",
        Purpose::Rewrite => "UPDATE",
    };
    let mut parameters = Parameters::default();
    let locking = format!(
        "SELECT COUNT(*) FROM (SELECT FROM accounts WHERE id = ANY(ARRAY(
            SELECT jsonb_array_elements_text({}::jsonb)::bigint UNION ALL SELECT account_id FROM participants WHERE {}
        )) ORDER BY id FOR {strength}) AS locked",
        parameters.add(serde_json::to_string(&ids)?),
        parameters.among(transaction, "match_id", matches.iter().map(|id| id.as_str())),
    );
    Ok(transaction.execute_raw(parameters.of(locking, transaction)).await.map(drop)?)
}

/// The name, and every other that it could pass for.
pub async fn name(transaction: &DatabaseTransaction, name: &Name) -> Result<()> {
    let mut numbers = [name.key(), name.likeness()].map(|text| {
        let hash = Sha256::digest(text);
        i32::from_be_bytes([0, hash[0], hash[1], hash[2]])
    });
    numbers.sort_unstable();
    let [low, high] = numbers.map(|number| format!("pg_advisory_xact_lock({}, {number})", Lock::OneName.key()));
    let all = format!("pg_advisory_xact_lock_shared({}, 0)", Lock::Names.key());
    Ok(run(transaction, format!("SELECT {all}; SELECT {low}; SELECT {high}")).await?)
}

pub async fn contest(transaction: &DatabaseTransaction, id: i64) -> Result<()> {
    Ok(run(transaction, format!("SELECT FROM contests WHERE id = {id} FOR NO KEY UPDATE")).await?)
}

/// The lowest part of the tallies that no other write is changing.
pub async fn free_tally_part(transaction: &DatabaseTransaction) -> Result<i64> {
    if !is_postgres(transaction) {
        return Ok(0);
    }
    let trying = format!(
        "WITH RECURSIVE tries (part, is_ours) AS (
            SELECT -1, FALSE UNION ALL
            SELECT part + 1, pg_try_advisory_xact_lock({}, part + 1) FROM tries WHERE NOT is_ours AND part < {TALLY_PARTS}
        ) SELECT part::bigint FROM tries WHERE is_ours",
        Lock::TallyPart.key()
    );
    let part = transaction.query_one_raw(Parameters::default().of(trying, transaction)).await?;
    Ok(part.ok_or(StoreError::Damaged("tally"))?.try_get_by_index(0)?)
}

/// For a restore, which replaces them.
pub async fn whole_tables(transaction: &DatabaseTransaction, tables: &[&str]) -> std::result::Result<(), DbErr> {
    run(transaction, format!("LOCK {} IN EXCLUSIVE MODE", tables.join(", "))).await
}

fn is_postgres(transaction: &DatabaseTransaction) -> bool {
    transaction.get_database_backend() == DbBackend::Postgres
}

async fn run(transaction: &DatabaseTransaction, locking: String) -> std::result::Result<(), DbErr> {
    if is_postgres(transaction) { transaction.execute_unprepared(&locking).await.map(drop) } else { Ok(()) }
}
