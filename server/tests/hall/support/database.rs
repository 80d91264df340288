use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    process::{Command, Stdio},
};

use sea_orm::{ConnectOptions, ConnectionTrait, DatabaseConnection, Statement};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

/// A database that does not exist yet, or is empty.
#[derive(Clone)]
pub struct Database {
    pub url: String,
}

impl Database {
    /// Of the kind that this run of the tests is for.
    pub fn new(folder: &Path) -> Self {
        std::env::var("TEST_POSTGRES")
            .map_or_else(|_| Self::sqlite(&folder.join("hall.db")), |server| Self::on(&server))
    }

    pub fn sqlite(path: &Path) -> Self {
        Self { url: format!("sqlite://{}?mode=rwc", path.display()) }
    }

    pub fn on(server: &str) -> Self {
        let name = format!("hall_{}", uuid::Uuid::new_v4().simple());
        Self { url: format!("{server}/postgres") }.open().execute(&format!("CREATE DATABASE {name}"));
        Self { url: format!("{server}/{name}") }
    }

    pub fn is_sqlite(&self) -> bool {
        self.url.starts_with("sqlite")
    }

    pub fn open(&self) -> Sql {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let mut options = ConnectOptions::new(&self.url);
        options.max_connections(1);
        Sql { connection: runtime.block_on(sea_orm::Database::connect(options)).unwrap(), runtime }
    }

    /// Every row of every table but the history of migrations, as text that is alike in both kinds.
    pub fn dump(&self) -> Vec<String> {
        let sql = self.open();
        let columns = sql.texts(if self.is_sqlite() {
            "SELECT t.name || '.' || c.name FROM sqlite_master t, pragma_table_info(t.name) c \
             WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'"
        } else {
            "SELECT table_name || '.' || column_name FROM information_schema.columns WHERE table_schema = 'public'"
        });
        let mut tables = BTreeMap::<_, BTreeSet<_>>::new();
        for (table, column) in columns.iter().filter_map(|column| column.split_once('.')) {
            let text = format!("COALESCE(CAST(\"{column}\" AS TEXT), 'null')");
            tables
                .entry(table)
                .or_default()
                .insert(format!("CASE {text} WHEN 'true' THEN '1' WHEN 'false' THEN '0' ELSE {text} END"));
        }
        tables.remove("seaql_migrations");
        let row = |(table, columns): (&str, BTreeSet<String>)| {
            sql.texts(&format!("SELECT '{table}|' || {} FROM {table}", Vec::from_iter(columns).join(" || '|' || ")))
        };
        let mut rows: Vec<String> = tables.into_iter().flat_map(row).collect();
        rows.sort();
        rows
    }
}

/// One connection, behind the hall's back.
pub struct Sql {
    connection: DatabaseConnection,
    runtime: Runtime,
}

impl Sql {
    #[track_caller]
    pub fn execute(&self, sql: &str) {
        self.runtime.block_on(self.connection.execute_unprepared(sql)).unwrap();
    }

    #[track_caller]
    pub fn texts(&self, sql: &str) -> Vec<String> {
        let query = Statement::from_string(self.connection.get_database_backend(), sql);
        let rows = self.runtime.block_on(self.connection.query_all_raw(query)).unwrap();
        rows.iter().map(|row| row.try_get_by_index(0).unwrap()).collect()
    }
}

impl Drop for Sql {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.connection.close_by_ref());
    }
}

/// A PostgreSQL server of a test's own.
pub struct Postgres {
    folder: TempDir,
    pub url: String,
}

impl Postgres {
    pub fn new() -> Self {
        let mut server = Self { folder: tempfile::tempdir().unwrap(), url: String::new() };
        server.start();
        server
    }

    pub fn start(&mut self) {
        let output = self.script("start").stderr(Stdio::inherit()).output().unwrap();
        assert!(output.status.success());
        self.url = String::from_utf8(output.stdout).unwrap().trim().to_owned();
    }

    pub fn data_folder(&self) -> std::path::PathBuf {
        self.folder.path().join("data")
    }

    pub fn crash(&self) {
        assert!(self.script("stop").status().unwrap().success());
    }

    fn script(&self, job: &str) -> Command {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../resources/scripts/postgres"));
        command.arg(job).arg(self.folder.path());
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.script("stop").output();
    }
}
