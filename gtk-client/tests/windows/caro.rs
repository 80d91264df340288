use std::fs;

use crate::support::*;

#[test]
fn two_people_play_to_five_through_a_takeback_a_closed_window_and_a_restart() {
    let _turn = turn();
    let mut hall = Hall::new();
    let [an, binh] = ["An", "Binh"].map(|name| Client::guest(hall.data(), &hall.address, name));
    an.choose("Caro", "Invite Binh");
    binh.sees("An invites you to Caro");
    binh.click("Accept");
    an.click("Clock, in seconds each: 10:00");
    an.click("Exact: five win, but six or more do not.");
    binh.sees("Exact: five win");
    an.click("Start");
    an.cell("0,0");
    let an_starts = an.texts().contains(&"Your turn".to_owned());
    let (x, mut o, o_name) = if an_starts { (an, binh, "Binh") } else { (binh, an, "An") };
    let exchange = |x: &Client, o: &Client, first: &str, second: &str| {
        for (player, cell) in [(x, first), (o, second)] {
            player.sees("Your turn");
            player.mark(cell);
        }
    };

    exchange(&x, &o, "5,5", "0,0");
    o.click("Take back");
    x.sees("asks to take a move back");
    x.photograph("en-21-caro-offer");
    x.click("Accept");
    x.loses_sight_of(": A1");
    o.mark("5,6");
    exchange(&x, &o, "6,5", "6,6");
    x.sees(": G7");
    x.click("‹ Back");
    x.sees("You are looking back");
    x.click("Next ›");

    o.quit();
    o.click("Close the window");
    o.exits();
    x.sees("You can claim the win in");
    hall.stop();
    x.sees("Reconnecting");
    x.click_at(x.cell("7,5"));
    x.sees("Sending your move");
    x.photograph("en-22-caro-pending");
    hall.start(&hall.address.clone());
    x.sees(": H6");
    let o = Client::open(hall.data(), "en", &["--profile", o_name]);
    o.click("Continue your online game");
    o.sees("Your turn");
    o.mark("7,6");
    exchange(&x, &o, "8,5", "8,6");
    x.sees("Your turn");
    x.mark("9,5");
    x.sees("You win!");
    o.sees("Five in a row");
    assert_eq!(hall.get("leaderboard?game=caro")["entries"][0]["points"], 5);

    o.click("New game");
    o.sees("Room code");
    x.click("Rematch");
    o.sees("offers a rematch");
    o.click("Rematch");
    o.sees("Your turn");
    o.click("Resign");
    o.sees("Resign this game?");
    o.click("Resign");
    x.sees("The game never began");
}

#[test]
fn a_game_at_one_screen_is_undone_redone_saved_opened_and_continued() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let file = data.path().join("ours.caro");
    let damaged = data.path().join("damaged.caro");
    let mut client = Client::open(data.path(), "en", &["--profile", "An"]);
    client.click("Play on this computer");
    client.choose("Caro", "Two at one screen");
    client.click("Start");
    client.mark("1,1 2,2 3,3");
    client.click("Move 1: B2");
    client.sees("An (2) to move");
    client.click("Next ›");
    client.sees("An to move");
    client.mark("4,4 5,5");
    client.loses_sight_of(": D4");
    client.click("‹ Back");
    client.sees("An (2) to move");

    client.click("Lobby");
    client.sees("Save this game?");
    client.click("Save…");
    client.choose_file(&file, "Save");
    client.sees("Create room");
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains("[Ply \"3\"]") && text.contains("2. 4,4 5,5") && text.contains("[Elapsed "), "{text}");
    client.quit();
    client.exits();

    let mut client = Client::open(data.path(), "en", &["--profile", "An"]);
    client.click("Continue");
    client.sees("Resign");
    client.click("Next ›");
    client.sees("An to move");
    fs::write(&damaged, "1. 1,1 2,2\n2. 1,1").unwrap();
    client.click("Open…");
    client.choose_file(&damaged, "Open");
    client.sees("damaged.caro, line 2: move 3, “1,1”, cannot be played: that cell is taken");
    client.click("Cancel");
    client.sees("Move 4: F6");
    client.quit();
    client.click("Don’t save");
    client.exits();

    let client = Client::open(data.path(), "en", &["--profile", "An", file.to_str().unwrap()]);
    client.sees("Play on from here");
    client.click_at(client.cell("9,9"));
    client.click("Play on");
    client.click("Replace");
    client.sees(": J10");
    client.mark("1,2 9,10 1,3 9,11 1,4 9,12 1,5");
    client.sees("An wins");
    client.click("‹ Back");
    client.click_at(client.cell("0,19"));
    client.click("Play on");
    client.sees(": A20");
    client.click("Draw?");
    client.click("Agree a draw");
    client.sees("Both players agreed");
}
