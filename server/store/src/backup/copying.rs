//! Copying a whole hall between SQLite and PostgreSQL, at whichever migration both are.

use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, FromQueryResult, QueryResult,
    Statement, Value,
};

use crate::db::{
    Parameters, begin_read, begin_write, leases, locks, postgres,
    tables::{TABLES, Table},
    texts,
};

/// Few enough rows that the values of the widest table fit in one statement.
const BATCH: usize = 500;

#[derive(FromQueryResult)]
struct Column {
    name: String,
    kind: String,
    /// Its place in the primary key, from 1, or else 0.
    pk: i32,
}

impl Column {
    /// PostgreSQL has integers of two sizes, and takes the larger for either.
    fn selected(&self) -> String {
        if self.kind.contains("int") { format!("CAST({} AS bigint)", self.name) } else { self.name.clone() }
    }

    fn read(&self, row: &QueryResult, index: usize) -> Result<Value, DbErr> {
        Ok(match self.kind.as_str() {
            "boolean" => Value::Bool(row.try_get_by_index(index)?),
            kind if kind.contains("int") => Value::BigInt(row.try_get_by_index(index)?),
            _ => Value::String(row.try_get_by_index(index)?),
        })
    }
}

/// Replaces all that `target` holds, in one transaction. One of the two is SQLite's, and says which of the tables they have yet.
pub async fn copy_all(source: &DatabaseConnection, target: &DatabaseConnection) -> Result<(), DbErr> {
    let from = begin_read(source).await?;
    let to = begin_write(target).await?;
    let into_postgres = to.get_database_backend() == DbBackend::Postgres;
    let sqlite = if into_postgres { &from } else { &to };
    let existing = texts(sqlite, "SELECT name FROM sqlite_master WHERE type = 'table'").await?;
    let tables = Vec::from_iter(
        TABLES.iter().filter(|table| table.is_backed_up && existing.iter().any(|name| name == table.name)),
    );
    locks::whole_tables(&to, &Vec::from_iter(tables.iter().map(|table| table.name))).await?;
    for &Table { name: table, .. } in tables.iter().rev() {
        to.execute_unprepared(&format!("DELETE FROM {table}")).await?;
    }
    for &&Table { name: table, .. } in &tables {
        let columns = "SELECT name, lower(type) AS kind, pk FROM pragma_table_info(?)";
        let columns = Statement::from_sql_and_values(DbBackend::Sqlite, columns, [table.into()]);
        copy_table(table, &Column::find_by_statement(columns).all(sqlite).await?, &from, &to).await?;
    }
    if into_postgres {
        leases::forget_all(&to).await?;
        for table in tables.iter().filter(|table| table.is_counted) {
            postgres::continue_ids(&to, table.name).await?;
        }
    }
    // A hall that was cut off from the database meanwhile must see that it is no longer the same.
    to.execute_unprepared("UPDATE hall SET run = NULL").await?;
    to.commit().await?;
    from.commit().await
}

async fn copy_table(
    table: &str,
    columns: &[Column],
    from: &DatabaseTransaction,
    to: &DatabaseTransaction,
) -> Result<(), DbErr> {
    let mut key = Vec::from_iter((0..columns.len()).filter(|&index| columns[index].pk > 0));
    key.sort_by_key(|&index| columns[index].pk);
    let key_names = list(key.iter().map(|&index| format!("{table}.{}", columns[index].name)));
    let selected = list(columns.iter().map(Column::selected));
    let names = list(columns.iter().map(|column| column.name.clone()));

    let mut last: Option<Vec<Value>> = None;
    loop {
        let mut parameters = Parameters::default();
        let after = last.map(|row| list(key.iter().map(|&index| parameters.add(row[index].clone()))));
        let rest = after.map(|after| format!("WHERE ({key_names}) > ({after})")).unwrap_or_default();
        let reading = format!("SELECT {selected} FROM {table} {rest} ORDER BY {key_names} LIMIT {BATCH}");
        let read = |row: &QueryResult| columns.iter().enumerate().map(|(at, column)| column.read(row, at)).collect();
        let rows = from.query_all_raw(parameters.of(reading, from)).await?;
        let rows: Vec<Vec<Value>> = rows.iter().map(read).collect::<Result<_, DbErr>>()?;
        last = rows.last().cloned();
        if last.is_none() {
            return Ok(());
        }
        let mut parameters = Parameters::default();
        let tuple = |row: Vec<Value>| format!("({})", list(row.into_iter().map(|value| parameters.add(value))));
        let writing = format!("INSERT INTO {table} ({names}) VALUES {}", list(rows.into_iter().map(tuple)));
        to.execute_raw(parameters.of(writing, to)).await?;
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}
