use crate::support::*;

fn invite(from: &Player, to: &Player, name: &str) -> Value {
    from.ok("invite", json!({"name": name}));
    to.event("invited")["invite"].clone()
}

fn answer(player: &Player, invite: &Value, accept: bool) -> Value {
    player.refusal("answer_invite", json!({"invite": invite, "accept": accept}))
}

#[test]
fn only_a_connected_player_outside_the_room_can_be_invited() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    hall.register("Chi", None);
    assert_eq!(an.refusal("invite", json!({"name": "Bình"})), "not_in_room");
    seat(&[&an, &binh]);
    for (name, code) in
        [("Chi", "player_offline"), ("Nobody", "player_offline"), ("BÌNH", "already_seated"), ("An", "already_seated")]
    {
        assert_eq!(an.refusal("invite", json!({"name": name})), code);
    }
}

#[test]
fn an_invite_is_for_one_player_and_one_answer() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    seat(&[&an]);
    let id = invite(&an, &binh, "bình");
    assert_eq!(invite(&an, &binh, "Bình"), id);
    assert_eq!(answer(&chi, &id, true), "no_such_invite");
    assert!(answer(&binh, &id, false).is_null());
    assert_eq!(
        an.event("invite_ended"),
        json!({"type": "invite_ended", "invite": id, "name": "Bình", "reason": "declined"})
    );
    assert_eq!(answer(&binh, &id, true), "no_such_invite");
}

#[test]
fn an_invite_expires() {
    let hall = Hall::with_settings("invite_seconds = 1");
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an]);
    let id = invite(&an, &binh, "Bình");
    for player in [&an, &binh] {
        player.event_with("invite_ended", "reason", "expired");
    }
    assert_eq!(answer(&binh, &id, true), "no_such_invite");
}

#[test]
fn an_invite_outlives_a_reconnection_but_not_its_senders_seat() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an]);
    let id = invite(&an, &binh, "Bình");
    let binh = hall.connect(&binh.token);
    assert_eq!(binh.event("invited")["invite"], id);
    an.ok("leave_room", json!({}));
    binh.event_with("invite_ended", "reason", "withdrawn");
}

#[test]
fn accepting_leaves_a_waiting_room_but_not_for_a_full_one() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    let new = seat(&[&an]);
    let old = seat(&[&binh, &chi]);
    let id = invite(&an, &binh, "Bình");
    for _ in 0..39 {
        an.ok("add_computer", json!({"level": 1}));
    }
    assert_eq!(answer(&binh, &id, true), "room_full");
    binh.ok("join_room", json!({"code": old}));

    an.ok("remove_computer", json!({"name": "Rùa (máy)"}));
    assert!(answer(&binh, &id, true).is_null());
    binh.event_with("room", "code", new);
    chi.event_with("room", "host", "Chi");
    an.event_with("invite_ended", "reason", "accepted");
}

#[test]
fn accepting_forfeits_a_match_only_if_asked_to_and_only_for_a_seat() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    seat(&[&an]);
    seat(&[&binh, &chi]);
    let id = invite(&an, &binh, "Bình");
    start(&binh);
    assert_eq!(answer(&binh, &id, true), "already_in_room");
    assert_eq!(an.refusal("invite", json!({"name": "Chi"})), "player_busy");
    let forfeit = |id: &Value| binh.refusal("answer_invite", json!({"invite": id, "accept": true, "forfeit": true}));
    assert_eq!(forfeit(&json!("expired")), "no_such_invite");
    assert_eq!(hall.get("players/Bình")["status"], "playing");
    assert!(forfeit(&id).is_null());
    assert_eq!(hall.get("players/Bình")["status"], "online");
}

fn room_of(hall: &Hall, player: &Player) -> Value {
    Player::try_enter(&hall.address, &player.token).unwrap().1
}

#[test]
fn whoever_accepts_just_as_the_room_closes_has_one_room_or_the_other_and_is_told_which() {
    let hall = Hall::with_settings("rate_limits = 'off'");
    for round in 0..100 {
        let [an, binh] = hall.guests([&format!("An {round}"), &format!("Bình {round}")]);
        let new = seat(&[&an]);
        let old = seat(&[&binh]);
        let id = invite(&an, &binh, &format!("Bình {round}"));
        let accepting = binh.send("answer_invite", json!({"invite": id, "accept": true}));
        an.ok("leave_room", json!({}));
        let is_seated = binh.reply(accepting)["type"] == "ok";
        assert!(is_seated || binh.event("invite_ended")["reason"] == "withdrawn");
        assert_eq!(room_of(&hall, &binh), if is_seated { new } else { old });
    }
}

#[test]
fn two_who_accept_each_other_at_once_end_up_together() {
    let hall = Hall::with_settings("rate_limits = 'off'");
    for round in 0..100 {
        let names = [format!("An {round}"), format!("Bình {round}")];
        let [an, binh] = hall.guests([&names[0], &names[1]]);
        let rooms = [seat(&[&an]), seat(&[&binh])];
        let invites = [(&binh, invite(&an, &binh, &names[1])), (&an, invite(&binh, &an, &names[0]))];
        let asked =
            invites.map(|(player, id)| (player, player.send("answer_invite", json!({"invite": id, "accept": true}))));
        assert_eq!(asked.iter().filter(|(player, id)| player.reply(*id)["type"] == "ok").count(), 1);
        let room = room_of(&hall, &an);
        assert!(rooms.contains(&room) && room == room_of(&hall, &binh));
    }
}

#[test]
fn an_invite_and_the_room_list_show_the_terms_as_they_change() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    an.ok("create_room", json!({"game": "caro"}));
    an.ok("invite", json!({"name": "Bình"}));
    binh.ok("watch_lobby", json!({}));
    assert_eq!(binh.event("invited")["settings"]["base_seconds"], 0);
    an.ok("configure", json!({"settings": {"base_seconds": 5}}));
    assert_eq!(binh.event("invited")["settings"]["base_seconds"], 5);
    binh.take(|event| event["rooms"][0]["settings"]["base_seconds"] == 5);
}
