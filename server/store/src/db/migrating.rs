//! Running the migrations, and the steps of them that SQL cannot do.

use hoilang_common::Name;
use hoilang_migration::{Migrator, MigratorTrait};
use sea_orm::{ColumnTrait, ConnectionTrait, DatabaseConnection, DbErr, EntityTrait, QueryFilter, QuerySelect};

use super::{ROWS_A_STATEMENT, sql::Parameters};
use crate::db::entities::account;

pub async fn migrate(database: &DatabaseConnection) -> Result<(), DbErr> {
    Migrator::up(database, None).await?;
    fill_in_likenesses(database).await
}

async fn fill_in_likenesses(database: &DatabaseConnection) -> Result<(), DbErr> {
    use account::Column::{Id, Likeness, Name as Spelling};
    loop {
        let lacking = account::Entity::find().select_only().columns([Id, Spelling]).filter(Likeness.is_null());
        let lacking: Vec<(i64, String)> = lacking.limit(ROWS_A_STATEMENT as u64).into_tuple().all(database).await?;
        if lacking.is_empty() {
            return Ok(());
        }
        let mut parameters = Parameters::default();
        let mut rows = Vec::new();
        for (id, name) in lacking {
            let likeness = name.parse::<Name>().map_or(name, |name| name.likeness());
            rows.push(format!("({id}, {})", parameters.add(likeness)));
        }
        let filling = format!(
            "UPDATE accounts SET likeness = found.column2 FROM (VALUES {}) AS found WHERE id = found.column1",
            rows.join(", ")
        );
        database.execute_raw(parameters.of(filling, database)).await?;
    }
}
