//! Bans, the day that each row of the ledger counts on, and an admin's notices to a running hall.

use sea_orm_migration::{prelude::*, schema::*, sea_orm::DbBackend};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for (table, column) in [
            ("accounts", big_integer_null("banned_at")),
            ("ledger", text_null("day")),
            ("hall", big_integer_null("checked_at")),
            ("hall", text_null("run")),
        ] {
            manager.alter_table(Table::alter().table(table).add_column(column).take()).await?;
        }
        let notices = Table::create()
            .table("notices")
            .col(big_integer("id").auto_increment().primary_key())
            .col(big_integer("account_id"))
            .col(boolean("unseats"))
            .col(big_integer("made_at"))
            .take();
        manager.create_table(notices).await?;
        manager
            .create_index(Index::create().name("blocks_by_blocked").table("blocks").col("blocked_id").take())
            .await?;

        if manager.get_database_backend() == DbBackend::Postgres {
            // These are ordered by their bytes, as in SQLite, whatever the database's language.
            for (table, column) in
                [("accounts", "sort_key"), ("name_words", "word"), ("matches", "id"), ("standings", "board")]
            {
                let change = format!(r#"ALTER TABLE {table} ALTER COLUMN {column} TYPE text COLLATE "C""#);
                manager.get_connection().execute_unprepared(&change).await?;
            }
        }
        Ok(())
    }
}
