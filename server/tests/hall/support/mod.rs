mod hall;
mod player;

use std::{
    thread,
    time::{Duration, Instant},
};

pub use hall::{Hall, serve};
pub use player::Player;
pub use serde_json::{Value, json};

pub const PASSWORD: &str = "mùa gặt tháng mười";
const PATIENCE: Duration = Duration::from_secs(30);

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "it never came true that {what}");
        thread::sleep(Duration::from_millis(25));
    }
}

/// One field of each object in an array.
pub fn each(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

/// Seats the players in a new room that the first hosts, and gives its code.
pub fn seat(players: &[&Player]) -> Value {
    let code = players[0].ok("create_room", json!({"game": "nhat_thoc"}))["code"].clone();
    for player in &players[1..] {
        player.ok("join_room", json!({"code": code}));
    }
    code
}

/// Starts a race of four grains in the host's room, and gives the deal.
pub fn start(host: &Player) -> Value {
    host.ok("configure", json!({"settings": {"grains": 4, "seconds": 600}}));
    host.ok("start", json!({}));
    host.event("deal")
}

/// Plays a whole race, which the first player wins, and gives its result.
pub fn race(players: &[&Player]) -> Value {
    seat(players);
    players[0].win(&start(players[0]));
    players[0].event("result")
}
