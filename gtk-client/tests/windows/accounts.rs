use std::net::TcpListener;

use crate::support::*;

#[test]
fn each_mistake_on_the_way_in_is_named() {
    let _turn = turn();
    let hall = Hall::new();
    hall.post("accounts", json!({"name": "Lan", "password": "lan's password"}));
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let client = Client::open(hall.data(), "en", &[]);
    client.click("Join a hall");
    for (address, message) in [
        ("two words".to_owned(), "That is not an address".to_owned()),
        (closed.to_string(), format!("No hall is running at {closed}")),
        (format!("{}/elsewhere", hall.address), "it is not a hall".to_owned()),
        (format!("http://{}/", hall.address), "Enter as a guest".to_owned()),
    ] {
        client.fill("The hall’s address", &format!("{address}\n"));
        client.sees(&message);
    }

    client.fill("Your name", "LAN\n");
    client.sees("has that name already");
    client.click("New account");
    client.fill("Your name", "Mai\nshort\nshort\n");
    client.sees("too short");
    client.fill("Password", "long enough\nbut different\n");
    client.sees("not the same");
    client.click("I have an account");
    client.fill("Your name", "lan\nnot her password\n");
    client.sees("The name or the password is wrong");
    client.fill("Password", "lan's password\n");
    client.sees("Create room");

    client.choose_from_menu("Change password");
    client.fill("Current password", "a wrong one");
    client.fill("New password", "a newer password");
    client.fill("Repeat the password", "a newer password\n");
    client.sees("The current password is wrong");
    client.fill("Current password", "lan's password\n");
    client.hears("Your password is saved");

    let token = hall.post("tokens", json!({"name": "Lan", "password": "a newer password"}))["token"].clone();
    let elsewhere = Bot::connect(&hall.address, &token);
    client.sees("You have signed in somewhere else");
    client.click("Play here");
    elsewhere.event("replaced");
}

#[test]
fn a_guest_is_remembered_when_the_hall_moves_and_is_offered_a_password_before_signing_out() {
    let _turn = turn();
    let mut hall = Hall::new();
    let mut first_run = Client::guest(hall.data(), &hall.address, "An");
    first_run.quit();
    first_run.exits();

    let an = Client::open(hall.data(), "en", &["--profile", "An"]);
    an.click("Join a hall");
    an.click(&format!("Enter {} as An", hall.address));
    an.click("Home");
    hall.stop();
    hall.start("127.0.0.2:0");
    an.click("Join a hall");
    an.fill("The hall’s address", &format!("{}\n", hall.address));
    an.click("Continue as An");
    an.sees("Create room");

    an.choose_from_menu("Sign out");
    an.sees("Keep your account?");
    an.click("Set a password");
    an.fill("New password", "mat khau moi");
    an.fill("Repeat the password", "mat khau moi");
    an.click("Save");
    an.hears("You have signed out");
    an.click("Join a hall");
    an.click(&format!("Enter {}", hall.address));
    an.fill("Password", "mat khau moi\n");
    an.sees("Create room");
}
