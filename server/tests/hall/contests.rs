//! Contests, from their making to their printed results.

use std::io::Cursor;

use calamine::{Reader, Xlsx};
use reqwest::Method;
use rustix::process::Signal;

use crate::support::*;

#[test]
fn a_swiss_outlives_a_kill_in_mid_round_with_no_game_lost_or_counted_twice() {
    let mut hall = Hall::new();
    let entrants = hall.guests(["P0", "P1", "P2", "P3", "P4"]);
    let terms = json!({"game": "caro", "format": "swiss", "rounds": 3});
    let contest = Contest::new(&hall, &hall.register("Cô Lan", None), terms, &entrants);
    // Neither a room of their own nor watching keeps a player from their game.
    let code = entrants[0].ok("create_room", json!({"game": "caro"}))["code"].clone();
    entrants[1].ok("spectate", json!({"code": code}));
    let pairings = contest.next_round(&hall);
    assert_eq!(contest.ask(&hall, Method::POST, "rounds", json!({}))["code"], "round_running");
    play_pairing(&pairings[0], &entrants);
    let [mover, _] = players_of(&pairings[1], &entrants);
    assert_eq!(
        mover.take(|room| room["contest"].is_i64() && room["phase"] == "playing")["settings"]["base_seconds"],
        600
    );
    mover.ok("play", json!({"ply": 0, "move": "0,19"}));
    assert_eq!(hall.get(&format!("{}/boards", contest.route))["boards"][0]["moves"], json!(["0,19"]));

    hall.stop(Signal::KILL);
    hall.start_again();
    let entrants = entrants.map(|player| hall.connect(&player.token));
    play_pairing(&pairings[1], &entrants);
    for _ in 0..2 {
        for pairing in contest.next_round(&hall) {
            play_pairing(&pairing, &entrants);
        }
    }
    let state = hall.get(&contest.route);
    let total: f64 = each(&state["standings"], "score").as_array().unwrap().iter().filter_map(Value::as_f64).sum();
    assert_eq!((&state["status"], &state["standings"][0]["name"], total), (&json!("ended"), &json!("P0"), 9.0));
    assert_eq!(hall.database.open().texts("SELECT status FROM matches"), ["ended"; 6]);
    assert_eq!(contest.ask(&hall, Method::POST, "rounds", json!({}))["code"], "contest_ended");
}

#[test]
fn a_player_in_another_match_is_called_and_whoever_has_not_come_in_time_loses() {
    let hall = Hall::new();
    let [teacher, rival] = hall.guests(["Cô Lan", "Khách"]);
    let entrants = hall.guests(["P0", "P1", "P2", "P3"]);
    let terms = json!({"game": "caro", "format": "round_robin", "grace_seconds": 3600});
    let contest = Contest::new(&hall, &teacher.token, terms, &entrants);
    let [p0, p1, p2, p3] = entrants;
    caro(&p1, &rival);
    drop(p3);
    eventually("P3 had gone", || hall.get("players/P3")["status"] == "offline");
    contest.next_round(&hall);
    assert_eq!([&p0, &p1, &p2].map(|player| player.event("contest_call")["busy"].clone()), [false, true, false]);

    p1.ok("resign", json!({}));
    let code = p2.take(|room| room["phase"] == "playing")["code"].clone();
    contest.ask(&hall, Method::PUT, "options", json!({"grace_seconds": 2}));
    eventually("P0 had won", || contest.scores(&hall)[0] == json!(["P0", 1.0]));
    assert_eq!(hall.get(&contest.route)["rounds"][0]["pairings"][1]["forfeit"], true);

    // A ruling ends the game that is being played for it.
    teacher.ok("spectate", json!({"code": code}));
    assert_eq!(p1.refusal("kick", json!({"name": "Cô Lan"})), "not_host");
    let ruled = contest.ask(&hall, Method::POST, "rulings", json!({"round": 1, "name": "P2", "scores": [0.5, 0.5]}));
    assert_eq!(ruled["rounds"][0]["finished"], true);
    for player in [&p1, &p2, &teacher] {
        assert_eq!(player.event("voided")["reason"], "called_off");
    }
    contest.ask(&hall, Method::POST, "end", json!({}));
    assert_eq!(contest.scores(&hall), json!([["P0", 1.0], ["P1", 0.5], ["P2", 0.5], ["P3", 0.0]]));
}

