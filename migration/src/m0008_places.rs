//! Each racer's place, which stored races get from their times and their sorts.

use sea_orm_migration::{prelude::*, schema::*, sea_orm::DbBackend};

#[derive(DeriveMigrationName)]
pub struct Migration;

/// A race's sorts are one list of `[seat, grain, ms]`, in order. These find where a seat's last one stands in it.
const LAST_SORT_IN_SQLITE: &str = "
    SELECT MAX(sort.key) FROM match_events, json_each(match_events.data) AS sort
    WHERE match_id = racer.match_id AND kind = 'sorts' AND json_extract(sort.value, '$[0]') = racer.seat";
const LAST_SORT_IN_POSTGRES: &str = "
    SELECT MAX(sort.key) FROM match_events, json_array_elements(match_events.data::json) WITH ORDINALITY AS sort (value, key)
    WHERE match_id = racer.match_id AND kind = 'sorts' AND (sort.value ->> 0)::integer = racer.seat";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager.alter_table(Table::alter().table("participants").add_column(integer_null("place")).take()).await?;
        let is_postgres = manager.get_database_backend() == DbBackend::Postgres;
        let last_sort = if is_postgres { LAST_SORT_IN_POSTGRES } else { LAST_SORT_IN_SQLITE };
        let placing = format!(
            "UPDATE participants SET place = placed.place FROM (
                SELECT racer.id, RANK() OVER (
                    PARTITION BY racer.match_id
                    ORDER BY racer.time_ms IS NULL, racer.left_early, racer.score DESC, ({last_sort})
                ) AS place
                FROM participants AS racer JOIN matches ON matches.id = racer.match_id
                WHERE matches.game = 'nhat_thoc' AND racer.outcome IS NOT NULL
            ) AS placed WHERE placed.id = participants.id"
        );
        manager.get_connection().execute_unprepared(&placing).await.map(drop)
    }
}
