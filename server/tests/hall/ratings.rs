//! Ratings: moved by results, undone by voids, and rebuilt from the games.

use reqwest::Method;
use rustix::process::Signal;

use crate::support::*;

fn rating(hall: &Hall, name: &str) -> Value {
    let rating = &hall.get(&format!("players/{name}"))["ratings"]["caro"];
    json!([rating["rating"].as_f64().map(f64::round), rating["games"]])
}

#[track_caller]
fn check_they_follow_the_games(hall: &Hall) {
    assert!(hall.admin(&["match", "rebuild-standings"]).unwrap().ends_with("corrected: 0\n"));
}

#[test]
fn a_result_moves_both_ratings_and_a_void_takes_that_out_of_every_later_one() {
    let hall = Hall::new();
    let [an, binh, chi, dung] = hall.guests(["An", "Bình", "Chi", "Dũng"]);
    assert_eq!(hall.get("players/An")["ratings"], json!({}));
    let first = beat(&an, &binh);
    let moved = [json!({"before": 1500, "after": 1742}), json!({"before": 1500, "after": 1258})];
    assert_eq!(each(&first["players"], "rating"), json!(moved));
    beat(&binh, &chi);
    beat(&chi, &dung);
    hall.call(Method::DELETE, "account", Some(&dung.token), Some(json!({})));
    check_they_follow_the_games(&hall);
    let chis = rating(&hall, "Chi");

    hall.admin(&["match", "void", first["match"].as_str().unwrap()]).unwrap();
    assert_eq!((&hall.get("players/An")["ratings"], rating(&hall, "Bình")), (&json!({}), json!([1742.0, 1])));
    assert_ne!(rating(&hall, "Chi"), chis);
    check_they_follow_the_games(&hall);
    let plotted = each(&hall.get("players/Chi/achievements")["games"], "recent_ratings")[2].clone();
    assert_eq!((&plotted[0], plotted[1].as_f64()), (&json!(1258), rating(&hall, "Chi")[0].as_f64()));
    assert_eq!(hall.get("players?q=binh")["players"][0]["ratings"]["caro"]["provisional"], true);
}

#[test]
fn a_rebuild_mends_them_and_a_database_that_has_none_gets_them_as_it_opens() {
    let mut hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    beat(&an, &binh);
    beat(&binh, &an);
    assert_eq!(rating(&hall, "An"), json!([1361.0, 2]));
    hall.database.open().execute("UPDATE ratings SET rating = 0");
    assert!(hall.admin(&["match", "rebuild-standings"]).unwrap().ends_with("corrected: 2\n"));
    assert_eq!(rating(&hall, "An"), json!([1361.0, 2]));
    hall.stop(Signal::TERM);
    hall.database.open().execute("DELETE FROM ratings; DELETE FROM rating_changes");
    hall.start_again();
    assert_eq!(rating(&hall, "An"), json!([1361.0, 2]));
}

/// Gives each a settled rating in Caro.
fn settle(hall: &Hall, ratings: &[(&str, i64)]) {
    let now = jiff::Timestamp::now().as_millisecond();
    for (name, points) in ratings {
        hall.database.open().execute(&format!(
            "INSERT INTO ratings (account_id, game, rating, deviation, volatility, games, rated_at, provisional_at)
             SELECT id, 'caro', {points}000000000, 50000000000, 60000000, 99, {now}, {now}0 FROM accounts WHERE name = '{name}'"
        ));
    }
}

#[test]
fn the_list_has_only_settled_ratings() {
    let hall = Hall::new();
    let [_an, _binh, _chi, dung, em] = hall.guests(["An", "Bình", "Chi", "Dũng", "Em"]);
    settle(&hall, &[("An", 1400), ("Bình", 1900), ("Chi", 1400)]);
    beat(&dung, &em);
    let top = hall.get("ratings?game=caro&limit=2");
    let rest = hall.get(&format!("ratings?game=caro&cursor={}", top["next_cursor"].as_str().unwrap()));
    assert_eq!((each(&top["entries"], "name"), &top["total"]), (json!(["Bình", "An"]), &json!(3)));
    assert_eq!((&rest["entries"][0]["name"], &rest["entries"][0]["rank"]), (&json!("Chi"), &json!(3)));
    assert_eq!(hall.get("ratings?game=caro&limit=1&around=An")["entries"][0]["name"], "An");
    assert_eq!(hall.get("ratings?game=co_tuong")["total"], 0);
    assert_eq!(
        ["ratings", "ratings?game=nhat_thoc"].map(|route| hall.call(Method::GET, route, None, None).0),
        [400; 2]
    );
}

#[test]
fn two_who_are_far_apart_meet_in_a_quick_match_once_they_have_waited() {
    let hall = Hall::new();
    let [weak, strong] = hall.guests(["An", "Bình"]);
    settle(&hall, &[("An", 1200), ("Bình", 1900)]);
    let codes = [&weak, &strong].map(|player| player.ok("quick_match", json!({"game": "caro"}))["code"].clone());
    assert_ne!(codes[0], codes[1]);
    assert_eq!(strong.event_with("room", "phase", "playing")["code"], codes[0]);
    strong.ok("resign", json!({}));
    assert_eq!(weak.event("result")["reason"], "resigned");
}
