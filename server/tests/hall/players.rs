use crate::support::*;

#[test]
fn the_list_puts_connected_players_first_on_pages_of_any_size() {
    let hall = Hall::with_settings("heartbeat_seconds = 600");
    for name in ["Em", "Đức", "an"] {
        hall.register(name, None);
    }
    let _connected = hall.guests(["Yến", "Bình"]);
    for limit in 1..=6 {
        let mut names = Vec::new();
        let mut cursor = Some(String::new());
        while let Some(after) = cursor {
            let page = hall.get(&format!("players?limit={limit}{after}"));
            names.extend(each(&page["players"], "name").as_array().unwrap().clone());
            cursor = page["next_cursor"].as_str().map(|cursor| format!("&cursor={cursor}"));
        }
        assert_eq!(names, ["Bình", "Yến", "an", "Đức", "Em"]);
    }
}

#[test]
fn a_search_finds_the_start_of_any_word_online_or_not() {
    let hall = Hall::new();
    hall.register("Lê Văn Đức", None);
    let _connected = hall.guests(["Dũng_lê", "An"]);
    for (query, found) in [
        ("du", json!(["Dũng_lê", "Lê Văn Đức"])),
        ("LÊ v", json!(["Lê Văn Đức"])),
        ("uc", json!([])),
        ("%25", json!([])),
    ] {
        assert_eq!(each(&hall.get(&format!("players?q={query}"))["players"], "name"), found, "{query}");
    }
}

#[test]
fn a_watched_page_follows_arrivals_matches_points_and_departures() {
    let hall = Hall::new();
    let [watcher, an] = hall.guests(["Xuân", "Lê An"]);
    let shows = |field: &str, wanted: Value| {
        watcher.take(|event| event["type"] == "players" && each(&event["players"], field) == wanted)
    };
    watcher.ok("watch_players", json!({"q": "le"}));
    shows("name", json!(["Lê An"]));
    let [binh] = hall.guests(["Lê Bình"]);
    shows("status", json!(["online", "online"]));
    seat(&[&an, &binh]);
    let deal = start(&an);
    shows("status", json!(["playing", "playing"]));
    an.win(&deal);
    shows("points", json!([5, 0]));
    drop(an);
    assert_eq!(each(&shows("status", json!(["online", "offline"]))["players"], "name"), json!(["Lê Bình", "Lê An"]));
}
