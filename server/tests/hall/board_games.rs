use reqwest::Method;
use rustix::process::Signal;

use crate::support::*;

/// Starts a game of Caro, and gives its players with X first.
fn caro(hall: &Hall) -> [Player; 2] {
    let [an, binh] = hall.guests(["An", "Bình"]);
    binh.ok("join_room", json!({"code": an.ok("create_room", json!({"game": "caro"}))["code"]}));
    assert_eq!(an.refusal("configure", json!({"settings": {"base_seconds": 4}})), "invalid_settings");
    an.ok("configure", json!({"settings": {"base_seconds": 600, "size": 12, "rule": "blocked"}}));
    an.ok("start", json!({}));
    if an.event("position")["first"] == "An" { [an, binh] } else { [binh, an] }
}

fn play(players: &[Player; 2], made: usize, moves: &str) {
    for (ply, text) in (made..).zip(moves.split(' ')) {
        players[ply % 2].ok("play", json!({"ply": ply, "move": text}));
    }
}

#[test]
fn a_game_outlives_a_kill_and_a_stop_and_is_stored_with_its_moves() {
    let mut hall = Hall::new();
    let mut players = caro(&hall);
    for (made, moves, signal) in [(0, "0,0 0,5 1,0", Signal::KILL), (3, "1,5 2,0 2,5", Signal::TERM)] {
        play(&players, made, moves);
        let last = players[0].event_with("moved", "ply", made + 2);
        hall.stop(signal);
        hall.start_again();
        // The player who is not to move comes back first, and finds the clocks as the last move left them.
        let waiting = hall.connect(&players[made % 2].token);
        assert_eq!(waiting.event("room")["settings"]["rule"], "blocked");
        let position = waiting.event("position");
        assert_eq!((position["moves"].as_array().unwrap().len(), &position["clocks"]), (made + 3, &last["clocks"]));
        players = players.map(|player| hall.connect(&player.token));
    }
    play(&players, 6, "3,0 3,5 4,0");
    let result = players[1].event("result");
    let record = hall.get(&format!("matches/{}", result["match"].as_str().unwrap()));
    assert_eq!(
        each(&record["moves"], "move"),
        json!("0,0 0,5 1,0 1,5 2,0 2,5 3,0 3,5 4,0".split(' ').collect::<Vec<_>>())
    );
    assert_eq!(record["players"][record["moves"][0]["seat"].as_u64().unwrap() as usize]["outcome"], "win");
    let points = |query: &str| each(&hall.get(&format!("leaderboard?{query}"))["entries"], "points");
    assert_eq!([points(""), points("game=caro"), points("game=o_an_quan")], [json!([5, 0]), json!([5, 0]), json!([])]);
}

#[test]
fn a_game_at_one_screen_is_restored_too_and_is_private_and_unranked() {
    let mut hall = Hall::new();
    let [an] = hall.guests(["An"]);
    an.ok("create_room", json!({"game": "o_an_quan"}));
    an.ok("share_screen", json!({}));
    an.ok("start", json!({}));
    for hand in ["rock", "paper"] {
        an.ok("throw", json!({"hand": hand}));
    }
    assert_eq!(an.event("position")["first"], "An (2)");
    an.ok("play", json!({"ply": 0, "move": "2+"}));
    hall.stop(Signal::KILL);
    hall.start_again();

    let an = hall.connect(&an.token);
    an.ok("play", json!({"ply": 1, "move": "7-"}));
    an.ok("resign", json!({}));
    let result = an.event("result");
    assert_eq!(
        (each(&result["players"], "outcome"), each(&result["players"], "points")),
        (json!(["win", "loss"]), json!([0, 0]))
    );
    assert!(result["players"][0]["score"].is_i64());

    an.ok("offer", json!({"kind": "rematch"}));
    an.event_with("position", "first", "An");
    an.ok("leave_room", json!({}));
    let listed =
        |token| hall.call(Method::GET, "players/An/matches", token, None).1["matches"].as_array().unwrap().len();
    assert_eq!((listed(Some(&an.token)), listed(None)), (1, 0));
    assert_eq!(hall.connect(&an.token).unread(), json!([]));
}

#[test]
fn perpetual_check_loses_a_ranked_game_and_a_set_up_position_is_for_local_games() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    binh.ok("join_room", json!({"code": an.ok("create_room", json!({"game": "co_tuong"}))["code"]}));
    assert_eq!(an.refusal("configure", json!({"settings": {"fen": "9/9 w"}})), "invalid_settings");
    an.ok("configure", json!({"settings": {"fen": "3k5/R8/9/9/9/9/9/9/1R7/4K4 w"}}));
    assert_eq!(an.refusal("start", json!({})), "not_a_local_game");
    an.ok("configure", json!({"settings": {"fen": null}}));
    an.ok("start", json!({}));
    let (red, players) = if an.event("position")["first"] == "An" { ("An", [an, binh]) } else { ("Bình", [binh, an]) };
    assert_eq!(players[0].refusal("play", json!({"ply": 0, "move": "b0d1"})), "illegal_move");
    play(&players, 0, "a0a1 e9e8 a1d1 a6a5 d1d8 e8e7 d8d7 e7e8 d7d8 e8e7 d8d7 e7e8 d7d8");
    assert_eq!(players[1].event("result")["reason"], "finished");
    let entries = &hall.get("leaderboard?game=co_tuong")["entries"];
    assert_eq!((each(entries, "points"), &entries[1]["name"]), (json!([5, 0]), &json!(red)));
}
