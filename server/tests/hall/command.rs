//! What an admin sees when the hall cannot start.

use std::{fs, path::Path};

use crate::support::*;

fn failure(folder: &Path, flags: &[&str]) -> String {
    let any_port = if flags.contains(&"--listen") { &[][..] } else { &["--listen", "127.0.0.1:0"] };
    let output = serve(folder).args(flags).args(any_port).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_port_or_database_in_use_is_named_and_the_running_hall_is_unharmed() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    let deal = start(&an);

    let message = failure(hall.folder.path(), &["--listen", &hall.address]);
    assert!(message.contains(&hall.address) && message.contains("in use"), "{message}");
    let message = failure(hall.folder.path(), &["--database", "sqlite://hall.db"]);
    assert!(message.contains("hall.db: another hall is using it"), "{message}");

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
        ("mysql://admin:secret@localhost/hall", "must be given as sqlite://PATH"),
    ] {
        let message = failure(folder.path(), &["--database", url]);
        assert!(message.contains(cause) && !message.contains("secret"), "{message}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("notes.db")).unwrap(), notes);
}

#[test]
fn a_bad_setting_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    for bad in ["lisen = '127.0.0.1:1'", "listen = 'nowhere'", "time_zone = 'Mars/Olympus'", "seat_seconds = 0"] {
        fs::write(folder.path().join("hall.toml"), format!("name = 'Lớp 5A'\n{bad}\n")).unwrap();
        let message = failure(folder.path(), &["--config", "hall.toml"]);
        assert!(message.contains("line 2") && message.contains(bad), "{message}");
    }
    assert!(failure(folder.path(), &["--config", "absent.toml"]).contains("cannot read absent.toml"));
}

#[test]
fn a_settings_file_saved_on_windows_is_read_and_flags_outrank_it() {
    let hall = Hall::with_settings("\u{feff}name = 'Lớp 5A'\r\ndatabase = 'sqlite://missing/other.db'\r\n");
    assert_eq!(hall.get("hall")["name"], "Lớp 5A");
}
