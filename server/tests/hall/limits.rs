//! Each limit's refusal, and those whom no limit may keep out.

use std::{
    io::{Read, Write},
    net::{IpAddr, TcpStream},
    thread,
    time::Duration,
};

use reqwest::{
    Method,
    blocking::{RequestBuilder, Response},
};

use crate::support::*;

/// A request from another of loopback's addresses.
fn from(hall: &Hall, host: u8, method: Method, route: &str) -> RequestBuilder {
    let client = client().local_address(IpAddr::from([127, 0, 0, host])).build().unwrap();
    client.request(method, format!("http://{}/api/v1/{route}", hall.address))
}

fn sign_in(hall: &Hall, host: u8, password: &str) -> RequestBuilder {
    from(hall, host, Method::POST, "tokens").json(&json!({"name": "Tấm", "password": password}))
}

#[track_caller]
fn assert_told_to_wait(response: Response, status: u16, code: &str) {
    assert_eq!(response.status(), status);
    assert!(response.headers()["retry-after"].to_str().unwrap().parse::<u32>().unwrap() >= 1);
    assert_eq!(response.json::<Value>().unwrap()["code"], code);
}

#[test]
fn a_guesser_is_stopped_whatever_they_forward_and_locks_nobody_out() {
    let hall = Hall::with_settings("heartbeat_seconds = 600");
    let tam = hall.connect(&hall.register("Tấm", Some(PASSWORD)));
    let failures_until_refused = |host: u8| {
        let guess = |n: usize| sign_in(&hall, host, "a wrong guess").header("X-Forwarded-For", format!("192.0.2.{n}"));
        (0..30).position(|n| guess(n).send().unwrap().status() == 429).unwrap()
    };
    // Once the account is besieged, a new address has fewer tries.
    assert_eq!([2, 3, 4].map(failures_until_refused).map(|count| count < 5), [false, false, true]);
    assert_told_to_wait(sign_in(&hall, 2, PASSWORD).send().unwrap(), 429, "rate_limited");
    assert_eq!(["a slip", PASSWORD].map(|password| sign_in(&hall, 9, password).send().unwrap().status()), [401, 201]);
    assert_eq!(tam.unread(), json!([]));
}

#[test]
fn sixty_pupils_behind_one_address_register_mistype_and_all_get_in() {
    let hall = Hall::with_settings("registration = 'invite'\ninvite_code = 'lớp năm a'\nheartbeat_seconds = 600");
    let teacher = hall
        .connect(hall.post("accounts", json!({"name": "Cô", "invite_code": "lớp năm a"})).1["token"].as_str().unwrap());
    let code = seat(&[&teacher]);
    let pupil = |name: String| {
        let register = |code| hall.post("accounts", json!({"name": name, "password": PASSWORD, "invite_code": code})).0;
        assert_eq!([register("lop nam a"), register("lớp năm a"), hall.sign_in(&name, "mua gat").0], [403, 201, 401]);
        let player = hall.connect(hall.sign_in(&name, PASSWORD).1["token"].as_str().unwrap());
        assert_eq!(hall.call(Method::GET, "leaderboard", Some(&player.token), None).0, 200);
        for _ in 0..2 {
            assert_eq!(
                player.refusal("join_room", json!({"code": if code == "111111" { "222222" } else { "111111" }})),
                "no_such_room"
            );
        }
        player.ok("spectate", json!({"code": code}));
        player
    };
    let _all_in: Vec<Player> = thread::scope(|threads| {
        let pupils: Vec<_> = (0..60).map(|number| threads.spawn(move || pupil(format!("Em {number}")))).collect();
        pupils.into_iter().map(|pupil| pupil.join().unwrap()).collect()
    });
    assert_eq!(hall.get("hall")["online"], 61);
}

#[test]
fn one_who_guesses_room_codes_learns_nothing_more_even_on_a_new_socket() {
    let hall = Hall::new();
    let [host, guesser, friend] = hall.guests(["An", "Bình", "Chi"]);
    let code = seat(&[&host]);
    let mut guesses = (100_000..100_020).map(|guess| guess.to_string()).filter(|guess| code != *guess);
    assert!(guesses.any(|guess| guesser.refusal("join_room", json!({"code": guess})) == "rate_limited"));
    let guesser = hall.connect(&guesser.token);
    let reply = guesser.reply(guesser.send("spectate", json!({"code": code})));
    assert!(reply["code"] == "rate_limited" && reply["retry_after"].as_u64() > Some(0), "{reply}");
    friend.ok("join_room", json!({"code": code}));
}

