//! Backing up and restoring.

use std::{fs, os::unix::fs::PermissionsExt};

use rustix::process::Signal;

use crate::support::*;

fn path(plan: &Plan, file: &str) -> String {
    plan.folder.path().join(file).display().to_string()
}

#[test]
fn a_running_hall_goes_from_sqlite_to_postgresql_and_back_whole() {
    let hall = Plan::on_sqlite().start("");
    let postgres = Postgres::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    let chi = hall.connect(&hall.register("Chi", Some(PASSWORD)));
    beat(&an, &chi);
    binh.ok("play_daily", json!({}));
    binh.ok("leave_room", json!({}));
    binh.event("left");
    eventually("that race ended", || {
        hall.database.open().texts("SELECT id FROM matches WHERE status = 'running'").is_empty()
    });
    an.ok("block", json!({"name": "Chi"}));
    hall.admin(&["user", "unban", "An"]).unwrap();
    hall.admin(&["reader", "add", "site"]).unwrap();
    fs::write(path(&hall, "class.txt"), "Lê Em").unwrap();
    hall.admin(&["user", "import", "class.txt", "--group", "7B"]).unwrap();
    let entrants = hall.guests(["P0", "P1"]);
    let contest = Contest::new(&hall, &an.token, json!({"game": "caro", "format": "swiss"}), &entrants);
    let pairing = &contest.next_round(&hall)[0];
    players_of(pairing, &entrants)[0].event("position");
    entrants[0].ok("resign", json!({}));
    eventually("the contest was stored", || hall.get("contests")["contests"][0]["status"] == "ended");
    let ([first, second], _) = caro(&an, &binh);
    first.ok("play", json!({"ply": 0, "move": "1,1"}));
    // More rows than are copied at a time.
    hall.database.open().execute(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1200) \
         INSERT INTO name_starts SELECT 'Từ' || (i / 2), 'Ừ' || (i % 2) FROM n",
    );
    let original = hall.database.dump();
    // What belongs to running nodes is in no backup.
    let tables = hall.database.open().texts(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 's_l%' \
         AND name NOT IN ('seaql_migrations', 'leases', 'parked_rooms')",
    );
    assert!(tables.iter().all(|table| original.iter().any(|row| row.starts_with(&format!("{table}|")))), "{tables:?}");

    hall.admin(&["backup", "backup.db"]).unwrap();
    assert_eq!(fs::metadata(path(&hall, "backup.db")).unwrap().permissions().mode() & 0o777, 0o600);
    let moved = Plan { database: Database::on(&postgres.url), ..Plan::new() };
    moved.admin(&["restore", &path(&hall, "backup.db")]).unwrap();
    // Each restore adds a row of no game, from which the stream of results goes on.
    let restored =
        |plan: &Plan| Vec::from_iter(plan.database.dump().into_iter().filter(|row| !row.starts_with("news||")));
    assert_eq!(restored(&moved), original);

    let moved = moved.start("");
    let back = Plan::on_sqlite();
    moved.admin(&["backup", "backup.db"]).unwrap();
    back.admin(&["restore", &path(&moved, "backup.db")]).unwrap();
    assert_eq!(restored(&back), original);

    for hall in [moved, back.start("")] {
        let second = hall.connect(&second.token);
        assert_eq!(contest.scores(&hall), json!([["P1", 1.0], ["P0", 0.0]]));
        Contest::new(&hall, &an.token, json!({"game": "caro", "format": "swiss"}), &[]);
        let [dung] = hall.guests(["Dung"]);
        second.ok("play", json!({"ply": 1, "move": "2,2"}));
        beat(&dung, &hall.connect(hall.sign_in("Chi", PASSWORD).1["token"].as_str().unwrap()));
        assert_eq!(hall.points(""), json!([["An", 5], ["Dung", 5], ["Chi", 0]]));
    }
}

