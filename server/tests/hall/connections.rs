use std::{io::Write, time::Duration};

use tungstenite::{
    Message,
    protocol::frame::{
        Frame,
        coding::{Data, OpCode},
    },
};

use crate::support::*;

#[test]
fn hello_comes_first_and_may_be_tried_again() {
    let hall = Hall::new();
    let an = Player::unknown(&hall.address, &hall.register("An", None));
    assert_eq!(an.refusal("start", json!({})), "hello_required");
    assert_eq!(an.refusal("hello", json!({"protocol": 2})), "unsupported_protocol");
    assert_eq!(an.refusal("hello", json!({"protocol": 1, "token": "guess"})), "bad_token");
    let player = &an.ok("hello", json!({"protocol": 1, "token": an.token}))["player"];
    assert_eq!((&player["name"], &player["status"], &player["guest"]), (&json!("An"), &json!("online"), &json!(true)));
}

#[test]
fn nonsense_is_refused_and_the_socket_stays_open() {
    let hall = Hall::new();
    let [an] = hall.guests(["An"]);
    for nonsense in [Message::text("{"), Message::text("[".repeat(9000)), Message::binary(vec![0xff, 0])] {
        an.write(nonsense);
        assert_eq!(an.event("error")["code"], "bad_request");
    }
    assert_eq!(an.refusal("create_room", json!({"game": "golf"})), "bad_request");
    for request in ["leave_room", "start", "finish"] {
        assert_eq!(an.refusal(request, json!({})), "not_in_room");
    }
}

#[test]
fn requests_sent_without_waiting_are_served_in_order() {
    let hall = Hall::new();
    let an = Player::unknown(&hall.address, &hall.register("An", None));
    let ids = [
        an.send("hello", json!({"protocol": 1, "token": an.token})),
        an.send("create_room", json!({"game": "nhat_thoc"})),
        an.send("add_computer", json!({"level": 1})),
        an.send("leave_room", json!({})),
        an.send("create_room", json!({"game": "nhat_thoc"})),
    ];
    for id in ids {
        assert_eq!(an.event("ok")["id"], id);
    }
}

#[test]
fn a_message_may_come_in_fragments() {
    let hall = Hall::new();
    let [an] = hall.guests(["An"]);
    an.write(Message::Frame(Frame::message(r#"{"type": "sta"#, OpCode::Data(Data::Text), false)));
    an.write(Message::Frame(Frame::message(r#"rt", "id": 99}"#, OpCode::Data(Data::Continue), true)));
    assert_eq!(an.reply(99)["code"], "not_in_room");
}

#[test]
fn a_broken_or_oversized_frame_closes_its_socket() {
    let hall = Hall::new();
    let [broken, oversized] = hall.guests(["An", "Bình"]);
    broken.socket.borrow_mut().get_mut().write_all(&[0x8f, 0x00]).unwrap();
    assert_eq!(broken.closed(), Some(1002));
    oversized.write("x".repeat(70_000));
    assert_eq!(oversized.closed(), Some(1009));
}

#[test]
fn a_client_that_stops_reading_is_dropped() {
    let hall = Hall::with_settings("heartbeat_seconds = 600\nrate_limits = 'off'");
    let [an] = hall.guests(["An"]);
    an.socket.borrow().get_ref().set_write_timeout(Some(Duration::from_secs(1))).unwrap();
    // The refusal quotes the unknown type, so each of these makes the hall write as much.
    let request = json!({"id": 1, "type": "x".repeat(60_000)}).to_string();
    eventually("the hall gave up on it", || {
        let _ = an.socket.borrow_mut().send(Message::text(&request));
        hall.log().contains("stopped reading")
    });
    eventually("it showed as offline", || hall.get("players/An")["status"] == "offline");
}

#[test]
fn a_silent_connection_is_noticed_and_its_seat_and_then_its_room_go() {
    let hall = Hall::with_settings("heartbeat_seconds = 3\nseat_seconds = 1");
    let [silent, binh] = hall.guests(["An", "Bình"]);
    let code = seat(&[&silent, &binh]);
    binh.take(|event| event["players"][0]["connected"] == false);
    assert_eq!(each(&binh.event_with("room", "host", "Bình")["players"], "name"), json!(["Bình"]));

    drop(binh);
    eventually("both showed as offline", || {
        each(&hall.get("players")["players"], "status") == json!(["offline", "offline"])
    });
    assert_eq!(hall.connect(&silent.token).refusal("join_room", json!({"code": code})), "no_such_room");
}

#[test]
fn a_second_login_takes_over_the_seat_and_the_old_sockets_close_evicts_nobody() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    let deal = start(&an);
    an.event_with("room", "phase", "playing");
    an.sort(&deal, 2);

    let again = hall.connect(&an.token);
    an.event("replaced");
    assert_eq!(an.closed(), Some(1000));
    drop(an);
    assert_eq!(again.event("deal")["sorted"], json!([2]));
    again.win(&deal);
    assert_eq!(each(&binh.event("result")["players"], "points"), json!([5, 0]));
}

#[test]
fn a_result_that_was_never_read_comes_again_until_it_has_been() {
    let hall = Hall::new();
    let [an, unread] = hall.guests(["An", "Bình"]);
    let result = race(&[&an, &unread]);

    let again = hall.connect(&unread.token);
    assert_eq!(again.take(|_| true)["type"], "room");
    assert_eq!(again.take(|_| true), result);
    // The first round trip reads the hall's ping, and the second follows the pong.
    again.unread();
    again.unread();
    assert_eq!(hall.connect(&unread.token).unread(), json!(["room"]));
}
