//! SIGKILL at random moments under play.

use std::{
    collections::BTreeMap,
    sync::Mutex,
    thread::{scope, sleep},
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rustix::process::Signal;
use tungstenite::Result;

use crate::support::*;

const TABLES: usize = 6;
/// The first mover's fifth mark in a row.
const LAST_PLY: usize = 8;

/// What the hall has promised.
#[derive(Default)]
struct Promises {
    results: BTreeMap<String, Value>,
    moves: BTreeMap<String, BTreeMap<usize, String>>,
}

impl Promises {
    fn note_result(&mut self, result: &Value) {
        let earlier = self.results.insert(result["match"].as_str().unwrap().to_owned(), result.clone());
        assert!(earlier.is_none_or(|earlier| earlier == *result), "one match had two results");
    }

    #[track_caller]
    fn check_moves(&self, id: &str, moves: &Value) {
        for (&ply, text) in self.moves.get(id).into_iter().flatten() {
            assert_eq!(moves[ply], *text, "move {ply} of {id}");
        }
    }
}

struct Table<'a> {
    players: [Player; 2],
    names: [String; 2],
    seated: bool,
    promises: &'a Mutex<Promises>,
}

impl Table<'_> {
    fn ask(&self, seat: usize, kind: &str, fields: Value) -> Result<Value> {
        let id = self.players[seat].try_send(kind, fields)?;
        let reply = self.players[seat].try_take(|reply| reply["id"] == id)?;
        assert!(reply["type"] == "ok" || reply["code"] == "too_fast", "{kind}: {reply}");
        Ok(reply)
    }

    /// Plays on until the hall dies.
    fn play(&self, game: &str, rng: &mut SmallRng) -> Result<()> {
        if !self.seated {
            let code = &self.ask(0, "create_room", json!({"game": game}))?["code"];
            self.ask(1, "join_room", json!({"code": code}))?;
            if game == "nhat_thoc" {
                self.ask(0, "configure", json!({"settings": {"grains": 4, "seconds": 60}}))?;
            }
            self.ask(0, "start", json!({}))?;
        }
        loop {
            let id = if game == "caro" { self.caro(rng)? } else { self.race(rng)? };
            let result = self.players[0].try_take(|event| event["type"] == "result" && event["match"] == id)?;
            self.promises.lock().unwrap().note_result(&result);
            self.note_unread();
            self.ask(0, "start", json!({}))?;
        }
    }

    fn note_unread(&self) {
        for event in
            self.players.iter().flat_map(|player| player.inbox.take()).filter(|event| event["type"] == "result")
        {
            self.promises.lock().unwrap().note_result(&event);
        }
    }

    fn caro(&self, rng: &mut SmallRng) -> Result<Value> {
        let position = self.players[0].try_take(|event| event["type"] == "position")?;
        let (id, first) = (position["match"].as_str().unwrap(), usize::from(position["first"] != self.names[0]));
        self.promises.lock().unwrap().check_moves(id, &position["moves"]);
        for ply in position["moves"].as_array().unwrap().len()..=LAST_PLY {
            let text = if ply % 2 == 0 {
                format!("{},1", ply / 2 + 1)
            } else {
                format!("{},{}", rng.random_range(1..19), ply + 2)
            };
            self.ask((first + ply) % 2, "play", json!({"ply": ply, "move": text}))?;
            let earlier = self.promises.lock().unwrap().moves.entry(id.to_owned()).or_default().insert(ply, text);
            assert_eq!(earlier, None);
        }
        Ok(id.into())
    }

    fn race(&self, rng: &mut SmallRng) -> Result<Value> {
        let deal = self.players[0].try_take(|event| event["type"] == "deal")?;
        self.players[0].try_take(|event| event["phase"] == "playing")?;
        let winner = rng.random_range(0..2);
        for grain in 0..4 {
            self.ask(winner, "sort", json!({"grain": grain, "basket": deal["grains"][grain]}))?;
        }
        while self.ask(winner, "finish", json!({}))?["type"] != "ok" {
            sleep(Duration::from_millis(20));
        }
        Ok(deal["match"].clone())
    }
}

