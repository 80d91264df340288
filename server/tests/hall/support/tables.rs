//! Pairs who play match after match through a fault, and keep account of what the hall has promised them.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard},
    thread::sleep,
};

use rand::{RngExt, rngs::SmallRng};
use tungstenite::{Error, Result};

use super::*;

/// The first mover's fifth mark in a row.
const LAST_PLY: usize = 8;

/// What the hall has promised.
#[derive(Default)]
pub struct Promises {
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

    pub fn check(&self, hall: &Hall) {
        let sql = hall.database.open();
        let ended = sql.texts("SELECT id FROM matches WHERE status = 'ended'");
        let mut points = BTreeMap::<String, i64>::new();
        for id in &ended {
            let record = hall.get(&format!("matches/{id}"));
            if record["game"] == "caro" {
                assert_eq!(record["moves"].as_array().unwrap().len(), LAST_PLY + 1);
                self.check_moves(id, &each(&record["moves"], "move"));
            }
            for (seat, player) in record["players"].as_array().unwrap().iter().enumerate() {
                *points.entry(player["name"].as_str().unwrap().to_owned()).or_default() +=
                    player["points"].as_i64().unwrap();
                assert!(
                    self.results.get(id).is_none_or(|result| result["players"][seat]["points"] == player["points"])
                );
            }
        }
        assert!(self.results.keys().all(|id| ended.contains(id)), "an announced result is missing");
        for id in self.moves.keys().filter(|id| !ended.contains(id)) {
            let entries =
                sql.texts(&format!("SELECT data FROM match_events WHERE match_id = '{id}' AND seq > 1 ORDER BY seq"));
            self.check_moves(
                id,
                &entries.iter().map(|entry| entry.parse::<Value>().unwrap()["text"].clone()).collect(),
            );
            assert_eq!(sql.texts(&format!("SELECT status FROM matches WHERE id = '{id}'")), ["running"]);
        }

        assert_eq!(sql.texts("SELECT match_id FROM ledger").len(), 2 * ended.len());
        let shown: BTreeMap<String, i64> =
            serde_json::from_value::<Vec<(String, i64)>>(hall.points("")).unwrap().into_iter().collect();
        assert_eq!(shown, points);
        assert!(hall.admin(&["match", "rebuild-standings"]).unwrap().ends_with("corrected: 0\n"));
        let races = self.results.values().filter(|result| result["game"] == "nhat_thoc").count();
        let moves: usize = self.moves.values().map(BTreeMap::len).sum();
        println!("Kept: {} results, {races} of them of races, and {moves} moves.", self.results.len());
        assert!(!self.results.is_empty());
    }
}

pub struct Table<'a> {
    players: [Player; 2],
    codes: [Value; 2],
    names: &'a [String; 2],
    promises: &'a Mutex<Promises>,
    /// The refusals that the fault may cause. Like a lost connection, each ends the sitting.
    pub excuses: &'a [&'a str],
}

impl<'a> Table<'a> {
    pub fn enter(
        addresses: [&str; 2],
        tokens: &[String; 2],
        names: &'a [String; 2],
        promises: &'a Mutex<Promises>,
    ) -> Option<Self> {
        // The host's view is the one that is followed, so it has to be the newer.
        let guest = Player::try_enter(addresses[1], &tokens[1])?;
        let host = Player::try_enter(addresses[0], &tokens[0])?;
        Some(Self { players: [host.0, guest.0], codes: [host.1, guest.1], names, promises, excuses: &[] })
    }

    fn promises(&self) -> MutexGuard<'_, Promises> {
        self.promises.lock().unwrap()
    }

    fn ask(&self, seat: usize, kind: &str, fields: Value) -> Result<Value> {
        let id = self.players[seat].try_send(kind, fields)?;
        let reply = self.players[seat].try_take(|reply| reply["id"] == id)?;
        if self.excuses.iter().any(|&excuse| reply["code"] == excuse) {
            return Err(Error::ConnectionClosed);
        }
        assert!(reply["type"] == "ok" || reply["code"] == "too_fast", "{kind}: {reply}");
        Ok(reply)
    }

    /// Plays until the sitting is broken off, or `goes_on` says no after a result.
    pub fn play(&self, game: &str, rng: &mut SmallRng, goes_on: impl Fn() -> bool) -> Result<()> {
        let played = self.sit_down(game).and_then(|()| {
            loop {
                let id = if game == "caro" { self.caro(rng)? } else { self.race(rng)? };
                let result = self.players[0].try_take(|event| event["type"] == "result" && event["match"] == id)?;
                self.promises().note_result(&result);
                self.note_unread();
                if !goes_on() {
                    return Ok(());
                }
                self.ask(0, "start", json!({}))?;
            }
        });
        self.note_unread();
        played
    }

    /// Plays the game of Caro that the hall has seated the pair for.
    pub fn play_when_seated(&self, rng: &mut SmallRng) -> Result<()> {
        let played = self.caro(rng).and_then(|id| {
            let result = self.players[0].try_take(|event| event["type"] == "result" && event["match"] == id)?;
            self.promises().note_result(&result);
            Ok(())
        });
        self.note_unread();
        played
    }

    fn sit_down(&self, game: &str) -> Result<()> {
        if self.codes[0].is_string() && self.codes[0] == self.codes[1] {
            let room = self.players[0].try_take(|event| event["type"] == "room")?;
            if room["phase"] != "waiting" {
                self.players[0].inbox.borrow_mut().push(room);
                return Ok(());
            }
        } else {
            for seat in (0..2).filter(|&seat| self.codes[seat].is_string()) {
                self.ask(seat, "leave_room", json!({}))?;
            }
            let code = &self.ask(0, "create_room", json!({"game": game}))?["code"];
            self.ask(1, "join_room", json!({"code": code}))?;
        }
        if game == "nhat_thoc" {
            self.ask(0, "configure", json!({"settings": {"grains": 4, "seconds": 60}}))?;
        }
        self.note_unread();
        self.ask(0, "start", json!({})).map(drop)
    }

    fn note_unread(&self) {
        for event in
            self.players.iter().flat_map(|player| player.inbox.take()).filter(|event| event["type"] == "result")
        {
            self.promises().note_result(&event);
        }
    }

    fn caro(&self, rng: &mut SmallRng) -> Result<Value> {
        let position = self.players[0].try_take(|event| event["type"] == "position")?;
        let id = position["match"].as_str().unwrap();
        let first = usize::from(position["first"] != self.names[0]);
        self.promises().check_moves(id, &position["moves"]);
        for ply in position["moves"].as_array().unwrap().len()..=LAST_PLY {
            let text = if ply % 2 == 0 {
                format!("{},1", ply / 2 + 1)
            } else {
                format!("{},{}", rng.random_range(1..19), ply + 2)
            };
            self.ask((first + ply) % 2, "play", json!({"ply": ply, "move": text}))?;
            let earlier = self.promises().moves.entry(id.to_owned()).or_default().insert(ply, text);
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
