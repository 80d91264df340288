//! Two laptops and no internet.

use crate::support::*;

#[test]
fn one_laptop_shares_its_hall_and_the_other_finds_it_plays_and_chats() {
    let _turn = turn();
    let network = Network::new("10.84.0");
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [mut me, con] = [(0, "Me"), (1, "Con")].map(|(at, name)| network.client(at, folders[at].path(), name));
    let is_open = || network.listening(0).iter().any(|address| !address.starts_with("0100007F"));
    me.click("Play on this computer");
    con.click("Join a hall");
    con.sees("Looking…");
    me.sees("Play now");
    assert!(!is_open());
    me.click("Share on this network");
    me.sees("choose Me’s hall, or type 10.84.0.1:8484");
    assert_eq!(me.scan(), "http://10.84.0.1:8484/play");
    con.sees("1 player · 10.84.0.1:8484");
    me.click("Stop sharing");
    con.loses_sight_of(":8484");
    assert!(!is_open());
    me.click("Share on this network");
    con.sees("1 player · 10.84.0.1:8484");
    let server = network.server(0, folders[0].path(), &["--announce", "on"]);
    con.sees("0 players · 10.84.0.1:9000");
    con.photograph("family-1-join");
    drop(server);
    con.loses_sight_of(":9000");
    con.click("Enter Me’s hall");
    con.click("Enter as a guest");

    let notifications = con.notifications();
    con.choose("Caro", "Quick match");
    me.sees("Caro · 1/2");
    me.photograph("family-2-lobby");
    let elsewhere = con.file_manager(folders[1].path());
    elsewhere.take_focus_from(&con);
    me.choose("Caro", "Quick match");
    me.cell("0,0");
    eventually("the start was announced", || notifications().contains(&"Caro is starting".to_owned()));
    drop(elsewhere);

    // Enter in the middle of composing ệ only ends the composing.
    me.click("Chat");
    me.fill("Say something", "<b>M");
    me.script("key ctrl+shift+u 1 e c 7 Return t Return");
    con.click("Chat (1)");
    con.sees("<b>Mệt");
    con.photograph("family-3-chat");
    con.click("Block Me");
    con.loses_sight_of("Mệt");

    me.quit();

    me.sees("Another player is in your hall");
    me.photograph("family-4-quit");
    me.click("Close the hall");
    me.exits();
    con.sees("Reconnecting");
    assert!(!is_open());
}
