//! Tables that find a rank or a name without reading the others: tallies of scores, and the starts of names' words.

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
            DbBackend::Postgres => (r#"text COLLATE "C""#, ""),
            _ => ("text", "WITHOUT ROWID"),
        };
        let statements = format!(
            "CREATE TABLE tallies (
                board {text} NOT NULL, width bigint NOT NULL, points bigint NOT NULL, wins bigint NOT NULL,
                players bigint NOT NULL, PRIMARY KEY (board, width, points, wins)
            ) {layout};
            INSERT INTO tallies SELECT board, 1, points, wins, COUNT(*) FROM standings GROUP BY 1, 3, 4;
            INSERT INTO tallies SELECT board, 32, points / 32 * 32, 0, COUNT(*) FROM standings GROUP BY 1, 3;

            CREATE TABLE name_starts (start {text} NOT NULL, sort_key {text} NOT NULL, PRIMARY KEY (start, sort_key)) {layout};
            WITH RECURSIVE lengths(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM lengths WHERE n < 12)
            INSERT INTO name_starts SELECT DISTINCT substr(word, 1, n), sort_key
            FROM name_words JOIN accounts ON id = account_id JOIN lengths ON n <= length(word) ORDER BY 1, 2;
            DROP TABLE name_words"
        );
        manager.get_connection().execute_unprepared(&statements).await.map(drop)
    }
}
