use std::fs;

use crate::support::*;

#[test]
fn someone_alone_is_racing_after_three_clicks() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let alone = Client::open(data.path(), "en", &[]);
    for button in ["Play on this computer", "Play the computer", "Start"] {
        alone.click(button);
    }
    alone.sees("Computer · Slow");
    alone.flick_all(&alone.grains(), 40);
    alone.click("Done!");
    alone.sees("You have beaten the Slow computer!");

    alone.click("Play again");
    alone.sees("Time left");
}

#[test]
fn two_profiles_share_the_local_hall_whichever_opens_it_and_its_points_last() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let play = |profile: &str| {
        let client = Client::open(data.path(), "en", &["--profile", profile]);
        client.click("Play on this computer");
        client.sees("Create room");
        client
    };
    let mut an = play("An");
    let binh = play("Binh");
    an.click("Invite Binh");
    binh.click("Accept");
    an.fill("Grains", "4");
    an.click("Time in seconds: 2:00");
    an.click("Start");

    // The window that runs the hall closes, and the other's race goes on to its end.
    an.sees("Time left");
    an.quit();
    an.click("Leave and lose");
    binh.drag_all(&binh.grains());
    binh.click("Done!");
    binh.sees("You win!");
    an.exits();
    binh.click("Lobby");
    binh.loses_sight_of("Reconnecting");
    binh.sees("5 points · Rank 1");

    // A profile gets its account back even if its file is lost.
    fs::remove_file(data.path().join("hoilang/profiles/An.json")).unwrap();
    let an = play("An");
    an.sees("0 points · Rank 2");
    binh.click("Invite An");
    an.sees("Binh invites you");

    an.click("Home");
    an.fill("Your name", "binh\n");
    an.sees("has that name already");
}

#[test]
fn a_local_database_that_cannot_be_written_is_named() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    fs::create_dir_all(data.path().join("hoilang/local-hall.db")).unwrap();
    let client = Client::open(data.path(), "en", &[]);
    client.fill("Your name", "<b>\n");
    client.sees("A name cannot hold “<”");
    client.fill("Your name", "An\n");
    client.sees("local-hall.db: Is a directory");
}
