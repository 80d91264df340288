//! Each board player's side and number of moves, which stored games get from their entries, and a racer's latest times.

use sea_orm_migration::{prelude::*, schema::integer_null, sea_orm::DbBackend};

#[derive(DeriveMigrationName)]
pub struct Migration;

/// A `position` entry's first seat, and how many moves it leaves on the board.
const IN_SQLITE: [&str; 2] =
    ["json_extract(data, '$.first')", "COALESCE(json_extract(data, '$.kept'), 0) + json_array_length(data, '$.moves')"];
const IN_POSTGRES: [&str; 2] = [
    "(data::json ->> 'first')::integer",
    "COALESCE((data::json ->> 'kept')::integer, 0) + json_array_length(data::json -> 'moves')",
];

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for column in ["side", "moves"] {
            manager.alter_table(Table::alter().table("participants").add_column(integer_null(column)).take()).await?;
        }
        let is_postgres = manager.get_database_backend() == DbBackend::Postgres;
        let [first, standing] = if is_postgres { IN_POSTGRES } else { IN_SQLITE };
        // Every entry after the last position is one more move.
        let statements = format!(
            r#"UPDATE participants SET side = (seat + first_seat) % 2, moves = (plies + 1 - (seat + first_seat) % 2) / 2
            FROM (
                SELECT game.match_id, {first} AS first_seat, {standing} + last_entry - seq AS plies
                FROM (
                    SELECT match_id, MAX(seq) AS last_entry,
                        MAX(CASE WHEN data LIKE '{{"is":"position"%' THEN seq END) AS last_position
                    FROM match_events WHERE kind = 'entry' GROUP BY match_id
                ) AS game JOIN match_events ON match_events.match_id = game.match_id AND seq = last_position
            ) AS played WHERE played.match_id = participants.match_id AND outcome IS NOT NULL;
            CREATE INDEX participants_who_finished ON participants (account_id, id) WHERE time_ms IS NOT NULL"#
        );
        manager.get_connection().execute_unprepared(&statements).await.map(drop)
    }
}
