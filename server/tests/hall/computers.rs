//! The computer as an opponent and a helper, and the ghosts of stored races.

use reqwest::Method;

use crate::support::*;

#[test]
fn the_computer_answers_in_every_game_and_hints_only_where_nothing_is_earned() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    for game in ["o_an_quan", "caro", "co_tuong"] {
        an.ok("create_room", json!({"game": game}));
        assert_eq!(an.refusal("add_computer", json!({"level": 6})), "invalid_settings");
        an.ok("add_computer", json!({"level": 3}));
        an.ok("configure", json!({"settings": {"base_seconds": 5, "increment_seconds": 0}}));
        an.ok("set_position", json!({"moves": [], "first": "An", "clocks_ms": [9000, 9000]}));
        an.ok("hint", json!({}));
        an.ok("play", json!({"ply": 0, "move": an.event("hint")["move"]}));
        assert_eq!(an.event_with("moved", "ply", 1)["to_move"], "An");
        an.ok("leave_room", json!({}));
    }
    binh.ok("join_room", json!({"code": an.ok("create_room", json!({"game": "caro"}))["code"]}));
    an.ok("start", json!({}));
    assert_eq!(an.refusal("hint", json!({})), "not_a_local_game");
}

#[test]
fn an_outside_engine_is_labelled_and_its_player_resigns_only_for_themselves() {
    let hall = Hall::new();
    let [an] = hall.guests(["An"]);
    an.ok("create_room", json!({"game": "co_tuong"}));
    an.ok("seat_engine", json!({"name": "<Voi> 1.2\n"}));
    an.ok("start", json!({}));
    an.ok("play", json!({"ply": 0, "move": "h2e2"}));
    an.ok("resign", json!({}));
    let result = an.event("result");
    assert_eq!(each(&result["players"], "name"), json!(["An", "Voi 1.2 (máy)"]));
    assert_eq!((each(&result["players"], "outcome"), &result["ranked"]), (json!(["loss", "win"]), &json!(false)));
}

#[test]
fn a_ghost_runs_its_race_again_on_the_same_deal_for_no_points() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    let first = race(&[&an, &binh]);
    let id = first["match"].as_str().unwrap();
    let time = &first["players"][0]["time_ms"];
    let achievements = hall.get("players/An/achievements");
    assert_eq!(achievements["best_times"], json!([{"grains": 4, "ms": time, "match": id}]));
    assert_eq!(each(&achievements["games"], "points"), json!([5, 0, 0, 0]));

    seat(&[&chi]);
    assert_eq!(chi.refusal("add_ghost", json!({"match": id, "seat": 2})), "no_such_player");
    chi.ok("add_ghost", json!({"match": id, "seat": 0}));
    assert_eq!(chi.refusal("configure", json!({"settings": {"grains": 50}})), "invalid_settings");
    assert_eq!(start(&chi)["places"], hall.get(&format!("matches/{id}"))["deal"]["places"]);
    let result = chi.event("result");
    let ghost = &result["players"][1];
    assert_eq!([&ghost["name"], &ghost["time_ms"], &result["ranked"]], [&json!("An (bóng)"), time, &json!(false)]);

    // That race was Chi's alone, so nobody else can raise its ghost.
    assert_eq!(an.refusal("add_ghost", json!({"match": result["match"], "seat": 0})), "no_such_match");
    assert_eq!(hall.call(Method::GET, "sharing", Some(&an.token), None).0, 401);
}
