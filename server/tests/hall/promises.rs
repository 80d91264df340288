//! What each release stored and answered, which every later one must open and answer.
//!
//! A folder of `fixtures` is never edited. It holds one hall as an SQLite file and as a dump of PostgreSQL, and a
//! transcript of that hall: `WHO > request` and `WHO < answer`, where WHO is `GET`, `POST` or a socket.
//! An answer may gain fields, and `"$name"` stands for the same value wherever it appears.

use std::{collections::HashMap, fs, path::Path};

use reqwest::Method;

use crate::support::*;

type Names = HashMap<String, Value>;

fn fits(wanted: &Value, got: &Value, names: &mut Names) -> bool {
    match (wanted, got) {
        (Value::String(name), _) if name.starts_with('$') => names.entry(name.clone()).or_insert(got.clone()) == got,
        (Value::Object(wanted), Value::Object(got)) => {
            wanted.iter().all(|(field, wanted)| got.get(field).is_some_and(|got| fits(wanted, got, names)))
        }
        (Value::Array(wanted), Value::Array(got)) => {
            wanted.len() == got.len() && wanted.iter().zip(got).all(|(wanted, got)| fits(wanted, got, names))
        }
        _ => wanted == got,
    }
}

fn replay(hall: &Hall, release: &Path) {
    let mut sockets = HashMap::new();
    let mut names = Names::new();
    let mut reply = None;
    for line in
        fs::read_to_string(release.join("transcript.txt")).unwrap().lines().filter(|line| !line.starts_with('#'))
    {
        let filled = names
            .iter()
            .fold(line.to_owned(), |line, (name, value)| line.replace(&format!("\"{name}\""), &value.to_string()));
        let [who, direction, text] = filled.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let message: Value = text.parse().unwrap();
        match (who, direction) {
            ("GET", ">") => reply = Some(json!(hall.call(Method::GET, message.as_str().unwrap(), None, None))),
            ("POST", ">") => reply = Some(json!(hall.post(message[0].as_str().unwrap(), message[1].clone()))),
            (_, ">") => {
                let socket = sockets.entry(who.to_owned()).or_insert_with(|| Player::unknown(&hall.address, ""));
                reply = Some(socket.reply(socket.send(message["type"].as_str().unwrap(), message.clone())));
            }
            _ => {
                let got = reply
                    .take()
                    .unwrap_or_else(|| sockets[who].take(|event| fits(&message, event, &mut names.clone())));
                assert!(fits(&message, &got, &mut names), "{line}\nwas answered by {got}");
            }
        }
    }
    assert!(hall.admin(&["match", "rebuild-standings"]).unwrap().ends_with("corrected: 0\n"));
}

#[test]
fn every_releases_database_opens_in_place_or_by_restore_and_its_transcript_is_answered() {
    let releases = Vec::from_iter(fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap());
    assert!(!releases.is_empty());
    for release in releases.into_iter().map(|release| release.unwrap().path()) {
        let in_place = Plan::new();
        let restored = Plan::new();
        if in_place.database.is_sqlite() {
            fs::copy(release.join("hall.db"), in_place.folder.path().join("hall.db")).unwrap();
        } else {
            in_place.database.open().execute(&fs::read_to_string(release.join("hall.sql")).unwrap());
        }
        fs::copy(release.join("hall.db"), restored.folder.path().join("backup.db")).unwrap();
        restored.admin(&["restore", "backup.db"]).unwrap();
        for plan in [in_place, restored] {
            replay(&plan.start(""), &release);
        }
    }
}

fn released_at_migration_5() -> Plan {
    let plan = Plan::new();
    let release = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.1-migration-5");
    if plan.database.is_sqlite() {
        fs::copy(release.join("hall.db"), plan.folder.path().join("hall.db")).unwrap();
    } else {
        plan.database.open().execute(&fs::read_to_string(release.join("hall.sql")).unwrap());
    }
    plan
}

