//! What hands really do to a phone: a thumb rests on it, and a finger taps twice or a moment too late.

use serde_json::Value;

use crate::support::*;

const THUMB: u8 = 1;
const FINGER: u8 = 2;

/// Seats the phone as the first mover.
fn start(phone: &Browser, rival: &Bot, game: &str) {
    rival.ask("create_room", json!({"game": game}));
    rival.ask("configure", json!({"settings": {"host_side": "second"}}));
    rival.ask("invite", json!({"name": "Tấm"}));
    phone.press("Accept");
    rival.take(|room| room["game"] == game && room["players"][1]["name"] == "Tấm");
    rival.ask("start", json!({}));
    phone.sees("Your turn");
}

/// Says whether this element would have taken a tap at the moment when `cause` brought it up.
fn takes_a_tap_at_once(phone: &Browser, selector: &str, cause: impl FnOnce()) -> Value {
    phone.read(&format!(
        "window.takes = null; new MutationObserver(() => {{
            const one = document.querySelector({selector:?});
            const {{x, y, width, height}} = one?.getBoundingClientRect() ?? new DOMRect();
            window.takes ??= one?.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }}).observe(document.body, {{subtree: true, childList: true, attributes: true}})"
    ));
    cause();
    eventually("it came up", || phone.read("window.takes").is_boolean());
    phone.read("window.takes")
}

/// Both presses come before any answer can, as they do on a slow network.
fn press_twice(phone: &Browser, name: &str) {
    phone.sees(name);
    let button = format!("[...document.querySelectorAll('button')].find(one => one.textContent === {name:?})");
    phone.read(&format!("(one => [one.click(), one.click()])({button})"));
}

#[test]
fn a_resting_thumb_moves_no_piece_and_a_late_tap_answers_no_offer_and_marks_no_cell() {
    let _turn = turn();
    let hall = Hall::new();
    let an = hall.bot("An");
    let phone = Browser::guest(PHONE, &hall.address, "Tấm");
    start(&phone, &an, "co_tuong");
    let [i0, i2, h2, e2, a5] = [(8, 9), (8, 7), (7, 7), (4, 7), (0, 4)].map(|(x, y)| phone.on_board(x, y));
    for (id, phase, point) in [
        (THUMB, "Start", i2),
        (FINGER, "Start", i0),
        (FINGER, "End", i0),
        (THUMB, "End", i2),
        (FINGER, "Start", h2),
        (THUMB, "Start", a5),
        (FINGER, "Move", e2),
        (FINGER, "End", e2),
        (THUMB, "End", a5),
    ] {
        phone.finger(id, phase, point);
    }
    assert_eq!(an.event("moved")["move"], "h2e2");

    an.ask("play", json!({"ply": 1, "move": "h9g7"}));
    let offer = || drop(an.ask("offer", json!({"kind": "draw"})));
    assert_eq!(takes_a_tap_at_once(&phone, ".notice .primary", offer), false);
    let edge = |selector: &str, side: &str| {
        phone.read(&format!("document.querySelector({selector:?}).getBoundingClientRect().{side}")).as_f64().unwrap()
    };
    assert!(edge(".notice", "bottom") <= edge(".board", "top"));
    phone.look("e1-offer");
    phone.resize(740, 360);
    eventually("the offer kept beside the board", || edge(".notice", "left") >= edge(".board", "right"));
    phone.look("e1-offer");
    phone.resize(360, 740);
    phone.press("Accept");
    phone.sees("Both players agreed.");
    phone.press("Lobby");
    phone.sees("Quick match");
    an.ask("leave_room", json!({}));

    start(&phone, &an, "caro");
    assert_eq!(takes_a_tap_at_once(&phone, "[data-close-up]", || phone.tap(phone.on_board(4, 4))), false);
    phone.settle();
    phone.look("e0-close-up");
    phone.tap(phone.centres(".chosen")[0]);
    assert_eq!(an.take(|moved| moved["type"] == "moved" && moved["ply"] == 0)["move"], "4,4");
}

#[test]
fn a_palm_drops_no_grain_and_a_double_tap_counts_once() {
    let _turn = turn();
    let hall = Hall::new();
    let an = hall.bot("An");
    let phone = Browser::guest(PHONE, &hall.address, "Tấm");
    phone.press("Chat");
    phone.fill("Say something", "once");
    press_twice(&phone, "Send");
    phone.fill("Say something", "last");
    phone.key("Enter");
    eventually("both lines showed", || phone.text().contains("last"));
    assert_eq!(phone.text().matches("once").count(), 1);
    phone.press("Dismiss");

    an.host(4);
    an.ask("invite", json!({"name": "Tấm"}));
    press_twice(&phone, "Accept");
    an.take(|room| room["players"][1]["name"] == "Tấm");
    an.ask("start", json!({}));
    phone.sees("0/4");
    assert_eq!(phone.read("document.querySelector('.toast').textContent"), "");
    let palm = (2.0, 735.0);
    for [grain, basket] in phone.grains() {
        phone.finger(FINGER, "Start", grain);
        phone.finger(FINGER, "Move", (180.0, 625.0));
        phone.finger(THUMB, "Start", palm);
        phone.finger(FINGER, "Move", basket);
        phone.finger(FINGER, "End", basket);
        phone.finger(THUMB, "End", palm);
    }
    phone.sees("Done!");
    let done = phone.centres(".done")[0];
    for (id, phase, spot) in [(THUMB, "Start", palm), (FINGER, "Start", done), (FINGER, "End", done)] {
        phone.finger(id, phase, spot);
    }
    phone.sees("You win!");
    phone.finger(THUMB, "End", palm);

    phone.press("Lobby");
    phone.sees("Quick match");
    // Neither a refusal nor a room that cannot start yet is shown on the way.
    phone.read(
        "new MutationObserver(() => window.strayed ||= !!document.querySelector('.toast:not(:empty), .primary:disabled'))
            .observe(document.body, {subtree: true, childList: true})",
    );
    press_twice(&phone, "Play the computer");
    phone.sees("0/20");
    assert_eq!(phone.read("window.strayed"), false);
}
