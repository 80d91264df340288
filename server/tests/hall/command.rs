//! What an admin sees when the hall cannot start.

use std::{fs, path::Path};

use rustix::process::Signal;

use crate::support::*;

fn failure(folder: &Path, flags: &[&str]) -> String {
    let any_port = if flags.contains(&"--listen") { &[][..] } else { &["--listen", "127.0.0.1:0"] };
    outcome(program(folder).arg("serve").args(flags).args(any_port)).unwrap_err()
}

#[test]
fn a_port_or_database_in_use_is_named_and_the_running_hall_is_unharmed() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    let deal = start(&an);

    let message = failure(hall.folder.path(), &["--listen", &hall.address]);
    assert!(message.contains(&hall.address) && message.contains("in use"), "{message}");
    let message = failure(hall.folder.path(), &["--database", &hall.database.url]);
    assert!(message.contains(": another hall is using it"), "{message}");

    an.win(&deal);
    assert_eq!(binh.event("result")["reason"], "finished");
}

#[test]
fn a_database_that_cannot_be_used_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let notes = "Not a database, but somebody's notes. ".repeat(40);
    fs::write(folder.path().join("notes.db"), &notes).unwrap();
    fs::create_dir(folder.path().join("folder.db")).unwrap();
    for (url, cause) in [
        ("sqlite://missing/hall.db", "missing/hall.db: No such file or directory"),
        ("sqlite://folder.db", "folder.db: Is a directory"),
        ("sqlite://notes.db", "file is not a database"),
        ("mysql://admin:secret@localhost/hall", "--database: expected sqlite://PATH"),
        ("postgres://admin:p@secret/w@127.0.0.1/hall", "%40"),
        ("postgres://admin:secret@%2Fno%2Fsuch%2Ffolder/hall", "No such file or directory"),
    ] {
        let message = failure(folder.path(), &["--database", url]);
        assert!(message.contains(cause) && !message.contains("secret"), "{message}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("notes.db")).unwrap(), notes);
}

#[test]
fn a_database_from_a_newer_version_or_another_program_is_refused_untouched() {
    let mut hall = Hall::new();
    hall.register("An", None);
    hall.admin(&["backup", "good.db"]).unwrap();
    hall.stop(Signal::TERM);
    hall.database.open().execute("INSERT INTO seaql_migrations VALUES ('m9999_later', 0)");
    let foreign = Plan::new();
    foreign.database.open().execute("CREATE TABLE recipes (name text); INSERT INTO recipes VALUES ('phở')");

    for (plan, cause) in [(&*hall, "from a newer version"), (&foreign, "another program's tables")] {
        let state = || (plan.database.dump(), fs::read(plan.folder.path().join("hall.db")).ok());
        let before = state();
        for command in [&["serve", "--listen", "127.0.0.1:0"][..], &["user", "list"], &["backup", "newer.db"]] {
            assert!(plan.admin(command).unwrap_err().contains(cause), "{command:?}");
        }
        plan.admin(&["restore", hall.folder.path().join("good.db").to_str().unwrap()]).unwrap_err();
        assert!(state() == before);
    }
}

#[test]
fn a_bad_setting_is_refused_with_its_name_and_line_and_without_its_value() {
    let folder = tempfile::tempdir().unwrap();
    for bad in [
        "lisen = 'secret'",
        "listen = 'secret'",
        "time_zone = 'Mars/secret'",
        "seat_seconds = 0",
        "max_rooms = 1.5",
        "guests = ['off']",
        "trusted_proxies = ['127.0.0.1', 'secret']",
        "database = postgres://an:secret@localhost/hall",
        "name = 'twice'",
    ] {
        fs::write(folder.path().join("hall.toml"), format!("\u{feff}name = 'Lớp 5A'\r\n{bad}\r\n")).unwrap();
        let message = failure(folder.path(), &["--config", "hall.toml"]);
        let key = bad.split(' ').next().unwrap();
        assert!(message.contains(&format!("hall.toml, line 2, {key}: ")) && !message.contains("secret"), "{message}");
    }
    assert!(failure(folder.path(), &["--config", "absent.toml"]).contains("cannot read absent.toml"));
    assert!(failure(folder.path(), &["--chat", "maybe"]).contains("--chat: expected on or off"));
    assert!(failure(folder.path(), &["--registration", "invite"]).contains("needs an invite_code"));
    let message = outcome(program(folder.path()).args(["user", "list"]).env("HOILANG_DAILY_CAP", "few")).unwrap_err();
    assert!(message.contains("HOILANG_DAILY_CAP: expected a whole number"), "{message}");
}

#[test]
fn flags_outrank_variables_and_variables_outrank_a_file_saved_on_windows() {
    let variables =
        vec![("HOILANG_GUESTS", "off"), ("HOILANG_DATABASE", "sqlite://missing/b.db"), ("HOILANG_GEUSTS", "off")];
    let file = "\u{feff}name = 'Lớp 5A'\r\nguests = 'unranked'\r\ndatabase = 'sqlite://missing/a.db'\r\n";
    let hall = Plan { variables, ..Plan::new() }.start(file);
    assert_eq!((&hall.get("hall")["name"], &hall.get("hall")["guests"]), (&json!("Lớp 5A"), &json!("off")));
    assert!(hall.log().contains("no such setting variable=\"HOILANG_GEUSTS\""), "{}", hall.log());
}