#[test]
fn a_migration_is_logged_and_keeps_the_database_as_it_was() {
    let plan = released_at_migration_5();
    let before = plan.database.dump();
    let hall = plan.start("");
    let log = hall.log();
    assert!(log.contains("being migrated from=5"), "{log}");
    let copy = Database::sqlite(log.split_once("copy=").unwrap().1.lines().next().unwrap().as_ref());
    assert_eq!((copy.dump(), copy.open().texts("SELECT version FROM seaql_migrations").len()), (before, 5));
}

#[test]
fn a_stored_race_gets_its_places() {
    let plan = released_at_migration_5();
    let race = "01a2ca81-d5bd-77bb-a65c-a1da313ada7a";
    // The third seat reaches one grain before the second.
    plan.database.open().execute(&format!(
        "UPDATE participants SET score = 1 WHERE id IN (2, 3);
         UPDATE match_events SET data = '[[2,0,5],[1,0,6],[0,0,7],[0,1,8],[0,2,9],[0,3,9]]'
         WHERE match_id = '{race}' AND kind = 'sorts'"
    ));
    let hall = plan.start("");
    let places = |id: &str| each(&hall.get(&format!("matches/{id}"))["players"], "place");
    assert_eq!(places(race), json!([1, 3, 2]));
    assert_eq!(places("01a2ca82-02b0-74da-a5b8-4d92a9f362d9"), json!([null, null]));
}

#[test]
fn a_stored_board_game_gets_its_sides_and_their_numbers_of_moves() {
    let hall = released_at_migration_5().start("");
    let sides =
        "SELECT match_id || ' ' || seat || ' ' || side || ' ' || moves FROM participants WHERE side IS NOT NULL";
    let mut checked = 0;
    for row in hall.database.open().texts(sides) {
        let [id, seat, side, moves] = Vec::from_iter(row.split(' ')).try_into().unwrap();
        // The private and the void ones are not served.
        let (200, record) = hall.call(Method::GET, &format!("matches/{id}"), None, None) else { continue };
        let seats = Vec::from_iter(record["moves"].as_array().unwrap().iter().map(|made| made["seat"].to_string()));
        assert_eq!(seats.iter().filter(|made| *made == seat).count().to_string(), moves, "{row}");
        assert!(seats.first().is_none_or(|first| (first == seat) == (side == "0")), "{row}");
        checked += usize::from(!seats.is_empty());
    }
    assert!(checked >= 2);
}

#[test]
fn a_stored_seat_learns_its_kind() {
    let plan = released_at_migration_5();
    // The release stored an outside engine by its name alone.
    plan.database.open().execute("UPDATE participants SET account_id = NULL, name = 'Voi (máy)' WHERE id = 10");
    let hall = plan.start("");
    let kinds = "SELECT name || ': ' || kind FROM participants WHERE account_id IS NULL ORDER BY id";
    assert_eq!(
        hall.database.open().texts(kinds),
        ["Rùa (máy): computer", "Đức (bóng): ghost", "Voi (máy): engine", "(deleted): person", "Tấm (2): shared"]
    );
    let players = &hall.get("matches/01a2ca82-02b0-74da-a5b8-4d92a9f362d9")["players"];
    assert_eq!(each(players, "engine"), json!([null, true]));
}

#[test]
fn stored_names_get_no_new_look_alikes_and_a_stored_ban_takes_its_player_off_the_leaderboards() {
    let hall = released_at_migration_5().start("");
    assert_eq!(hall.post("accounts", json!({"name": "\u{422}ấm"})).0, 409);
    assert_eq!(
        (hall.points("game=caro"), &hall.get("leaderboard?game=caro")["total"]),
        (json!([["Hoa", 0]]), &json!(1))
    );
    hall.admin(&["user", "unban", "Dì Ghẻ"]).unwrap();
    assert_eq!(hall.points("game=caro"), json!([["Dì Ghẻ", 5], ["Hoa", 0]]));
}
