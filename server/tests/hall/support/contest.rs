//! A contest as its organiser and its entrants see it.

use reqwest::Method;

use super::{Hall, Player, Value, json};

pub struct Contest {
    pub route: String,
    token: String,
}

impl Contest {
    pub fn new(hall: &Hall, organiser: &str, mut terms: Value, entrants: &[Player]) -> Self {
        terms["name"] = "Hội thi <b>".into();
        let (status, made) = hall.call(Method::POST, "contests", Some(organiser), Some(terms));
        assert_eq!(status, 201, "{made}");
        let contest = Self { route: format!("contests/{}", made["id"]), token: organiser.to_owned() };
        for player in entrants {
            assert_eq!(contest.enter(hall, player), 201);
        }
        contest
    }

    pub fn enter(&self, hall: &Hall, player: &Player) -> u16 {
        hall.call(Method::POST, &format!("{}/entrants", self.route), Some(&player.token), None).0
    }

    /// As the organiser. Gives the contest, or else the problem.
    pub fn ask(&self, hall: &Hall, method: Method, part: &str, body: Value) -> Value {
        hall.call(method, &format!("{}/{part}", self.route), Some(&self.token), Some(body)).1
    }

    /// Gives the pairings.
    #[track_caller]
    pub fn next_round(&self, hall: &Hall) -> Vec<Value> {
        let state = self.ask(hall, Method::POST, "rounds", json!({}));
        assert!(state["rounds"].is_array(), "{state}");
        state["rounds"].as_array().unwrap().last().unwrap()["pairings"].as_array().unwrap().clone()
    }

    /// Each name and its score, from the top.
    pub fn scores(&self, hall: &Hall) -> Value {
        hall.get(&self.route)["standings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|line| json!([line["name"], line["score"]]))
            .collect()
    }
}

/// Entrants are called P0, P1 and so on.
pub fn players_of<'a>(pairing: &Value, entrants: &'a [Player]) -> [&'a Player; 2] {
    ["first", "second"].map(|side| &entrants[pairing[side].as_str().unwrap()[1..].parse::<usize>().unwrap()])
}

/// Plays a pairing of Caro, which the lower number wins. A bye is passed over.
pub fn play_pairing(pairing: &Value, entrants: &[Player]) {
    if pairing["second"].is_null() {
        return;
    }
    let players = players_of(pairing, entrants);
    let position = players[0].event("position");
    assert_eq!(position["first"], pairing["first"]);
    players[1].event("position");
    for (ply, player) in players.iter().enumerate().skip(position["moves"].as_array().unwrap().len()) {
        player.ok("play", json!({"ply": ply, "move": format!("{ply},19")}));
    }
    players[usize::from(pairing["first"].as_str() < pairing["second"].as_str())].ok("resign", json!({}));
    for player in players {
        player.event_with("result", "match", position["match"].clone());
        player.event("left");
        player.inbox.borrow_mut().retain(|event| event["type"] != "position");
    }
}
