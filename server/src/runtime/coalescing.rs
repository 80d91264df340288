//! A busy worker takes its sockets' messages a tick's worth at a time, as a network card does its packets.
//!
//! Waking a thread is dear. Asleep on a timer, it is woken by no socket and no other thread.

use std::{
    cell::Cell,
    thread,
    time::{Duration, Instant},
};

use tokio::task::yield_now;

const TICK: Duration = Duration::from_millis(4);
/// A worker that gets this many requests within the window is busy for the next two.
const BUSY: u32 = 75;
const WINDOW: Duration = Duration::from_millis(100);
/// Enough for a request to go from its socket to its room, and back.
const TURNS_A_TICK: usize = 3;

thread_local! {
    /// When the count began, and how far it is.
    static REQUESTS: Cell<(Instant, u32)> = Cell::new((Instant::now(), 0));
    static BUSY_UNTIL: Cell<Option<Instant>> = const { Cell::new(None) };
}

pub fn count_request(now: Instant) {
    let (since, count) = REQUESTS.get();
    let enough = count + 1 >= BUSY;
    REQUESTS.set(if enough { (now, 0) } else { (since, count + 1) });
    if enough && now < since + WINDOW && BUSY_UNTIL.replace(Some(now + 2 * WINDOW)).is_none() {
        actix::spawn(work_in_ticks());
    }
}

/// It blocks the thread on purpose, but only for what the work has left of each tick.
async fn work_in_ticks() {
    while BUSY_UNTIL.get().is_some_and(|until| Instant::now() < until) {
        let next = Instant::now() + TICK;
        for _ in 0..TURNS_A_TICK {
            yield_now().await;
        }
        thread::sleep(next.saturating_duration_since(Instant::now()));
    }
    BUSY_UNTIL.set(None);
}
