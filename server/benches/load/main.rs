//! The load generator. It plays whole matches over real sockets against a release server on loopback,
//! and fails if a reply or a result is missing.
//!
//! Its arguments name the workloads to run. With none, it runs all but `churn`.

mod boards;
mod churn;
mod contests;
mod distance;
mod figures;
mod hall;
mod hogs;
mod leaderboard;
mod lobby;
mod nodes;
mod player;
mod population;
mod racers;
mod readers;
mod storing;

use std::error::Error;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::{runtime::Builder, task::LocalSet};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USUAL: [&str; 15] = [
    "racers",
    "sizes",
    "sign-ins",
    "boards",
    "lobby",
    "hogs",
    "readers",
    "swiss",
    "ratings",
    "ratings-postgres",
    "leaderboard",
    "leaderboard-postgres",
    "nodes",
    "storing",
    "failover",
];

async fn run(workload: &str) -> Outcome {
    let (name, numbers) = workload.split_once('=').unwrap_or((workload, ""));
    let numbers: Vec<usize> = numbers.split_terminator(',').map(str::parse).collect::<Result<_, _>>()?;
    let or = |usual: &[usize]| if numbers.is_empty() { usual.to_vec() } else { numbers.clone() };
    match (name, &numbers[..]) {
        ("racers", []) => racers::measure_growth(2000, 10_000).await,
        ("racers", &[racers, seats]) => racers::measure(racers, seats).await,
        ("sizes", []) => {
            racers::measure(1000, 4).await?;
            racers::measure(1000, 40).await
        }
        ("sign-ins", _) => racers::measure_with_sign_ins(or(&[2000])[0]).await,
        ("boards", _) => boards::measure(or(&[2000])[0]).await,
        ("lobby", _) => lobby::measure(&or(&[2500, 5000, 10_000])).await,
        ("swiss", _) => contests::measure_swiss(or(&[500])[0].next_multiple_of(2)).await,
        ("ratings", _) => contests::measure_ratings(or(&[1_000_000])[0], false).await,
        ("ratings-postgres", _) => contests::measure_ratings(or(&[1_000_000])[0], true).await,
        ("readers", _) => readers::measure(or(&[1000])[0]).await,
        ("hogs", []) => hogs::measure().await,
        ("leaderboard", _) => leaderboard::measure(&or(&[100_000, 1_000_000]), false).await,
        ("leaderboard-postgres", _) => leaderboard::measure(&or(&[100_000, 1_000_000]), true).await,
        ("nodes", _) => nodes::measure(or(&[2000])[0]).await,
        ("storing", _) => storing::measure(or(&[200])[0]).await,
        ("failover", _) => nodes::measure_failover(or(&[2000])[0]).await,
        ("churn", _) => churn::measure(or(&[30])[0]).await,
        _ => Err(format!("{workload} is none of: {}, churn", USUAL.join(", ")).into()),
    }
}

/// How long a virtual machine's cores have been kept waiting for real ones, and how long they have existed.
fn machine_ticks() -> Outcome<(u64, u64)> {
    let counters = std::fs::read_to_string("/proc/stat")?;
    let ticks: Vec<u64> = counters.split_whitespace().skip(1).take(8).map(str::parse).collect::<Result<_, _>>()?;
    Ok((ticks[7], ticks.iter().sum()))
}

fn main() -> Outcome {
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files })?;
    let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
    let asked: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let workloads: Vec<&str> = if asked.is_empty() { USUAL.into() } else { asked.iter().map(String::as_str).collect() };
    let runtime = Builder::new_current_thread().enable_all().build()?;
    for workload in workloads {
        let before = machine_ticks()?;
        LocalSet::new().block_on(&runtime, run(workload))?;
        let after = machine_ticks()?;
        println!("  the machine's host took {}% of its time", 100 * (after.0 - before.0) / (after.1 - before.1).max(1));
    }
    Ok(())
}
