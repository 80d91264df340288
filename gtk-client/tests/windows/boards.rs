//! What the board games share: sides, names, stepping, the ending and the list of matches.

use crate::support::*;

#[test]
fn a_chosen_side_is_played_with_a_premove_and_replayed_from_that_side_with_its_clocks() {
    let _turn = turn();
    let hall = Hall::new();
    let rival = hall.bot("Cám");
    let an = Client::guest(hall.data(), &hall.address, "An");
    an.resize(800, 600);
    an.choose("Cờ tướng", "Invite Cám");
    an.click("Black, second");
    an.click("Clock, in seconds each: 5:00");
    an.click("Seconds added a move: 30");
    let invite = rival.take(|invite| invite["settings"]["increment_seconds"] == 30);
    rival.ask("answer_invite", json!({"invite": invite["invite"], "accept": true}));
    an.photograph("boards-1-room");
    an.click("Start");
    assert_eq!(rival.event("position")["first"], "Cám");
    let points = an.points(true);
    assert!(an.area_of("Cám").1 < points("e0").1 && points("e9").1 < an.area_of("An").1 + 20);

    // The first premove is not legal when its turn comes, and is dropped.
    an.drag_piece(&points, "a9a2");
    an.sees("Premove: a9a2");
    rival.ask("play", json!({"ply": 0, "move": "h2e2"}));
    an.sees("Your turn");
    an.drag_piece(&points, "a6a5");
    rival.take(|moved| moved["move"] == "a6a5");
    an.drag_piece(&points, "i9h9");
    an.sees("Premove: i9h9");
    an.photograph("boards-2-premove");
    an.click_at(points("e4"));
    an.loses_sight_of("Premove");

    rival.ask("play", json!({"ply": 2, "move": "h0g2"}));
    an.sees("Your turn");
    an.drag_piece(&points, "b7b0");
    an.sees("Has taken: Red horse");
    an.drag_piece(&points, "b9c7");
    an.sees("Premove: b9c7");
    rival.ask("play", json!({"ply": 4, "move": "a0b0"}));
    rival.take(|moved| moved["move"] == "b9c7");

    assert_eq!(an.frame().width, 800);
    let width = an.width_of(|name| name == "Cờ tướng board");
    an.click("Chat");
    an.sees("Room chat");
    assert_eq!(an.width_of(|name| name == "Cờ tướng board"), width);
    an.photograph("boards-3-chat");
    an.click("Chat");
    rival.ask("resign", json!({}));
    an.sees("Cám resigned");
    an.photograph("boards-4-ending");

    an.click("Lobby");
    an.click("My profile");
    an.sees("Cám · Black, second · 6 moves · resigned");
    an.photograph("boards-5-list");
    an.click("Lost");
    an.sees("No such match");
    an.click("Won");
    an.click("Replay Cờ tướng · Won");
    an.sees("Cám resigned");
    an.keys("Home");
    an.sees("Red to move");
    assert_eq!(an.texts().iter().filter(|text| *text == "5:00").count(), 2);
    assert!(an.area_of("Cám").1 < an.area_of("An").1);
    an.keys("Right");
    an.sees("Black to move");
    assert_eq!(an.texts().iter().filter(|text| *text == "5:00").count(), 1);
    let Point(x, y) = an.points(true)("e4");
    an.script(&format!("mousemove {x} {y} click 5"));
    an.sees("Red to move");
    an.keys("End");
    an.sees("Cám resigned");
    an.click("Matches");
    an.sees("6 moves");
}

#[test]
fn two_at_one_screen_have_names_are_told_of_a_blocked_five_and_restart() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let client = Client::open(data.path(), "en", &["--profile", "An"]);
    client.click("Play on this computer");
    client.choose("Caro", "Two at one screen");
    client.fill("The second player’s name", "Ba Lan");
    let rule = client.places("the rule", |name| name.starts_with("Blocked"));
    client.click_at(rule[0].1);
    client.photograph("boards-6-one-screen");
    client.click("Start");
    client.mark("5,5");
    client.sees("Ba Lan to move");
    client.sees("Next: O");
    client.mark("4,5 6,5 10,5 7,5 0,0 8,5 0,2 9,5");
    client.sees("That five is blocked at both ends");
    client.click("Move numbers");
    client.photograph("boards-7-blocked");
    client.mark("0,1 9,9 0,4 9,10 0,5 9,11 0,3");
    client.sees("6 in a row.");
    client.photograph("boards-8-six");
    client.click("Restart");
    client.loses_sight_of("Move 1: F6");
    client.sees("An to move");
    assert!(client.texts().contains(&"Ba Lan".to_owned()));
}
