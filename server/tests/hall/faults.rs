//! A database that fails under play, and a room that panics.

use std::{fs, io::Write};

use rustix::process::Signal;

use crate::support::*;

/// Breaks the database under a game and a result, mends it, and sees that nothing was lost or made up.
fn rides_out<T>(hall: &Hall, fail: impl FnOnce() -> T, mend: impl FnOnce(T)) {
    let [an, binh, chi, dung, em] = hall.guests(["An", "Bình", "Chi", "Dung", "Em"]);
    let ([first, second], _) = caro(&an, &binh);
    let (_, id) = begun_caro(&chi, &dung);
    first.ok("play", json!({"ply": 0, "move": "1,1"}));
    em.ok("create_room", json!({"game": "caro"}));
    em.ok("share_screen", json!({}));

    let failure = fail();
    let moving = second.send("play", json!({"ply": 1, "move": "2,2"}));
    let starting = em.send("start", json!({}));
    dung.ok("resign", json!({}));
    assert_eq!([&second.reply(moving)["code"], &em.reply(starting)["code"]], ["storage_unavailable"; 2]);
    assert_eq!(chi.event("result_delayed")["match"], id);
    eventually("the hall said that it was ill", || hall.health() == 503);
    assert!(!chi.unread().as_array().unwrap().contains(&json!("result")));
    assert!(first.unread().as_array().unwrap().iter().filter(|kind| *kind == "moved").count() == 1);

    mend(failure);
    assert_eq!(chi.event("result")["match"], id);
    assert_eq!(hall.points(""), json!([["Chi", 5], ["Dung", 0]]));
    eventually("the hall was well", || hall.health() == 200);
    second.ok("play", json!({"ply": 1, "move": "3,3"}));
    assert_eq!(first.event_with("moved", "ply", 1)["move"], "3,3");
    em.ok("start", json!({}));
    assert!(hall.metric("store_failures_total") >= 2.0);
}

/// The players read only when it is their turn in the story.
const PATIENT: &str = "heartbeat_seconds = 600";

#[test]
fn a_locked_database() {
    let hall = Hall::with_settings(PATIENT);
    let lock = if hall.database.is_sqlite() {
        "BEGIN IMMEDIATE"
    } else {
        "BEGIN; LOCK hall, matches, match_events IN EXCLUSIVE MODE"
    };
    let other = hall.database.open();
    rides_out(&hall, || other.execute(lock), |()| other.execute("ROLLBACK"));
}

#[test]
fn a_full_disk() {
    let mount = r#"mkdir disk && mount -t tmpfs -o size=4m none disk && exec "$0" "$@""#;
    let wrapper = vec!["unshare", "--map-root-user", "--mount", "sh", "-c", mount];
    let hall = Plan { database: Database::sqlite("disk/hall.db".as_ref()), wrapper, ..Plan::new() }.start(PATIENT);
    let filler = format!("/proc/{}/cwd/disk/filler", hall.process.id());
    let fill = || {
        let mut file = fs::File::create(&filler).unwrap();
        let error = (0..2000).find_map(|_| file.write_all(&[1; 4096]).err());
        assert_eq!(error.unwrap().kind(), std::io::ErrorKind::StorageFull);
    };
    rides_out(&hall, fill, |()| fs::remove_file(&filler).unwrap());
    assert!(hall.log().contains("disk is full"), "{}", hall.log());
}

#[test]
fn a_restart_of_postgresql_after_which_the_hall_has_its_lock_again() {
    let postgres = std::cell::RefCell::new(Postgres::new());
    let hall = Plan { database: Database::on(&postgres.borrow().url), ..Plan::new() }.start(PATIENT);
    rides_out(&hall, || postgres.borrow().crash(), |()| postgres.borrow_mut().start());
    assert!(hall.admin(&["serve", "--listen", "127.0.0.1:0"]).unwrap_err().contains("another hall is using it"));
}

#[test]
fn a_hall_whose_database_was_restored_while_it_was_cut_off_stops() {
    let mut postgres = Postgres::new();
    let mut hall = Plan { database: Database::on(&postgres.url), ..Plan::new() }.start("");
    hall.admin(&["backup", "backup.db"]).unwrap();
    hall.signal(Signal::STOP);
    postgres.crash();
    postgres.start();
    hall.admin(&["restore", "backup.db", "--force"]).unwrap();
    hall.signal(Signal::CONT);
    assert!(!hall.exits() && hall.log().contains("took the database"));
}

#[test]
fn a_hall_whose_files_are_deleted_is_ill_and_confirms_no_move() {
    for files in [&["hall.db"][..], &["hall.db-wal"], &["hall.db-wal", "hall.db-shm"]] {
        let hall = Plan::on_sqlite().start("");
        let [an, binh] = hall.guests(["An", "Bình"]);
        let ([first, _], _) = caro(&an, &binh);
        for file in files {
            fs::remove_file(hall.folder.path().join(file)).unwrap();
        }
        // This makes a log of its own, which is not the one that the hall writes to.
        let _ = hall.admin(&["user", "list"]);
        assert_eq!(first.refusal("play", json!({"ply": 0, "move": "1,1"})), "storage_unavailable");
        assert_eq!(hall.health(), 503);
    }
}

#[test]
fn an_idle_halls_own_file_holds_all_that_it_has_stored() {
    let hall = Plan::on_sqlite().start("");
    for pupil in 0..31 {
        hall.register(&format!("Pupil {pupil}"), None);
    }
    let file = |name: &str| hall.folder.path().join(name);
    eventually("the log was folded in", || fs::metadata(file("hall.db-wal")).unwrap().len() == 0);
    fs::copy(file("hall.db"), file("copy.db")).unwrap();
    assert_eq!(Database::sqlite(&file("copy.db")).open().texts("SELECT name FROM accounts").len(), 31);
}

#[test]
fn a_game_that_cannot_be_restored_is_void() {
    for damage in ["data = '{'", "data = replace(data, '0,19', '99,99')"] {
        let mut hall = Hall::new();
        let [an, binh] = hall.guests(["An", "Bình"]);
        let id = begun_caro(&an, &binh).1;
        hall.stop(Signal::KILL);
        hall.database.open().execute(&format!("UPDATE match_events SET {damage} WHERE kind = 'entry'"));
        hall.start_again();
        eventually("it was void", || hall.admin(&["match", "list"]).unwrap().contains("\tvoid\t"));
        assert_eq!(
            hall.connect(&an.token).event("voided"),
            json!({"type": "voided", "match": id, "reason": "server_error"})
        );
    }
}

#[test]
fn a_result_that_fails_late_in_its_transaction_leaves_no_points_and_does_not_hold_up_a_stop() {
    let mut hall = Hall::with_settings("grace_seconds = 1");
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    let deal = start(&an);
    // The sorts are written after the points.
    hall.database.open().execute("ALTER TABLE match_events RENAME TO elsewhere");
    an.win(&deal);
    binh.event("result_delayed");
    assert_eq!(hall.get("leaderboard")["total"], 0);
    assert!(hall.stop(Signal::TERM));
    assert_eq!(binh.event("voided")["match"], deal["match"]);
}
