mod board_player;
mod browser;
mod client;
mod desktop;
mod devtools;
mod file_manager;
mod hall;
mod network;
mod notifications;
mod racer;
mod reader;
mod served;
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

pub use browser::{Browser, DESKTOP, PHONE};
pub use client::Client;
pub use hall::{Bot, Cable, Hall, get};
pub use network::Network;
pub use serde_json::json;
pub use served::{Served, admin};
pub use speakers::Speakers;
pub use widget::Point;

const PATIENCE: Duration = Duration::from_secs(30);
const LEAST_PAUSE: Duration = Duration::from_millis(30);
const LONGEST_PAUSE: Duration = Duration::from_millis(150);

/// Window tests run this many at a time, however many cores there are.
const SEATS: usize = 4;
static TAKEN: (Mutex<usize>, Condvar) = (Mutex::new(0), Condvar::new());

pub struct Turn(usize);

pub fn turn() -> Turn {
    Turn::take(1)
}

/// For flicks that are 30 ms apart, which need a core for their client. `make test` runs these after all others.
pub fn turn_with_a_core() -> Turn {
    Turn::take(SEATS / 2)
}

impl Turn {
    fn take(seats: usize) -> Self {
        // Whoever holds this is next, so a test that wants several seats is not overtaken for ever.
        static QUEUE: Mutex<()> = Mutex::new(());
        let _next = QUEUE.lock().unwrap();
        *TAKEN.1.wait_while(TAKEN.0.lock().unwrap(), |taken| *taken + seats > SEATS).unwrap() += seats;
        Self(seats)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        *TAKEN.0.lock().unwrap() -= self.0;
        TAKEN.1.notify_all();
    }
}

/// One of the two programs: as built, or as installed in the folder `HOILANG_PROGRAMS`.
pub fn program(name: &str) -> String {
    let built = || env!("CARGO_BIN_EXE_hoilang").trim_end_matches("/hoilang").to_owned();
    format!("{}/{name}", std::env::var("HOILANG_PROGRAMS").unwrap_or_else(|_| built()))
}

/// A message of one line, with its placeholders.
pub fn template(language: &str, key: &str) -> String {
    let file = format!("{}/../resources/i18n/{language}/hoilang.ftl", env!("CARGO_MANIFEST_DIR"));
    let messages = std::fs::read_to_string(file).unwrap();
    messages.lines().find_map(|line| line.strip_prefix(&format!("{key} = "))).unwrap().to_owned()
}

/// The same, up to its first placeholder.
pub fn message(language: &str, key: &str) -> String {
    template(language, key).split('{').next().unwrap().to_owned()
}

/// The same, with its first placeholder filled in.
pub fn named(language: &str, key: &str, filling: &str) -> String {
    let text = template(language, key);
    format!("{}{filling}{}", text.split_once('{').unwrap().0, text.split_once('}').unwrap().1)
}

fn poll<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let began = Instant::now();
        match probe() {
            // A dear probe is made less often, to leave the processor to what it waits for.
            None if Instant::now() < deadline => thread::sleep(began.elapsed().clamp(LEAST_PAUSE, LONGEST_PAUSE)),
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
