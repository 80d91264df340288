//! What the browser client weighs, and how smoothly a slow phone drags among 200 grains and 39 rivals.

// It borrows the window tests' browser, and uses only part of that.
#![allow(clippy::unwrap_used, clippy::panic, dead_code, unused_imports)]

#[path = "../tests/windows/support/mod.rs"]
mod support;

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use support::*;

const GRAINS: u32 = 200;
const RIVALS: usize = 39;
const BETWEEN_SORTS: Duration = Duration::from_millis(500);
/// A finger is read sixty times a second, and takes a grain to its basket in half a second.
const BETWEEN_MOVES: Duration = Duration::from_micros(16_667);
const MOVES_A_DRAG: u32 = 30;
const DRAGS_A_PERIOD: usize = 16;
const LOADED: &str =
    "['navigation', 'resource'].flatMap(kind => performance.getEntriesByType(kind)).map(one => one.transferSize)";
const COUNT_FRAMES: &str =
    "window.frames_seen = 0; (function count() { frames_seen++; requestAnimationFrame(count) })()";

fn report_load(phone: &Browser, until: &str) {
    let sizes: Vec<u64> = serde_json::from_value(phone.read(LOADED)).unwrap();
    println!("Until {until}: {} kB in {} requests", sizes.iter().sum::<u64>() / 1000, sizes.len());
}

/// Gives the frames a second.
fn drag_for_a_period(phone: &Browser) -> f64 {
    let basket = phone.centres(".basket.rice")[0];
    let grains = phone.centres(".grain[src$='rice.svg']");
    let before = phone.read("frames_seen").as_f64().unwrap();
    let began = Instant::now();
    let mut due = began;
    for &(x, y) in &grains[..DRAGS_A_PERIOD] {
        for step in 0..=MOVES_A_DRAG {
            let share = f64::from(step) / f64::from(MOVES_A_DRAG);
            let phase = if step == 0 { "Start" } else { "Move" };
            let (method, event) = phone.pointer_event(phase, (x + share * (basket.0 - x), y + share * (basket.1 - y)));
            phone.tools.send(method, event);
            due += BETWEEN_MOVES;
            thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        phone.point("End", basket);
    }
    let rate = (phone.read("frames_seen").as_f64().unwrap() - before) / began.elapsed().as_secs_f64();
    assert_eq!(phone.centres(".grain[src$='rice.svg']").len(), grains.len() - DRAGS_A_PERIOD);
    rate
}

fn main() {
    let hall = Hall::new();
    let rivals = Vec::from_iter((0..RIVALS).map(|number| hall.bot(&format!("Rival {number}"))));
    let code = rivals[0].host(GRAINS);
    for rival in &rivals[1..] {
        rival.ask("join_room", json!({"code": code}));
    }
    let phone = Browser::new(PHONE, "en");
    phone.go(&format!("http://{}/play?room={code}", hall.address));
    phone.fill("Your name", "An");
    report_load(&phone, "the name is typed");
    phone.press("Enter as a guest");
    phone.sees("Waiting for");
    rivals[0].ask("start", json!({}));
    let deal = rivals[0].event("deal");
    eventually("the grains showed", || phone.centres(".grain").len() == GRAINS as usize);
    phone.tools.call("Emulation.setCPUThrottlingRate", json!({"rate": 4}));
    phone.read(COUNT_FRAMES);

    let racing = AtomicBool::new(true);
    thread::scope(|threads| {
        for (number, rival) in (0..).zip(&rivals) {
            let (deal, racing) = (&deal, &racing);
            threads.spawn(move || {
                thread::sleep(BETWEEN_SORTS * number / RIVALS as u32);
                for grain in (0..GRAINS as usize).take_while(|_| racing.load(Ordering::Relaxed)) {
                    rival.ask("sort", json!({"grain": grain, "basket": deal["grains"][grain]}));
                    thread::sleep(BETWEEN_SORTS);
                }
            });
        }
        let mut rates = [(); 3].map(|()| drag_for_a_period(&phone));
        racing.store(false, Ordering::Relaxed);
        rates.sort_by(f64::total_cmp);
        report_load(&phone, "the race is on");
        println!(
            "With the processor slowed four times: {:.1} frames a second ({:.1}–{:.1})",
            rates[1], rates[0], rates[2]
        );
    });
}
