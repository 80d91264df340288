//! What a site or a thin client reads: lists of matches, any period, pages and views.

use reqwest::Method;

use crate::support::*;

fn text(hall: &Hall, path: &str) -> String {
    hall.request(Method::GET, path).send().unwrap().error_for_status().unwrap().text().unwrap()
}

#[test]
fn matches_are_listed_by_player_rival_and_game_and_come_as_saved_games() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    let ids =
        [[&an, &binh], [&an, &chi], [&chi, &binh], [&chi, &an]].map(|[one, other]| beat(one, other)["match"].clone());
    hall.admin(&["match", "void", ids[3].as_str().unwrap()]).unwrap();
    let listed = |query: &str| each(&hall.get(&format!("matches?{query}"))["matches"], "id");
    assert_eq!(listed("player=&vs=&game=&limit=&cursor="), json!([ids[2], ids[1], ids[0]]));
    assert_eq!(listed("player=chi&game=caro"), json!([ids[2], ids[1]]));
    assert_eq!(listed("player=An&vs=Chi"), json!([ids[1]]));
    assert_eq!([listed("game=co_tuong"), listed("player=An&vs=An")], [json!([]), json!([])]);
    let cursor = hall.get("matches?limit=2")["next_cursor"].clone();
    assert_eq!(listed(&format!("cursor={}", cursor.as_str().unwrap())), json!([ids[0]]));

    let id = hall.get("players/An")["id"].clone();
    hall.admin(&["user", "rename", "An", "Anh"]).unwrap();
    assert_eq!(hall.get(&format!("players/~{id}"))["name"], "Anh");
    assert_eq!(
        (listed(&format!("player=~{id}")), &hall.get("leaderboard")["entries"][0]["id"]),
        (json!([ids[1], ids[0]]), &id)
    );

    let record = format!("/api/v1/matches/{}/record", ids[0].as_str().unwrap());
    let game = hoilang_common::record::read(text(&hall, &record).as_bytes(), None).unwrap().remove(0).whole().unwrap();
    assert!(game.moves.len() == 2 && game.names.contains(&"Anh".to_owned()) && game.verdict().is_some());
    for path in [&record, "/api/v1/matches", "/players/Anh", "/play", "/assets/art/rice.svg"] {
        let tag = hall.request(Method::GET, path).send().unwrap().headers()["etag"].clone();
        assert_eq!(
            hall.request(Method::GET, path).header("If-None-Match", tag).send().unwrap().status(),
            304,
            "{path}"
        );
    }
}

#[test]
fn any_period_has_a_leaderboard_with_its_bounds() {
    let hall = Hall::with_settings("time_zone = 'Asia/Ho_Chi_Minh'");
    let [an, binh] = hall.guests(["An", "Bình"]);
    beat(&an, &binh);
    for period in ["day", "week", "month"] {
        let running = hall.get(&format!("leaderboard?period={period}"));
        let named = hall.get(&format!("leaderboard?period={}", running["period"]["name"].as_str().unwrap()));
        assert_eq!((&named, &named["total"]), (&running, &json!(2)));
    }
    let past = hall.get("leaderboard?period=2020-W01");
    let bounds = json!({
        "name": "2020-W01",
        "from": "2019-12-30T00:00:00+07:00",
        "until": "2020-01-06T00:00:00+07:00",
        "time_zone": "Asia/Ho_Chi_Minh",
    });
    assert_eq!((&past["period"], &past["total"]), (&bounds, &json!(0)));
    assert_eq!(text(&hall, "/api/v1/leaderboard.csv?period=2020-01&game=").lines().count(), 1);
    assert_eq!(hall.call(Method::GET, "leaderboard?period=2026-02-30", None, None).0, 400);
}

