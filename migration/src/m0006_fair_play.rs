//! What names look like, who may see each seat's match, tokens that only read, and leaderboards without the banned.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

/// The server fills `likeness` in, since that takes Unicode's data.
const STATEMENTS: &str = "
    CREATE INDEX accounts_by_likeness ON accounts (likeness);
    CREATE INDEX ledger_by_day ON ledger (account_id, day);
    DROP INDEX ledger_by_account;

    UPDATE participants SET audience = (SELECT CASE WHEN private THEN 1 ELSE 2 END FROM matches WHERE id = match_id)
    WHERE match_id IN (SELECT id FROM matches WHERE status = 'ended');
    CREATE INDEX participants_seen_by_owner ON participants (account_id, id) WHERE audience > 0;
    CREATE INDEX participants_seen_by_anyone ON participants (account_id, id) WHERE audience > 1;
    CREATE INDEX participants_by_time ON participants (account_id, score, audience, time_ms) WHERE time_ms IS NOT NULL;

    DELETE FROM standings WHERE account_id IN (SELECT id FROM accounts WHERE banned_at IS NOT NULL);
    DELETE FROM tallies;
    INSERT INTO tallies SELECT board, 1, points, wins, COUNT(*) FROM standings GROUP BY 1, 3, 4;
    INSERT INTO tallies SELECT board, 32, points / 32 * 32, 0, COUNT(*) FROM standings GROUP BY 1, 3";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for (table, column) in
            [("accounts", text_null("likeness")), ("participants", integer("audience").default(0).take())]
        {
            manager.alter_table(Table::alter().table(table).add_column(column).take()).await?;
        }
        let reading_tokens = Table::create()
            .table("reading_tokens")
            .col(text("hash").primary_key())
            .col(text("name").unique_key())
            .col(big_integer("made_at"))
            .take();
        manager.create_table(reading_tokens).await?;
        manager.get_connection().execute_unprepared(STATEMENTS).await.map(drop)
    }
}
