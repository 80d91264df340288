//! Which database a command works on, wherever it is run from.

use std::{fs, path::Path, process::Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

const SETTINGS: &str = "database = 'sqlite://hall.db'\nlisten = '127.0.0.1:0'";

/// A backup of a hall that has one player.
fn backup_of(name: &str) -> (Hall, String) {
    let hall = Hall::new();
    hall.register(name, None);
    hall.admin(&["backup", "backup.db"]).unwrap();
    let file = hall.folder.path().join("backup.db").display().to_string();
    (hall, file)
}

/// Starts a hall from that folder and stops it again. Gives its log up to its opening, or its failure.
fn serve_once(folder: &Path, config: &str) -> String {
    let log = folder.join("log");
    let mut command = program(folder);
    command.args(["serve", "--config", config]).stdout(Stdio::null()).stderr(fs::File::create(&log).unwrap());
    let mut process = command.spawn().unwrap();
    eventually("it opened or failed", || {
        fs::read_to_string(&log).unwrap().contains("is open at") || process.try_wait().unwrap().is_some()
    });
    if process.try_wait().unwrap().is_none() {
        kill_process(Pid::from_child(&process), Signal::TERM).unwrap();
    }
    process.wait().unwrap();
    fs::read_to_string(log).unwrap()
}

#[test]
fn no_admins_command_makes_a_database_that_it_was_not_given() {
    let (_hall, backup) = backup_of("An");
    let folder = tempfile::tempdir().unwrap();
    for command in [&["restore", &backup, "--force"][..], &["user", "ban", "An"], &["backup", "copy.db"]] {
        outcome(program(folder.path()).args(command)).unwrap_err();
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "{command:?}");
    }
}

#[test]
fn a_relative_path_in_a_settings_file_starts_at_that_file() {
    let (_hall, backup) = backup_of("An");
    let [home, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let config = home.path().join("hall.toml").display().to_string();
    fs::write(&config, SETTINGS).unwrap();
    let run = |command: &[&str]| outcome(program(elsewhere.path()).args(command).args(["--config", &config]));
    assert!(run(&["restore", &backup]).unwrap_err().contains("there is no database at"));

    assert!(serve_once(elsewhere.path(), &config).contains("is open at"));
    run(&["restore", &backup]).unwrap();
    assert!(run(&["user", "list"]).unwrap().contains("An\t"));
    assert!(home.path().join("hall.db").exists() && !elsewhere.path().join("hall.db").exists());
}

#[test]
fn a_hall_whose_database_is_in_its_working_folder_keeps_it_and_never_guesses_between_two() {
    let (_hall, backup) = backup_of("An");
    let [settings, working] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let config = settings.path().join("hall.toml").display().to_string();
    fs::write(&config, SETTINGS).unwrap();
    fs::copy(&backup, working.path().join("hall.db")).unwrap();
    let log = serve_once(working.path(), &config);
    assert!(log.contains("is open at") && log.contains("Write that path there"), "{log}");
    assert!(!settings.path().join("hall.db").exists());

    fs::copy(&backup, settings.path().join("hall.db")).unwrap();
    assert!(serve_once(working.path(), &config).contains("database could mean"));
    let ban = outcome(program(working.path()).args(["user", "ban", "An", "--config", &config]));
    assert!(ban.unwrap_err().contains("database could mean"));
}
