//! The thread that every query runs on.

use std::{
    io,
    thread::{self, JoinHandle},
};

use tokio::{
    runtime::Builder,
    sync::{mpsc, oneshot},
    task::{LocalSet, spawn_local},
};

use super::{Result, StoreError};

type Job = Box<dyn FnOnce() + Send>;

/// Dropping it ends the thread, with any work that is still on it. Close its stores first.
pub struct StoreThread {
    pub(crate) jobs: Jobs,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

/// The way to hand that thread work.
#[derive(Clone)]
pub struct Jobs(mpsc::UnboundedSender<Job>);

impl StoreThread {
    pub fn start() -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let (jobs, mut queue) = mpsc::unbounded_channel::<Job>();
        let (stop, mut stopped) = oneshot::channel::<()>();
        let serving = async move {
            loop {
                tokio::select! {
                    Some(job) = queue.recv() => job(),
                    _ = &mut stopped => break,
                }
            }
        };
        let thread = thread::Builder::new().name("store".to_owned()).spawn(move || {
            // A connection that is dropped with its task wants a runtime to go back to its pool on.
            let _inside = runtime.enter();
            LocalSet::new().block_on(&runtime, serving);
        })?;
        Ok(Self { jobs: Jobs(jobs), running: Some((stop, thread)) })
    }
}

impl Drop for StoreThread {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl Jobs {
    pub fn spawn(&self, work: impl AsyncFnOnce() + Send + 'static) {
        let _ = self.0.send(Box::new(move || drop(spawn_local(async move { work().await }))));
    }

    /// The work is queued at once, and goes on to its end even if the future is dropped.
    pub fn run<T, W>(&self, work: W) -> impl Future<Output = Result<T>> + use<T, W>
    where
        T: Send + 'static,
        W: AsyncFnOnce() -> T + Send + 'static,
    {
        let (answer, answered) = oneshot::channel();
        self.spawn(async move || drop(answer.send(work().await)));
        async { answered.await.map_err(|_| StoreError::Silent) }
    }
}
