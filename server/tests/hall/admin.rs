//! An admin's commands, while the hall runs.

use std::fs::{self, File};

use reqwest::Method;

use crate::support::*;

fn password_in(output: &str) -> &str {
    output.split_once("Password: ").unwrap().1.trim()
}

#[test]
fn accounts_are_added_listed_and_reset_even_where_registration_is_closed() {
    let hall = Hall::with_settings("registration = 'closed'");
    let added = hall.admin(&["user", "add", "Đào"]).unwrap();
    let dao = hall.connect(hall.sign_in("Đào", password_in(&added)).1["token"].as_str().unwrap());
    assert!(hall.admin(&["user", "add", "ĐÀO"]).unwrap_err().contains("is taken"));
    assert!(hall.admin(&["user", "add", "=1+1"]).unwrap_err().contains("letter"));
    assert!(hall.admin(&["user", "ban", "Nobody"]).unwrap_err().contains("no player is called \"Nobody\""));

    let file = hall.folder.path().join("password");
    for (password, accepted) in [("short", false), (PASSWORD, true)] {
        fs::write(&file, format!("{password}\r\n")).unwrap();
        let mut add = program(hall.folder.path());
        add.args(["user", "add", "An", "--password-stdin"]).env("HOILANG_DATABASE", &hall.database.url);
        assert_eq!(outcome(add.stdin(File::open(&file).unwrap())).is_ok(), accepted);
    }
    assert_eq!(hall.sign_in("An", PASSWORD).0, 201);
    let names = |search: &[&str]| {
        let list = hall.admin(&[&["user", "list"], search].concat()).unwrap();
        list.lines().map(|line| line.split('\t').next().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([names(&[]), names(&["dao"])], ["name An Đào", "name Đào"]);

    assert!((0..30).any(|_| hall.sign_in("Đào", "what was it").0 == 429));
    let reset = hall.admin(&["user", "reset-password", "đào"]).unwrap();
    dao.event("signed_out");
    assert_eq!((dao.closed(), hall.hello(&dao.token)), (Some(1000), json!("bad_token")));
    assert_eq!([&added, &reset].map(|output| hall.sign_in("Đào", password_in(output)).0), [401, 201]);
}

#[test]
fn a_ban_ends_the_connection_and_forfeits_the_game_and_an_unban_lets_the_token_in_again() {
    let hall = Hall::new();
    let [tam] = hall.guests(["Tấm"]);
    let cam = hall.connect(&hall.register("Cám", Some(PASSWORD)));
    begun_caro(&tam, &cam);
    hall.admin(&["user", "ban", "Cám"]).unwrap();
    cam.event("banned");
    assert_eq!(cam.closed(), Some(1000));
    assert_eq!(each(&tam.event("result")["players"], "points"), json!([5, 0]));
    assert_eq!([hall.hello(&cam.token), hall.sign_in("Cám", PASSWORD).1["code"].clone()], ["banned"; 2]);
    assert_eq!(hall.call(Method::DELETE, "account", Some(&cam.token), Some(json!({"password": PASSWORD}))).0, 403);
    assert!(hall.admin(&["user", "list"]).unwrap().contains("Cám\tmember\tyes\t0\t"));

    hall.admin(&["user", "unban", "Cám"]).unwrap();
    assert!(hall.hello(&cam.token).is_null());
}

#[test]
fn a_ban_while_the_hall_is_down_forfeits_the_game_as_it_starts() {
    let mut hall = Hall::new();
    let [tam, cam] = hall.guests(["Tấm", "Cám"]);
    begun_caro(&tam, &cam);
    assert!(hall.stop(rustix::process::Signal::TERM) && !hall.log().contains("ERROR"), "{}", hall.log());
    hall.admin(&["user", "ban", "Cám"]).unwrap();
    hall.start_again();
    assert_eq!(each(&hall.connect(&tam.token).event("result")["players"], "points"), json!([5, 0]));
}

#[test]
fn a_rename_reaches_the_connection_the_list_and_the_past_but_waits_for_a_match() {
    let hall = Hall::new();
    let [an, rude] = hall.guests(["An", "Rude"]);
    an.ok("watch_players", json!({}));
    caro(&an, &rude);
    assert!(hall.admin(&["user", "rename", "Rude", "Bình"]).unwrap_err().contains("in a match"));
    rude.ok("resign", json!({}));
    an.event("result");
    assert!(hall.admin(&["user", "rename", "Rude", "an"]).unwrap_err().contains("is taken"));

    hall.admin(&["user", "rename", "Rude", "Bình"]).unwrap();
    assert_eq!(rude.closed(), Some(1012));
    let _again = hall.connect(&rude.token);
    an.take(|event| event["type"] == "players" && each(&event["players"], "name") == json!(["An", "Bình"]));
    assert_eq!(each(&hall.get("players?q=binh")["players"], "status"), json!(["online"]));
    assert!(!hall.database.dump().concat().to_lowercase().contains("rude"));
}

#[test]
fn deleting_a_racer_leaves_the_race_to_the_others_and_closes_a_race_run_alone() {
    let hall = Hall::new();
    let [an, binh, chi, alone] = hall.guests(["An", "Bình", "Chi", "Dung"]);
    seat(&[&alone]);
    alone.ok("add_computer", json!({"level": 1}));
    start(&alone);
    seat(&[&an, &binh, &chi]);
    let deal = start(&an);
    for (name, player) in [("Bình", &binh), ("Dung", &alone)] {
        hall.admin(&["user", "delete", name]).unwrap();
        player.event("signed_out");
    }
    an.win(&deal);
    assert_eq!(each(&chi.event("result")["players"], "name"), json!(["An", "(deleted)", "Chi"]));
    assert_eq!(hall.points(""), json!([["An", 5], ["Chi", 0]]));
    eventually("the empty room closed", || hall.metric("rooms") == 1.0);
}

#[test]
fn voiding_a_match_takes_back_its_points_everywhere_and_only_once() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    beat(&an, &binh);
    let farmed = beat(&an, &chi);
    let listed = hall.admin(&["match", "list", "--player", "chi"]).unwrap();
    let (id, rest) = listed.lines().last().unwrap().split_once('\t').unwrap();
    assert!(
        farmed["match"] == id && rest.ends_with("caro\tended\tyes\tAn: win, Chi: loss") && listed.lines().count() == 2
    );

    for _ in 0..2 {
        hall.admin(&["match", "void", id]).unwrap();
        for query in ["", "game=caro", "period=day", "game=caro&period=week"] {
            assert_eq!(hall.points(query), json!([["An", 5], ["Bình", 0]]));
        }
    }
    assert_eq!(hall.get("players/Chi/matches")["matches"], json!([]));
    assert!(hall.admin(&["match", "void", "1"]).unwrap_err().contains("no match has the id"));
    assert!(hall.admin(&["match", "void", caro(&an, &chi).1.as_str().unwrap()]).unwrap_err().contains("still running"));
}

#[test]
fn standings_that_have_gone_wrong_are_rebuilt_from_the_ledger() {
    let hall = Hall::new();
    let [an, binh, _] = hall.guests(["An", "Bình", "Chi"]);
    beat(&an, &binh);
    let standings = || Vec::from_iter(hall.database.dump().into_iter().filter(|row| row.starts_with("standings")));
    let right = standings();
    hall.database.open().execute(
        "UPDATE standings SET points = 99 WHERE account_id = 1 AND board = 'all/all'; \
         DELETE FROM standings WHERE account_id = 2; INSERT INTO standings VALUES (3, 'all/all', 5, 1, 0, 0)",
    );
    assert!(hall.admin(&["match", "rebuild-standings"]).unwrap().ends_with("corrected: 10\n"));
    assert_eq!(standings(), right);
    let board = hall.get("leaderboard");
    assert_eq!((&board["total"], each(&board["entries"], "rank")), (&json!(2), json!([1, 2])));
}

#[test]
fn a_command_on_the_wrong_database_says_so_and_makes_none() {
    let plan = Plan::new();
    for command in [&["user", "add", "An"][..], &["backup", "empty.db"]] {
        assert!(plan.admin(command).unwrap_err().contains("it holds no hall"));
    }
    assert_eq!(fs::read_dir(&plan.folder).unwrap().count(), 0);
}
