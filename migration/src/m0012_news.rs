//! The public endings, numbered in the order in which they were stored.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

const FILLING: &str = "
    INSERT INTO news (match_id, game, is_void)
    SELECT id, game, FALSE FROM matches WHERE status = 'ended' AND NOT private ORDER BY ended_at, id;
    CREATE INDEX news_by_game ON news (game, id)";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let mut news = Table::create();
        news.table("news").col(big_integer("id").auto_increment().primary_key());
        manager.create_table(news.col(text("match_id")).col(text("game")).col(boolean("is_void")).take()).await?;
        manager.get_connection().execute_unprepared(FILLING).await.map(drop)
    }
}
