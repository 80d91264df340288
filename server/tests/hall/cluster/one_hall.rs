//! Players on different nodes notice no difference.

use reqwest::Method;

use crate::support::*;

#[test]
fn players_on_three_nodes_are_in_one_hall() {
    let cluster = Cluster::new();
    let [an, binh, chi] = [(0, "An"), (1, "Bình"), (2, "Chi")].map(|(node, name)| cluster.guest(node, name));
    assert!(cluster.nodes.iter().all(|node| node.get("hall")["online"] == 3));
    chi.ok("watch_lobby", json!({}));
    chi.ok("watch_players", json!({}));
    let shows =
        |field, values: Value| chi.take(|event| event["type"] == "players" && each(&event["players"], field) == values);
    shows("status", json!(["online", "online", "online"]));
    binh.ok("chat", json!({"channel": "lobby", "text": "Ai chơi không?"}));
    assert_eq!(chi.event("chat")["from"], "Bình");

    let code = binh.ok("create_room", json!({"game": "caro"}))["code"].clone();
    chi.take(|event| event["type"] == "rooms" && event["rooms"][0]["code"] == code);
    binh.ok("invite", json!({"name": "An"}));
    an.ok("answer_invite", json!({"invite": an.event("invited")["invite"], "accept": true}));
    assert_eq!(binh.event("invite_ended")["reason"], "accepted");
    assert_eq!(an.refusal("create_room", json!({"game": "caro"})), "already_in_room");
    chi.ok("spectate", json!({"code": code}));
    binh.ok("start", json!({}));
    shows("status", json!(["playing", "playing", "online"]));
    let [first, second] = if an.event("position")["first"] == "An" { [&an, &binh] } else { [&binh, &an] };
    first.ok("play", json!({"ply": 0, "move": "3,3"}));
    assert_eq!(chi.event("moved")["move"], "3,3");
    second.ok("play", json!({"ply": 1, "move": "4,4"}));
    an.ok("chat", json!({"channel": "room", "text": "Hay!"}));
    assert_eq!(binh.event_with("chat", "channel", "room")["text"], "Hay!");

    // The newest connection takes the seat, wherever it is.
    let (again, seat) = cluster.enter(2, &an.token);
    assert_eq!((seat, an.event("replaced")["type"].clone()), (code, json!("replaced")));
    assert_eq!(again.event("position")["moves"], json!(["3,3", "4,4"]));

    assert!(cluster.nodes.iter().all(|node| node.points("") == json!([])));
    again.ok("resign", json!({}));
    let points = chi.event("result")["players"][0]["points"].clone();
    assert!(cluster.nodes.iter().all(|node| node.points("") == json!([["Bình", points], ["An", 0]])));
    shows("points", json!([0, points, 0]));
    for player in [&again, &binh, &chi] {
        player.refusal("leave_room", json!({}));
    }

    let code = chi.ok("quick_match", json!({"game": "caro"}))["code"].clone();
    assert_eq!(binh.ok("quick_match", json!({"game": "caro"}))["code"], code);
    chi.event_with("room", "code", code);
    chi.take(|event| event["type"] == "position" && event["moves"] == json!([]) && event["clocks"].is_array());
    cluster.nodes[0].admin(&["user", "ban", "Bình"]).unwrap();
    binh.event("banned");
    assert_eq!(each(&chi.event("result")["players"], "outcome"), json!(["win", "loss"]));
    cluster.await_status(0, "Bình", "offline");

    assert_eq!(cluster.nodes[1].call(Method::DELETE, "tokens/current", Some(&again.token), None).0, 204);
    again.event("signed_out");
}

#[test]
fn a_race_crosses_nodes_and_an_account_that_rushes_three_at_once_gets_one_seat() {
    let cluster = Cluster::new();
    let [an, binh, chi] = [(2, "An"), (1, "Bình"), (0, "Chi")].map(|(node, name)| cluster.guest(node, name));
    seat(&[&binh, &an, &chi]);
    // As deep as a request can be, which is too deep once it is wrapped for another node.
    let deep = (0..124).fold(json!(1), |inner, _| json!([inner]));
    assert_eq!(an.refusal("configure", json!({"settings": {"grains": deep}})), "not_host");
    let deal = start(&binh);
    an.win(&deal);
    chi.take(|event| event["type"] == "progress" && event["players"][0]["name"] == "An");
    let id = chi.event("result")["match"].clone();
    binh.ok("leave_room", json!({}));
    an.ok("add_ghost", json!({"match": id, "seat": 1}));
    chi.take(|event| event["type"] == "room" && event["players"][2]["name"] == "An (bóng)");

    let token = cluster.nodes[0].register("Dũng", None);
    let sockets = cluster.nodes.each_ref().map(|node| Player::unknown(&node.address, &token));
    for socket in &sockets {
        socket.send("hello", json!({"protocol": 1, "token": token}));
        let _ = socket.try_send("create_room", json!({"game": "caro"}));
    }
    let seated = sockets
        .iter()
        .filter(|socket| socket.try_take(|reply| reply["id"] == 2).is_ok_and(|reply| reply["type"] == "ok"));
    assert!(seated.count() <= 1);
    let answers = |socket: &&Player| {
        let asked = socket.try_send("unwatch_players", json!({}));
        asked.and_then(|id| socket.try_take(|reply| reply["id"] == id)).is_ok()
    };
    eventually("one socket was left", || sockets.iter().filter(answers).count() == 1);
    // The socket that was seated may have been replaced before it heard so, and then the seat is the last one's.
    let last = sockets.iter().find(answers).unwrap();
    assert_eq!(last.refusal("create_room", json!({"game": "caro"})), "already_in_room");
    assert_eq!(cluster.nodes.iter().map(|node| node.metric("rooms")).sum::<f64>(), 2.0);
}
