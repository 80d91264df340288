//! The few threads on which all of a hall's computer players think.
//!
//! They run at the lowest priority, so however many searches there are, a person's move goes first.

use std::{
    num::NonZero,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU32, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use hoilang_common::turn::Position;
use tokio::sync::oneshot;

use crate::computer::{self, Budget, Stop};

const LOWEST_PRIORITY: i32 = 19;
/// However long the queue is, a search gets this much.
const LEAST_TIME: Duration = Duration::from_millis(5);

/// A position that wants a move.
#[derive(Clone, Debug)]
pub struct Question {
    pub position: Position,
    pub level: u8,
    pub time: Duration,
}

/// A position, a level, a budget and a seed give a move.
type Search = fn(&Position, u8, &Budget, u64) -> Option<String>;

struct Job {
    question: Question,
    stop: Stop,
    answer: oneshot::Sender<Option<String>>,
}

/// The threads end when the last clone is dropped. A room asks one question at a time, which bounds the queue.
#[derive(Clone)]
pub struct Thinkers {
    jobs: mpsc::Sender<Job>,
    waiting: Arc<AtomicU32>,
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Thinkers {
    /// One thread for every two cores.
    pub fn start() -> std::io::Result<Self> {
        Self::start_with(computer::choose)
    }

    fn start_with(search: Search) -> std::io::Result<Self> {
        let ((jobs, queue), waiting) = (mpsc::channel(), Arc::<AtomicU32>::default());
        let (queue, threads) =
            (Arc::new(Mutex::new(queue)), thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2));
        for _ in 0..threads {
            let (queue, waiting) = (queue.clone(), waiting.clone());
            thread::Builder::new()
                .name("thinker".to_owned())
                .spawn(move || work(&queue, &waiting, threads as u32, search))?;
        }
        Ok(Self { jobs, waiting })
    }

    /// Dropping the future calls the search off.
    pub fn ask(&self, question: Question) -> impl Future<Output = Option<String>> + use<> {
        let ((answer, answered), stop) = (oneshot::channel(), StopOnDrop(Stop::default()));
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let _ = self.jobs.send(Job { question, stop: stop.0.clone(), answer });
        async move {
            let _until_dropped = stop;
            answered.await.ok().flatten()
        }
    }
}

fn work(queue: &Mutex<mpsc::Receiver<Job>>, waiting: &AtomicU32, threads: u32, search: Search) {
    // On Linux this lowers the calling thread alone.
    if let Err(error) = rustix::process::setpriority_process(None, LOWEST_PRIORITY) {
        tracing::warn!(%error, "the computer players keep their priority");
    }
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
    while let Ok(Job { question: Question { position, level, time }, stop, answer }) = next() {
        // In a crowded hall the computer plays more weakly rather than more slowly.
        let time = (time / waiting.fetch_sub(1, Ordering::Relaxed).div_ceil(threads).max(1)).max(LEAST_TIME);
        if !stop.is_raised() {
            let budget = Budget { stop, ..Budget::of(time) };
            // A panic is logged as it happens. A poor move is then better than a game that cannot go on.
            let found = panic::catch_unwind(AssertUnwindSafe(|| search(&position, level, &budget, rand::random())));
            let _ = answer.send(found.unwrap_or_else(|_| position.legal_moves().pop()));
        }
    }
}

#[cfg(test)]
mod tests {
    use hoilang_common::{Game, turn::Settings};

    use super::*;

    #[actix::test]
    async fn a_search_that_panics_still_gives_a_move_and_its_thread_goes_on() {
        let search: Search = |_, level, _, _| if level == 1 { panic!("a faulty search") } else { Some("9,9".into()) };
        let thinkers = Thinkers::start_with(search).unwrap();
        let position = Position::new(Settings::of(Game::Caro).unwrap().options);
        let ask = |level| thinkers.ask(Question { position: position.clone(), level, time: Duration::ZERO });
        for _ in 0..=thread::available_parallelism().unwrap().get() {
            assert!(position.legal_moves().contains(&ask(1).await.unwrap()));
        }
        assert_eq!(ask(2).await.as_deref(), Some("9,9"));
    }

    #[actix::test]
    async fn searches_that_nobody_waits_for_give_way_to_the_next() {
        let (thinkers, position) =
            (Thinkers::start().unwrap(), Position::new(Settings::of(Game::CoTuong).unwrap().options));
        let endless =
            || thinkers.ask(Question { position: position.clone(), level: 5, time: Duration::from_secs(1 << 30) });
        let abandoned: Vec<_> = (0..256).map(|_| endless()).collect();
        let wanted = thinkers.ask(Question { position: position.clone(), level: 1, time: Duration::from_secs(60) });
        drop(abandoned);
        let answer = tokio::time::timeout(Duration::from_secs(60), wanted).await.unwrap();
        assert!(position.legal_moves().contains(&answer.unwrap()));
    }
}
