//! Each board game in a browser, against a desktop's window.

use crate::support::*;

/// A finger is off by about a cell at its first tap, and by a third of one in the close-up.
fn mark(browser: &Browser, (x, y): (i32, i32), is_touched: bool) {
    browser.sees("Your turn");
    let tap = |error: f64| {
        let (across, down) = browser.on_board(x, y);
        let inward = |index: i32| if index < 5 { error } else { -error };
        browser.tap((across + inward(x), down + inward(y)));
    };
    if is_touched {
        tap(12.0);
        browser.sees("Whole board");
        browser.settle();
    }
    tap(if is_touched { -14.0 } else { 0.0 });
}

fn invite(window: &Client, browser: &Browser, game: &str, side: Option<&str>) {
    window.choose(game, "Invite Binh");
    browser.sees(&format!("An invites you to {game}"));
    browser.press("Accept");
    browser.sees("Waiting for An to start.");
    side.inspect(|side| window.click(side));
    window.click("Start");
}

fn leave(window: &Client, browser: &Browser) {
    browser.press("Lobby");
    browser.sees("Quick match");
    window.click("Lobby");
}

fn play_all_three(device: (i32, i32, bool)) {
    let _turn = turn();
    let hall = Hall::new();
    let window = Client::guest(hall.data(), &hall.address, "An");
    let browser = Browser::guest(device, &hall.address, "Binh");
    browser.look("b0-lobby");

    invite(&window, &browser, "Caro", Some("O, second"));
    for x in 0..4 {
        mark(&browser, (x, 19), device.2);
        window.sees("Your turn");
        window.mark(&format!("{x},5"));
    }
    browser.reload();
    window.click("Chat");
    window.fill("Say something", "<b>hi</b>\n");
    browser.press("Chat (1)");
    browser.sees("<b>hi</b>");
    browser.fill("Say something", "<i>chào");
    browser.press("Send");
    window.sees("<i>chào");
    browser.look("b1-chat");
    browser.press("Dismiss");
    window.click("Chat");
    mark(&browser, (4, 19), device.2);
    browser.sees("Five in a row.\n+5 points · 1500 → ");
    window.sees("Binh wins");
    browser.look("b2-caro");
    leave(&window, &browser);

    invite(&window, &browser, "Cờ tướng", Some("Red, first"));
    let points = window.points(false);
    window.drag_piece(&points, "h2e2");
    browser.sees("Your turn");
    // Black sits at the bottom, so h9 is at 1,9.
    browser.drag(&[browser.on_board(1, 9), browser.on_board(2, 7)]);
    window.sees("M8.7");
    window.drag_piece(&points, "e2e6");
    browser.sees("Your turn");
    browser.tap(browser.on_board(2, 7));
    browser.look("b3-co-tuong");
    browser.tap(browser.on_board(4, 6));
    window.sees("M7.5");
    window.click("Take back");
    browser.sees("An asks to take a move back");
    browser.look("b4-offer");
    browser.press("Decline");
    browser.press("Draw?");
    window.click("Accept");
    browser.sees("Both players agreed.");
    leave(&window, &browser);

    invite(&window, &browser, "Ô ăn quan", None);
    browser.sees("Rock, paper, scissors!");
    browser.look("b5-throw");
    browser.press("Paper");
    window.click("Rock");
    browser.press("Pit 3: 5 citizens");
    browser.look("b6-o-an-quan");
    browser.press("Sow to the right →");
    window.sees("Takes 6 citizens");
    window.sees("Your turn");
    window.sow("2+");
    browser.sees("Choose a pit in the near row.");
    browser.press("Resign");
    browser.sees("Resign this game?");
    browser.press("Resign");
    browser.sees("Binh resigned.");
    window.sees("Binh resigned.");
}

#[test]
fn a_phone_plays_each_board_game() {
    play_all_three(PHONE);
}

#[test]
fn a_desktops_browser_plays_each_board_game() {
    play_all_three(DESKTOP);
}

#[test]
fn a_finger_hits_the_cells_of_the_largest_caro_board_with_the_phone_held_either_way() {
    let _turn = turn();
    let hall = Hall::new();
    let host = hall.bot("An");
    let phone = Browser::guest(PHONE, &hall.address, "Binh");
    let code = host.ask("create_room", json!({"game": "caro"}))["code"].clone();
    host.ask("configure", json!({"settings": {"size": 30, "host_side": "second"}}));
    phone.fill("Room code", code.as_str().unwrap());
    phone.press("Join");
    phone.sees("30×30");
    host.take(|room| room["players"][1]["name"] == "Binh");
    host.ask("start", json!({}));
    let lines = [0, 2, 14, 29];
    for (nth, cell) in lines.into_iter().flat_map(|x| lines.map(|y| (x, y))).enumerate() {
        if nth == 8 {
            phone.resize(740, 360);
            eventually("the board moved aside", || phone.centres(".board")[0].1 < 220.0);
            phone.look("b2-caro");
        }
        mark(&phone, cell, true);
        assert_eq!(host.take(|moved| moved["ply"] == 2 * nth)["move"], format!("{},{}", cell.0, cell.1));
        host.ask("play", json!({"ply": 2 * nth + 1, "move": format!("{},{}", 6 + nth % 4 * 2, 4 + nth / 4 * 2)}));
        eventually("both moves showed", || {
            phone.read("document.querySelector('path.o').getAttribute('d').split('M').length") == nth + 2
        });
    }
    phone.tap(phone.on_board(8, 8));
    phone.sees("Whole board");
    phone.look("b7-close-up");
}

#[test]
fn a_move_that_was_made_as_the_network_went_is_sent_again() {
    let _turn = turn();
    let hall = Hall::new();
    let cable = Cable::to(&hall);
    let host = hall.bot("An");
    let browser = Browser::guest(DESKTOP, &cable.address, "Binh");
    let code = host.ask("create_room", json!({"game": "caro"}))["code"].clone();
    host.ask("configure", json!({"settings": {"host_side": "second"}}));
    browser.fill("Room code", code.as_str().unwrap());
    browser.press("Join");
    host.take(|room| room["players"][1]["name"] == "Binh");
    host.ask("start", json!({}));
    browser.sees("Your turn");
    cable.fray();
    browser.tap(browser.on_board(7, 7));
    browser.sees(&message("en", "link-lost"));
    cable.plug(false);
    browser.forgive("WebSocket");
    cable.plug(true);
    assert_eq!(host.take(|moved| moved["ply"] == 0)["move"], "7,7");
    browser.read("0");
    browser.tools.complaints.borrow_mut().retain(|complaint| !complaint.contains("WebSocket"));
}
