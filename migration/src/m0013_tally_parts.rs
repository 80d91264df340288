//! A tally in parts that add up, so that writers on several nodes need not wait for one row.

use sea_orm_migration::{prelude::*, sea_orm::DbBackend};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let (text, layout) = match manager.get_database_backend() {
            DbBackend::Postgres => (r#"text COLLATE "C""#, "WITH (fillfactor = 70)"),
            _ => ("text", "WITHOUT ROWID"),
        };
        let statements = format!(
            "CREATE TABLE tally_parts (
                board {text} NOT NULL, width bigint NOT NULL, points bigint NOT NULL, wins bigint NOT NULL,
                players bigint NOT NULL, part bigint NOT NULL, PRIMARY KEY (board, width, points, wins, part)
            ) {layout};
            INSERT INTO tally_parts SELECT board, width, points, wins, players, 0 FROM tallies;
            DROP TABLE tallies;
            ALTER TABLE tally_parts RENAME TO tallies"
        );
        manager.get_connection().execute_unprepared(&statements).await.map(drop)
    }
}