#[test]
fn nothing_is_overwritten_unless_the_admin_says_so() {
    let mut hall = Hall::new();
    hall.register("An", None);
    hall.admin(&["backup", "backup.db"]).unwrap();
    hall.register("Bình", None);
    assert!(hall.admin(&["backup", "backup.db"]).unwrap_err().contains("--force"));
    assert!(hall.admin(&["restore", "backup.db", "--force"]).unwrap_err().contains("a hall is running"));
    hall.stop(Signal::KILL);
    assert!(hall.admin(&["restore", "backup.db"]).unwrap_err().contains("--force"));

    let whole = fs::read(path(&hall, "backup.db")).unwrap();
    for (bytes, cause) in
        [(&whole[..whole.len() / 2], "malformed"), (b"", "it is empty"), (&[b'x'; 4096], "not a database")]
    {
        fs::write(path(&hall, "bad.db"), bytes).unwrap();
        let message = hall.admin(&["restore", "bad.db", "--force"]).unwrap_err();
        assert!(message.contains("cannot read bad.db") && message.contains(cause), "{message}");
    }
    assert!(hall.admin(&["user", "list"]).unwrap().contains("Bình"));

    let report = hall.admin(&["restore", "backup.db", "--force"]).unwrap();
    hall.start_again();
    assert_eq!(each(&hall.get("players")["players"], "name"), json!(["An"]));
    if hall.database.is_sqlite() {
        let aside = report.lines().next().unwrap().split_once("moved to ").unwrap().1.trim_end_matches('.');
        assert!(Database::sqlite(aside.as_ref()).dump().concat().contains("Bình"));
        for own in ["hall.db", "hall.db-wal", "hall.db.lock"] {
            assert!(hall.admin(&["backup", own, "--force"]).unwrap_err().contains("a hall's own database"));
        }
    }
}

#[test]
fn a_backup_replaces_an_sqlite_file_that_is_beyond_reading() {
    let hall = Hall::new();
    let broken = Plan::on_sqlite();
    hall.register("An", None);
    hall.admin(&["backup", "backup.db"]).unwrap();
    fs::write(path(&broken, "hall.db"), [0xff; 8192]).unwrap();
    broken.admin(&["restore", &path(&hall, "backup.db")]).unwrap_err();
    broken.admin(&["restore", &path(&hall, "backup.db"), "--force"]).unwrap();
    assert_eq!(broken.start("").get("players/An")["name"], "An");
}

#[test]
fn a_restore_names_whom_it_lets_back_in() {
    let mut hall = Hall::new();
    let tokens = ["An", "Bình", "Chi", "Dung", "Em"].map(|name| hall.register(name, None));
    hall.admin(&["reader", "add", "old site"]).unwrap();
    hall.admin(&["backup", "backup.db"]).unwrap();
    for command in [
        ["user", "delete", "An"],
        ["user", "ban", "Bình"],
        ["user", "reset-password", "Chi"],
        ["reader", "revoke", "old site"],
    ] {
        hall.admin(&command).unwrap();
    }
    hall.call(reqwest::Method::DELETE, "tokens/current", Some(&tokens[3]), None);
    hall.stop(Signal::TERM);
    let refusal = hall.admin(&["restore", "backup.db"]).unwrap_err();
    for report in [refusal, hall.admin(&["restore", "backup.db", "--force"]).unwrap()] {
        for line in
            ["deleted accounts: An.", "bans: Bình.", "passwords of: Chi.", "tokens of: Chi, Dung.", "tokens: old site."]
        {
            assert!(report.contains(line), "{report}");
        }
    }
}

#[test]
fn an_interrupted_backup_leaves_nothing_behind_and_a_killed_one_is_cleared_up_by_the_next() {
    let postgres = Postgres::new();
    let hall = Plan { database: Database::on(&postgres.url), ..Plan::new() }.start("");
    let folder = tempfile::tempdir().unwrap();
    let files = || Vec::from_iter(fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()));
    let backup = || {
        let mut command = program(folder.path());
        command.args(["backup", "backup.db", "--database", &hall.database.url]);
        command
    };
    let other = hall.database.open();
    for (signal, left) in [(Signal::INT, 0), (Signal::TERM, 0), (Signal::KILL, 1)] {
        other.execute("BEGIN; LOCK blocks");
        let mut process = backup().stderr(std::process::Stdio::null()).spawn().unwrap();
        let waiting = "SELECT 'yes' FROM pg_locks WHERE NOT granted AND relation = 'blocks'::regclass";
        eventually("it had begun", || files().len() == 1 && !other.texts(waiting).is_empty());
        rustix::process::kill_process(rustix::process::Pid::from_child(&process), signal).unwrap();
        assert!(!process.wait().unwrap().success());
        other.execute("ROLLBACK");
        assert_eq!(files().len(), left);
    }
    outcome(&mut backup()).unwrap();
    assert_eq!(files(), ["backup.db"]);
}
