//! Beginning a transaction alike in either database.

use sea_orm::{
    AccessMode, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, IsolationLevel, SqliteTransactionMode,
    TransactionOptions, TransactionTrait,
};

/// On SQLite it takes the write lock at once. On PostgreSQL each statement sees all that was committed before it,
/// so what is read after a lock is up to date.
pub(crate) async fn begin_write(database: &DatabaseConnection) -> std::result::Result<DatabaseTransaction, DbErr> {
    let mode = Some(SqliteTransactionMode::Immediate);
    database.begin_with_options(TransactionOptions { sqlite_transaction_mode: mode, ..Default::default() }).await
}

/// A transaction whose queries all see one moment.
pub(crate) async fn begin_read(database: &DatabaseConnection) -> std::result::Result<DatabaseTransaction, DbErr> {
    match database.get_database_backend() {
        DbBackend::Postgres => {
            database.begin_with_config(Some(IsolationLevel::RepeatableRead), Some(AccessMode::ReadOnly)).await
        }
        _ => database.begin().await,
    }
}
