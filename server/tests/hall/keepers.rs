//! Classes, and what a hall's keepers can do.

use std::fs;

use reqwest::Method;

use crate::support::*;

fn keeper(hall: &Hall, name: &str) -> String {
    let token = hall.register(name, None);
    hall.admin(&["user", "promote", name]).unwrap();
    token
}

fn act(hall: &Hall, token: &str, action: Value) -> Value {
    hall.call(Method::POST, "admin/actions", Some(token), Some(action)).1
}

#[test]
fn only_a_keeper_keeps_the_hall_and_all_that_they_do_is_recorded() {
    let hall = Hall::new();
    let [teacher, former, banned] = ["Cô Lan", "Thầy Nam", "Cô Mai"].map(|name| keeper(&hall, name));
    hall.admin(&["user", "demote", "Thầy Nam"]).unwrap();
    hall.admin(&["user", "ban", "Cô Mai"]).unwrap();
    let reader = hall.admin(&["reader", "add", "site"]).unwrap().rsplit(' ').next().unwrap().trim().to_owned();
    let guest = hall.register("Khách", None);
    let member = hall.register("Bình", Some(PASSWORD));
    hall.register("An", None);
    let actions = [
        json!({"action": "rename", "name": "An", "new_name": "Anh"}),
        json!({"action": "mute", "name": "Anh", "minutes": 5}),
        json!({"action": "unmute", "name": "Anh"}),
        json!({"action": "ban", "name": "Anh"}),
        json!({"action": "unban", "name": "Anh"}),
        json!({"action": "reset_password", "name": "Anh"}),
        json!({"action": "void_matches", "name": "Anh"}),
        json!({"action": "notice", "text": "Hết giờ"}),
        json!({"action": "create_group", "group": "7A"}),
        json!({"action": "rename_group", "group": "7a", "new_name": "7B"}),
        json!({"action": "add_member", "group": "7B", "name": "Anh"}),
        json!({"action": "sign_out_group", "group": "7B"}),
        json!({"action": "reset_group_passwords", "group": "7B"}),
        json!({"action": "remove_member", "group": "7B", "name": "Anh"}),
        json!({"action": "delete_group", "group": "7B"}),
    ];
    let mut calls = Vec::from_iter(actions.iter().map(|action| (Method::POST, "admin/actions", action.clone())));
    calls.push((Method::POST, "admin/imports", json!({"group": "7C", "names": ["Chi"]})));
    calls.push((Method::GET, "admin/actions", json!({})));
    calls.push((Method::GET, "groups/7C", json!({})));
    let others = [
        (None, 401),
        (Some(&reader), 401),
        (Some(&guest), 403),
        (Some(&member), 403),
        (Some(&former), 403),
        (Some(&banned), 403),
    ];
    for (method, route, body) in calls {
        for (token, status) in others.into_iter().chain([(Some(&teacher), 200)]) {
            assert_eq!(
                hall.call(method.clone(), route, token.map(String::as_str), Some(body.clone())).0,
                status,
                "{route} {body}"
            );
        }
    }
    assert_eq!(act(&hall, &teacher, json!({"action": "reset_password", "name": "Cô Mai"}))["code"], "is_keeper");

    let log = hall.call(Method::GET, "admin/actions?limit=17", Some(&teacher), None).1["actions"].clone();
    let kinds = [json!("add_reader")]
        .into_iter()
        .chain(actions.iter().map(|action| action["action"].clone()))
        .chain([json!("import")]);
    assert_eq!(each(&log, "action"), kinds.rev().collect::<Value>());
    assert_eq!((&log[15]["by"], &log[15]["name"], &log[15]["detail"]), (&json!("Cô Lan"), &json!("Anh"), &json!("")));
    assert!(hall.admin(&["actions"]).unwrap().contains("\t(command)\tdemote\tThầy Nam\t"));
    hall.admin(&["user", "delete", "Anh"]).unwrap();
    assert!(!hall.admin(&["actions"]).unwrap().contains("rename\t"));
}

