//! The day's deal.

use std::thread;

use reqwest::Method;
use rustix::process::Signal;

use crate::support::*;

/// Gives the deal and the result.
fn race(player: &Player) -> (Value, Value) {
    player.ok("play_daily", json!({}));
    let deal = player.event("deal");
    player.event_with("room", "phase", "playing");
    for grain in 0..30 {
        player.sort(&deal, grain);
    }
    eventually("the finish was believed", || player.refusal("finish", json!({})).is_null());
    let result = player.event("result");
    player.ok("leave_room", json!({}));
    (deal, result)
}

#[test]
fn everyone_gets_one_deal_and_only_a_first_try_is_listed() {
    let hall = Hall::new();
    let [an, binh, chi, dung] = hall.guests(["An", "Bình", "Chi", "Dũng"]);
    // A look at the deal uses the try up.
    let code = chi.ok("play_daily", json!({}))["code"].clone();
    let peeked = chi.event("deal");
    assert_eq!(an.refusal("join_room", json!({"code": code, "queue": true})), "room_full");
    chi.ok("leave_room", json!({}));
    let runs = [an, binh, chi].map(|player| thread::spawn(move || (race(&player), player)));
    let [((deal, first), an), ((_, second), _), (_, chi)] = runs.map(|run| run.join().unwrap());
    assert_eq!((&deal["grains"], &deal["places"]), (&peeked["grains"], &peeked["places"]));
    assert_eq!((&first["ranked"], &first["players"][0]["points"]), (&json!(false), &json!(0)));

    let board = hall.get("daily");
    let mut times = [&first, &second].map(|result| result["players"][0]["time_ms"].as_u64().unwrap());
    times.sort();
    assert_eq!((each(&board["entries"], "ms"), &board["total"]), (json!(times), &json!(2)));
    assert_eq!((&board["date"], &board["mine"]), (&first["settings"]["daily"], &json!(null)));
    let top = hall.get("daily?limit=1&date=");
    let rest = hall.get(&format!("daily?cursor={}", top["next_cursor"].as_str().unwrap()));
    assert_eq!(json!([top["entries"][0], rest["entries"][0]]), board["entries"]);
    assert_eq!(hall.get("daily?limit=1&around=An")["entries"][0]["name"], "An");

    let mine = |player: &Player| hall.call(Method::GET, "daily", Some(&player.token), None).1["mine"].clone();
    assert_eq!(mine(&an)["entry"]["ms"], first["players"][0]["time_ms"]);
    assert_eq!(mine(&chi), json!({"tried": true, "streak": 1, "entry": null}));
    assert_eq!(mine(&dung), json!({"tried": false, "streak": 0, "entry": null}));
    assert_eq!(hall.get("daily?date=2020-02-29")["entries"], json!([]));
    assert_eq!(hall.call(Method::GET, "daily?date=29/02/2020", None, None).0, 400);

    hall.admin(&["match", "void", first["match"].as_str().unwrap()]).unwrap();
    assert_eq!(each(&hall.get("daily")["entries"], "name"), json!(["Bình"]));
    hall.admin(&["user", "ban", "Bình"]).unwrap();
    assert_eq!(hall.get("daily")["total"], 0);
    assert_eq!(hall.call(Method::DELETE, "account", Some(&an.token), Some(json!({}))).0, 204);
}

#[test]
fn the_deal_outlasts_a_restart_and_its_room_takes_no_other_terms() {
    let mut hall = Hall::new();
    let [an] = hall.guests(["An"]);
    an.ok("play_daily", json!({}));
    let deal = an.event("deal");
    an.ok("call_off", json!({}));
    assert_eq!(an.refusal("configure", json!({"settings": {"seconds": 600}})), "invalid_settings");
    assert_eq!(an.refusal("play_daily", json!({})), "already_in_room");
    hall.stop(Signal::KILL);
    hall.start_again();
    let [binh] = hall.guests(["Bình"]);
    binh.ok("play_daily", json!({}));
    assert_eq!(binh.event("deal")["places"], deal["places"]);
}

#[test]
fn a_ghost_shows_todays_deal_to_nobody_else_and_a_keeper_can_void_its_time() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    let (deal, result) = race(&an);
    let ghost = json!({"match": result["match"], "seat": 0});
    let room = json!({"code": seat(&[&an, &binh])});
    an.ok("configure", json!({"settings": {"seconds": 120}}));
    chi.ok("spectate", room.clone());
    assert_eq!(an.refusal("add_ghost", ghost.clone()), "invalid_settings");

    binh.ok("leave_room", json!({}));
    an.ok("add_ghost", ghost);
    chi.event("left");
    assert_eq!(binh.refusal("join_room", room.clone()), "room_full");
    assert_eq!(chi.refusal("spectate", room.clone()), "no_such_room");
    an.ok("start", json!({}));
    assert_eq!(an.event("deal")["grains"], deal["grains"]);
    an.ok("call_off", json!({}));

    hall.admin(&["user", "promote", "Chi"]).unwrap();
    assert_eq!(hall.get("daily")["total"], 1);
    let voiding = json!({"action": "void_matches", "name": "An"});
    hall.call(Method::POST, "admin/actions", Some(&chi.token), Some(voiding));
    assert_eq!(hall.get("daily")["total"], 0);

    let seated = an.take(|room| room["players"][1]["computer"] == 0);
    an.ok("remove_computer", json!({"name": seated["players"][1]["name"]}));
    binh.ok("join_room", room);
}
