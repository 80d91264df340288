//! What a frame of the release client costs while a grain is dragged, among 200 grains and 39 rivals.

// It borrows the window tests' desktop, and uses only part of that.
#![allow(clippy::unwrap_used, clippy::panic, dead_code, unused_imports)]

#[path = "../tests/windows/support/mod.rs"]
mod support;

use std::{
    fs,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use support::*;

const GRAINS: usize = 200;
const RIVALS: usize = 39;
const BETWEEN_SORTS: Duration = Duration::from_millis(500);
/// The pointer moves 125 times a second, as a common mouse does.
const MOVES_A_DRAG: i32 = 750;

fn main() {
    let hall = Hall::new();
    let client = Client::logging("hoilang::app::frames=trace", hall.data(), &["--server", &hall.address]);
    client.fill("Your name", "An\n");
    client.sees("Create room");
    let rivals: Vec<Bot> = (0..RIVALS).map(|number| hall.bot(&format!("Rival {number}"))).collect();
    let code = rivals[0].host(GRAINS as u32);
    for rival in rivals[1..].iter() {
        rival.ask("join_room", json!({"code": code}));
    }
    client.fill("Room code", &format!("{code}\n"));
    rivals[0].take(|room| room["players"][RIVALS]["name"] == "An");
    rivals[0].ask("start", json!({}));
    let deal = rivals[0].event("deal");
    let grains = client.grains();
    let racing = AtomicBool::new(true);

    thread::scope(|threads| {
        for (number, rival) in (0..).zip(rivals) {
            let deal = &deal;
            let racing = &racing;
            threads.spawn(move || {
                let began = Instant::now() + BETWEEN_SORTS * number / RIVALS as u32;
                for grain in (0..GRAINS).take_while(|_| racing.load(Ordering::Relaxed)) {
                    thread::sleep((began + BETWEEN_SORTS * grain as u32).saturating_duration_since(Instant::now()));
                    rival.ask("sort", json!({"grain": grain, "basket": deal["grains"][grain]}));
                }
            });
        }
        println!("frames a second   p50 ms   p99 ms   all the window's CPU for each frame, ms");
        for grain in grains.iter().take(3) {
            drag(&client, grain.at, grain.basket);
        }
        racing.store(false, Ordering::Relaxed);
    });
}

/// Carries a grain round and round the tray, and then to its basket.
fn drag(client: &Client, from: Point, basket: Point) {
    let circling = (0..MOVES_A_DRAG).map(|step| {
        let angle = f64::from(step) / 20.0;
        format!("mousemove {:.0} {:.0} sleep 0.008 ", 560.0 + 400.0 * angle.cos(), 300.0 + 170.0 * angle.sin())
    });
    client.carry(from, Point(960, 300));
    let logged = client.log().len();
    let cpu = cpu_ms(client);
    let began = Instant::now();
    client.script(&circling.collect::<String>());
    let seconds = began.elapsed().as_secs_f64();
    let cpu = cpu_ms(client) - cpu;
    let log = client.log();
    client.script(&format!("mousemove {} {} sleep 0.1", basket.0, basket.1));
    client.let_go();

    let mut costs: Vec<f64> =
        log[logged..].lines().filter_map(|line| line.split_once("micros=")?.1.parse().ok()).collect();
    costs.sort_by(f64::total_cmp);
    let frames = costs.len() as f64;
    let at = |percent: usize| costs[costs.len() * percent / 100] / 1e3;
    println!("{:15.0} {:8.1} {:8.1} {:8.1}", frames / seconds, at(50), at(99), cpu / frames);
}

/// Of the window's thread, which also handles the pointer and the hall's events between frames.
fn cpu_ms(client: &Client) -> f64 {
    let counters = fs::read_to_string(format!("/proc/{}/schedstat", client.id())).unwrap();
    counters.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6
}
