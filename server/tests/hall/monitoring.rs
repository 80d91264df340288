//! What an admin's monitoring sees.

use reqwest::Method;
use rustix::process::Signal;

use crate::support::*;

#[test]
fn the_metrics_follow_the_play() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    beat(&an, &binh);
    caro(&an, &binh);
    an.refusal("start", json!({}));
    hall.call(Method::GET, "players/Nobody", None, None);
    for (name, wanted) in [
        ("connections", 3.0),
        ("players_online", 2.0),
        ("rooms", 1.0),
        ("matches_running", 1.0),
        (r#"matches_ended_total{game="caro",reason="resigned"}"#, 1.0),
        (r#"refusals_total{code="match_in_progress"}"#, 1.0),
        (r#"refusals_total{code="no_such_player"}"#, 1.0),
        (r#"http_request_seconds_count{route="/api/v1/players/{name}"}"#, 1.0),
    ] {
        eventually(name, || hall.metric(name) == wanted);
    }
    for timer in ["socket_request", "store_read", "store_write"] {
        assert!(hall.metric(&format!("{timer}_seconds_sum")) > 0.0, "{timer}");
    }
}

#[test]
fn the_metrics_go_only_to_the_listed_addresses_and_a_proxy_is_believed_only_if_it_is_listed() {
    for (settings, forwarded, status) in [
        ("# metrics_from is not set", None, 403),
        ("metrics_from = '127.0.0.1'", None, 200),
        ("metrics_from = '127.0.0.1'", Some("127.0.0.1"), 403),
        ("metrics_from = '127.0.0.1'\ntrusted_proxies = '127.0.0.1'", None, 403),
        ("metrics_from = ['192.0.2.0/24']", None, 403),
        ("metrics_from = ['192.0.2.0/24']", Some("192.0.2.7"), 403),
        (
            "metrics_from = ['192.0.2.0/24']\ntrusted_proxies = ['127.0.0.1', '10.0.0.0/8']",
            Some("192.0.2.7, 10.1.1.1"),
            200,
        ),
        ("trusted_proxies = '127.0.0.1'", Some("127.0.0.1, 192.0.2.7"), 403),
        ("trusted_proxies = '127.0.0.1'", Some("unknown"), 403),
    ] {
        let hall = Hall::with_settings(settings);
        let request = forwarded
            .into_iter()
            .fold(hall.request(Method::GET, "/metrics"), |request, hops| request.header("X-Forwarded-For", hops));
        assert_eq!(request.send().unwrap().status(), status, "{settings} {forwarded:?}");
    }
}

#[test]
fn a_json_log_is_one_object_a_line_and_a_player_cannot_write_in_it() {
    let mut hall = Plan { variables: vec![("RUST_LOG", "debug")], ..Plan::new() }.start("log = 'json'");
    let [an, binh] = hall.guests(["Đào", "Bình"]);
    let id = beat(&an, &binh)["match"].clone();
    let forged = "\n{\"message\": \"forged\"}\u{1b}[2J";
    hall.sign_in(forged, forged);
    hall.call(Method::GET, &format!("players/{forged}?q={forged}"), None, None);
    an.refusal(forged, json!({}));
    assert!(hall.stop(Signal::TERM));
    let lines: Vec<Value> = hall.log().lines().map(|line| line.parse().unwrap()).collect();
    assert!(lines.iter().any(|line| line["match"] == id) && lines.iter().any(|line| line["name"] == "Đào"));
    assert!(!hall.log().contains("forged"));
}

#[test]
fn what_keeps_a_hall_from_starting_is_logged_as_json_too() {
    let running = Hall::new();
    for (settings, cause) in
        [("", "another hall is using it"), ("daily_cap = 'many'", "daily_cap"), ("name =", "line 1")]
    {
        let mut hall = Plan::on(running.database.clone(), tempfile::tempdir().unwrap())
            .launch(&format!("{settings}\nlog = 'json'"));
        assert!(!hall.exits());
        let lines: Vec<Value> = hall.log().lines().map(|line| line.parse().unwrap()).collect();
        assert!(lines.last().unwrap()["message"].as_str().unwrap().contains(cause), "{lines:?}");
    }
}