#[test]
fn a_knockout_replays_a_draw_with_sides_swapped_and_goes_on_by_itself() {
    let hall = Hall::new();
    let entrants = hall.guests(["P0", "P1", "P2"]);
    beat(&entrants[2], &entrants[0]);
    let terms = json!({"game": "caro", "format": "knockout", "auto_rounds": true});
    let contest = Contest::new(&hall, &entrants[0].token, terms, &entrants);
    let pairings = contest.next_round(&hall);
    assert_eq!((&pairings[0]["first"], &pairings[0]["second"]), (&json!("P2"), &Value::Null));
    let [first, second] = players_of(&pairings[1], &entrants);
    for (ply, player) in [first, second].iter().enumerate() {
        player.event("position");
        player.ok("play", json!({"ply": ply, "move": format!("{ply},19")}));
    }
    first.ok("offer", json!({"kind": "draw"}));
    second.ok("answer_offer", json!({"kind": "draw", "accept": true}));
    first.event("result");
    play_pairing(&json!({"first": pairings[1]["second"], "second": pairings[1]["first"]}), &entrants);

    eventually("the final was paired", || {
        entrants.iter().for_each(|player| drop(player.ok("unwatch_players", json!({}))));
        hall.get(&contest.route)["round"] == 2
    });
    play_pairing(&hall.get(&contest.route)["rounds"][1]["pairings"][0], &entrants);
    assert_eq!(contest.scores(&hall), json!([["P0", 2.0], ["P2", 1.0], ["P1", 0.0]]));
}

#[test]
fn a_series_races_a_killed_round_again_and_leaves_as_a_spreadsheet_and_certificates() {
    let mut hall = Hall::new();
    let entrants = hall.guests(["P0", "P1", "P2"]);
    let terms = json!({"game": "nhat_thoc", "format": "series", "rounds": 1, "settings": {"grains": 4}});
    let contest = Contest::new(&hall, &hall.register("Cô Lan", None), terms, &entrants);
    contest.next_round(&hall);
    let seen = entrants[0].event("deal");
    assert_eq!(entrants[0].refusal("call_off", json!({})), "not_host");
    hall.stop(Signal::KILL);
    hall.start_again();
    let [p0, p1, _] = entrants.map(|player| hall.connect(&player.token));
    contest.ask(&hall, Method::PUT, "entrants/P2", json!({"state": "excused"}));
    let deal = p0.event("deal");
    assert_ne!(deal["places"], seen["places"]);
    p1.win(&deal);
    p0.win(&deal);
    let time = p1.event("result")["players"][1]["time_ms"].as_u64().unwrap();
    assert_eq!(contest.scores(&hall), json!([["P1", 3.0], ["P0", 2.0], ["P2", 0.0]]));

    let download = |file: &str| hall.request(Method::GET, &format!("/api/v1/{}/{file}", contest.route)).send().unwrap();
    let rows = |language: &str| {
        let mut workbook =
            Xlsx::new(Cursor::new(download(&format!("results.xlsx?lang={language}")).bytes().unwrap())).unwrap();
        let sheet = workbook.worksheet_range_at(0).unwrap().unwrap();
        Vec::from_iter(sheet.rows().map(|row| Vec::from_iter(row.iter().map(ToString::to_string)).join("|")))
    };
    let seconds = (time / 10) as f64 / 100.0;
    assert_eq!(rows("en")[0], "Rank|Name|Points|Total seconds|Round 1: Rank|Round 1: Seconds|Round 1: Points");
    assert_eq!(rows("vi")[1], format!("1|P1|3|{seconds}|1|{seconds}|3"));
    assert!(rows("vi")[0].starts_with("Hạng|Tên|"));
    let page = download("results.html?lang=en").text().unwrap();
    assert_eq!(page.matches("<section class=\"certificate\"").count(), 2);
    assert!(page.contains("First prize") && !page.contains("<b>"));
}

#[test]
fn only_an_organiser_runs_a_contest_and_nobody_is_entered_unasked() {
    let hall = Hall::new();
    let [owner, an, binh, chi] = hall.guests(["Cô Lan", "An", "Bình", "Chi"]);
    let contest = Contest::new(&hall, &owner.token, json!({"game": "caro", "format": "swiss", "rounds": 3}), &[an]);
    for (method, part, body) in [
        (Method::POST, "/rounds", json!({})),
        (Method::POST, "/end", json!({})),
        (Method::POST, "/entrants", json!({"name": "Chi"})),
        (Method::PUT, "/entrants/An", json!({"state": "withdrawn"})),
        (Method::POST, "/rulings", json!({"round": 1, "name": "An", "scores": [1, 0]})),
        (Method::PUT, "/options", json!({"auto_rounds": true})),
        (Method::POST, "/organisers", json!({"name": "Bình"})),
        (Method::DELETE, "", json!({})),
    ] {
        let route = format!("{}{part}", contest.route);
        let code = |token| hall.call(method.clone(), &route, token, Some(body.clone())).1["code"].clone();
        assert_eq!([code(None), code(Some(&binh.token))], ["bad_token", "not_organiser"], "{route}");
    }
    let ask = |method, part, body| contest.ask(&hall, method, part, body);
    assert_eq!(ask(Method::POST, "entrants", json!({"name": "Chi"}))["code"], "not_asked");
    assert_eq!(ask(Method::POST, "rounds", json!({}))["code"], "not_enough_players");
    ask(Method::PUT, "options", json!({"open_entry": false}));
    assert_eq!((contest.enter(&hall, &chi), &hall.get(&contest.route)["applicants"]), (202, &json!(["Chi"])));
    assert_eq!(ask(Method::POST, "entrants", json!({"name": "Chi"}))["entrants"], 2);
    assert_eq!(ask(Method::POST, "rounds", json!({}))["code"], "too_many_rounds");
    ask(Method::POST, "organisers", json!({"name": "Bình"}));
    assert_eq!(hall.call(Method::DELETE, &contest.route, Some(&binh.token), None).0, 204);
    assert_eq!(hall.call(Method::GET, &contest.route, None, None).1["code"], "no_such_contest");
}

