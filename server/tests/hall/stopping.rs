//! SIGTERM, and what a restart finds.

use rustix::process::Signal;

use crate::support::*;

#[test]
fn a_stop_starts_no_match_lets_the_race_end_and_keeps_the_board_game() {
    let mut hall = Hall::new();
    let [an, binh, chi, dung, em, giang, idle] = hall.guests(["An", "Bình", "Chi", "Dung", "Em", "Giang", "Hà"]);
    let ([first, second], id) = caro(&chi, &dung);
    seat(&[&em, &giang]);
    em.ok("configure", json!({"settings": {"grains": 4, "seconds": 600}}));
    seat(&[&an, &binh]);
    let deal = start(&an);

    hall.signal(Signal::TERM);
    assert!(idle.event("stopping")["in_ms"].as_u64().unwrap() > 50_000);
    assert_eq!(hall.health(), 503);
    assert_eq!(em.refusal("start", json!({})), "hall_stopping");
    for request in ["create_room", "quick_match"] {
        assert_eq!(idle.refusal(request, json!({"game": "caro"})), "hall_stopping");
    }
    first.ok("play", json!({"ply": 0, "move": "5,5"}));
    let an = hall.connect(&an.token);
    an.event("stopping");
    an.win(&deal);
    assert_eq!(binh.event("result")["reason"], "finished");
    assert_eq!([&binh, second, &idle].map(Player::closed), [Some(1001); 3]);
    assert!(hall.exits());

    hall.start_again();
    assert_eq!(hall.points(""), json!([["An", 5], ["Bình", 0]]));
    let second = hall.connect(&second.token);
    assert_eq!(second.event_with("position", "match", id)["moves"], json!(["5,5"]));
    second.ok("play", json!({"ply": 1, "move": "6,6"}));
}

#[test]
fn the_end_of_the_grace_period_or_a_second_signal_voids_the_race_and_tells_its_players() {
    for (settings, signals) in [("grace_seconds = 1", 1), ("", 2)] {
        let mut hall = Hall::with_settings(settings);
        let [an, binh] = hall.guests(["An", "Bình"]);
        seat(&[&an, &binh]);
        let deal = start(&an);
        hall.signal(Signal::TERM);
        an.event("stopping");
        for _ in 1..signals {
            hall.signal(Signal::INT);
        }
        assert!(hall.exits());
        for player in [&an, &binh] {
            assert_eq!(
                player.event("voided"),
                json!({"type": "voided", "match": deal["match"], "reason": "server_stopped"})
            );
            assert_eq!(player.closed(), Some(1001));
        }
        assert!(hall.admin(&["match", "list"]).unwrap().contains("\tvoid\t"));
    }
}

#[test]
fn after_a_crash_announced_results_stand_and_a_running_race_is_void() {
    let mut hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    race(&[&an, &binh]);
    let id = hall.get("hall")["id"].clone();
    let deal = start(&an);
    hall.stop(Signal::KILL);
    hall.start_again();

    assert_eq!(hall.connect(&binh.token).event("voided")["match"], deal["match"]);
    assert_eq!(hall.points(""), json!([["An", 5], ["Bình", 0]]));
    assert_eq!(hall.get("players/An/matches")["matches"].as_array().unwrap().len(), 1);
    assert_eq!(hall.get("hall")["id"], id);
}
