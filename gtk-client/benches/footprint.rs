//! The release client beside GNOME Chess: the time to a first window, memory, and the cost of an idle lobby.

// It borrows the window tests' desktop, and uses only part of that.
#![allow(clippy::unwrap_used, clippy::panic, dead_code, unused_imports)]

#[path = "../tests/windows/support/mod.rs"]
mod support;

use std::{
    fs,
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use support::{Process, Speakers};

const ROUNDS: usize = 15;
/// How long after its first window a program's memory is read.
const SETTLING: Duration = Duration::from_secs(2);
const IDLING: Duration = Duration::from_secs(20);

fn main() {
    let mut speakers = Speakers::new();
    speakers.plug(true);
    let chess =
        ["/usr/games/gnome-chess", "/usr/bin/gnome-chess"].into_iter().find(|path| fs::exists(path).unwrap()).unwrap();
    let hoilang = env!("CARGO_BIN_EXE_hoilang");
    let programs = [("hoilang", hoilang, true), ("hoilang", hoilang, false), ("gnome-chess", chess, false)];
    for (class, path, _) in programs {
        // A file that has just been written is cached in far larger pieces than one read from disk, and all of a
        // piece counts as resident.
        let file = fs::File::open(path).unwrap();
        file.sync_all().unwrap();
        rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed).unwrap();
        start(&speakers, class, path, false);
    }
    let mut runs = programs.map(|_| Vec::new());
    // In turns, so that a busy spell falls on all.
    for _ in 0..ROUNDS {
        for (runs, (class, path, music)) in runs.iter_mut().zip(programs) {
            runs.push(start(&speakers, class, path, music));
        }
    }
    println!("Medians of {ROUNDS}, with the cairo renderer\n{:22} first window ms   RSS MiB   PSS MiB", "");
    for (runs, (class, _, music)) in runs.iter().zip(programs) {
        let [ms, rss, pss] = [0, 1, 2].map(|column| median(runs.iter().map(|run| run[column]).collect()));
        println!("{class:11} {:10} {ms:15.0} {rss:9.1} {pss:9.1}", if music { "with music" } else { "in silence" });
    }

    let data = tempfile::tempdir().unwrap();
    let client = speakers.client(data.path());
    client.click("Play on this computer");
    client.sees("Create room");
    speakers.come_to("music played", |samples| samples.iter().any(|&sample| sample != 0.0));
    println!("An idle lobby, medians of 3\nwith music   {:.2}% of a core", idle(client.id()));
    client.choose_from_menu("Stop music");
    println!("in silence   {:.2}% of a core, in {:.1} MiB RSS", idle(client.id()), mebibytes(client.id(), "Rss:"));
}

/// Milliseconds to the first window, and the resident and the proportional memory.
fn start(speakers: &Speakers, class: &str, path: &str, music: bool) -> [f64; 3] {
    let desktop = speakers.desktop();
    let profiles = desktop.folder.path().join(".local/share/hoilang/profiles");
    fs::create_dir_all(&profiles).unwrap();
    fs::write(profiles.join("default.json"), support::json!({"sound": {"on": music}}).to_string()).unwrap();
    let mut command = desktop.command(path);
    let began = Instant::now();
    let program = Process::start(command.stderr(Stdio::null()));
    while desktop.screen.windows(class).is_empty() {
        assert!(began.elapsed() < Duration::from_secs(30), "{class} opened no window");
    }
    let ms = began.elapsed().as_secs_f64() * 1e3;
    thread::sleep(SETTLING);
    [ms, mebibytes(program.0.id(), "Rss:"), mebibytes(program.0.id(), "Pss:")]
}

fn mebibytes(process: u32, key: &str) -> f64 {
    let table = fs::read_to_string(format!("/proc/{process}/smaps_rollup")).unwrap();
    let kibibytes =
        table.lines().find_map(|line| line.strip_prefix(key)?.trim_end_matches("kB").trim().parse::<f64>().ok());
    kibibytes.unwrap() / 1024.0
}

/// The share of a core that a process uses, in percent.
fn idle(process: u32) -> f64 {
    // User and system time, in hundredths of a second.
    let ticks = || {
        fs::read_to_string(format!("/proc/{process}/stat"))
            .unwrap()
            .split(' ')
            .skip(13)
            .take(2)
            .map(|field| field.parse::<f64>().unwrap())
            .sum::<f64>()
    };
    let spell = |_| {
        let before = ticks();
        thread::sleep(IDLING);
        (ticks() - before) / IDLING.as_secs_f64()
    };
    median((0..3).map(spell).collect())
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
