//! Nobody is made to lose a game, a move or an account by what someone else does, or by a slip of their own.

use std::fs;

use crate::support::*;

/// Seats two windows at Caro, and gives the first mover first.
fn start_caro<'a>(host: &'a Client, guest: &'a Client) -> [&'a Client; 2] {
    host.click("Start");
    host.cell("0,0");
    guest.cell("0,0");
    if host.texts().contains(&"Your turn".to_owned()) { [host, guest] } else { [guest, host] }
}

#[test]
fn two_people_see_the_terms_the_stall_and_both_offers_and_neither_is_pulled_into_a_game() {
    let _turn = turn();
    let folder = tempfile::tempdir().unwrap();
    let hall = Served::on_loopback(folder.path(), &["--stall-seconds", "12"]);
    let [an, binh] = ["An", "Binh"].map(|name| Client::guest(folder.path(), &hall.address, name));
    an.choose("Caro", "Invite Binh");
    binh.sees("No clock · 20×20 · Free");
    an.click("Board size: 20");
    binh.photograph("fair-1-terms");
    binh.click("Accept");
    an.sees("2 of 2");
    let [x, o] = start_caro(&an, &binh);
    x.mark("5,5");
    o.sees("Your turn");
    o.mark("6,6");

    o.click("Draw?");
    o.click("Take back");
    x.sees("offers a draw");
    x.sees("asks to take a move back");
    x.sees("your opponent can claim the win");
    x.photograph("fair-2-offers");
    x.click("Decline");
    o.sees("Your offer was declined");
    o.photograph("fair-3-note");
    let note = o.area_of("Your offer was declined");
    let board = o.area_of("Caro board");
    assert!(note.1 + note.3 <= board.1, "{note:?} lies over {board:?}");
    o.click("Claim the win");
    x.sees("did not move, for too long");

    an.click("New game");
    an.click("Clock, in seconds each: 3:00");
    an.click("Start");
    binh.sees("An has started a game of Caro with you");
    binh.sees("3:00 each");
    binh.sees(": G7");
    binh.photograph("fair-4-challenge");
    binh.click("Decline");
    an.sees("The game never began");
    an.photograph("fair-5-never-began");
    an.click("New game");
    an.click("Start");
    binh.click("Accept");
    binh.loses_sight_of(": G7");
    binh.click("Resign");
    binh.sees("Resign this game?");
    binh.click("Resign");

    an.click("New game");
    an.click("Remove Binh");
    an.photograph("fair-6-kick");
    an.click("Remove");
    binh.hears("The host has taken you out of the room");
}

#[test]
fn an_invite_keeps_off_the_tray_in_the_smallest_window_and_can_be_accepted_from_there() {
    let _turn = turn();
    let hall = Hall::new();
    let an = Client::guest(hall.data(), &hall.address, "An");
    let [binh, other] = ["Bình", "Công Tằng Tôn Nữ Nguyễn Thị Hoàng Bảo An"].map(|name| hall.bot(name));
    an.resize(760, 520);
    binh.host(4);
    binh.ask("invite", json!({"name": "An"}));
    an.click("Accept");
    other.ask("create_room", json!({"game": "caro"}));
    other.ask("invite", json!({"name": "An"}));
    binh.take(|room| room["players"][1]["name"] == "An");
    binh.ask("start", json!({}));
    an.sees("Time left");
    an.photograph("fair-7-invite-in-race");
    // The tray and the baskets end where the clock's column begins.
    assert!(an.area_of("Công Tằng").0 >= an.area_of("Time left").0 - 12);
    an.click("Accept");
    an.click("Leave and lose");
    an.sees("Room · Caro");
    other.take(|room| room["players"][1]["name"] == "An");
}

#[test]
fn a_local_clock_stands_still_under_a_dialog_and_either_player_can_resign() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let client = Client::open(data.path(), "en", &["--profile", "An"]);
    client.click("Play on this computer");
    client.choose("Caro", "Two at one screen");
    client.click("Clock, in seconds each: 3:00");
    client.click("Start");
    client.mark("1,1");
    let kept = || fs::read_to_string(data.path().join("hoilang/profiles/An.continue")).unwrap_or_default();
    eventually("the move was kept", || kept().contains("1,1"));

    // The hall's word that the time has stopped, and that it runs again, is kept too.
    let running = kept();
    client.click("Save…");
    eventually("the clock stopped", || kept() != running);
    let clocks = |text: String| text.lines().find(|line| line.starts_with("[Clocks")).unwrap().to_owned();
    let stopped = clocks(kept());
    client.choose_file(&data.path().join("ours.caro"), "Save");
    client.hears("The game is saved");
    assert_eq!(clocks(fs::read_to_string(data.path().join("ours.caro")).unwrap()), stopped);

    client.click("Pause");
    client.sees("Paused");
    client.photograph("fair-8-paused");
    client.click("Resume");
    client.sees("An (2) to move");
    client.click("Resign");
    client.photograph("fair-9-who-resigns");
    client.click("An resigns");
    client.sees("An (2) wins");
}

#[test]
fn trying_a_move_in_an_opened_game_asks_about_its_other_moves_and_about_the_kept_game() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let file = data.path().join("theirs.caro");
    let kept = data.path().join("hoilang/profiles/An.continue");
    fs::write(&file, "[Ply \"1\"]\n1. 1,1 2,2 2. 3,3 4,4").unwrap();
    fs::create_dir_all(kept.parent().unwrap()).unwrap();
    fs::write(&kept, "[Game \"Caro\"]\n1. 9,9 8,8").unwrap();
    let client = Client::open(data.path(), "en", &["--profile", "An", file.to_str().unwrap()]);
    client.sees("Play on from here");
    client.click_at(client.cell("2,2"));
    client.sees("First player to move");

    client.click_at(client.cell("7,7"));
    client.sees("replaces the 2 moves that follow");
    client.photograph("fair-10-branch");
    client.click("Play on");
    client.sees("holds a game of Caro with 2 moves");
    client.photograph("fair-11-replace");
    client.click("Cancel");
    client.sees(": E5");
    assert!(fs::read_to_string(&kept).unwrap().contains("9,9"));

    client.click_at(client.cell("7,7"));
    client.click("Play on");
    client.click("Save…");
    client.choose_file(&data.path().join("mine.caro"), "Save");
    client.sees(": H8");
    assert!(fs::read_to_string(data.path().join("mine.caro")).unwrap().contains("9,9 8,8"));
}

#[test]
fn on_a_shared_computer_the_typed_name_decides_who_enters() {
    let _turn = turn();
    let hall = Hall::new();
    let client = Client::guest(hall.data(), &hall.address, "An");
    let join_as = |name: &str| {
        client.click("Home");
        client.fill("Your name", name);
        client.click("Join a hall");
        client.fill("The hall’s address", &format!("{}\n", hall.address));
    };
    let is_online = |name: &str| eventually(name, || hall.get(&format!("players/{name}"))["status"] == "online");
    join_as("Binh");
    client.sees("Continue as An");
    client.photograph("fair-12-second-guest");
    client.click("Enter as a guest");
    is_online("Binh");
    eventually("An had gone", || hall.get("players/An")["status"] == "offline");

    join_as("an");
    is_online("An");
    join_as("Chi");
    client.fill("Your name", "Binh\n");
    client.sees("Create room");
    eventually("An had gone again", || hall.get("players/An")["status"] == "offline");
    is_online("Binh");
}
