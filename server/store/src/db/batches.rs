//! Statements that take any number of rows as one JSON parameter.
//!
//! Their text is the same however many there are, so each is prepared once and then costs one round trip.

use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DbBackend, EntityName, EntityTrait, IdenStatic, Iterable, QueryResult, Value,
    sea_query::Expr,
};
use serde::Serialize;

use super::{Parameters, Result, StoreError};

/// What a list can hold.
pub trait Key: Serialize {
    const SQL_TYPE: &'static str;
}

impl Key for i64 {
    const SQL_TYPE: &'static str = "bigint";
}

impl Key for &str {
    const SQL_TYPE: &'static str = "text";
}

impl Key for String {
    const SQL_TYPE: &'static str = "text";
}

impl Parameters {
    /// The condition that `column` is one of these.
    pub fn among<K: Key>(
        &mut self,
        connection: &impl ConnectionTrait,
        column: &str,
        keys: impl IntoIterator<Item = K>,
    ) -> String {
        membership::<K>(connection, column, &self.add(list(keys)))
    }

    /// A table whose `value` is each of these rows in turn, as a JSON array.
    pub fn table(&mut self, connection: &impl ConnectionTrait, rows: &impl Serialize) -> Result<String> {
        let rows = self.add(serde_json::to_string(rows)?);
        Ok(match connection.get_database_backend() {
            DbBackend::Postgres => format!("jsonb_array_elements({rows}::jsonb) AS batch"),
            _ => format!("json_each({rows}) AS batch"),
        })
    }
}

/// [`Parameters::among`], for a query that sea-orm builds.
pub fn among<K: Key>(connection: &impl ConnectionTrait, column: &str, keys: impl IntoIterator<Item = K>) -> Expr {
    let placeholder = if connection.get_database_backend() == DbBackend::Postgres { "$1" } else { "?" };
    Expr::cust_with_values(membership::<K>(connection, column, placeholder), [list(keys)])
}

fn membership<K: Key>(connection: &impl ConnectionTrait, column: &str, list: &str) -> String {
    match connection.get_database_backend() {
        DbBackend::Postgres => {
            format!("{column} = ANY(ARRAY(SELECT jsonb_array_elements_text(CAST({list} AS jsonb))::{}))", K::SQL_TYPE)
        }
        _ => format!("{column} IN (SELECT value FROM json_each({list}))"),
    }
}

fn list<K: Key>(keys: impl IntoIterator<Item = K>) -> String {
    // Numbers and strings cannot fail.
    serde_json::to_string(&Vec::from_iter(keys)).unwrap_or_default()
}

/// Inserts rows that all set the same columns. `then` is any `ON CONFLICT` and `RETURNING`.
pub async fn insert_all<Row: ActiveModelTrait>(
    connection: &impl ConnectionTrait,
    rows: impl IntoIterator<Item = Row>,
    then: &str,
) -> Result<Vec<QueryResult>> {
    let mut names = Vec::new();
    let mut reads = Vec::new();
    let mut table = Vec::new();
    for mut row in rows {
        let mut cells = Vec::with_capacity(names.len());
        for column in <Row::Entity as EntityTrait>::Column::iter() {
            let Some(value) = row.take(column).into_value() else { continue };
            let (sql_type, cell) = cell(value)?;
            if table.is_empty() {
                names.push(format!(r#""{}""#, column.as_str()));
                reads.push(format!("CAST(value ->> {} AS {sql_type})", cells.len()));
            }
            cells.push(cell);
        }
        table.push(cells);
    }
    if table.is_empty() {
        return Ok(Vec::new());
    }
    let mut parameters = Parameters::default();
    // Without a WHERE, SQLite would read the ON as a join's.
    let inserting = format!(
        "INSERT INTO {} ({}) SELECT {} FROM {} WHERE TRUE {then}",
        Row::Entity::default().table_name(),
        names.join(", "),
        reads.join(", "),
        parameters.table(connection, &table)?,
    );
    Ok(connection.query_all_raw(parameters.of(inserting, connection)).await?)
}

/// For [`insert_all`]: a row whose `key` is there already changes these columns of it.
pub fn replacing(key: &str, columns: &str) -> String {
    let changes = Vec::from_iter(columns.split(", ").map(|column| format!("{column} = excluded.{column}")));
    format!("ON CONFLICT ({key}) DO UPDATE SET {}", changes.join(", "))
}

fn cell(value: Value) -> Result<(&'static str, serde_json::Value)> {
    Ok(match value {
        Value::Bool(value) => ("boolean", value.into()),
        Value::Int(value) => ("integer", value.into()),
        Value::BigInt(value) => ("bigint", value.into()),
        Value::String(value) => ("text", value.into()),
        _ => return Err(StoreError::Damaged("column")),
    })
}
