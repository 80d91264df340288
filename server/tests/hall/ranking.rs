//! The matches between people that a hall does not rank.

use crate::support::*;

/// Sees that both players are told why before the start, and that the match then earns nothing.
fn plays_unranked(hall: &Hall, [host, guest]: [&Player; 2], why: &str) {
    let before = hall.points("");
    let code = &host.ok("create_room", json!({"game": "caro"}))["code"];
    guest.ok("join_room", json!({"code": code}));
    assert_eq!([host, guest].map(|player| player.event_with("room", "unranked", why)["phase"].clone()), ["waiting"; 2]);
    host.ok("start", json!({}));
    assert_eq!(guest.event_with("room", "phase", "playing")["unranked"], why);
    assert_eq!(host.refusal("set_position", json!({"moves": [], "first": "An"})), "not_a_local_game");
    guest.ok("leave_room", json!({}));
    let result = host.event("result");
    assert_eq!((&result["ranked"], each(&result["players"], "points")), (&json!(false), json!([0, 0])));
    assert_eq!(hall.points(""), before);
    host.ok("leave_room", json!({}));
    host.unread();
}

#[test]
fn the_daily_cap_is_shown_before_the_start_and_holds_only_for_those_who_reached_it() {
    let hall = Hall::with_settings("daily_cap = 2");
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    assert_eq!([&beat(&an, &binh)["ranked"], &beat(&binh, &an)["ranked"]], [true; 2]);
    plays_unranked(&hall, [&an, &binh], "daily_cap");

    assert_eq!(beat(&an, &chi)["ranked"], true);
    caro(&an, &chi);
    chi.ok("resign", json!({}));
    assert_eq!(an.event("result")["ranked"], true);
    assert_eq!(an.event_with("room", "unranked", "daily_cap")["phase"], "waiting");
}

#[test]
fn guests_can_be_left_unranked() {
    let hall = Hall::with_settings("guests = 'unranked'");
    let ([an, binh], [guest]) =
        (["An", "Bình"].map(|name| hall.connect(&hall.register(name, Some(PASSWORD)))), hall.guests(["Chi"]));
    plays_unranked(&hall, [&an, &guest], "guest");
    assert_eq!(beat(&an, &binh)["ranked"], true);
}
