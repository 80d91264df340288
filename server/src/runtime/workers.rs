//! The threads that Sessions and rooms run on, one for each core.
//!
//! A message to another thread costs far more than one within it, so each worker is filled before the next is used.

use std::{
    ffi::CStr,
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use actix::{Arbiter, ArbiterHandle};
use futures_util::{
    FutureExt,
    future::{AbortHandle, Abortable},
};
use tokio::{sync::oneshot, time::sleep};

/// So many racers take about a quarter of a core. Once every worker has them, a socket goes to the emptiest.
const FILLED: usize = 2500;
const EMPTY_POLL: Duration = Duration::from_millis(10);

pub struct Workers {
    /// Each socket holds a clone of its worker's.
    all: Vec<Arc<ArbiterHandle>>,
    turn: AtomicUsize,
}

/// Dropping it ends the workers, with all that is still on them.
pub struct WorkerThreads(Vec<Arbiter>);

struct Carried {
    _worker: Arc<ArbiterHandle>,
    abort: AbortHandle,
}

impl Workers {
    pub fn start(at_most: usize) -> (Self, WorkerThreads) {
        let count = thread::available_parallelism().map_or(1, NonZero::get).min(at_most);
        let threads: Vec<Arbiter> = (0..count).map(|_| Arbiter::new()).collect();
        let all = threads.iter().map(|thread| thread.handle().into()).collect();
        (Self { all, turn: AtomicUsize::default() }, WorkerThreads(threads))
    }

    /// Runs a socket's work on a worker, until it ends or the future that this gives is dropped.
    pub fn carry<F, W>(&self, work: W) -> impl Future<Output = ()> + use<F, W>
    where
        F: Future + 'static,
        W: FnOnce() -> F + Send + 'static,
    {
        let worker = self.all[next_to_fill(self.sockets())].clone();
        let (running, ended) = oneshot::channel::<()>();
        let (abort, aborted) = AbortHandle::new_pair();
        worker.spawn_fn(move || drop(actix::spawn(Abortable::new(work(), aborted).map(|_| drop(running)))));
        let carried = Carried { _worker: worker, abort };
        ended.map(|_| drop(carried))
    }

    fn sockets(&self) -> impl Iterator<Item = usize> {
        self.all.iter().map(|worker| Arc::strong_count(worker) - 1)
    }

    /// Returns once every socket has closed.
    pub async fn emptied(&self) {
        while self.sockets().sum::<usize>() > 0 {
            sleep(EMPTY_POLL).await;
        }
    }

    /// For a room that has no socket here to be beside.
    pub fn next_in_turn(&self) -> ArbiterHandle {
        ArbiterHandle::clone(&self.all[self.turn.fetch_add(1, Ordering::Relaxed) % self.all.len()])
    }
}

fn next_to_fill(sockets: impl Iterator<Item = usize>) -> usize {
    sockets.enumerate().min_by_key(|&(_, sockets)| sockets.max(FILLED - 1)).map_or(0, |(worker, _)| worker)
}

impl WorkerThreads {
    /// One more, which carries no sockets and ends with the others.
    pub fn add(&mut self, name: &'static CStr) -> ArbiterHandle {
        let thread = Arbiter::new();
        thread.spawn_fn(|| {
            let _ = rustix::thread::set_name(name);
        });
        self.0.push_mut(thread).handle()
    }
}

impl Drop for Carried {
    fn drop(&mut self) {
        self.abort.abort();
    }
}

impl Drop for WorkerThreads {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            thread.stop();
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_fill_one_after_another_and_then_evenly() {
        let after = |arrivals: usize| {
            let mut workers = [0; 3];
            for _ in 0..arrivals {
                workers[next_to_fill(workers.into_iter())] += 1;
            }
            workers
        };
        assert_eq!(after(FILLED + 10), [FILLED, 10, 0]);
        assert_eq!(after(6 * FILLED), [2 * FILLED; 3]);
    }
}
