//! Seeded odd requests on the socket, and schemathesis on the HTTP API.

use std::{collections::BTreeSet, fs, process::Command};

use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

use crate::support::*;

const NAMES: [&str; 4] = ["An", "Bình", "Chi", "Dung"];

/// Knows enough of the hall's state for most requests to get past the first refusal.
struct Fuzzer {
    rng: SmallRng,
    /// The newest value that any message has given each field.
    seen: Value,
}

impl Fuzzer {
    fn pick(&mut self, choices: Value) -> Value {
        choices.as_array().unwrap().choose(&mut self.rng).unwrap().clone()
    }

    fn request(&mut self) -> Value {
        let seen = self.seen.clone();
        let small = self.rng.random_range(0..6);
        let yes = self.rng.random_bool(0.7);
        let name = self.pick(json!(NAMES));
        let game = self.pick(json!(["nhat_thoc", "caro", "o_an_quan", "co_tuong"]));
        let cell = format!("{small},{}", self.rng.random_range(0..6));
        let text =
            self.pick(json!([cell, cell, format!("{small}+"), format!("{small}-"), "h2e2", "h7e7", "b0c2", "b9c7"]));
        let settings = self.pick(json!([
            {"grains": 4, "seconds": 10}, {"base_seconds": 5, "increment_seconds": small}, {"size": 10, "rule": "blocked"},
            {"mandarin_value": 10, "young_mandarin": yes}, {"fen": "4k4/9/9/9/9/9/9/9/4R4/3K5 b - - 99 1"},
        ]));
        let kind = self.pick(json!(["draw", "takeback", "rematch"]));
        let hand = self.pick(json!(["rock", "paper", "scissors"]));
        let play = json!({"type": "play", "ply": seen["ply"].as_u64().map_or(0, |ply| ply + 1), "move": text});
        let hosting = self.pick(json!([
            {"type": "play_daily"}, {"type": "join_room", "code": seen["code"], "queue": true}, {"type": "call_off"},
            {"type": "mute", "name": name, "muted": yes}, {"type": "set_chat", "on": yes}, {"type": "kick", "name": name},
            {"type": "set_locked", "locked": !yes}, {"type": "hand_over", "name": name}, {"type": "set_ready", "ready": yes},
            {"type": "share_screen", "name": name}, {"type": "configure", "settings": {"host_side": "second"}},
        ]));
        self.pick(json!([
            {"type": "hello", "protocol": 1, "token": "x"}, {"type": "create_room", "game": game, "private": !yes},
            {"type": "join_room", "code": seen["code"]}, {"type": "spectate", "code": seen["code"]}, {"type": "leave_room"},
            {"type": "quick_match", "game": game}, {"type": "configure", "settings": settings}, {"type": "start"},
            {"type": "add_computer", "level": small % 3}, {"type": "remove_computer", "name": name},
            {"type": "invite", "name": name}, {"type": "answer_invite", "invite": seen["invite"], "accept": yes},
            {"type": "sort", "grain": small, "basket": small % 2}, {"type": "finish"}, {"type": "sit_out", "out": !yes},
            {"type": "add_ghost", "match": seen["match"], "seat": small % 2}, {"type": "share_screen"},
            {"type": "seat_engine", "name": name}, {"type": "throw", "hand": hand}, play, play, play, play,
            {"type": "resign"}, {"type": "claim"}, {"type": "pause", "paused": true}, {"type": "hint"}, {"type": "offer", "kind": kind},
            {"type": "answer_offer", "kind": kind, "accept": yes}, {"type": "set_private", "private": !yes},
            {"type": "set_position", "moves": [text], "first": name, "clocks_ms": [small, 9000], "elapsed_ms": small},
            {"type": "watch_players", "q": name, "limit": 1, "cursor": seen["next_cursor"]}, {"type": "unwatch_players"},
            hosting, {"type": "watch_lobby"}, {"type": "unwatch_lobby"}, {"type": "chat", "channel": "room", "text": name},
            {"type": "block", "name": name}, {"type": "unblock", "name": name}, {"type": "unblock", "name": name},
        ]))
    }

