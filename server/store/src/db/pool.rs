//! A pool of connections, which gives them all up when they go silent.
//!
//! After a failover, PostgreSQL's old connections may neither answer nor close. sqlx tests each one that comes back to
//! its pool, with no deadline, so such a pool stays empty for good. Only a new pool mends that.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use sea_orm::{ConnectionTrait, DatabaseConnection, DbBackend, DbErr, ExecResult, QueryResult, RuntimeErr, Statement};
use tokio::runtime::Handle;

use super::{PATIENCE, Result, error::StoreError};

/// Work that takes longer has met a database that no longer answers.
pub const DEADLINE: Duration = Duration::from_secs(10);

type Reopen = dyn Fn() -> DatabaseConnection + Send + Sync;

#[derive(Clone)]
pub struct Pool {
    backend: DbBackend,
    current: Arc<Mutex<Current>>,
    /// `None` for connections that cannot go silent.
    reopen: Option<Arc<Reopen>>,
    deadline: Duration,
    /// That of the thread which opened it, where its queries run whoever asks.
    runtime: Handle,
}

struct Current {
    connections: DatabaseConnection,
    opened: Instant,
    answered: Instant,
}

impl Pool {
    pub fn fixed(connections: DatabaseConnection) -> Self {
        let backend = connections.get_database_backend();
        let current = Current { connections, opened: Instant::now(), answered: Instant::now() };
        Self {
            backend,
            current: Arc::new(Mutex::new(current)),
            reopen: None,
            deadline: Duration::MAX,
            runtime: Handle::current(),
        }
    }

    /// `reopen` makes a pool that connects when it is first used.
    pub fn renewable(
        first: DatabaseConnection,
        reopen: impl Fn() -> DatabaseConnection + Send + Sync + 'static,
    ) -> Self {
        Self { reopen: Some(Arc::new(reopen)), deadline: DEADLINE, ..Self::fixed(first) }
    }

    #[must_use]
    pub fn with_deadline(self, deadline: Duration) -> Self {
        Self { deadline, ..self }
    }

    /// For work that may rightly take any time, such as a migration.
    pub fn without_deadline(&self) -> DatabaseConnection {
        self.current.lock().connections.clone()
    }

    pub async fn run<T, F>(&self, work: impl FnOnce(DatabaseConnection) -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let began = Instant::now();
        let outcome = tokio::time::timeout(self.deadline, work(self.without_deadline())).await;
        let outcome = outcome.unwrap_or(Err(StoreError::Silent));
        let mut current = self.current.lock();
        let is_silent = match &outcome {
            Err(StoreError::Silent) => true,
            // A pool that is only busy has answered someone else meanwhile.
            Err(StoreError::Database(DbErr::ConnectionAcquire(_))) => current.answered.elapsed() >= PATIENCE,
            _ => {
                current.answered = Instant::now();
                false
            }
        };
        if let Some(reopen) = self.reopen.as_ref().filter(|_| is_silent && current.opened <= began) {
            tracing::warn!("the connections to the database have gone silent, so new ones are made");
            let silent = std::mem::replace(&mut current.connections, reopen());
            current.opened = Instant::now();
            tokio::spawn(tokio::time::timeout(DEADLINE, silent.close()));
        }
        outcome
    }

    pub async fn close(&self) -> Result<()> {
        let closing = self.runtime.spawn(self.without_deadline().close());
        Ok(closing.await.map_err(|_| StoreError::Silent)??)
    }

    async fn query<T, F>(
        &self,
        query: impl FnOnce(DatabaseConnection) -> F + Send + 'static,
    ) -> std::result::Result<T, DbErr>
    where
        T: Send + 'static,
        F: Future<Output = std::result::Result<T, DbErr>> + Send,
    {
        let pool = self.clone();
        let running =
            self.runtime.spawn(async move { pool.run(|connections| async { Ok(query(connections).await?) }).await });
        running.await.unwrap_or(Err(StoreError::Silent)).map_err(|error| match error {
            StoreError::Database(error) => error,
            other => DbErr::Conn(RuntimeErr::Internal(other.to_string())),
        })
    }
}

#[async_trait::async_trait]
impl ConnectionTrait for Pool {
    fn get_database_backend(&self) -> DbBackend {
        self.backend
    }

    async fn execute_raw(&self, statement: Statement) -> std::result::Result<ExecResult, DbErr> {
        self.query(|pool| async move { pool.execute_raw(statement).await }).await
    }

    async fn execute_unprepared(&self, sql: &str) -> std::result::Result<ExecResult, DbErr> {
        let sql = sql.to_owned();
        self.query(|pool| async move { pool.execute_unprepared(&sql).await }).await
    }

    async fn query_one_raw(&self, statement: Statement) -> std::result::Result<Option<QueryResult>, DbErr> {
        self.query(|pool| async move { pool.query_one_raw(statement).await }).await
    }

    async fn query_all_raw(&self, statement: Statement) -> std::result::Result<Vec<QueryResult>, DbErr> {
        self.query(|pool| async move { pool.query_all_raw(statement).await }).await
    }
}