#[test]
fn a_mute_a_notice_a_ban_for_a_time_and_voiding_a_farmer_take_effect() {
    let hall = Hall::new();
    let teacher = keeper(&hall, "Cô Lan");
    let [farmer, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    beat(&farmer, &binh);
    beat(&farmer, &chi);
    beat(&binh, &chi);
    act(&hall, &teacher, json!({"action": "void_matches", "name": "An"}));
    assert_eq!(hall.points(""), json!([["Bình", 5], ["Chi", 0]]));
    assert_eq!(hall.get("players/Bình")["ratings"]["caro"]["rating"], 1741.62);

    let says = |player: &Player| player.refusal("chat", json!({"channel": "lobby", "text": "chào"}));
    act(&hall, &teacher, json!({"action": "mute", "name": "An"}));
    assert_eq!(
        [says(&farmer), says(&hall.connect(&farmer.token)), says(&chi)],
        [json!("muted"), json!("muted"), Value::Null]
    );
    assert_eq!(hall.get("players/An")["muted"], Value::Null);
    act(&hall, &teacher, json!({"action": "notice", "text": "Hết\ngiờ"}));
    assert_eq!(chi.event("notice"), json!({"type": "notice", "from": "Cô Lan", "text": "Hết giờ"}));

    act(&hall, &teacher, json!({"action": "ban", "name": "Bình", "minutes": 10}));
    binh.event("banned");
    assert!(hall.call(Method::GET, "players/Bình", Some(&teacher), None).1["banned"]["until"].is_string());
    hall.database.open().execute("UPDATE accounts SET banned_until = banned_until - 600000");
    eventually("the ban had run out", || hall.hello(&binh.token).is_null());
    eventually("the points were back", || hall.points("")[0] == json!(["Bình", 5]));
}

#[test]
fn a_class_list_becomes_accounts_once_and_the_class_has_its_own_leaderboard() {
    let hall = Hall::new();
    let teacher = keeper(&hall, "Cô Lan");
    let [stranger] = hall.guests(["Lê Bình"]);
    let file = hall.folder.path().join("lớp.csv");
    let import = |flags: &[&str]| hall.admin(&[&["user", "import", "lớp.csv", "--group", "7B"], flags].concat());
    fs::write(&file, "STT;Họ và tên\n1;Trần An\n2;Lê Bình\n3;Trần ?n\n").unwrap();
    assert!(import(&[]).unwrap_err().contains("row 4"));
    fs::write(&file, "STT;Họ và tên\n1;Trần An\n2;Lê Bình\n3;Trần An\n").unwrap();
    assert_eq!(import(&["--dry-run"]).unwrap(), "\u{feff}name,password\nTrần An,\nLê Bình 2,\nTrần An 2,\n");
    assert_eq!(hall.get("groups")["groups"], json!([]));

    let made = import(&["--slips", "slips.html"]).unwrap();
    let accounts = Vec::from_iter(made.lines().skip(1).filter_map(|line| line.split_once(',')));
    assert!(fs::read_to_string(hall.folder.path().join("slips.html")).unwrap().contains(accounts[2].1));
    let [an, binh] =
        [0, 1].map(|nth| hall.connect(hall.sign_in(accounts[nth].0, accounts[nth].1).1["token"].as_str().unwrap()));
    beat(&stranger, &binh);
    beat(&an, &binh);
    assert_eq!(hall.points("group=7b"), json!([["Trần An", 5], ["Lê Bình 2", 0]]));
    let first = hall.get("leaderboard?group=7B&limit=1");
    let rest = hall.get(&format!("leaderboard?group=7B&cursor={}", first["next_cursor"].as_str().unwrap()));
    assert_eq!((&rest["entries"][0]["rank"], &rest["total"]), (&json!(2), &json!(2)));
    assert_eq!(
        hall.request(Method::GET, "/api/v1/leaderboard.csv?group=7B").send().unwrap().text().unwrap().lines().count(),
        3
    );
    assert_eq!(hall.call(Method::GET, "leaderboard?group=9Z", None, None).1["code"], "no_such_group");

    hall.admin(&["user", "rename", "Trần An 2", "Trần An B"]).unwrap();
    assert_eq!(import(&[]).unwrap().lines().count(), 1);
    let longer = json!({"group": "7B", "names": ["Vũ Chi", "Trần An", "Trần An"]});
    let answer = hall.call(Method::POST, "admin/imports", Some(&teacher), Some(longer)).1;
    assert_eq!(each(&answer["pupils"], "name"), json!(["Vũ Chi", "Trần An", "Trần An B"]));
    assert_eq!(answer["slips"].as_str().unwrap().matches("class=\"slip\"").count(), 1);

    let contest = Contest::new(&hall, &teacher, json!({"game": "caro", "format": "swiss"}), &[]);
    assert_eq!(contest.ask(&hall, Method::POST, "entrants", json!({"group": "7B"}))["entrants"], 4);
    let unasked = Contest::new(&hall, &stranger.token, json!({"game": "caro", "format": "swiss"}), &[]);
    assert_eq!(unasked.ask(&hall, Method::POST, "entrants", json!({"group": "7B"}))["code"], "not_asked");

    act(&hall, &teacher, json!({"action": "add_member", "group": "7B", "name": "Lê Bình"}));
    act(&hall, &teacher, json!({"action": "sign_out_group", "group": "7B"}));
    for pupil in [an, binh] {
        pupil.event("signed_out");
    }
    assert_eq!((hall.hello(&stranger.token), hall.sign_in(accounts[0].0, accounts[0].1).0), (Value::Null, 201));
}
