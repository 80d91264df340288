use crate::support::*;

#[test]
fn an_account_has_one_seat_and_a_code_may_hold_spaces() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    let code = seat(&[&an]);
    let other = seat(&[&chi]);
    let (front, back) = code.as_str().unwrap().split_at(3);
    for unknown in ["000000", "12", "một hai"] {
        assert_eq!(binh.refusal("join_room", json!({"code": unknown})), "no_such_room");
    }
    binh.ok("join_room", json!({"code": format!(" {front} {back}")}));
    binh.ok("join_room", json!({"code": code}));
    assert_eq!(binh.refusal("join_room", json!({"code": other})), "already_in_room");
    assert_eq!(binh.refusal("create_room", json!({"game": "nhat_thoc"})), "already_in_room");
    binh.ok("leave_room", json!({}));
    binh.event_with("left", "code", code);
    binh.ok("join_room", json!({"code": other}));
}

#[test]
fn settings_are_merged_and_a_bad_change_alters_nothing() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    assert_eq!(binh.refusal("configure", json!({"settings": {"grains": 8}})), "not_host");
    an.ok("configure", json!({"settings": {"grains": 8}}));
    assert_eq!(an.refusal("start", json!({})), "settings_missing");
    assert_eq!(an.refusal("configure", json!({"settings": {"grains": 9, "seconds": 9}})), "invalid_settings");
    an.ok("configure", json!({"settings": {"seconds": 10}}));
    binh.event_with("room", "settings", json!({"grains": 8, "seconds": 10}));
}

#[test]
fn of_many_who_rush_a_room_exactly_forty_are_seated_and_the_rest_stay_free() {
    let hall = Hall::with_settings("heartbeat_seconds = 600");
    let players: Vec<Player> =
        (0..50).map(|number| hall.connect(&hall.register(&format!("P{number}"), None))).collect();
    let code = seat(&[&players[0]]);
    let asked: Vec<i64> = players.iter().map(|player| player.send("join_room", json!({"code": code}))).collect();
    let refused: Vec<&Player> = players
        .iter()
        .zip(asked)
        .filter(|(player, id)| player.reply(*id)["code"] == "room_full")
        .map(|(player, _)| player)
        .collect();
    assert_eq!(refused.len(), 10);
    seat(&refused);
}
