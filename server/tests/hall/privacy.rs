//! Who is shown what, and what is left of a player who has gone.

use std::fs;

use reqwest::Method;

use crate::support::*;

fn status(hall: &Hall, path: &str, token: Option<&str>) -> u16 {
    let request = token.into_iter().fold(hall.request(Method::GET, path), |request, token| request.bearer_auth(token));
    request.send().unwrap().status().as_u16()
}

#[test]
fn a_hall_that_is_not_open_shows_its_players_only_to_members_and_to_reading_tokens() {
    let hall = Hall::with_settings("registration = 'invite'\ninvite_code = 'lớp năm a'");
    let [an, binh] = ["An", "Bình"].map(|name| {
        hall.connect(
            hall.post("accounts", json!({"name": name, "invite_code": "lớp năm a"})).1["token"].as_str().unwrap(),
        )
    });
    let id = beat(&an, &binh)["match"].as_str().unwrap().to_owned();
    let contest = Contest::new(&hall, &an.token, json!({"game": "caro", "format": "swiss"}), &[]);
    hall.admin(&["user", "promote", "An"]).unwrap();
    hall.call(Method::POST, "admin/actions", Some(&an.token), Some(json!({"action": "create_group", "group": "An"})));
    let made = hall.admin(&["reader", "add", "projector"]).unwrap();
    let reading = made.trim().rsplit_once(' ').unwrap().1;

    // Every route that can be read is either listed here as open, or is closed.
    let open = ["hall", "openapi.json", "ws"].map(|route| format!("/api/v1/{route}"));
    let own = ["account/export", "sharing", "admin/actions", "groups/An"].map(|route| format!("/api/v1/{route}"));
    let routes = hall.get("openapi.json")["paths"].as_object().unwrap().clone();
    let routes = routes.iter().filter(|(path, ways)| ways["get"].is_object() && !open.contains(path));
    let fill_in = |path: &str| {
        let path = path.replace("contests/{id}", &contest.route).replace("{name}", "An").replace("{id}", &id);
        path.replace("/ratings", "/ratings?game=caro")
    };
    for path in routes.map(|(path, _)| fill_in(path)).chain(["/".to_owned()]) {
        assert_eq!([None, Some("a guess")].map(|token| status(&hall, &path, token)), [401; 2], "{path}");
        if own.contains(&path) {
            assert_eq!(status(&hall, &path, Some(reading)), 401, "{path}");
        } else {
            assert_eq!([&an.token, reading].map(|token| status(&hall, &path, Some(token))), [200; 2], "{path}");
            let joint = if path.contains('?') { '&' } else { '?' };
            assert_eq!(
                [&an.token, reading].map(|token| status(&hall, &format!("{path}{joint}token={token}"), None)),
                [401, 200]
            );
        }
    }
    assert_eq!(status(&hall, "/api/v1/players/Nobody", None), 401);
    assert_eq!((hall.hello(reading), &hall.get("hall")["readers"]), (json!("bad_token"), &json!("members")));

    let page = hall.request(Method::GET, &format!("/?token={reading}")).send().unwrap();
    assert_eq!(page.headers()["cache-control"], "private, no-cache");
    let page = page.text().unwrap();
    assert_eq!(page.matches("<a href").count(), page.matches(reading).count(), "{page}");

    assert!(hall.admin(&["reader", "list"]).unwrap().contains("projector\t"));
    hall.admin(&["reader", "revoke", "projector"]).unwrap();
    assert_eq!(status(&hall, "/", Some(reading)), 401);
}

#[test]
fn each_caller_reaches_what_is_theirs_to_read_and_nothing_else() {
    const ALL: [u16; 5] = [200; 5];
    for readers in ["anyone", "members"] {
        let hall = Hall::with_settings(&format!("readers = '{readers}'"));
        let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
        let mut stream = Stream::open(hall.request(Method::GET, "/api/v1/events").bearer_auth(&an.token));
        an.ok("create_room", json!({"game": "caro"}));
        an.ok("share_screen", json!({"name": "Secret"}));
        an.ok("start", json!({}));
        an.ok("resign", json!({}));
        let private = an.event("result")["match"].as_str().unwrap().to_owned();
        an.ok("leave_room", json!({}));
        let public = beat(&binh, &chi)["match"].as_str().unwrap().to_owned();
        assert_eq!(stream.next().unwrap()["match"], public);
        let contest = Contest::new(&hall, &an.token, json!({"game": "caro", "format": "swiss"}), &[]).route;
        let made = hall.admin(&["reader", "add", "site"]).unwrap();
        hall.admin(&["user", "ban", "Chi"]).unwrap();

        // Nobody, a banned player, a site, another player, and the private match's own player.
        let callers = [None, Some(&*chi.token), made.split_whitespace().last(), Some(&binh.token), Some(&an.token)];
        for (path, statuses) in [
            ("/".to_owned(), ALL),
            ("/players/An".to_owned(), ALL),
            (format!("/{contest}"), ALL),
            (format!("/matches/{public}"), ALL),
            (format!("/matches/{private}"), [404; 5]),
            ("/api/v1/events".to_owned(), ALL),
            ("/api/v1/leaderboard?period=2026-12".to_owned(), ALL),
            ("/api/v1/players/~1".to_owned(), ALL),
            ("/api/v1/matches".to_owned(), ALL),
            ("/api/v1/matches?player=An".to_owned(), ALL),
            (format!("/api/v1/matches/{public}/record"), ALL),
            (format!("/api/v1/matches/{private}"), [404, 404, 404, 404, 200]),
            (format!("/api/v1/matches/{private}/record"), [404, 404, 404, 404, 200]),
        ] {
            let shut_out = if readers == "members" { &[401, 403][..] } else { &[] };
            let wanted = [shut_out, &statuses[shut_out.len()..]].concat();
            assert_eq!(callers.map(|token| status(&hall, &path, token)), *wanted, "{path} for {readers}");
            let own = hall.request(Method::GET, &path).bearer_auth(&an.token).send().unwrap();
            assert!(own.headers().get("cache-control").is_none_or(|caching| caching != "public, no-cache"), "{path}");
            if !path.contains(&private) && !path.ends_with("events") {
                let text = own.text().unwrap();
                assert!(!text.contains(&private) && !text.contains("Secret"), "{path}");
            }
        }
        assert_eq!(callers.map(|token| status(&hall, "/play", token)), ALL);
    }
}

