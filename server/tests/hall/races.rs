use reqwest::Method;

use crate::support::*;

#[test]
fn a_race_is_stored_whole_and_its_room_is_ready_for_another() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    let deal = start(&an);
    let route = format!("matches/{}", deal["match"].as_str().unwrap());
    assert_eq!(hall.call(Method::GET, &route, None, None).0, 404);
    binh.event_with("room", "phase", "playing");
    assert_eq!(binh.refusal("sort", json!({"grain": 4, "basket": 0})), "bad_request");
    binh.sort(&deal, 3);
    an.event_with("progress", "players", json!([{"name": "Bình", "sorted": 1}]));
    an.win(&deal);

    let result = binh.event("result");
    assert_eq!(
        (each(&result["players"], "outcome"), each(&result["players"], "sorted")),
        (json!(["win", "loss"]), json!([4, 1]))
    );
    let record = hall.get(&route);
    assert_eq!((&record["players"], &record["deal"]["places"]), (&result["players"], &deal["places"]));
    assert_eq!(
        (each(&record["moves"], "seat"), each(&record["moves"], "grain")),
        (json!([1, 0, 0, 0, 0]), json!([3, 0, 1, 2, 3]))
    );
    assert_eq!(
        hall.get("players/An"),
        json!({"id": 1, "name": "An", "status": "online", "points": 5, "wins": 1, "draws": 0, "losses": 0, "rank": 1, "ratings": {}})
    );

    an.ok("start", json!({}));
    an.win(&an.event("deal"));
    let second = binh.event("result");
    assert_eq!(second["players"][0]["best_ms"], result["players"][0]["time_ms"]);
    let newest = hall.get("players/Bình/matches?limit=1");
    let older = hall.get(&format!("players/Bình/matches?cursor={}", newest["next_cursor"].as_str().unwrap()));
    assert_eq!(
        (each(&newest["matches"], "id"), each(&older["matches"], "id")),
        (json!([second["match"]]), json!([result["match"]]))
    );
}

#[test]
fn when_everyone_leaves_everyone_loses_and_the_room_goes() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    let code = seat(&[&an, &binh]);
    start(&an);
    an.ok("leave_room", json!({}));
    assert_eq!(hall.get("players/An")["status"], "online");
    assert_eq!(an.refusal("join_room", json!({"code": code})), "match_in_progress");
    // A window that closes does not wait for the reply.
    binh.send("leave_room", json!({}));
    drop(binh);
    eventually("the room went", || an.refusal("join_room", json!({"code": code})) == "no_such_room");
    assert_eq!(each(&hall.get("leaderboard")["entries"], "losses"), json!([1, 1]));
    assert_eq!(hall.get("players/An/matches")["matches"][0]["reason"], "abandoned");
}

#[test]
fn a_race_against_the_computer_is_unranked_and_seen_only_by_its_owner() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an]);
    assert_eq!(an.refusal("add_computer", json!({"level": 4})), "invalid_settings");
    an.ok("add_computer", json!({"level": 3}));
    start(&an);
    an.take(|event| event["type"] == "progress" && event["players"][0]["name"] == "Chim sẻ (máy)");
    let result = an.event("result");
    assert_eq!((&result["ranked"], each(&result["players"], "computer")), (&json!(false), json!([null, 3])));
    assert_eq!((each(&result["players"], "points"), &hall.get("leaderboard")["total"]), (json!([0, 0]), &json!(0)));

    let route = format!("matches/{}", result["match"].as_str().unwrap());
    for (token, status, listed) in [(Some(an.token.as_str()), 200, 1), (Some(&binh.token), 404, 0), (None, 404, 0)] {
        assert_eq!(hall.call(Method::GET, &route, token, None).0, status);
        assert_eq!(
            hall.call(Method::GET, "players/An/matches", token, None).1["matches"].as_array().unwrap().len(),
            listed
        );
    }
}

#[test]
fn everyone_has_a_place_and_of_two_with_one_count_the_earlier_comes_first() {
    let hall = Hall::new();
    let [an, binh, chi, dung, em, giang] = hall.guests(["An", "Bình", "Chi", "Dũng", "Em", "Giang"]);
    seat(&[&an, &binh, &chi, &dung, &em, &giang]);
    let deal = start(&an);
    an.event_with("room", "phase", "playing");
    for (player, grain) in [(&dung, 0), (&dung, 1), (&chi, 0), (&binh, 0)] {
        player.sort(&deal, grain);
    }
    dung.ok("leave_room", json!({}));
    an.win(&deal);
    let result = an.event("result");
    assert_eq!(each(&result["players"], "place"), json!([1, 3, 2, 6, 4, 4]));
    assert_eq!(hall.get(&format!("matches/{}", deal["match"].as_str().unwrap()))["players"], result["players"]);
}

#[test]
fn a_race_until_all_have_finished_times_each_and_its_winner_may_leave_meanwhile() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    seat(&[&an, &binh, &chi]);
    assert_eq!(an.refusal("configure", json!({"settings": {"until": "some"}})), "invalid_settings");
    an.ok("configure", json!({"settings": {"until": "all"}}));
    let deal = start(&an);
    binh.win(&deal);
    binh.ok("leave_room", json!({}));
    an.win(&deal);
    an.ok("finish", json!({}));
    // The last who could still finish goes.
    chi.ok("leave_room", json!({}));
    let players = an.event("result")["players"].clone();
    assert_eq!((each(&players, "place"), each(&players, "points")), (json!([2, 1, 3]), json!([0, 5, 0])));
    assert_eq!(hall.get("players/An/achievements")["best_times"][0]["ms"], players[0]["time_ms"].as_u64().unwrap());
    assert!(players[2]["time_ms"].is_null());
}

#[test]
fn when_time_runs_out_after_a_finish_the_finisher_has_won_and_nobody_draws() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    an.ok("configure", json!({"settings": {"grains": 4, "seconds": 10, "until": "all"}}));
    an.ok("start", json!({}));
    an.win(&an.event("deal"));
    drop(an);
    let result = binh.event("result");
    assert_eq!((each(&result["players"], "outcome"), &result["reason"]), (json!(["win", "loss"]), &json!("finished")));
}