    /// Puts an odd value in place of one part, at any depth.
    fn spoil(&mut self, value: &mut Value) {
        let mut parts: Vec<&mut Value> = match value {
            Value::Object(fields) => {
                fields.iter_mut().filter(|(name, _)| *name != "type").map(|(_, part)| part).collect()
            }
            Value::Array(items) => items.iter_mut().collect(),
            _ => Vec::new(),
        };
        if parts.is_empty() {
            return;
        }
        let part = parts.swap_remove(self.rng.random_range(0..parts.len()));
        if (part.is_object() || part.is_array()) && self.rng.random_bool(0.8) {
            return self.spoil(part);
        }
        *part = self.pick(json!([
            null,
            true,
            -1,
            0,
            255,
            256,
            u32::MAX,
            i64::MAX,
            i64::MIN,
            u64::MAX,
            1e300,
            0.5,
            "",
            " ",
            "\0",
            "a\0b",
            "'; --",
            "%_",
            "<b>&amp;",
            "\u{202e}\u{301}😀",
            "\u{10ffff}",
            "ễ".repeat(3000),
            "-1,-1",
            "99999999999999999999,1",
            [],
            {},
            [[[]]],
            [u64::MAX, u64::MAX],
            hex::encode(r#"["Offline","\u0000"]"#),
        ]));
    }

    fn learn(&mut self, message: &Value) {
        for (field, value) in message.as_object().unwrap().iter().filter(|_| message["type"] != "error") {
            self.seen[field] = value.clone();
        }
        if let Some(moves) = message["moves"].as_array() {
            self.seen["ply"] = moves.len().checked_sub(1).into();
        }
    }
}

fn answers_every_request_once(requests: usize) {
    let hall = Hall::with_settings("rate_limits = 'off'\ndaily_cap = 3");
    let mut players = hall.guests(NAMES);
    let mut fuzzer = Fuzzer { rng: SmallRng::seed_from_u64(requests as u64), seen: json!({}) };
    let mut kinds = BTreeSet::new();
    for _ in 0..requests {
        let player = &mut players[fuzzer.rng.random_range(0..NAMES.len())];
        if fuzzer.rng.random_bool(0.005) {
            *player = hall.connect(&player.token);
        }
        let mut request = fuzzer.request();
        if fuzzer.rng.random_bool(0.3) {
            fuzzer.spoil(&mut request);
        }
        let reply = player.reply(player.send(request["type"].as_str().unwrap(), request.clone()));
        assert!(reply["code"] != "internal" && reply["code"] != "storage_unavailable", "{request}: {reply}");
        for event in player.inbox.take() {
            assert!(event["id"].is_null(), "a second reply: {event}");
            kinds.insert(event["type"].as_str().unwrap().to_owned());
            fuzzer.learn(&event);
        }
    }
    for kind in ["deal", "moved", "thrown", "result", "invited", "chat"] {
        assert!(kinds.contains(kind), "it never got as far as {kind}: {kinds:?}");
    }
    assert!(!hall.log().contains("ERROR"), "{}", hall.log());
    assert!(hall.admin(&["match", "rebuild-standings"]).unwrap().ends_with("corrected: 0\n"));
}

#[test]
fn odd_requests_each_get_one_reply_and_break_nothing() {
    answers_every_request_once(6000);
}

#[test]
#[ignore = "for make soak"]
fn many_odd_requests_each_get_one_reply_and_break_nothing() {
    answers_every_request_once(200_000);
}

/// No schema can say what a good cursor, period, name, password or WebSocket handshake is, or which format a game has.
/// So these may refuse what fits theirs.
const BEYOND_SCHEMAS: &str = "
[generation]
# A parameter that a route does not know is ignored.
allow-extra-parameters = false

[[operations]]
# They answer 404 for a player who does not exist, in a contest that does.
include-operation-id = ['add_organiser', 'change_entrant']
checks.ensure_resource_availability.enabled = false

[[operations]]
# Its answer never ends.
include-operation-id = 'events'
enabled = false

[[operations]]
include-operation-id = [
    'leaderboard', 'leaderboard_csv', 'players', 'history', 'matches', 'ratings', 'daily', 'contests', 'admin_log',
    'socket', 'register', 'change_password', 'create_contest', 'enter', 'rule', 'set_options', 'act', 'import',
]
checks.positive_data_acceptance.expected-statuses = ['2xx', '400', '401', '403', '404', '409', '422']
checks.ensure_resource_availability.enabled = false
";

#[test]
#[ignore = "for make soak"]
fn schemathesis_finds_the_api_as_its_document_says() {
    let hall = Hall::with_settings("rate_limits = 'off'");
    let [an, binh, keeper] = hall.guests(["An", "Bình", "Chi"]);
    hall.admin(&["user", "promote", "Chi"]).unwrap();
    let played = race(&[&an, &binh])["match"].clone();
    let contest =
        Contest::new(&hall, &an.token, json!({"game": "caro", "format": "swiss"}), &hall.guests(["Cám", "Tấm"]));
    contest.next_round(&hall);
    let known = |id: &Value| format!("[parameters]\n'path.name' = 'Tấm'\n'path.id' = {id}\n");
    // The routes that end the token come last.
    let ending = "^/api/v1/(account|tokens/current)$";
    for (caller, settings, choice) in [
        (&an, known(&played), ["--include-path-regex", "/(players|matches)/"]),
        (&an, known(&hall.get(&contest.route)["id"]), ["--include-path-regex", "/contests/"]),
        (&an, String::new(), ["--exclude-path-regex", ending]),
        (&keeper, String::new(), ["--include-path-regex", "/(admin|groups)"]),
        (&binh, String::new(), ["--include-path-regex", ending]),
    ] {
        fs::write(hall.folder.path().join("schemathesis.toml"), format!("{settings}{BEYOND_SCHEMAS}")).unwrap();
        let mut run = Command::new("schemathesis");
        run.args([
            "run",
            &format!("http://{}/api/v1/openapi.json", hall.address),
            "--seed",
            "1",
            "--max-examples",
            "200",
        ]);
        run.args(choice).args(["--header", &format!("Authorization: Bearer {}", caller.token)]);
        assert!(run.current_dir(&hall.folder).env("NO_PROXY", "127.0.0.1").status().unwrap().success());
    }
    assert!(!hall.log().contains("ERROR"), "{}", hall.log());
}
