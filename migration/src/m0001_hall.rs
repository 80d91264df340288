//! Accounts, matches, the ledger of points and the standings derived from it.
//!
//! Times are milliseconds since the Unix epoch.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = [
            hall(),
            accounts(),
            name_words(),
            tokens(),
            matches(),
            participants(),
            match_events(),
            ledger(),
            standings(),
        ];
        for table in tables {
            manager.create_table(table).await?;
        }
        for index in indexes() {
            manager.create_index(index).await?;
        }
        Ok(())
    }
}

fn table(name: &'static str) -> TableCreateStatement {
    Table::create().table(name).take()
}

fn row_id() -> ColumnDef {
    big_integer("id").auto_increment().primary_key().take()
}

fn reference(
    from: &'static str,
    column: &'static str,
    to: &'static str,
    on_delete: ForeignKeyAction,
) -> ForeignKeyCreateStatement {
    ForeignKey::create().from(from, column).to(to, "id").on_delete(on_delete).take()
}

fn hall() -> TableCreateStatement {
    table("hall").col(text("id").primary_key()).col(big_integer("opened_at")).take()
}

fn accounts() -> TableCreateStatement {
    table("accounts")
        .col(row_id())
        .col(text("name"))
        .col(text("name_key").unique_key())
        .col(text("sort_key").unique_key())
        .col(text_null("password_hash"))
        .col(text_null("profile"))
        .col(big_integer("created_at"))
        .take()
}

fn name_words() -> TableCreateStatement {
    table("name_words")
        .col(text("word"))
        .col(big_integer("account_id"))
        .primary_key(Index::create().col("word").col("account_id"))
        .foreign_key(&mut reference("name_words", "account_id", "accounts", ForeignKeyAction::Cascade))
        .take()
}

fn tokens() -> TableCreateStatement {
    table("tokens")
        .col(text("hash").primary_key())
        .col(big_integer("account_id"))
        .col(big_integer("used_at"))
        .foreign_key(&mut reference("tokens", "account_id", "accounts", ForeignKeyAction::Cascade))
        .take()
}

fn matches() -> TableCreateStatement {
    table("matches")
        .col(text("id").primary_key())
        .col(text("game"))
        .col(text("settings"))
        .col(boolean("ranked"))
        .col(boolean("private"))
        .col(text("status"))
        .col(text_null("reason"))
        .col(big_integer("started_at"))
        .col(big_integer_null("ended_at"))
        .take()
}

fn participants() -> TableCreateStatement {
    table("participants")
        .col(row_id())
        .col(text("match_id"))
        .col(integer("seat"))
        .col(big_integer_null("account_id"))
        .col(text("name"))
        .col(integer_null("computer"))
        .col(text_null("outcome"))
        .col(integer("points"))
        .col(integer_null("score"))
        .col(big_integer_null("time_ms"))
        .col(boolean("left_early"))
        .col(boolean("told"))
        .foreign_key(&mut reference("participants", "match_id", "matches", ForeignKeyAction::Cascade))
        .foreign_key(&mut reference("participants", "account_id", "accounts", ForeignKeyAction::SetNull))
        .take()
}

fn match_events() -> TableCreateStatement {
    table("match_events")
        .col(text("match_id"))
        .col(integer("seq"))
        .col(text("kind"))
        .col(text("data"))
        .primary_key(Index::create().col("match_id").col("seq"))
        .foreign_key(&mut reference("match_events", "match_id", "matches", ForeignKeyAction::Cascade))
        .take()
}

fn with_totals(table: &mut TableCreateStatement) -> TableCreateStatement {
    for column in ["points", "wins", "draws", "losses"] {
        table.col(big_integer(column));
    }
    table.take()
}

fn ledger() -> TableCreateStatement {
    with_totals(
        table("ledger")
            .col(row_id())
            .col(text("match_id"))
            .col(big_integer("account_id"))
            .col(text("game"))
            .col(big_integer("earned_at"))
            .foreign_key(&mut reference("ledger", "match_id", "matches", ForeignKeyAction::Restrict))
            .foreign_key(&mut reference("ledger", "account_id", "accounts", ForeignKeyAction::Cascade)),
    )
}

fn standings() -> TableCreateStatement {
    with_totals(
        table("standings")
            .col(big_integer("account_id"))
            .col(text("board"))
            .primary_key(Index::create().col("account_id").col("board"))
            .foreign_key(&mut reference("standings", "account_id", "accounts", ForeignKeyAction::Cascade)),
    )
}

fn indexes() -> Vec<IndexCreateStatement> {
    let index = |name: &'static str, table: &'static str| Index::create().name(name).table(table).take();
    vec![
        index("name_words_by_account", "name_words").col("account_id").take(),
        index("tokens_by_account", "tokens").col("account_id").take(),
        index("matches_by_status", "matches").col("status").take(),
        index("participants_by_match", "participants").col("match_id").col("seat").unique().take(),
        index("participants_by_account", "participants").col("account_id").col("id").take(),
        index("ledger_by_account", "ledger").col("account_id").take(),
        index("ledger_by_match", "ledger").col("match_id").take(),
        index("standings_by_rank", "standings")
            .col("board")
            .col(("points", IndexOrder::Desc))
            .col(("wins", IndexOrder::Desc))
            .col("account_id")
            .take(),
    ]
}
