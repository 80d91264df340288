//! Ratings, contests, groups, and what keepers need.
//!
//! The ratings of the matches that are stored already are computed after it, as the database is opened.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

const INDEXES: &str = "
    CREATE INDEX matches_by_ending ON matches (game, ended_at, id) WHERE ranked AND game <> 'nhat_thoc';
    CREATE INDEX ratings_by_rank ON ratings (game, rating DESC, account_id, provisional_at);
    CREATE INDEX accounts_by_ban ON accounts (banned_until) WHERE banned_until IS NOT NULL;
    CREATE INDEX contests_by_status ON contests (status, id);
    CREATE INDEX contest_people_by_account ON contest_people (account_id);
    CREATE UNIQUE INDEX contest_matches_by_table ON contest_matches (contest_id, round, table_no, attempt);
    CREATE INDEX group_members_by_account ON group_members (account_id);
    CREATE INDEX admin_actions_by_keeper ON admin_actions (keeper_id);
    CREATE INDEX admin_actions_by_account ON admin_actions (account_id)";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for column in ["banned_until", "muted_until", "keeper_since"] {
            manager.alter_table(Table::alter().table("accounts").add_column(big_integer_null(column)).take()).await?;
        }
        for table in [ratings(), contests(), groups()].concat() {
            manager.create_table(table).await?;
        }
        manager.get_connection().execute_unprepared(INDEXES).await.map(drop)
    }
}

fn table(name: &'static str, columns: impl IntoIterator<Item = ColumnDef>) -> TableCreateStatement {
    let mut table = Table::create().table(name).take();
    for column in columns {
        table.col(column);
    }
    table
}

fn row_id() -> ColumnDef {
    big_integer("id").auto_increment().primary_key().take()
}

fn owned_by(column: &'static str, owner: &'static str) -> ForeignKeyCreateStatement {
    ForeignKey::create().from_col(column).to(owner, "id").on_delete(ForeignKeyAction::Cascade).take()
}

fn ratings() -> Vec<TableCreateStatement> {
    let state = || ["rating", "deviation", "volatility", "games", "rated_at"].map(big_integer).into_iter();
    vec![
        table(
            "ratings",
            [big_integer("account_id"), text("game"), big_integer("provisional_at")].into_iter().chain(state()),
        )
        .primary_key(Index::create().col("account_id").col("game"))
        .foreign_key(&mut owned_by("account_id", "accounts"))
        .take(),
        table("rating_changes", [big_integer("participant_id").primary_key().take()].into_iter().chain(state()))
            .col(big_integer("rating_after"))
            .foreign_key(&mut owned_by("participant_id", "participants"))
            .take(),
    ]
}

fn contests() -> Vec<TableCreateStatement> {
    vec![
        table("contests", [row_id(), text("status"), big_integer("created_at"), text("summary"), text("state")]),
        table("contest_people", [big_integer("contest_id"), big_integer("account_id"), boolean("founder")])
            .primary_key(Index::create().col("contest_id").col("account_id"))
            .foreign_key(&mut owned_by("contest_id", "contests"))
            .foreign_key(&mut owned_by("account_id", "accounts"))
            .take(),
        table("contest_matches", [text("match_id").primary_key().take(), big_integer("contest_id"), text("room")])
            .col(integer("round"))
            .col(integer("table_no"))
            .col(integer("attempt"))
            .foreign_key(&mut owned_by("match_id", "matches"))
            .foreign_key(&mut owned_by("contest_id", "contests"))
            .take(),
    ]
}

fn groups() -> Vec<TableCreateStatement> {
    vec![
        table("player_groups", [row_id(), text("name"), text("name_key").unique_key().take()]),
        table("group_members", [big_integer("group_id"), big_integer("account_id"), text_null("listed_as")])
            .primary_key(Index::create().col("group_id").col("account_id"))
            .foreign_key(&mut owned_by("group_id", "player_groups"))
            .foreign_key(&mut owned_by("account_id", "accounts"))
            .take(),
        table(
            "admin_actions",
            [row_id(), big_integer("made_at"), boolean("by_command"), big_integer_null("keeper_id")],
        )
        .col(text("action"))
        .col(big_integer_null("account_id"))
        .col(text("detail"))
        .foreign_key(owned_by("keeper_id", "accounts").on_delete(ForeignKeyAction::SetNull))
        .foreign_key(&mut owned_by("account_id", "accounts"))
        .take(),
    ]
}