fn survives(kills: u64) {
    let (mut hall, promises) = (Hall::with_settings("rate_limits = 'off'"), Mutex::<Promises>::default());
    let names: Vec<[String; 2]> = (0..TABLES).map(|table| ["A", "B"].map(|seat| format!("{seat}{table}"))).collect();
    let tokens: Vec<_> = names.iter().map(|pair| pair.each_ref().map(|name| hall.register(name, None))).collect();
    let mut rng = SmallRng::seed_from_u64(kills);
    for kill in 0..kills {
        scope(|threads| {
            for (number, (names, tokens)) in names.iter().zip(&tokens).enumerate() {
                let players = tokens.each_ref().map(|token| Player::unknown(&hall.address, token));
                let seats =
                    players.each_ref().map(|player| player.ok("hello", json!({"protocol": 1, "token": player.token})));
                let table =
                    Table { players, names: names.clone(), seated: seats[0]["code"].is_string(), promises: &promises };
                let (game, mut rng) = (["caro", "caro", "nhat_thoc"][number % 3], SmallRng::from_rng(&mut rng));
                threads.spawn(move || {
                    table.play(game, &mut rng).unwrap_err();
                    table.note_unread();
                });
            }
            // These waits are the random moments. The long ones fall around the end of a race.
            sleep(Duration::from_millis(if kill % 4 == 0 {
                rng.random_range(3300..4300)
            } else {
                rng.random_range(0..600)
            }));
            hall.stop(Signal::KILL);
        });
        // It is killed as it starts, too.
        hall.process = hall.spawn();
        sleep(Duration::from_millis(rng.random_range(0..60)));
        hall.stop(Signal::KILL);
        hall.start_again();
    }
    check(&hall, &promises.into_inner().unwrap());
}

fn check(hall: &Hall, promises: &Promises) {
    let sql = hall.database.open();
    let ended = sql.texts("SELECT id FROM matches WHERE status = 'ended'");
    let mut points = BTreeMap::<String, i64>::new();
    for id in &ended {
        let record = hall.get(&format!("matches/{id}"));
        if record["game"] == "caro" {
            assert_eq!(record["moves"].as_array().unwrap().len(), LAST_PLY + 1);
            promises.check_moves(id, &each(&record["moves"], "move"));
        }
        for (seat, player) in record["players"].as_array().unwrap().iter().enumerate() {
            *points.entry(player["name"].as_str().unwrap().to_owned()).or_default() +=
                player["points"].as_i64().unwrap();
            assert!(
                promises.results.get(id).is_none_or(|result| result["players"][seat]["points"] == player["points"])
            );
        }
    }
    assert!(promises.results.keys().all(|id| ended.contains(id)), "an announced result is missing");
    for id in promises.moves.keys().filter(|id| !ended.contains(id)) {
        let entries =
            sql.texts(&format!("SELECT data FROM match_events WHERE match_id = '{id}' AND seq > 1 ORDER BY seq"));
        promises
            .check_moves(id, &entries.iter().map(|entry| entry.parse::<Value>().unwrap()["text"].clone()).collect());
        assert_eq!(sql.texts(&format!("SELECT status FROM matches WHERE id = '{id}'")), ["running"]);
    }

    assert_eq!(sql.texts("SELECT match_id FROM ledger").len(), 2 * ended.len());
    let shown: BTreeMap<String, i64> =
        serde_json::from_value::<Vec<(String, i64)>>(hall.points("")).unwrap().into_iter().collect();
    assert_eq!(shown, points);
    assert!(hall.admin(&["match", "rebuild-standings"]).unwrap().ends_with("corrected: 0\n"));
    let races = promises.results.values().filter(|result| result["game"] == "nhat_thoc").count();
    let moves: usize = promises.moves.values().map(BTreeMap::len).sum();
    println!("Kept: {} results, {races} of them of races, and {moves} moves.", promises.results.len());
    assert!(!promises.results.is_empty());
}

#[test]
fn what_was_promised_survives_a_few_kills_exactly_once() {
    survives(4);
}

#[test]
#[ignore = "for make soak"]
fn what_was_promised_survives_a_hundred_kills_exactly_once() {
    survives(100);
}
