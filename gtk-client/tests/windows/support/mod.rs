mod board_player;
mod client;
mod desktop;
mod file_manager;
mod hall;
mod network;
mod notifications;
mod racer;
mod reader;
mod speakers;
mod wayland;
mod widget;
mod x11;

use std::{
    process::{Child, Command},
    sync::{Condvar, Mutex},
    thread,
    time::{Duration, Instant},
};

pub use client::Client;
pub use hall::{Bot, Cable, Hall};
pub use network::Network;
pub use serde_json::json;
pub use speakers::Speakers;
pub use widget::Point;

const PATIENCE: Duration = Duration::from_secs(30);

/// Window tests run two at a time, however many cores there are, since a drag is sensitive to a starved one.
pub fn turn() -> impl Drop {
    static PLAYING: (Mutex<usize>, Condvar) = (Mutex::new(0), Condvar::new());
    struct Turn;
    impl Drop for Turn {
        fn drop(&mut self) {
            *PLAYING.0.lock().unwrap() -= 1;
            PLAYING.1.notify_one();
        }
    }
    *PLAYING.1.wait_while(PLAYING.0.lock().unwrap(), |playing| *playing == 2).unwrap() += 1;
    Turn
}

/// One of the two programs: as built, or as installed in the folder `HOILANG_PROGRAMS`.
pub fn program(name: &str) -> String {
    let built = || env!("CARGO_BIN_EXE_hoilang").trim_end_matches("/hoilang").to_owned();
    format!("{}/{name}", std::env::var("HOILANG_PROGRAMS").unwrap_or_else(|_| built()))
}

fn poll<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match probe() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(30)),
            found => return found,
        }
    }
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    assert!(poll(|| holds().then_some(())).is_some(), "it never came true that {what}");
}

/// A process that ends with its test.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?} did not start: {error}")))
    }
}

impl Drop for Process {
    /// Xvfb and D-Bus clear their sockets away only if they are asked to stop rather than killed.
    fn drop(&mut self) {
        if self.0.try_wait().is_ok_and(|exited| exited.is_none()) {
            let _ =
                rustix::process::kill_process(rustix::process::Pid::from_child(&self.0), rustix::process::Signal::TERM);
            let _ = self.0.wait();
        }
    }
}
