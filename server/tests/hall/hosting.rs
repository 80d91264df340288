//! What the host of a room can do.

use crate::support::*;

fn say(player: &Player) -> Value {
    player.refusal("chat", json!({"channel": "room", "text": "Chào"}))
}

#[test]
fn a_mute_outlasts_leaving_and_chat_can_be_turned_off_during_a_race() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    let code = seat(&[&an, &binh]);
    assert_eq!(binh.refusal("mute", json!({"name": "An", "muted": true})), "not_host");
    assert_eq!(an.refusal("mute", json!({"name": "Chi", "muted": true})), "no_such_player");
    an.ok("mute", json!({"name": "bình", "muted": true}));
    binh.event_with("room", "muted", json!(["Bình"]));
    binh.ok("leave_room", json!({}));
    binh.ok("join_room", json!({"code": code}));
    assert_eq!((say(&binh), say(&an)), (json!("muted"), json!(null)));

    start(&an);
    an.ok("mute", json!({"name": "Bình", "muted": false}));
    assert_eq!(say(&binh), json!(null));
    an.ok("set_chat", json!({"on": false}));
    assert_eq!(say(&binh), "chat_off");
}

#[test]
fn a_locked_room_takes_back_its_own_and_those_whom_the_host_invites() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    let code = json!({"code": seat(&[&an, &binh])});
    an.ok("set_locked", json!({"locked": true}));
    assert_eq!([chi.refusal("join_room", code.clone()), chi.refusal("spectate", code.clone())], ["room_locked"; 2]);
    binh.ok("leave_room", json!({}));
    binh.ok("join_room", code);
    an.ok("invite", json!({"name": "Chi"}));
    chi.ok("answer_invite", json!({"invite": chi.event("invited")["invite"], "accept": true}));
}

#[test]
fn a_room_is_handed_over_between_matches() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    seat(&[&an, &binh, &chi]);
    an.ok("sit_out", json!({"out": true}));
    an.ok("hand_over", json!({"name": "Chi"}));
    let room = binh.event_with("room", "host", "Chi");
    assert_eq!(each(&room["players"], "sits_out"), json!([null, null, null]));
    assert_eq!(an.refusal("start", json!({})), "not_host");
    start(&chi);
    assert_eq!(chi.refusal("hand_over", json!({"name": "An"})), "match_in_progress");
}

#[test]
fn a_race_is_called_off_for_nothing_but_not_by_a_host_who_is_losing_it() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    start(&an);
    assert_eq!(binh.refusal("call_off", json!({})), "not_host");
    an.ok("call_off", json!({}));
    assert_eq!(binh.event("voided")["reason"], "called_off");

    an.ok("start", json!({}));
    let deal = an.event("deal");
    binh.event_with("room", "phase", "playing");
    binh.sort(&deal, 0);
    assert_eq!(an.refusal("call_off", json!({})), "cannot_call_off");
    assert_eq!(hall.get("leaderboard")["total"], 0);
}

#[test]
fn a_watching_host_ends_a_race_with_its_places_seats_a_latecomer_and_has_it_in_their_history() {
    let hall = Hall::new();
    let [teacher, an, binh, late] = hall.guests(["Cô Lan", "An", "Bình", "Chi"]);
    let code = seat(&[&teacher, &an, &binh]);
    teacher.ok("sit_out", json!({"out": true}));
    teacher.ok("set_private", json!({"private": true}));
    teacher.ok("configure", json!({"settings": {"until": "all"}}));
    let deal = start(&teacher);
    assert_eq!(late.refusal("join_room", json!({"code": code})), "match_in_progress");
    late.ok("join_room", json!({"code": code, "queue": true}));
    teacher.event_with("room", "queued", json!(["Chi"]));
    assert_eq!(late.refusal("sort", json!({"grain": 0, "basket": 0})), "spectating");
    an.win(&deal);
    late.take(|event| event["players"][0]["time_ms"].is_u64());
    teacher.ok("call_off", json!({}));

    assert_eq!(each(&late.event("result")["players"], "place"), json!([1, 2]));
    late.ok("set_ready", json!({"ready": true}));
    let room = teacher.take(|room| room["players"][3]["ready"] == true);
    assert_eq!((&room["players"][3]["name"], &room["spectators"]), (&json!("Chi"), &json!(0)));
    assert_eq!(hall.get("players/Cô Lan/matches")["matches"], json!([]));
    let hosted = hall.get("players/Cô Lan/matches?hosted=true")["matches"][0].clone();
    assert_eq!((&hosted["host"], each(&hosted["players"], "name")), (&json!("Cô Lan"), json!(["An", "Bình"])));

    teacher.ok("start", json!({}));
    let room = late.take(|room| room["phase"] == "countdown" && room["players"][3].is_object());
    assert!(room["players"][3]["ready"].is_null());
    assert_eq!(hall.get("players/Chi")["status"], "playing");
}

#[test]
fn the_host_chooses_a_side_and_history_tells_it_with_the_length_and_the_clocks() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    let code = an.ok("create_room", json!({"game": "o_an_quan"}))["code"].clone();
    binh.ok("join_room", json!({"code": code}));
    assert_eq!(an.refusal("configure", json!({"settings": {"host_side": "red"}})), "invalid_settings");
    an.ok("configure", json!({"settings": {"host_side": "second", "base_seconds": 60, "increment_seconds": 30}}));
    an.ok("start", json!({}));
    assert_eq!(an.event("position")["first"], "Bình");
    binh.ok("play", json!({"ply": 0, "move": "3+"}));
    an.ok("resign", json!({}));
    let id = an.event("result")["match"].clone();

    let record = hall.get(&format!("matches/{}", id.as_str().unwrap()));
    assert_eq!(each(&record["players"], "side"), json!(["second", "first"]));
    assert_eq!(each(&record["players"], "moves"), json!([0, 1]));
    assert!((60_000..=90_000).contains(&record["moves"][0]["clock_ms"].as_u64().unwrap()));
    for (filter, listed) in
        [("game=o_an_quan&outcome=loss", json!([id])), ("game=caro", json!([])), ("outcome=win", json!([]))]
    {
        assert_eq!(each(&hall.get(&format!("players/An/matches?{filter}"))["matches"], "id"), listed, "{filter}");
    }
}

#[test]
fn the_second_player_at_a_screen_has_a_name_that_passes_for_no_account() {
    let hall = Hall::new();
    let [an] = hall.guests(["An"]);
    an.ok("create_room", json!({"game": "caro"}));
    assert_eq!(an.refusal("share_screen", json!({"name": "<b>"})), "invalid_name");
    an.ok("share_screen", json!({}));
    an.ok("share_screen", json!({"name": " An "}));
    an.take(|room| room["players"][1]["name"] == "An (cùng máy)");
}
