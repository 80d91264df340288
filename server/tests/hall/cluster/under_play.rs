//! Faults at random moments, while pairs play on whichever nodes they reach.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread::{scope, sleep},
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rustix::process::Signal;

use crate::support::*;

const GAMES: [&str; 4] = ["caro", "caro", "caro", "nhat_thoc"];
/// The last six are met by a request that crosses its room's closing, or one that was in doubt and went through.
const EXCUSES: &[&str] = &[
    "node_unreachable",
    "hall_stopping",
    "storage_unavailable",
    "not_in_room",
    "no_such_room",
    "not_playing",
    "not_enough_players",
    "stale_ply",
    "match_in_progress",
];

#[derive(Clone, Copy, Debug)]
enum Fault {
    Kill,
    /// For less than a lease.
    Hiccup,
    Pause,
    RollingRestart,
    NatsRestart,
    PostgresRestart,
    /// For longer than a lease.
    PostgresOutage,
}

fn cause(fault: Fault, cluster: &mut Cluster, rng: &mut SmallRng) {
    let Cluster { nodes, nats, postgres } = cluster;
    let victim = rng.random_range(0..3);
    let sql = nodes[0].database.open();
    let lease = format!("SELECT epoch::text FROM leases WHERE epoch = {}", Cluster::epoch(&nodes[victim]));
    match fault {
        Fault::Kill => {
            nodes[victim].stop(Signal::KILL);
            nodes[victim].start_again();
        }
        Fault::Hiccup | Fault::Pause => {
            nodes[victim].signal(Signal::STOP);
            match fault {
                Fault::Hiccup => sleep(Duration::from_millis(rng.random_range(500..6000))),
                _ => eventually("its lease was ended", || sql.texts(&lease).is_empty()),
            }
            nodes[victim].signal(Signal::CONT);
        }
        Fault::RollingRestart => {
            for node in nodes {
                assert!(node.stop(Signal::TERM), "{}", node.log());
                node.start_again();
            }
        }
        Fault::NatsRestart => {
            nats.crash();
            sleep(Duration::from_millis(rng.random_range(0..2000)));
            nats.start();
        }
        Fault::PostgresRestart | Fault::PostgresOutage => {
            let lapses = |node: &Hall| node.log().matches("no longer its own").count();
            let before = nodes.each_ref().map(lapses);
            postgres.crash();
            if matches!(fault, Fault::PostgresOutage) {
                eventually("each node gave up", || {
                    nodes.iter().zip(before).all(|(node, before)| lapses(node) > before)
                });
            }
            postgres.start();
        }
    }
}

fn survives(faults: &[Fault]) {
    let mut cluster = Cluster::new();
    let promises = Mutex::<Promises>::default();
    let addresses = cluster.nodes.each_ref().map(|node| node.address.clone());
    let results = GAMES.map(|_| AtomicUsize::new(0));
    let open = AtomicBool::new(true);
    let mut rng = SmallRng::seed_from_u64(faults.len() as u64);
    scope(|threads| {
        for (number, game) in GAMES.into_iter().enumerate() {
            let names = ["A", "B"].map(|seat| format!("{seat}{number}"));
            let tokens = names.each_ref().map(|name| cluster.nodes[0].register(name, None));
            let addresses = &addresses;
            let promises = &promises;
            let results = &results;
            let open = &open;
            let mut rng = SmallRng::from_rng(&mut rng);
            let goes_on = move || {
                results[number].fetch_add(1, SeqCst);
                open.load(SeqCst)
            };
            threads.spawn(move || {
                while open.load(SeqCst) {
                    let nodes = [(); 2].map(|()| addresses[rng.random_range(0..3)].as_str());
                    if let Some(mut table) = Table::enter(nodes, &tokens, &names, promises) {
                        table.excuses = EXCUSES;
                        let _ = table.play(game, &mut rng, goes_on);
                    }
                    sleep(Duration::from_millis(50));
                }
            });
        }
        let _closing = Closing(&open);
        let all_play_on = || {
            let before = results.each_ref().map(|count| count.load(SeqCst));
            eventually("each pair ended a match", || {
                results.iter().zip(before).all(|(count, before)| count.load(SeqCst) > before)
            });
        };
        for &fault in faults {
            // This wait is the random moment.
            sleep(Duration::from_millis(rng.random_range(500..4000)));
            println!("{fault:?}");
            cause(fault, &mut cluster, &mut rng);
            cluster.await_whole();
            all_play_on();
        }
    });
    // It also finds any game that was forfeited or voided.
    promises.into_inner().unwrap().check(&cluster.nodes[0]);
}

#[test]
fn nothing_is_lost_in_a_rolling_restart() {
    survives(&[Fault::RollingRestart]);
}

#[test]
fn nothing_is_lost_when_nats_and_postgres_restart() {
    survives(&[Fault::NatsRestart, Fault::PostgresRestart]);
}

#[test]
#[ignore = "for make soak"]
fn nothing_is_lost_when_nodes_are_killed_and_paused() {
    survives(&[Fault::Kill, Fault::Hiccup, Fault::Pause].repeat(6));
}

#[test]
#[ignore = "for make soak"]
fn nothing_is_lost_when_everything_restarts_again_and_again() {
    survives(&[Fault::RollingRestart, Fault::NatsRestart, Fault::PostgresRestart, Fault::PostgresOutage].repeat(4));
}
