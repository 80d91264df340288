//! The day's deal, and each player's one try at it.

use sea_orm_migration::{
    prelude::*,
    schema::{big_integer, big_integer_null, text},
};

#[derive(DeriveMigrationName)]
pub struct Migration;

const INDEXES: &str = "
    CREATE INDEX daily_tries_by_time ON daily_tries (day, ms, account_id);
    CREATE INDEX daily_tries_by_match ON daily_tries (match_id)";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let deals = Table::create().table("daily_deals").col(text("day").primary_key()).col(text("deal")).take();
        manager.create_table(deals).await?;

        let reference = |column: &'static str, to: &'static str| {
            ForeignKey::create().from("daily_tries", column).to(to, "id").on_delete(ForeignKeyAction::Cascade).take()
        };
        let tries = Table::create()
            .table("daily_tries")
            .col(big_integer("account_id"))
            .col(text("day"))
            .col(text("match_id"))
            .col(big_integer_null("ms"))
            .primary_key(Index::create().col("account_id").col("day"))
            .foreign_key(&mut reference("account_id", "accounts"))
            .foreign_key(&mut reference("match_id", "matches"))
            .take();
        manager.create_table(tries).await?;
        manager.get_connection().execute_unprepared(INDEXES).await.map(drop)
    }
}
