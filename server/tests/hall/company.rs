//! The room list, quick match, spectators, chat and blocking.

use rustix::process::Signal;

use crate::support::*;

fn open(host: &Player, fields: Value) -> Value {
    host.ok("create_room", fields)["code"].clone()
}

/// Waits for the list to hold rooms of these names.
fn lists(watcher: &Player, names: Value) -> Value {
    watcher.take(|message| message["type"] == "rooms" && each(&message["rooms"], "names") == names)["rooms"].clone()
}

#[test]
fn only_public_rooms_are_listed_and_can_be_watched() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    chi.ok("watch_lobby", json!({}));
    let secret = open(&binh, json!({"game": "caro", "private": true}));
    let code = open(&an, json!({"game": "caro"}));
    assert_eq!(lists(&chi, json!([["An"]]))[0]["code"], code);
    assert_eq!(chi.refusal("spectate", json!({"code": secret})), "no_such_room");

    chi.ok("spectate", json!({"code": code}));
    assert_eq!(an.event_with("room", "spectators", 1)["players"].as_array().unwrap().len(), 1);
    an.ok("set_private", json!({"private": true}));
    assert_eq!(chi.event("left")["code"], code);
    binh.ok("set_private", json!({"private": false}));
    lists(&chi, json!([["Bình"]]));

    // A game against the computer is its player's own business.
    binh.ok("add_computer", json!({"level": 2}));
    lists(&chi, json!([["Bình", "Gà (máy)"]]));
    chi.unread();
    binh.ok("start", json!({}));
    lists(&chi, json!([]));
}

#[test]
fn a_spectator_follows_the_game_but_sees_no_secret_and_cannot_act() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    let code = open(&an, json!({"game": "o_an_quan"}));
    binh.ok("join_room", json!({"code": code}));
    an.ok("start", json!({}));
    an.ok("throw", json!({"hand": "paper"}));
    chi.ok("spectate", json!({"code": code}));
    assert!(!chi.event("throwing").to_string().contains("paper"));
    assert_eq!(chi.unread(), json!(["room"]));
    for (kind, fields) in [
        ("throw", json!({"hand": "rock"})),
        ("play", json!({"ply": 0, "move": "1+"})),
        ("resign", json!({})),
        ("start", json!({})),
        ("invite", json!({"name": "An"})),
    ] {
        assert_eq!(chi.refusal(kind, fields), "spectating", "{kind}");
    }
    assert_eq!(hall.get("players/Chi")["status"], "online");

    binh.ok("throw", json!({"hand": "rock"}));
    an.ok("play", json!({"ply": 0, "move": "1+"}));
    assert_eq!(chi.event("moved")["move"], "1+");
    chi.ok("chat", json!({"channel": "room", "text": "Try pit 9"}));
    an.ok("chat", json!({"channel": "room", "text": "Your go"}));
    assert_eq!(binh.event("chat")["text"], "Your go");
    binh.ok("leave_room", json!({}));
    assert_eq!(each(&chi.event("result")["players"], "name"), json!(["An", "Bình"]));
    chi.ok("join_room", json!({"code": code}));
    assert_eq!(an.take(|message| message["players"][1]["name"] == "Chi")["spectators"], 0);
}

#[test]
fn quick_match_pairs_each_account_once_and_never_with_itself() {
    let hall = Hall::new();
    let [an, racer] = hall.guests(["An", "Racer"]);
    racer.ok("quick_match", json!({"game": "nhat_thoc"}));
    let code = an.ok("quick_match", json!({"game": "caro"}))["code"].clone();
    let an = hall.connect(&an.token);
    assert_eq!(an.refusal("quick_match", json!({"game": "caro"})), "already_in_room");

    assert_eq!(an.refusal("configure", json!({"settings": {"base_seconds": 5}})), "invalid_settings");

    let others = hall.guests(["B1", "B2", "B3", "B4", "B5"]);
    let asked = others.each_ref().map(|player| player.send("quick_match", json!({"game": "caro"})));
    let mut codes: Vec<String> =
        others.iter().zip(asked).map(|(player, id)| player.reply(id)["code"].to_string()).collect();
    codes.push(code.to_string());
    codes.sort();
    assert!(codes.chunk_by(|one, next| one == next).all(|pair| pair.len() == 2), "{codes:?}");
    for player in others.iter().chain([&an]) {
        assert_eq!(player.event("position")["clocks"][1]["ms"], 600_000);
    }
    assert_eq!(racer.event("room")["quick"], true);
}

#[test]
fn chat_is_one_line_of_text_and_is_slowed_and_can_be_turned_off() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    binh.ok("watch_lobby", json!({}));
    let say = |text: &str| an.refusal("chat", json!({"channel": "lobby", "text": text}));
    assert_eq!([say(" \n\u{200b}"), say(&"a".repeat(301))], ["bad_request", "bad_request"]);
    assert_eq!(an.refusal("chat", json!({"channel": "room", "text": "hi"})), "not_in_room");
    say("<b>Chào</b>\r\n\u{202e}cả làng");
    assert_eq!(
        binh.event("chat"),
        json!({"type": "chat", "channel": "lobby", "from": "An", "text": "<b>Chào</b> cả làng"})
    );
    assert!((0..50).any(|_| say("again") == "rate_limited"));

    let quiet = Hall::with_settings("chat = 'off'");
    let [an] = quiet.guests(["An"]);
    assert_eq!(an.refusal("chat", json!({"channel": "lobby", "text": "hi"})), "chat_off");
}

