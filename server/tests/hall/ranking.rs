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
    begun_caro(&an, &chi);
    chi.ok("resign", json!({}));
    assert_eq!(an.event("result")["ranked"], true);
    assert_eq!(an.event_with("room", "unranked", "daily_cap")["phase"], "waiting");
}

#[test]
fn the_daily_cap_never_holds_in_a_contest() {
    let hall = Hall::with_settings("daily_cap = 1");
    let entrants = hall.guests(["P0", "P1"]);
    beat(&entrants[0], &entrants[1]);
    plays_unranked(&hall, entrants.each_ref(), "daily_cap");
    entrants[1].unread();

    let terms = json!({"game": "caro", "format": "knockout"});
    let contest = Contest::new(&hall, &hall.register("Cô Lan", None), terms, &entrants);
    play_pairing(&contest.next_round(&hall)[0], &entrants);
    assert_eq!(hall.points(""), json!([["P0", 10], ["P1", 0]]));
}

#[test]
fn guests_can_be_left_unranked() {
    let hall = Hall::with_settings("guests = 'unranked'");
    let [an, binh] = ["An", "Bình"].map(|name| hall.connect(&hall.register(name, Some(PASSWORD))));
    let [guest] = hall.guests(["Chi"]);
    plays_unranked(&hall, [&an, &guest], "guest");
    assert_eq!(beat(&an, &binh)["ranked"], true);
}

#[test]
fn by_default_two_players_earn_nothing_after_thirty_matches_but_unrank_no_one_elses_race() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    let ranked = (0..31).filter(|_| beat(&an, &binh)["ranked"] == true).count();
    assert_eq!((ranked, hall.points("")), (30, json!([["An", 150], ["Bình", 0]])));
    assert_eq!(race(&[&an, &binh, &chi])["ranked"], true);
}

#[test]
fn a_game_that_never_began_changes_nobodys_totals() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    let ([first, second], id) = caro(&an, &binh);
    first.ok("play", json!({"ply": 0, "move": "1,1"}));
    second.ok("resign", json!({}));
    for result in [first.event("result"), hall.get(&format!("matches/{}", id.as_str().unwrap()))] {
        assert_eq!((&result["ranked"], each(&result["players"], "points")), (&json!(false), json!([0, 0])));
    }
    assert_eq!(hall.points(""), json!([]));
}

#[test]
fn a_race_that_the_network_took_from_everyone_is_void() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    an.ok("configure", json!({"settings": {"grains": 4, "seconds": 10}}));
    an.ok("start", json!({}));
    let token = an.token.clone();
    drop([an, binh]);
    eventually("it was void", || hall.admin(&["match", "list"]).unwrap().contains("\tvoid\t"));
    assert_eq!(hall.connect(&token).event("voided")["reason"], "cut_off");
    assert_eq!(hall.points(""), json!([]));
}

#[test]
fn a_banned_player_is_off_every_list_until_an_unban_which_loses_nothing() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    beat(&an, &binh);
    begun_caro(&an, &binh);
    hall.admin(&["user", "ban", "An"]).unwrap();
    binh.event("result");
    for query in ["", "game=caro", "period=day"] {
        assert_eq!(hall.points(query), json!([["Bình", 5]]));
    }
    assert_eq!((&hall.get("leaderboard")["total"], &hall.get("players/Bình")["rank"]), (&json!(1), &json!(1)));
    eventually("the name was off the list", || each(&hall.get("players")["players"], "name") == json!(["Bình"]));
    assert!(hall.admin(&["match", "rebuild-standings"]).unwrap().ends_with("corrected: 0\n"));
    hall.admin(&["user", "unban", "An"]).unwrap();
    let an = hall.get("players/An");
    assert_eq!([&an["points"], &an["wins"], &an["losses"]], [5, 1, 1]);
}
