//! Who has blocked whom.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let mut blocks = Table::create().table("blocks").take();
        for column in ["account_id", "blocked_id"] {
            let mut account = ForeignKey::create().from("blocks", column).to("accounts", "id").take();
            blocks.col(big_integer(column)).foreign_key(account.on_delete(ForeignKeyAction::Cascade));
        }
        manager.create_table(blocks.primary_key(Index::create().col("account_id").col("blocked_id")).take()).await
    }
}
