//! Written-out SQL, for the reads that are asked most.
//!
//! sea-query makes a parameter of every `LIMIT`, and both databases then plan the query afresh each time it runs.

use sea_orm::{ConnectionTrait, DbErr, Statement, Value};

#[derive(Default)]
pub struct Parameters(Vec<Value>);

impl Parameters {
    /// Gives what stands for `value` in the query.
    pub fn add(&mut self, value: impl Into<Value>) -> String {
        self.0.push(value.into());
        format!("${}", self.0.len())
    }

    pub fn of(self, query: String, connection: &impl ConnectionTrait) -> Statement {
        Statement::from_sql_and_values(connection.get_database_backend(), query, self.0)
    }
}

pub(crate) async fn texts(database: &impl ConnectionTrait, query: &str) -> Result<Vec<String>, DbErr> {
    let rows = database.query_all_raw(Statement::from_string(database.get_database_backend(), query)).await?;
    rows.iter().map(|row| row.try_get_by_index(0)).collect()
}

/// For `IN`, which needs at least one. No row has 0.
pub(crate) fn id_list(ids: impl IntoIterator<Item = i64>) -> String {
    ids.into_iter().fold("0".to_owned(), |list, id| list + "," + &id.to_string())
}
