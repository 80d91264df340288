//! All four games with no pointer, and as a screen reader tells them.

use std::time::{Duration, Instant};

use crate::support::*;

/// From the lobby, seats two at one screen and starts.
fn start(client: &Client, game: &str) {
    client.press(game);
    client.press("Two at one screen");
    client.press("Start");
}

fn leave_unsaved(client: &Client) {
    client.keys("alt+Left");
    client.place("Don’t save");
    client.focus();
    client.press("Don’t save");
    client.sees("Create room");
    client.focus();
}

#[test]
fn a_race_is_won_by_keys_which_are_no_faster_than_a_drag_even_without_animations() {
    let _turn = turn();
    let hall = Hall::new();
    let rival = hall.bot("Cám");
    let an = Client::without_motion(hall.data(), &["--server", &hall.address, "--profile", "An"]);
    an.press("Enter as a guest");
    an.sees("Create room");
    rival.host(4);
    rival.ask("invite", json!({"name": "An"}));
    an.hears("Cám invites you to Tấm nhặt thóc");
    an.keys("alt+y");
    an.hears("In the room: 2 of 40");
    rival.ask("start", json!({}));
    an.hears("Tấm nhặt thóc\n3");
    an.grains();
    let toward = |paddy: bool| if an.focused().starts_with("Paddy") == paddy { "Left " } else { "Right " };
    eventually("a grain had the focus", || an.focused().ends_with("grain 1"));
    an.keys("F10");
    an.sees("Stop music");
    an.keys("Escape");
    for grain in 1..=4 {
        eventually("the next grain had the focus", || an.focused().ends_with(&format!("grain {grain}")));
        let began = Instant::now();
        // Only the first counts.
        an.keys(&toward(true).repeat(3));
        rival.take(|event| event["type"] == "progress" && event["players"][0]["sorted"] == grain);
        assert!(began.elapsed() > Duration::from_millis(600));
    }
    an.is_on("Done!");
    an.keys("Return");
    an.hears("You win!");
    an.is_on("Play again");

    rival.ask("start", json!({}));
    eventually("a grain had the focus", || an.focused().ends_with("grain 1"));
    an.keys(toward(false));
    an.hears("Wrong basket");
}

#[test]
fn the_board_games_are_played_by_keys_and_told_aloud() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let client = Client::open(data.path(), "en", &["--profile", "An"]);
    client.press("Play on this computer");

    start(&client, "Caro");
    client.is_on("K11: empty");
    for (keys, cell) in [("", "K11"), ("Down", "K12"), ("Up Right", "L11"), ("Down", "L12")] {
        client.keys(&format!("{keys} Return"));
        client.hears(&format!("marked {cell}."));
    }
    client.keys("space");
    client.hears("Not allowed: that cell is taken");
    client.keys("ctrl+z");
    client.is_on("L12: empty");
    client.photograph("keys-caro");
    let cells = client.cells();
    assert_eq!((cells.len(), &*cells[210], &*cells[230]), (400, "K11: X", "K12: O"));
    // One Enter too many on Back stays there.
    client.reach("Tab", "‹ Back");
    for cell in ["L11", "K12", "K11"] {
        client.keys("Return");
        eventually("a move was undone", || client.cells().contains(&format!("{cell}: empty")));
    }
    client.is_on("‹ Back");
    client.keys("ctrl+shift+z");
    client.hears("marked K11.");
    leave_unsaved(&client);

    start(&client, "Cờ tướng");
    client.sees("Replace your unfinished game?");
    client.focus();
    client.press("Replace");
    client.loses_sight_of("Replace your unfinished game?");
    client.focus();
    client.is_on("e4: empty");
    client.keys("Down Down End Left Return");
    client.is_on("h2: Red cannon, chosen");
    client.keys("Up Up Left Return");
    client.hears("Not allowed");
    client.keys("Right Page_Up");
    client.is_on("h9: Black horse, within reach");
    client.photograph("keys-co-tuong");
    client.keys("Return");
    client.hears("An: cannon from h2 takes the horse on h9.");
    client.press("Resign");
    client.sees("Who resigns?");
    client.focus();
    client.press("An resigns");
    client.hears("resigned");
    client.focus();
    client.keys("alt+Left");

    start(&client, "Ô ăn quan");
    for (key, next) in [("2", "An (2), choose in secret"), ("1", "An starts")] {
        client.place("Rock");
        client.keys(key);
        client.hears(next);
    }
    client.is_on("Pit 3: 5 citizens");
    client.keys("Up");
    client.is_on("Far pit 3: 5 citizens");
    client.keys("Left Left Left");
    client.is_on("Mandarin’s pit: the mandarin and 0 citizens");
    client.keys("Right Right Return");
    client.hears("Now choose a direction.");
    client.photograph("keys-o-an-quan");
    client.keys("Right");
    client.hears("Takes 6 citizens. 6 in all.");
    client.is_on("Pit 2: 0 citizens");
}

#[test]
fn a_study_by_keys_plays_no_stray_move_and_loses_none() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let file = data.path().join("club.caro");
    let game = "[First \"Cám\"]\n1. 1,1 (1. 2,2) (1. 3,3) (1. 4,4) (1. 5,5) *\n\n";
    std::fs::write(&file, game.repeat(2)).unwrap();
    let client = Client::open(data.path(), "en", &["--profile", "An", file.to_str().unwrap()]);
    let has = |cell: &str| eventually(cell, || client.cells().contains(&cell.to_owned()));
    client.click("Open");
    client.place("Game 1 of 2…");
    client.focus();

    // After a click, the first Enter only shows the cursor.
    client.is_on("K11: empty");
    client.keys("Return Down");
    client.is_on("K12: empty");
    has("K11: empty");

    client.press("F6");
    has("F6: X");
    client.is_on("Next move");
    client.reach("Tab", "K12");
    client.keys("Return");
    client.is_on("K12: O");
    client.reach("Tab", "Note");
    client.keys("a ctrl+z ctrl+z ctrl+z Escape");
    client.is_on("K12: O");

    client.press("Game 1 of 2…");
    client.place("Open");
    client.focus();
    client.is_on("Search by player");
    client.keys("Escape");
    client.place("Game 1 of 2…");
    client.focus();
    client.press("Review");
    client.is_on("Next move");
}