#[test]
fn impossible_terms_and_too_many_contests_are_refused_and_the_rest_are_listed() {
    let hall = Hall::new();
    let token = hall.register("Cô Lan", None);
    let create = |mut terms: Value| {
        terms["name"] = "Hội".into();
        hall.call(Method::POST, "contests", Some(&token), Some(terms))
    };
    for terms in [
        json!({"game": "caro", "format": "series"}),
        json!({"game": "nhat_thoc", "format": "swiss"}),
        json!({"game": "caro", "format": "swiss", "rounds": 0}),
        json!({"game": "caro", "format": "swiss", "settings": {"size": 3}}),
        json!({"game": "co_tuong", "format": "swiss", "settings": {"fen": "4k4/9/9/9/9/9/9/9/9/R2K5 w"}}),
    ] {
        assert_eq!(create(terms.clone()).1["code"], "invalid_settings", "{terms}");
    }
    let swiss = || create(json!({"game": "caro", "format": "swiss"})).1;
    let ids = Vec::from_iter((0..10).map(|_| swiss()["id"].clone()));
    assert_eq!(swiss()["code"], "too_many_contests");
    hall.call(Method::POST, &format!("contests/{}/end", ids[9]), Some(&token), None);
    assert!(swiss()["id"].is_i64());
    let first = hall.get("contests?limit=9");
    let rest = hall.get(&format!("contests?cursor={}", first["next_cursor"].as_str().unwrap()));
    assert_eq!(each(&rest["contests"], "id"), json!([ids[0], ids[9]]));
}

#[test]
fn an_entrant_who_is_deleted_forfeits_and_is_named_nowhere() {
    let hall = Hall::new();
    let [owner, an] = hall.guests(["Cô Lan", "An"]);
    let gone = hall.register("Bí Mật", None);
    let contest = Contest::new(&hall, &owner.token, json!({"game": "o_an_quan", "format": "swiss"}), &[an]);
    hall.call(Method::POST, &format!("{}/entrants", contest.route), Some(&gone), None);
    contest.next_round(&hall);
    assert_eq!(hall.call(Method::GET, "account/export", Some(&gone), None).1["contests"][0]["round"], 1);
    hall.call(Method::DELETE, "account", Some(&gone), Some(json!({})));
    assert_eq!(contest.scores(&hall), json!([["An", 1.0], ["(deleted)", 0.0]]));
    assert!(!hall.database.dump().concat().contains("Bí Mật"));
}

#[test]
fn in_a_round_of_several_heats_the_earlier_to_reach_a_count_is_placed_first() {
    let hall = Hall::with_settings("rate_limits = 'off'");
    let entrants = Vec::from_iter((0..41).map(|number| hall.connect(&hall.register(&format!("P{number}"), None))));
    let settings = json!({"grains": 4, "seconds": 600});
    let terms = json!({"game": "nhat_thoc", "format": "series", "rounds": 1, "settings": settings});
    let contest = Contest::new(&hall, &hall.register("Cô Lan", None), terms, &entrants);
    contest.next_round(&hall);
    let deal = entrants[0].event("deal");
    for player in &entrants {
        player.event_with("room", "phase", "playing");
    }
    // These three share a heat, and so a clock, which counts in milliseconds.
    for racer in [2, 4, 0] {
        entrants[racer].sort(&deal, 0);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    for player in &entrants {
        player.ok("leave_room", json!({}));
    }
    eventually("the series ended", || hall.get(&contest.route)["status"] == "ended");
    let scores = contest.scores(&hall);
    assert_eq!(json!(scores.as_array().unwrap()[..3]), json!([["P2", 41.0], ["P4", 40.0], ["P0", 39.0]]));
}

#[test]
fn two_deleted_entrants_keep_their_own_rounds_and_get_no_certificate() {
    let hall = Hall::new();
    let entrants = hall.guests(["P0", "P1"]);
    let terms = json!({"game": "caro", "format": "round_robin"});
    let contest = Contest::new(&hall, &hall.register("Cô Lan", None), terms, &entrants);
    play_pairing(&contest.next_round(&hall)[0], &entrants);
    for player in &entrants {
        hall.call(Method::DELETE, "account", Some(&player.token), Some(json!({})));
    }
    assert_eq!(contest.scores(&hall), json!([["(deleted)", 1.0], ["(deleted) 2", 0.0]]));
    let page = hall.request(Method::GET, &format!("/api/v1/{}/results.html", contest.route)).send().unwrap();
    assert!(!page.text().unwrap().contains("<section class=\"certificate\""));
}