#[test]
fn the_pages_say_all_without_a_script_and_keep_their_users_text_as_text() {
    let hall = Hall::with_settings("name = '\"><i>5A'");
    let [an, binh] = hall.guests(["H'Hen", "Bình"]);
    let id = beat(&an, &binh)["match"].clone();
    let contest = Contest::new(&hall, &an.token, json!({"game": "caro", "format": "swiss"}), &[binh]);
    for (path, title, wanted) in [
        ("/".to_owned(), "Leaderboard", "players/H%27Hen"),
        ("/players/H'Hen".to_owned(), "H&#39;Hen", "5 points · won 1, drew 0, lost 0"),
        (format!("/matches/{}", id.as_str().unwrap()), "Caro: H&#39;Hen – Bình", "wins (resigned)"),
        (format!("/{}", contest.route), "Hội thi &#60;b&#62;", "players/B%C3%ACnh"),
    ] {
        let page = text(&hall, &format!("{path}?lang=en"));
        assert!(page.contains(&format!("og:title\" content=\"{title}\"")) && page.contains(wanted), "{page}");
        assert!(!page.contains("<i>") && !page.contains("<b>"), "{page}");
    }
    let framed = text(&hall, "/?embed=1");
    assert!(framed.contains("<table>") && !framed.contains("<header>"));
    let policy = |path| hall.request(Method::GET, path).send().unwrap().headers()["content-security-policy"].clone();
    assert_eq!(
        ["/", "/play"].map(|path| policy(path).to_str().unwrap().contains("frame-ancestors 'none'")),
        [false, true]
    );
}

#[test]
fn every_message_that_a_script_names_is_in_both_languages() {
    let hall = Hall::new();
    let words = ["vi", "en"].map(|code| text(&hall, &format!("/assets/words/{code}.json")).parse::<Value>().unwrap());
    let assets = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../resources/web/assets");
    let files = ["", "boards", "play", "play/screens"].map(|folder| assets.join(folder).read_dir().unwrap());
    let scripts = String::from_iter(
        files.into_iter().flatten().filter_map(|file| std::fs::read_to_string(file.ok()?.path()).ok()),
    );
    let keys = Vec::from_iter(scripts.split("say(\"").skip(1).filter_map(|rest| rest.split('"').next()));
    let lacking = Vec::from_iter(keys.iter().filter(|&&key| words.iter().any(|words| words[key].is_null())));
    assert!(keys.len() > 100 && lacking.is_empty(), "{lacking:?}");
}

#[test]
fn a_socket_that_asks_in_mid_game_has_a_view_at_once_and_after_each_move_and_takeback() {
    let hall = Hall::new();
    let [an, binh, watcher] = hall.guests(["An", "Bình", "Chi"]);
    let code = an.ok("create_room", json!({"game": "o_an_quan"}))["code"].clone();
    an.ok("configure", json!({"settings": {"host_side": "first", "mandarin_value": 10}}));
    binh.ok("join_room", json!({"code": code}));
    an.ok("start", json!({}));
    watcher.ok("spectate", json!({"code": code}));
    an.ok("play", json!({"ply": 0, "move": "3+"}));
    for player in [&an, &watcher] {
        player.ok("watch_views", json!({}));
        let view = player.event_with("view", "ply", 1);
        assert_eq!(view["pits"], json!([1, 6, 6, 0, 0, 6, 1, 6, 6, 0, 6, 6]));
        assert_eq!(
            [&view["scores"], &view["mandarins"], &view["last"]["move"]],
            [&json!([6, 0]), &json!([0, 6]), &json!("3+")]
        );
        assert_eq!(view["legal"], json!(["7+", "7-", "8+", "8-", "10+", "10-", "11+", "11-"]));
        assert_eq!(view["last"]["steps"].as_array().unwrap().last().unwrap()["step"], "capture");
    }
    an.ok("offer", json!({"kind": "takeback"}));
    binh.ok("answer_offer", json!({"kind": "takeback", "accept": true}));
    assert_eq!(watcher.event_with("view", "ply", 0)["last"], Value::Null);
    an.ok("play", json!({"ply": 0, "move": "1-"}));
    assert_eq!(watcher.event_with("view", "ply", 1)["last"]["move"], "1-");
    assert!(!binh.unread().to_string().contains("view"));
}
