//! What brings a player back: the day's deal, the next speed, and their own best.

use crate::support::*;

#[test]
fn the_days_deal_is_raced_from_the_home_screen_which_then_shows_its_times_and_the_streak() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let mut client = Client::open(data.path(), "en", &["--profile", "An"]);
    client.resize(800, 600);
    client.click("Sort today’s tray");
    let grains = client.grains();

    // Escape gives a drag up, so letting go over the basket sorts nothing.
    client.focus();
    for _ in 0..2 {
        client.carry(grains[0].at, grains[0].basket);
        client.script("key Escape sleep 0.05");
        client.let_go();
    }
    client.drag_all(&grains[1..]);
    assert_eq!(client.grains().len(), 1);
    client.drag_all(&grains[..1]);
    client.click("Done!");
    client.sees("1 day so far");
    client.sees("1/1");
    client.photograph("daily-1-result");
    client.click("Today’s times");
    client.sees("You are number 1");
    client.photograph("daily-2-board");
    client.quit();
    client.exits();

    let client = Client::open(data.path(), "en", &["--profile", "An"]);
    client.resize(800, 600);
    client.sees("1 day so far");
    assert!(client.texts().iter().any(|text| text.ends_with(" s")), "{:?}", client.texts());
    client.photograph("daily-3-home");
    client.click("Today’s times");
    client.sees("Practise it again");
}

#[test]
fn a_first_win_leads_to_the_next_speed_and_the_best_run_is_one_click_away() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let client = Client::open(data.path(), "en", &["--profile", "An"]);
    client.resize(800, 600);
    client.click("Play on this computer");
    client.click("Race my best");
    client.sees("Finish a race first");
    client.click("Play the computer");
    client.click("Grains: 10");
    for absent in ["Room code", "Chat", "Search by name"] {
        assert!(!client.texts().contains(&absent.to_owned()), "{absent}");
    }
    client.photograph("first-1-room");
    client.click("Start");
    client.drag_all(&client.grains());
    client.click("Done!");
    client.sees("You have beaten the Slow computer!");
    client.is_on("Race the Steady one");
    client.photograph("first-2-win");
    client.keys("Return");
    client.sees("Gà (máy)");
    client.drag_all(&client.grains());
    client.click("Done!");
    client.sees("You have beaten the Steady computer!");

    client.click("Race my best");
    client.sees("An (bóng)");
    client.click("Leave");
    client.click("Leave and lose");
    client.click("My profile");
    client.sees("Your last 2 finishes with 10 grains");
    client.photograph("first-3-profile");
    client.keys("Escape");
    client.click("Home");
    client.click("Again: Tấm nhặt thóc with the computer");
    client.sees("Chim sẻ (máy)");
}