#[test]
fn requests_and_new_accounts_are_limited_for_each_address() {
    let hall = Hall::with_settings("requests_per_second = 1\naccounts_per_hour = 2");
    let register =
        |host, name| from(&hall, host, Method::POST, "accounts").json(&json!({"name": name})).send().unwrap();
    assert_eq!(["An", "An", "Bình"].map(|name| register(2, name).status()), [201, 409, 201]);
    assert_told_to_wait(register(2, "Chi"), 429, "rate_limited");

    let refused =
        (0..100).map(|_| from(&hall, 3, Method::GET, "hall").send().unwrap()).find(|answer| answer.status() != 200);
    assert_eq!(refused.as_ref().unwrap().headers()["access-control-allow-origin"], "*");
    assert_told_to_wait(refused.unwrap(), 429, "rate_limited");
    assert_eq!(register(4, "Chi").status(), 201);
}

#[test]
fn connections_are_limited_by_address_and_in_all_and_their_places_come_back() {
    for (settings, stranger) in [("connections_per_address = 3", 200), ("max_connections = 3", 503)] {
        let hall = Hall::with_settings(settings);
        let ask = |host| from(&hall, host, Method::GET, "hall").send().unwrap();
        let tokens = ["An", "Bình", "Chi"].map(|name| hall.register(name, None));
        eventually("only the asker was connected", || hall.metric("connections") == 1.0);
        let players = tokens.map(|token| hall.connect(&token));
        let (status, code) = if stranger == 200 { (429, "rate_limited") } else { (503, "hall_full") };
        assert_told_to_wait(ask(1), status, code);
        assert_eq!(ask(2).status(), stranger);

        // Far beyond the limit, a connection is closed before it has said anything.
        let mut silent: Vec<_> = (0..100).map(|_| TcpStream::connect(&hall.address).unwrap()).collect();
        assert!(silent.iter_mut().rev().any(|stream| stream.read(&mut [0; 16]).unwrap() == 0));
        drop((players, silent));
        let again = || from(&hall, 1, Method::GET, "hall").send().is_ok_and(|answer| answer.status() == 200);
        eventually("there was space again", again);
    }
}

#[test]
fn rooms_invites_and_hashes_are_limited() {
    let hall = Hall::with_settings("max_rooms = 1\nmax_hashes = 1");
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an]);
    assert_eq!(binh.refusal("create_room", json!({"game": "caro"})), "hall_full");
    let invited = (0..100).position(|_| an.refusal("invite", json!({"name": "Bình"})) == "rate_limited");
    assert!(invited.unwrap() >= 60);

    let register = |number| {
        hall.request(Method::POST, "/api/v1/accounts")
            .json(&json!({"name": format!("Em {number}"), "password": PASSWORD}))
    };
    let answers: Vec<Response> = thread::scope(|threads| {
        let asked: Vec<_> = (0..20).map(register).map(|request| threads.spawn(|| request.send().unwrap())).collect();
        asked.into_iter().map(|asked| asked.join().unwrap()).collect()
    });
    let (made, refused): (Vec<_>, Vec<_>) = answers.into_iter().partition(|answer| answer.status() == 201);
    assert!(!made.is_empty() && !refused.is_empty());
    for answer in refused {
        assert_told_to_wait(answer, 503, "hall_full");
    }
}

#[test]
fn a_socket_that_sends_too_fast_is_told_so_and_one_that_floods_is_closed() {
    let hall = Hall::with_settings("messages_per_second = 1");
    let [an] = hall.guests(["An"]);
    assert!((0..100).position(|_| an.refusal("watch_lobby", json!({})) == "rate_limited").unwrap() >= 9);
    // Each of these counts as sixty.
    for _ in 0..10 {
        let _ = an.try_send("watch_lobby", json!({"padding": "x".repeat(60_000)}));
    }
    for _ in 0..1000 {
        let _ = an.try_send("watch_lobby", json!({}));
    }
    eventually("it was dropped", || hall.metric(r#"refusals_total{code="flood"}"#) == 1.0);
}

#[test]
fn a_hello_or_a_body_that_never_comes_is_not_waited_for() {
    let hall = Hall::with_settings("hello_seconds = 1");
    let slow = [
        "POST /api/v1/tokens HTTP/1.1\r\nContent-Length: 99",
        "GET /api/v1/hall HTTP/1.1\r\nTransfer-Encoding: chunked",
        "GET /api/v1/hall HTTP/1.1\r\nUpgrade: websocket\r\nConnection: upgrade",
    ];
    let slow = slow.map(|head| {
        let mut stream = TcpStream::connect(&hall.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        write!(stream, "{head}\r\nHost: hall\r\n\r\n").map(|()| stream).unwrap()
    });
    assert_eq!(Player::unknown(&hall.address, "").closed(), Some(1008));
    for (mut stream, status) in slow.into_iter().zip([408, 408, 200]) {
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{answer}");
    }
}
