//! The few threads on which all of a hall's computer players think.
//!
//! They run at the lowest priority, so however many searches there are, a person's move goes first.

use std::{
    num::NonZero,
    panic,
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use hoilang_common::games::Position;
use hoilang_core::play::SearchRequest;
use hoilang_engines::{Budget, Stop, choose};
use parking_lot::Mutex;
use tokio::sync::oneshot;

const LOWEST_PRIORITY: i32 = 19;
const MOST_TIME: Duration = Duration::from_millis(1500);
/// However long the queue is, a search gets this much.
const LEAST_TIME: Duration = Duration::from_millis(5);

/// A position, a level, a budget and a seed give a move.
type Search = fn(&Position, u8, &Budget, u64) -> Option<String>;

struct Job {
    request: SearchRequest,
    stop: Stop,
    answer: oneshot::Sender<Option<String>>,
}

/// The threads end when the last clone is dropped. A room asks for one search at a time, which bounds the queue.
#[derive(Clone)]
pub struct EnginePool {
    jobs: mpsc::Sender<Job>,
    waiting: Arc<AtomicU32>,
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl EnginePool {
    /// One thread for every two cores.
    pub fn start() -> std::io::Result<Self> {
        Self::start_with(choose)
    }

    fn start_with(search: Search) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let waiting = Arc::<AtomicU32>::default();
        let queue = Arc::new(Mutex::new(queue));
        let threads = thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        for _ in 0..threads {
            let queue = queue.clone();
            let waiting = waiting.clone();
            thread::Builder::new()
                .name("engine".to_owned())
                .spawn(move || work(&queue, &waiting, threads as u32, search))?;
        }
        Ok(Self { jobs, waiting })
    }

    /// Dropping the future calls the search off.
    pub fn search(&self, request: SearchRequest) -> impl Future<Output = Option<String>> + use<> {
        let (answer, answered) = oneshot::channel();
        let stop = StopOnDrop(Stop::default());
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let _ = self.jobs.send(Job { request, stop: stop.0.clone(), answer });
        async move {
            let _until_dropped = stop;
            answered.await.ok().flatten()
        }
    }
}

fn time_for(request: &SearchRequest) -> Duration {
    request.time_left.map_or(MOST_TIME, |left| Budget::share(left, request.increment, None).min(MOST_TIME))
}

fn work(queue: &Mutex<mpsc::Receiver<Job>>, waiting: &AtomicU32, threads: u32, search: Search) {
    // On Linux this lowers the calling thread alone.
    if let Err(error) = rustix::process::setpriority_process(None, LOWEST_PRIORITY) {
        tracing::warn!(%error, "the computer players keep their priority");
    }
    let next = || queue.lock().recv();
    while let Ok(Job { request, stop, answer }) = next() {
        let SearchRequest { position, level, .. } = &request;
        // In a crowded hall the computer plays more weakly rather than more slowly.
        let queued_per_thread = waiting.fetch_sub(1, Ordering::Relaxed).div_ceil(threads).max(1);
        let time = (time_for(&request) / queued_per_thread).max(LEAST_TIME);
        if !stop.is_raised() {
            let budget = Budget { stop, ..Budget::of(time) };
            // A panic is logged as it happens. A poor move is then better than a game that cannot go on.
            let found = panic::catch_unwind(AssertUnwindSafe(|| search(position, *level, &budget, rand::random())));
            let _ = answer.send(found.unwrap_or_else(|_| position.legal_moves().pop()));
        }
    }
}

#[cfg(test)]
mod tests {
    use hoilang_common::{Game, games::BoardSettings};

    use super::*;

    #[actix::test]
    async fn a_search_that_panics_still_gives_a_move_and_its_thread_goes_on() {
        let search: Search = |_, level, _, _| if level == 1 { panic!("a faulty search") } else { Some("9,9".into()) };
        let engines = EnginePool::start_with(search).unwrap();
        let position = Position::new(BoardSettings::of(Game::Caro).unwrap().options);
        let ask = |level| engines.search(request(&position, level));
        for _ in 0..=thread::available_parallelism().unwrap().get() {
            assert!(position.legal_moves().contains(&ask(1).await.unwrap()));
        }
        assert_eq!(ask(2).await.as_deref(), Some("9,9"));
    }

    #[actix::test]
    async fn searches_that_nobody_waits_for_give_way_to_the_next() {
        let endless_at_level_5: Search = |_, level, budget, _| {
            while level == 5 && !budget.stop.is_raised() {
                thread::yield_now();
            }
            Some("9,9".into())
        };
        let engines = EnginePool::start_with(endless_at_level_5).unwrap();
        let position = Position::new(BoardSettings::of(Game::Caro).unwrap().options);
        let abandoned: Vec<_> = (0..256).map(|_| engines.search(request(&position, 5))).collect();
        let wanted = engines.search(request(&position, 1));
        drop(abandoned);
        let answer = tokio::time::timeout(Duration::from_secs(60), wanted).await.unwrap();
        assert_eq!(answer.as_deref(), Some("9,9"));
    }

    fn request(position: &Position, level: u8) -> SearchRequest {
        SearchRequest { position: position.clone(), level, time_left: None, increment: Duration::ZERO }
    }
}
