mod contest;
mod database;
mod hall;
mod league;
mod nodes;
mod player;
mod relay;
mod stream;
mod tables;

use std::{
    thread,
    time::{Duration, Instant},
};

pub use contest::{Contest, play_pairing, players_of};
pub use database::{Database, Postgres};
pub use hall::{Hall, Plan, client, outcome, program};
pub use league::League;
pub use nodes::{Closing, Cluster, Nats, own_address};
pub use player::Player;
pub use relay::Relay;
pub use serde_json::{Value, json};
pub use stream::Stream;
pub use tables::{Promises, Table};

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

/// Starts a game of Caro, and gives the players in the order of their moves, and the match.
pub fn caro<'a>(host: &'a Player, guest: &'a Player) -> ([&'a Player; 2], Value) {
    let code = &host.ok("create_room", json!({"game": "caro"}))["code"];
    guest.ok("join_room", json!({"code": code}));
    host.ok("start", json!({}));
    let position = host.event("position");
    let room = host.event_with("room", "phase", "playing");
    (if position["first"] == room["host"] { [host, guest] } else { [guest, host] }, position["match"].clone())
}

/// The same with one move from each side, so that the game counts.
pub fn begun_caro<'a>(host: &'a Player, guest: &'a Player) -> ([&'a Player; 2], Value) {
    let (players, id) = caro(host, guest);
    for (ply, player) in players.iter().enumerate() {
        player.ok("play", json!({"ply": ply, "move": format!("{ply},19")}));
    }
    (players, id)
}

/// The quickest ranked match, which the first player wins. Both then leave. Gives its result.
pub fn beat(winner: &Player, loser: &Player) -> Value {
    let id = begun_caro(winner, loser).1;
    loser.ok("resign", json!({}));
    let result = winner.event_with("result", "match", id);
    for player in [winner, loser] {
        player.ok("leave_room", json!({}));
        player.unread();
    }
    result
}
