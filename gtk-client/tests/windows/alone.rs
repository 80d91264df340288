//! Someone with nobody to play.

use std::{fs, os::unix::fs::PermissionsExt};

use crate::support::*;

#[test]
fn in_an_empty_hall_the_main_button_plays_the_computer_which_hints_and_the_game_is_found_again() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let client = Client::open(data.path(), "en", &["--profile", "An"]);
    client.click("Play on this computer");
    for _ in 0..4 {
        client.click("Chat");
        client.sees("Lobby chat");
        client.click("Chat");
        client.loses_sight_of("Lobby chat");
    }
    client.choose("Cờ tướng", "Play now");
    client.click("Hint");
    client.sees("Hint: ");
    client.photograph("alone-2-hint");
    client.drag_piece(&client.points(false), "h2e2");
    client.sees("Move 2: ");
    client.click("Resign");
    client.sees("Resign this game?");
    client.click("Resign");
    client.sees("An resigned");
    client.click("New game");
    client.click("Computer · level 4");
    client.sees("Hổ (máy)");
    client.photograph("alone-3-levels");

    // The first time it is asked, this engine jumps a chariot. After that it is the hall's own.
    let engine = data.path().join("engine");
    let server = env!("CARGO_BIN_EXE_hoilang").to_owned() + "-server";
    let cheat = "while read -r order; do case $order in ucci) echo ucciok;; go*) echo bestmove a9a0;; esac; done";
    fs::write(&engine, format!("#!/bin/sh\nmkdir asked || exec '{server}' engine co-tuong\n{cheat}\n")).unwrap();
    fs::set_permissions(&engine, fs::Permissions::from_mode(0o700)).unwrap();
    client.click("Another engine…");
    client.choose_file(&engine, "Open");
    client.sees("engine (máy)");
    client.click("Start");
    client.drag_piece(&client.points(false), "b2e2");
    client.sees("The engine answered “a9a0”, which is not a legal move.");
    client.photograph("alone-4-engine");
    client.click("Ask the engine again");
    client.sees("Move 2: ");

    client.click("Lobby");
    client.click("Don’t save");
    client.click("My profile");
    client.click("Replay Cờ tướng · Lost");
    client.sees("An resigned");
    for _ in 0..2 {
        client.click("‹ Back");
    }
    client.click("Next ›");
    client.sees("Black to move");
}

#[test]
fn a_quick_match_that_nobody_joins_offers_the_computer() {
    let _turn = turn();
    let hall = Hall::new();
    let client = Client::guest(hall.data(), &hall.address, "An");
    client.sees("Play now");
    client.choose("Caro", "Quick match");
    client.sees("Nobody has come yet");
    client.click("Play the computer");
    client.sees("Next: X");
}
