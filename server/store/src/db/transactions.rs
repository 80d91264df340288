//! Beginning a transaction alike in either database.

use sea_orm::{
    AccessMode, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, IsolationLevel, SqliteTransactionMode,
    TransactionOptions, TransactionTrait,
};

use super::postgres;

/// Takes the write lock at once, so that what the transaction reads stays true whatever an admin's command does.
pub(crate) async fn begin_write(database: &DatabaseConnection) -> std::result::Result<DatabaseTransaction, DbErr> {
    let options =
        TransactionOptions { sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate), ..Default::default() };
    let transaction = database.begin_with_options(options).await?;
    if database.get_database_backend() == DbBackend::Postgres {
        postgres::lock_for_writing(&transaction).await?;
    }
    Ok(transaction)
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
