//! Four who play one round robin after another through a fault, and keep account of the rounds that they were given.

use std::{collections::BTreeMap, sync::Mutex};

use rand::rngs::SmallRng;
use reqwest::Method;

use super::*;

const ENTRANTS: usize = 4;

pub struct League {
    /// By name.
    tokens: BTreeMap<String, String>,
    organiser: String,
    /// Each contest's route, with who was to meet whom in each round so far.
    contests: Vec<(String, Vec<Value>)>,
}

impl League {
    pub fn new(hall: &Hall) -> Self {
        let names = (0..ENTRANTS).map(|number| format!("P{number}"));
        let tokens = names.map(|name| (name.clone(), hall.register(&name, None))).collect();
        Self { tokens, organiser: hall.register("Cô Lan", None), contests: Vec::new() }
    }

    /// Opens the next contest if the last has ended. The hall must stay up meanwhile.
    pub fn renew(&mut self, hall: &Hall) {
        if self.contests.last().is_none_or(|(route, _)| hall.get(route)["status"] == "ended") {
            let contest = Contest::new(hall, &self.organiser, json!({"game": "caro", "format": "round_robin"}), &[]);
            for token in self.tokens.values() {
                assert_eq!(hall.call(Method::POST, &format!("{}/entrants", contest.route), Some(token), None).0, 201);
            }
            self.contests.push((contest.route, Vec::new()));
        }
    }

    /// Plays until the contest ends or the hall goes.
    pub fn play(&mut self, address: &str, promises: &Mutex<Promises>, rng: &mut SmallRng) -> Option<()> {
        let http = client().build().unwrap();
        let (route, rounds) = self.contests.last_mut()?;
        let url = format!("http://{address}/api/v1/{route}");
        loop {
            // It is refused while a round is on.
            http.post(format!("{url}/rounds")).bearer_auth(&self.organiser).json(&json!({})).send().ok()?;
            let state: Value = http.get(&url).send().ok()?.json().ok()?;
            note_rounds(rounds, &state);
            if state["status"] == "ended" {
                return Some(());
            }
            let pairings = state["rounds"].as_array()?.last()?["pairings"].as_array()?;
            let open = pairings.iter().filter(|pairing| pairing["scores"].is_null());
            let pairs =
                Vec::from_iter(open.map(|one| ["first", "second"].map(|side| one[side].as_str().unwrap().to_owned())));
            let enter = |names| {
                let tokens = <[String; 2]>::each_ref(names).map(|name| self.tokens[name].clone());
                Table::enter([address; 2], &tokens, names, promises)
            };
            for table in pairs.iter().map(enter).collect::<Option<Vec<_>>>()? {
                table.play_when_seated(rng).ok()?;
            }
        }
    }

    /// Each game was played once and counted once, and no round was paired again.
    pub fn check(mut self, hall: &Hall) {
        let mut games = 0;
        for (route, rounds) in &mut self.contests {
            let state = hall.get(route);
            note_rounds(rounds, &state);
            let pairings =
                state["rounds"].as_array().unwrap().iter().flat_map(|round| round["pairings"].as_array().unwrap());
            let decided = Vec::from_iter(pairings.filter(|pairing| !pairing["scores"].is_null()));
            assert!(
                decided.iter().all(|pairing| pairing["scores"] == json!([1.0, 0.0]) && pairing["forfeit"] == false)
            );
            let scores = state["standings"].as_array().unwrap().iter().map(|line| line["score"].as_f64().unwrap());
            assert_eq!(scores.sum::<f64>(), decided.len() as f64);
            games += decided.len();
        }
        let played = "SELECT id FROM matches JOIN contest_matches ON match_id = id WHERE status = 'ended'";
        assert_eq!(hall.database.open().texts(played).len(), games);
        println!("Kept: {} contests, with {games} games.", self.contests.len());
        assert!(games > 0);
    }
}

fn note_rounds(known: &mut Vec<Value>, state: &Value) {
    let meetings = |round: &Value| json!([each(&round["pairings"], "first"), each(&round["pairings"], "second")]);
    let rounds = Vec::from_iter(state["rounds"].as_array().unwrap().iter().map(meetings));
    assert!(rounds.starts_with(known), "{known:?} became {rounds:?}");
    *known = rounds;
}