#[test]
fn a_block_stops_chat_invites_and_pairing_and_outlives_a_restart() {
    let mut hall = Hall::new();
    let [an, cam] = hall.guests(["An", "Cám"]);
    assert_eq!(an.refusal("block", json!({"name": "An"})), "no_such_player");
    for _ in 0..2 {
        an.ok("block", json!({"name": "cám"}));
    }
    hall.stop(Signal::TERM);
    hall.start_again();

    let an = Player::unknown(&hall.address, &an.token);
    let cam = hall.connect(&cam.token);
    assert_eq!(an.ok("hello", json!({"protocol": 1, "token": an.token}))["blocked"], json!(["Cám"]));
    an.ok("watch_lobby", json!({}));
    let [theirs, mine] = [&cam, &an].map(|player| player.ok("quick_match", json!({"game": "caro"}))["code"].clone());
    assert_ne!(theirs, mine);
    cam.ok("leave_room", json!({}));
    assert_eq!(cam.refusal("join_room", json!({"code": mine})), "blocked");
    cam.ok("create_room", json!({"game": "caro"}));
    assert_eq!(cam.refusal("invite", json!({"name": "An"})), "blocked");
    cam.ok("chat", json!({"channel": "lobby", "text": "unheard"}));
    an.ok("unblock", json!({"name": "Cám"}));
    cam.ok("chat", json!({"channel": "lobby", "text": "heard"}));
    assert_eq!(an.event("chat")["text"], "heard");
}

#[test]
fn a_block_holds_in_a_reopened_game_before_its_maker_is_back() {
    let mut hall = Hall::new();
    let [an, cam, chi] = hall.guests(["An", "Cám", "Chi"]);
    begun_caro(&an, &cam);
    let code = an.event("room")["code"].clone();
    cam.ok("offer", json!({"kind": "draw"}));
    for name in ["Cám", "Chi"] {
        an.ok("block", json!({"name": name}));
    }
    let back = hall.connect(&an.token);
    back.event("position");
    assert!(!back.unread().to_string().contains("offered"));

    hall.stop(Signal::KILL);
    hall.start_again();
    let [cam, chi] = [cam, chi].map(|player| hall.connect(&player.token));
    assert_eq!(cam.refusal("offer", json!({"kind": "takeback"})), "blocked");
    assert_eq!(chi.refusal("spectate", json!({"code": code})), "blocked");
}

#[test]
fn a_block_or_a_kick_withdraws_an_earlier_invite() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    let room = json!({"code": open(&an, json!({"game": "nhat_thoc"}))});
    chi.ok("spectate", room.clone());
    for (guest, name, measure) in [(&binh, "Bình", "block"), (&chi, "Chi", "kick")] {
        an.ok("invite", json!({"name": name}));
        an.ok(measure, json!({"name": name}));
        assert_eq!(guest.event("invite_ended")["reason"], "withdrawn");
        assert_eq!(guest.refusal("join_room", room.clone()), "blocked");
    }
}

#[test]
fn an_offer_of_a_rematch_outlasts_a_change_of_access_but_not_of_terms() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    for (change, fields, answer) in [
        ("set_private", json!({"private": true}), json!(null)),
        ("configure", json!({"settings": {"size": 15}}), json!("no_such_offer")),
    ] {
        begun_caro(&an, &binh);
        binh.ok("resign", json!({}));
        an.event("result");
        binh.ok("offer", json!({"kind": "rematch"}));
        an.ok(change, fields);
        assert_eq!(an.refusal("answer_offer", json!({"kind": "rematch", "accept": false})), answer);
        for player in [&an, &binh] {
            player.ok("leave_room", json!({}));
            player.unread();
        }
    }
}

#[test]
fn a_host_who_sits_out_starts_a_race_that_is_not_their_own() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    let code = open(&an, json!({"game": "nhat_thoc"}));
    an.ok("configure", json!({"settings": {"grains": 10, "seconds": 60}}));
    an.ok("sit_out", json!({"out": true}));
    binh.ok("join_room", json!({"code": code}));
    assert_eq!(an.refusal("start", json!({})), "not_enough_players");
    assert_eq!(binh.refusal("sit_out", json!({"out": true})), "not_host");

    chi.ok("join_room", json!({"code": code}));
    an.ok("start", json!({}));
    an.event_with("room", "phase", "playing");
    assert_eq!(an.refusal("sort", json!({"grain": 0, "basket": 0})), "not_playing");
    for player in [&an, &binh].iter() {
        player.ok("leave_room", json!({}));
    }
    let id = chi.event("deal")["match"].as_str().unwrap().to_owned();
    chi.ok("leave_room", json!({}));
    eventually("the race was stored", || hall.get("players/Chi")["losses"] == 1);
    assert_eq!(each(&hall.get(&format!("matches/{id}"))["players"], "name"), json!(["Bình", "Chi"]));

    open(&an, json!({"game": "caro"}));
    assert_eq!(an.refusal("sit_out", json!({"out": true})), "invalid_settings");
}
