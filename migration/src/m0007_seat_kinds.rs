//! What kind of player each seat holds, and which running matches can go on after a restart.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

/// Until now a ghost was a computer of level 0, and the seats at a host's screen were known only by their names.
const STATEMENTS: &str = "
    UPDATE participants SET kind = 'computer' WHERE computer > 0;
    UPDATE participants SET kind = 'ghost', computer = NULL WHERE computer = 0;
    UPDATE participants SET kind = 'shared' WHERE kind = 'person' AND account_id IS NULL AND name LIKE '% (2)';
    UPDATE participants SET kind = 'engine' WHERE kind = 'person' AND account_id IS NULL AND name LIKE '% (máy)';
    UPDATE matches SET resumable = TRUE WHERE game <> 'nhat_thoc'";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let kind = text("kind").default("person").take();
        manager.alter_table(Table::alter().table("participants").add_column(kind).take()).await?;
        let resumable = boolean("resumable").default(false).take();
        manager.alter_table(Table::alter().table("matches").add_column(resumable).take()).await?;
        manager.get_connection().execute_unprepared(STATEMENTS).await.map(drop)
    }
}
