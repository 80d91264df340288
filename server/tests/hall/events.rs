//! The stream of results.

use std::{
    io::Write,
    net::TcpStream,
    thread,
    time::{Duration, Instant},
};

use reqwest::Method;
use rustix::process::Signal;

use crate::support::*;

/// So many events, of which each is a kilobyte long.
fn add_events(hall: &Hall, count: usize) {
    hall.database.open().execute(&format!(
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
         INSERT INTO news (match_id, game, is_void) SELECT '{}', 'caro', TRUE FROM numbers",
        "x".repeat(1000)
    ));
}

#[test]
fn a_reader_resumes_after_a_restart_with_nothing_missed_or_repeated() {
    let mut hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    beat(&an, &binh);
    let mut stream = Stream::of(&hall, "");
    let first = beat(&binh, &an);
    let heard = stream.next().unwrap();
    assert_eq!([&heard["type"], &heard["match"]], [&json!("result"), &first["match"]]);
    assert_eq!(heard["players"], first["players"]);

    let missed = [(); 2].map(|()| beat(&an, &binh)["match"].clone());
    hall.stop(Signal::KILL);
    hall.start_again();
    let mut stream = Stream::of(&hall, &stream.last_id);
    assert_eq!([(); 2].map(|()| stream.next().unwrap()["match"].clone()), missed);
    hall.admin(&["match", "void", missed[0].as_str().unwrap()]).unwrap();
    assert_eq!(stream.next().unwrap(), json!({"type": "voided", "match": missed[0]}));

    let replayed = Value::from_iter(Stream::of(&hall, "0").take(4));
    assert_eq!(each(&replayed, "type"), json!(["result", "result", "result", "voided"]));
    assert_eq!(Stream::of(&hall, "99").next().unwrap()["type"], "gap");
    let ask = |method, id| hall.request(method, "/api/v1/events").header("Last-Event-ID", id).send().unwrap().status();
    assert_eq!([ask(Method::GET, "x"), ask(Method::HEAD, "1")], [400, 200]);
}

#[test]
fn a_reader_is_told_of_a_gap_after_a_restore_however_many_results_have_come_since() {
    let mut hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    let backup = hall.folder.path().join("backup.db").display().to_string();
    hall.admin(&["backup", &backup]).unwrap();
    let mut stream = Stream::of(&hall, "");
    beat(&an, &binh);
    stream.next().unwrap();
    hall.stop(Signal::TERM);
    hall.admin(&["restore", &backup, "--force"]).unwrap();
    hall.start_again();

    let [an, binh] = [an, binh].map(|player| hall.connect(&player.token));
    let played = [(); 2].map(|()| beat(&an, &binh)["match"].clone());
    let mut stream = Stream::of(&hall, &stream.last_id);
    assert_eq!(stream.next().unwrap()["type"], "gap");
    assert_eq!([(); 2].map(|()| stream.next().unwrap()["match"].clone()), played);
    assert_eq!(each(&hall.get("matches")["matches"], "id"), json!([played[1], played[0]]));
}

#[test]
fn a_reader_who_is_far_behind_is_told_so_and_one_who_stalls_is_dropped() {
    let hall = Hall::new();
    let mut stalled = TcpStream::connect(&hall.address).unwrap();
    stalled.write_all(b"GET /api/v1/events HTTP/1.1\r\nHost: hall\r\n\r\n").unwrap();
    eventually("it was counted", || hall.metric("event_readers") == 1.0);
    add_events(&hall, 10_005);

    let mut behind = Stream::of(&hall, "0");
    assert_eq!((behind.next().unwrap()["type"].as_str(), &*behind.last_id), (Some("gap"), "5"));
    assert_eq!((behind.by_ref().take(10_000).count(), &*behind.last_id), (10_000, "10005"));
    // The limit is 30 s, which is longer than `eventually` waits.
    let began = Instant::now();
    while hall.metric("event_readers") > 1.0 {
        assert!(began.elapsed() < Duration::from_secs(90));
        thread::sleep(Duration::from_millis(200));
    }
    add_events(&hall, 1);
    assert!(behind.next().is_some());
}

#[test]
fn a_stream_ends_once_its_token_is_revoked() {
    let hall = Hall::with_settings("readers = 'members'");
    let made = hall.admin(&["reader", "add", "site"]).unwrap();
    let address = format!("/api/v1/events?token={}", made.trim().rsplit_once(' ').unwrap().1);
    let mut stream = Stream::open(hall.request(Method::GET, &address));
    hall.admin(&["reader", "revoke", "site"]).unwrap();
    eventually("the stream ended", || {
        add_events(&hall, 1);
        stream.next().is_none()
    });
}