#[test]
fn readers_can_be_set_either_way_whatever_the_registration() {
    for (settings, wanted) in [
        ("registration = 'closed'", 401),
        ("registration = 'closed'\nreaders = 'anyone'", 200),
        ("readers = 'members'", 401),
    ] {
        assert_eq!(status(&Hall::with_settings(settings), "/api/v1/leaderboard", None), wanted, "{settings}");
    }
}

#[test]
fn another_sites_page_can_read_but_writes_only_if_it_is_allowed() {
    let hall = Hall::with_settings("allowed_origins = ['HTTPS://Club.example:443/']");
    let own = format!("http://{}", hall.address);
    for (number, (origin, wanted)) in [
        ("https://elsewhere.example", 403),
        ("null", 403),
        ("http://club.example", 403),
        ("https://club.example", 201),
        (&own, 201),
    ]
    .into_iter()
    .enumerate()
    {
        let request = |method, route| hall.request(method, route).header("Origin", origin);
        assert_eq!(request(Method::GET, "/api/v1/leaderboard").send().unwrap().status(), 200);
        let made = request(Method::POST, "/api/v1/accounts").body(json!({"name": format!("An {number}")}).to_string());
        let made = made.send().unwrap();
        assert_eq!(made.status(), wanted, "{origin}");
        assert_eq!(made.json::<Value>().unwrap()["code"] == "foreign_origin", wanted == 403);
    }
    let asking = hall.request(Method::OPTIONS, "/api/v1/account").header("Origin", "https://club.example");
    assert_eq!(asking.header("Access-Control-Request-Method", "DELETE").send().unwrap().status(), 200);
}

#[test]
fn nothing_of_a_deleted_account_stays_in_the_databases_files() {
    let hall = Plan::on_sqlite().start("rate_limits = 'off'");
    let [an, leaver] =
        [hall.register("An", None), hall.register("Zyxwv", Some(PASSWORD))].map(|token| hall.connect(&token));
    beat(&leaver, &an);
    // So that the pages which hold it are split and moved.
    for other in 0..400 {
        hall.register(&format!("Z{} {other}", ["a", "z"][other % 2]), None);
    }
    let hash = hall.database.open().texts("SELECT password_hash FROM accounts WHERE name = 'Zyxwv'").remove(0);
    assert_eq!(hall.call(Method::DELETE, "account", Some(&leaver.token), Some(json!({"password": PASSWORD}))).0, 204);
    eventually("it was wiped", || {
        let files = ["hall.db", "hall.db-wal"].map(|file| fs::read(hall.folder.path().join(file)).unwrap()).concat();
        let files = String::from_utf8_lossy(&files).to_lowercase();
        !files.contains("zyxwv") && !files.contains(&hash.to_lowercase())
    });
}

/// Wins a race of four grains against the computer, and gives its result.
fn race_alone(player: &Player) -> Value {
    seat(&[player]);
    player.ok("add_computer", json!({"level": 1}));
    player.win(&start(player));
    let result = player.event("result");
    player.ok("leave_room", json!({}));
    player.unread();
    result
}

#[test]
fn a_time_from_a_private_race_is_told_only_in_another() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    let time = race_alone(&an)["players"][0]["time_ms"].clone();
    assert_eq!(race_alone(&an)["players"][0]["best_ms"], time);
    assert_eq!(race(&[&an, &binh])["players"][0]["best_ms"], Value::Null);
}

#[test]
fn a_seated_ghost_loses_the_name_of_a_deleted_runner() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    let id = race(&[&an, &binh])["match"].clone();
    an.ok("leave_room", json!({}));
    binh.ok("add_ghost", json!({"match": id, "seat": 0}));
    hall.call(Method::DELETE, "account", Some(&an.token), Some(json!({})));
    binh.take(|event| event["type"] == "room" && event["players"][1]["name"] == "? (bóng)");
    binh.ok("start", json!({}));
    assert!(hall.database.open().texts("SELECT name FROM participants WHERE name LIKE 'An%'").is_empty());
}
