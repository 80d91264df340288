use std::fs;

use crate::support::*;

/// Two cannons mate on the middle file.
const MATE: &str = "h2e2 b9c7 b2b4 h7h6 e2e6 a6a5 b4e4";

#[test]
fn a_short_mate_is_played_saved_reopened_and_stepped_through() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let file = data.path().join("mate.cotuong");
    let mut client = Client::open(data.path(), "en", &["--profile", "An"]);
    client.click("Play on this computer");
    client.choose("Cờ tướng", "Two at one screen");
    client.click("Start");
    client.sees("Red to move");
    let points = client.points(false);
    client.drag_piece(&points, "b0d1");
    client.sees("Not allowed: the horse’s leg is blocked.");
    client.photograph("co-tuong-refused");

    // Another window takes the focus in mid-drag, so letting go over a legal point moves nothing.
    let Point(x, y) = points("a3");
    let Point(to_x, to_y) = points("a4");
    let other = client.file_manager(&file);
    client.focus();
    client.script(&format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y}"));
    client.loses_sight_of("Not allowed");
    other.take_focus_from(&client);
    client.script("mouseup 1");
    drop(other);
    client.focus();

    for (ply, text) in (1..).zip(MATE.split(' ')) {
        if ply % 2 == 0 {
            client.drag_piece(&points, text);
        } else {
            for point in [&text[..2], &text[2..]] {
                client.click_at(points(point));
            }
        }
        client.sees(&format!("Move {ply}: "));
    }
    for text in ["An wins", "Checkmate.", "Move 1: P2-5", "Move 7: P8-5"] {
        client.sees(text);
    }
    client.photograph("co-tuong-mate");
    client.quit();
    client.sees("Save this game?");
    client.click("Cancel");
    client.loses_sight_of("Save this game?");
    client.click("Save…");
    client.choose_file(&file, "Save");
    client.hears("The game is saved");
    client.quit();
    client.exits();

    let client = Client::open(data.path(), "en", &["--profile", "An", file.to_str().unwrap()]);
    client.sees("Checkmate.");
    client.click("Previous move");
    client.sees("Red to move");
    client.click("Previous move");
    client.sees("Black to move");
    client.click("Next move");
    client.sees("Red to move");
    client.click("Flip the board");
    client.click("Pieces and notation");
    client.choose_in_popup(&["Vietnamese names", "Green", "WXF"]);
    eventually("the popup closed", || {
        client.keys("Escape");
        client.texts().iter().all(|text| text != "Red plays against")
    });
    client.click("Analysis");
    client.sees("wins in 1 C8.5");
    let points = client.points(true);
    client.click_at(points("b4"));
    client.photograph("co-tuong-flipped");
    client.click_at(points("e4"));
    client.sees("Checkmate.");
}

#[test]
fn games_come_in_by_drop_and_paste_and_a_repetition_is_warned_of_and_judged() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let file = data.path().join("lessons.pgn");
    let chase = "[FEN \"4k4/9/c8/9/9/9/1R7/9/9/3K5 w\"]\n1. X8-9 {良} P1-2 2. X9-8 P2-1 3. M2.3";
    let games = format!("[Red \"Cám\"]\n1. P2-5 *\n\n[Red \"Tấm\"]\n[Black \"Bụt\"]\n{chase}");
    fs::write(&file, &games).unwrap();
    let client = Client::without_chinese_fonts(data.path());
    client.sees("Play on this computer");
    client.file_manager(&file).drop_on(&client, Point(700, 300));
    client.sees("Which of the 2 games?");
    client.sees("2.  Tấm – Bụt · damaged");
    client.focus();
    client.click_at(client.places("the second game", |name| name.starts_with("2.  Tấm"))[0].1);
    client.photograph("co-tuong-choice");
    client.click("Open");
    client.sees("lessons.pgn, line 7: move 5, “M2.3”, cannot be played: the mover has no such piece there");
    client.photograph("co-tuong-damaged");
    client.click("Open up to there");
    client.click("To the end");
    client.sees("Tấm is chasing one cannon on every move, and loses if");
    client.photograph("co-tuong-warning");

    let points = client.points(false);
    for text in ["b3a3", "a7b7", "a3b3", "b7a7"] {
        client.drag_piece(&points, text);
        client.hears(&format!("{} to {}", &text[..2], &text[2..]));
    }
    client.sees("Tấm lost by chasing one cannon on every move");
    client.keys("ctrl+s");
    client.choose_file(&file, "Save");
    client.choose_in_popup(&["Replace"]);
    client.sees("Choose another name");
    client.click("OK");
    assert_eq!(fs::read_to_string(&file).unwrap(), games);

    client.choose_from_menu("Copy the FEN");
    client.hears("FEN is copied");
    client.script("key ctrl+v");
    client.click("Don’t save");
    client.loses_sight_of("Tấm lost");
    client.click("Play on…");
    client.click("Start");
    client.sees("Your turn");
    client.drag_piece(&client.points(false), "b3a3");
    client.sees("Move 2: ");
    client.click("Pieces and notation");
    client.sees("Chinese characters need a CJK font");
    client.photograph("co-tuong-no-font");
}
