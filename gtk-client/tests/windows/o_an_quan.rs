use crate::support::*;

/// A whole game, which the first mover wins by 46 to 14.
const GAME: &str = "2+ 7- 3+ 9+ 4- 10- 3- 10+ 2- 7- 4- 8+ 4+ 9- 2+ 10- 4+ 11- 3- 10+ 2+ 8+ 3+";

#[test]
fn a_whole_game_is_thrown_for_and_played_by_arrows_and_drags() {
    let _turn = turn();
    let hall = Hall::new();
    let rival = hall.bot("Cám");
    let an = Client::guest(hall.data(), &hall.address, "An");
    an.choose("Ô ăn quan", "Invite Cám");
    rival.ask("answer_invite", json!({"invite": rival.event("invited")["invite"], "accept": true}));
    an.click("Start");
    rival.event("throwing");
    for (mine, then) in [("Rock", "A tie!"), ("Paper", "An starts")] {
        rival.ask("throw", json!({"hand": "rock"}));
        an.click(mine);
        an.hears(then);
    }

    for (ply, text) in GAME.split(' ').enumerate() {
        if ply == 0 {
            an.click("Slow");
            an.click("Pit 2: 5 citizens");
            let caption = an.follow("Now choose a ");
            an.click("Sow to the right");
            eventually("the sowing was told", || caption().starts_with("Picking up"));
            an.click("Fast");
        } else if ply % 2 == 0 {
            an.sow(text);
        } else {
            rival.ask("play", json!({"ply": ply, "move": text}));
            an.sees(&format!("Move {}: Pit", ply + 1));
            an.click_if_it_can_be("Skip");
        }
        rival.take(|event| event["type"] == "moved" && event["ply"] == ply && event["move"] == text);
    }
    an.sees("You win!");
    an.sees("= 46");
    an.sees("= 14");
    an.photograph("en-23-o-an-quan-count");
    assert_eq!(hall.get("leaderboard?game=o_an_quan")["entries"][0]["name"], "An");
}

#[test]
fn with_less_motion_a_sowing_is_shown_at_its_end() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let client = Client::without_motion(data.path(), &["--profile", "An"]);
    client.click("Play on this computer");
    client.choose("Ô ăn quan", "Two at one screen");
    client.click("Start");
    for (hand, then) in [("Paper", "An (2), choose"), ("Rock", "An starts")] {
        client.click(hand);
        client.hears(then);
    }
    client.sow("2+");
    client.sees("Move 1: Pit 2, to the right\nTakes 6 citizens");
    assert!(client.texts().contains(&"An (2) to move".to_owned()));
}

#[test]
fn a_guided_game_waits_at_each_new_rule_even_with_less_motion_and_continues_with_its_guide() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let client = Client::without_motion(data.path(), &["--profile", "An"]);
    client.resize(800, 600);
    client.click("Play on this computer");
    client.choose("Ô ăn quan", "First time? Let Tấm show you");
    client.sees("Click the green pit");
    client.photograph("guide-1");
    client.click("Pit 3: 5 citizens");
    client.sees("→ Takes 6 citizens");
    client.photograph("guide-2");
    client.click("Sow to the right");
    for rule in ["You pick up all the stones", "So we pick those up", "are won!", "the turtle’s turn"] {
        client.sees(rule);
        client.hears(rule);
        client.photograph(&format!("guide-{}", rule.len()));
        client.is_on("Go on");
        client.clips_nothing();
        client.keys("Return");
    }
    client.loses_sight_of("the turtle’s turn");

    eventually("the game was kept", || data.path().join("hoilang/profiles/An.continue").exists());
    drop(client);
    let client = Client::without_motion(data.path(), &["--profile", "An"]);
    client.click("Continue");
    // Which of Tấm's lines comes first depends on whether the turtle's move was kept.
    let lines = ["Go on", "The green pit wins some stones", "No pit wins stones"];
    eventually("Tấm spoke", || client.texts().iter().any(|text| lines.iter().any(|line| text.contains(line))));
    client.photograph("guide-continued");
}
