//! Clients that flood, stop reading, send rubbish or vanish, while others play on.

use std::{
    fs,
    io::{self, Write},
    net::Shutdown,
    thread,
    time::Duration,
};

use rand::{Rng, RngExt, SeedableRng, rngs::SmallRng};
use socket2::SockRef;

use crate::support::*;

const MIB: usize = 1024 * 1024;

/// The most that the hall has ever had in memory, leaving its own code out.
fn peak_memory(hall: &Hall) -> usize {
    let status = fs::read_to_string(format!("/proc/{}/status", hall.process.id())).unwrap();
    let kib = |field: &str| -> usize {
        status.split_once(field).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    };
    (kib("VmHWM:") - kib("RssFile:")) * 1024
}

/// A frame with a mask of zeros.
fn frame(head: u8, payload: &[u8]) -> Vec<u8> {
    let length = match payload.len() {
        short @ ..126 => vec![0x80 | short as u8],
        long => [&[0xfe][..], &(long as u16).to_be_bytes()].concat(),
    };
    [&[head][..], &length, &[0; 4], payload].concat()
}

/// Writes the frame over and over, until the hall has closed the socket or taken that much.
fn pour(player: &Player, frame: &[u8], bytes: usize) {
    let socket = player.socket.borrow();
    let batch = frame.repeat(1 + 64 * 1024 / frame.len());
    socket.get_ref().set_write_timeout(Some(Duration::from_secs(5))).unwrap();
    let _ = (0..bytes.div_ceil(batch.len())).try_for_each(|_| socket.get_ref().write_all(&batch));
}

fn annoy(hall: &Hall, token: &str, rng: &mut SmallRng) {
    let padded =
        |kind: &str| frame(0x81, json!({"id": 1, "type": kind, "padding": "x".repeat(4000)}).to_string().as_bytes());
    // A flood that reads its replies, of requests that take the hall longer to serve than to receive.
    let flooder = hall.connect(token);
    let mut replies = flooder.socket.borrow().get_ref().try_clone().unwrap();
    thread::scope(|threads| {
        threads.spawn(move || io::copy(&mut replies, &mut io::sink()));
        pour(&flooder, &padded("watch_lobby"), 40 * MIB);
        let _ = flooder.socket.borrow().get_ref().shutdown(Shutdown::Both);
    });
    // Floods that read nothing: of pings, and of requests whose refusals are as long.
    pour(&hall.connect(token), &frame(0x89, &[b'p'; 125]), 40 * MIB);
    pour(&hall.connect(token), &padded(&"y".repeat(50_000)), 40 * MIB);
    // A message whose fragments never end.
    let endless = hall.connect(token);
    endless.socket.borrow().get_ref().write_all(&frame(0x01, b"{")).unwrap();
    pour(&endless, &frame(0x00, &[b' '; 1000]), 40 * MIB);
    for _ in 0..50 {
        let player = hall.connect(token);
        let mut rubbish = vec![0; rng.random_range(0..2000)];
        rng.fill_bytes(&mut rubbish);
        let socket = player.socket.borrow();
        let _ = socket.get_ref().write_all(&rubbish);
        // It vanishes with a reset.
        SockRef::from(socket.get_ref()).set_linger(Some(Duration::ZERO)).unwrap();
    }
}

#[test]
fn others_play_on_and_memory_stays_flat_with_or_without_rate_limits() {
    for settings in ["rate_limits = 'on'", "rate_limits = 'off'"] {
        let hall = Hall::with_settings(settings);
        let token = hall.register("Cám", None);
        let [an, binh] = hall.guests(["An", "Bình"]);
        beat(&an, &binh);
        let before = peak_memory(&hall);
        thread::scope(|threads| {
            let nuisance = threads.spawn(|| annoy(&hall, &token, &mut SmallRng::seed_from_u64(1)));
            while !nuisance.is_finished() {
                assert_eq!(beat(&an, &binh)["reason"], "resigned");
                thread::sleep(Duration::from_millis(200));
            }
        });
        eventually("only the players and the asker were connected", || {
            an.unread();
            binh.unread();
            hall.metric("connections") == 3.0
        });
        let grown = peak_memory(&hall).saturating_sub(before);
        assert!(grown < 12 * MIB, "{settings}: it grew by {} MiB", grown / MIB);
    }
}
