//! What each player sees when a node, or NATS, fails.

use rustix::process::Signal;

use crate::support::*;

const COME_AGAIN: Option<u16> = Some(1012);

/// A game with clocks on the host's node, with one move made. Gives the players, the one to move first, and that move.
fn timed_game<'a>(host: &'a Player, guest: &'a Player) -> ([&'a Player; 2], Value) {
    game_of(600, host, guest)
}

fn game_of<'a>(seconds: u32, host: &'a Player, guest: &'a Player) -> ([&'a Player; 2], Value) {
    let code = &host.ok("create_room", json!({"game": "caro"}))["code"];
    guest.ok("join_room", json!({"code": code}));
    host.ok("configure", json!({"settings": {"base_seconds": seconds}}));
    host.ok("start", json!({}));
    let host_begins = host.event("position")["first"] == host.event("room")["host"];
    let [first, second] = if host_begins { [host, guest] } else { [guest, host] };
    first.ok("play", json!({"ply": 0, "move": "1,1"}));
    guest.event("position");
    ([second, first], second.event("moved"))
}

#[test]
fn a_killed_nodes_games_resume_its_races_are_void_and_its_players_go_offline() {
    let mut cluster = Cluster::new();
    let [an, binh, chi, dung, em, giang] = [(0, "An"), (1, "Bình"), (0, "Chi"), (2, "Dũng"), (1, "Em"), (2, "Giang")]
        .map(|(node, name)| cluster.guest(node, name));
    let ([mover, waiter], moved) = timed_game(&an, &binh);
    seat(&[&chi, &dung]);
    let race = start(&chi)["match"].clone();
    let ([bystander, _], _) = timed_game(&em, &giang);

    // It is the oldest, so the Lobby goes with it.
    cluster.nodes[0].stop(Signal::KILL);
    bystander.ok("play", json!({"ply": 1, "move": "2,2"}));
    assert_eq!([binh.closed(), dung.closed()], [COME_AGAIN; 2]);
    assert!(cluster.nodes.iter().any(|node| node.log().contains("its lease is cut short")));
    let (waiter, code) = cluster.enter(2, &waiter.token);
    let position = waiter.event("position");
    assert_eq!(
        (&position["moves"], &position["clocks"], &position["paused"]),
        (&json!(["1,1"]), &moved["clocks"], &json!(true))
    );
    cluster.enter(1, &mover.token).0.ok("play", json!({"ply": 1, "move": "2,2"}));
    assert_eq!(waiter.event("moved")["move"], "2,2");

    let (dung, seat) = cluster.enter(2, &dung.token);
    assert_eq!((dung.event("voided")["match"].clone(), seat), (race, Value::Null));
    dung.ok("spectate", json!({"code": code}));
    assert_eq!(cluster.nodes[2].get("players/Chi")["status"], "offline");
    // The new Lobby has learnt who sits where, and nobody else was disturbed.
    assert_eq!(giang.refusal("create_room", json!({"game": "caro"})), "already_in_room");
    em.ok("chat", json!({"channel": "room", "text": "Still here"}));
    assert_eq!(giang.event("chat")["from"], "Em");
}

#[test]
fn a_paused_node_stores_and_announces_nothing_for_the_rooms_that_it_lost_and_joins_again() {
    let cluster = Cluster::new();
    let [an, binh, chi, dung] = ["An", "Bình", "Chi", "Dũng"].map(|name| cluster.guest(1, name));
    let ([mover, waiter], _) = timed_game(&an, &binh);
    seat(&[&chi, &dung]);
    let deal = start(&chi);
    chi.event_with("room", "phase", "playing");
    for grain in 0..4 {
        chi.sort(&deal, grain);
    }
    dung.take(|event| event["type"] == "progress" && event["players"][0]["sorted"] == 4);
    cluster.await_status(0, "Chi", "playing");
    let stale = [&an, &binh, &chi, &dung];
    for player in stale.iter() {
        player.unread();
    }

    cluster.nodes[1].signal(Signal::STOP);
    mover.send("play", json!({"ply": 1, "move": "9,9"}));
    waiter.send("resign", json!({}));
    chi.send("finish", json!({}));
    cluster.await_status(0, "Chi", "offline");
    assert!(cluster.nodes.iter().all(|node| !node.log().contains("its lease is cut short")));
    let (moving, _) = cluster.enter(0, &mover.token);
    moving.ok("play", json!({"ply": 1, "move": "2,2"}));

    cluster.nodes[1].signal(Signal::CONT);
    for player in stale {
        player.closed();
        assert_eq!(*player.inbox.borrow(), [Value::Null; 0]);
    }
    cluster.await_whole();
    let (waiting, _) = cluster.enter(1, &waiter.token);
    assert_eq!(waiting.event("position")["moves"], json!(["1,1", "2,2"]));
    let sql = cluster.nodes[0].database.open();
    assert_eq!(
        sql.texts("SELECT game || ' ' || status FROM matches ORDER BY game"),
        ["caro running", "nhat_thoc void"]
    );
    assert_eq!(sql.texts("SELECT data FROM match_events WHERE data LIKE '%9,9%' AND kind = 'entry'"), [""; 0]);
}

/// Has the other player move if it is their turn. Gives how many moves have then been made.
fn pass_turn_to(player: &Player, [mover, _]: [&Player; 2]) -> usize {
    if std::ptr::eq(mover, player) {
        return 1;
    }
    mover.ok("play", json!({"ply": 1, "move": "2,2"}));
    2
}

#[test]
fn a_players_clock_stands_still_while_their_own_node_restarts_or_hangs() {
    let mut cluster = Cluster::new();
    let [an, binh, chi, dung] =
        [(0, "An"), (1, "Bình"), (0, "Chi"), (2, "Dũng")].map(|(node, name)| cluster.guest(node, name));
    pass_turn_to(&binh, timed_game(&an, &binh).0);
    assert!(cluster.nodes[1].stop(Signal::TERM));
    assert_eq!(an.event_with("position", "paused", true)["to_move"], "Bình");

    // With 3 s left, the flag is due before the line counts as broken.
    let ply = pass_turn_to(&dung, game_of(5, &chi, &dung).0);
    let code = chi.event("room")["code"].clone();
    eventually("time ran short", || {
        chi.unread();
        chi.ok("join_room", json!({"code": code}));
        let clocks = chi.event("position")["clocks"].clone();
        clocks.as_array().unwrap().iter().any(|clock| clock["ms"].as_u64() < Some(3000))
    });
    cluster.nodes[2].signal(Signal::STOP);
    chi.event_with("position", "paused", true);
    cluster.enter(0, &dung.token).0.ok("play", json!({"ply": ply, "move": "3,3"}));
}

#[test]
fn the_database_refuses_a_node_that_still_believes_in_its_lease() {
    let cluster = Cluster::new();
    let [an, binh] = ["An", "Bình"].map(|name| cluster.guest(2, name));
    let ([mover, _], _) = timed_game(&an, &binh);
    let sql = cluster.nodes[0].database.open();
    // The pause is too short for the node's own clock to warn it.
    cluster.nodes[2].signal(Signal::STOP);
    sql.execute(&format!("UPDATE leases SET expires_at = 0 WHERE epoch = {}", Cluster::epoch(&cluster.nodes[2])));
    let id = mover.send("play", json!({"ply": 1, "move": "9,9"}));
    cluster.nodes[2].signal(Signal::CONT);
    assert!(mover.try_take(|reply| reply["id"] == id).ok().is_none_or(|reply| reply["type"] == "error"));
    assert_eq!(cluster.enter(0, &mover.token).0.event("position")["moves"], json!(["1,1"]));
}

#[test]
fn without_nats_a_room_on_one_node_plays_on_and_the_others_are_told_and_catch_up() {
    let mut cluster = Cluster::new();
    let [an, binh, chi, dung, em] =
        [(1, "An"), (1, "Bình"), (1, "Chi"), (2, "Dũng"), (2, "Em")].map(|(node, name)| cluster.guest(node, name));
    let ([mover, waiter], _) = timed_game(&an, &binh);
    let ply = pass_turn_to(&chi, timed_game(&chi, &dung).0);
    em.ok("watch_players", json!({"q": "An"}));
    let [giang, hoa] = ["Giang", "Hoa"].map(|name| cluster.guest(2, name));
    let (far_game, _) = timed_game(&giang, &hoa);

    cluster.nats.crash();
    assert_eq!(dung.closed(), COME_AGAIN);
    chi.take(|event| event["type"] == "room" && event["players"][1]["connected"] == false);
    chi.ok("play", json!({"ply": ply, "move": "3,3"}));
    let stopped = chi.event_with("position", "paused", true)["clocks"].clone();
    assert_eq!(cluster.nodes[2].hello(&dung.token), "node_unreachable");
    assert_eq!(em.refusal("create_room", json!({"game": "caro"})), "node_unreachable");

    // One who drops out now has no way back, so their clock stops too.
    pass_turn_to(&hoa, far_game);
    drop(hoa);
    giang.event_with("position", "paused", true);

    mover.ok("play", json!({"ply": 1, "move": "2,2"}));
    waiter.ok("resign", json!({}));
    let winner = mover.event("result")["players"].as_array().unwrap().iter().any(|player| player["outcome"] == "win");
    assert!(winner && cluster.nodes[2].points("").as_array().unwrap().len() == 2);
    an.ok("leave_room", json!({}));
    drop(binh);

    cluster.nats.start();
    let (dung, _) = cluster.enter(2, &dung.token);
    let position = dung.event_with("position", "paused", false);
    assert_eq!((&position["moves"][ply], &position["clocks"]), (&json!("3,3"), &stopped));
    dung.ok("play", json!({"ply": ply + 1, "move": "4,4"}));
    chi.event_with("moved", "move", "4,4");
    em.take(|event| event["type"] == "players" && event["players"][0]["wins"] != event["players"][0]["losses"]);
    an.ok("create_room", json!({"game": "caro"}));
    cluster.await_status(2, "Bình", "offline");
}

#[test]
fn a_stopping_node_hands_over_its_games_and_its_waiting_rooms() {
    let mut cluster = Cluster::new();
    let [an, binh, chi, dung, em] =
        [(0, "An"), (1, "Bình"), (0, "Chi"), (2, "Dũng"), (2, "Em")].map(|(node, name)| cluster.guest(node, name));
    let ([mover, waiter], moved) = timed_game(&an, &binh);
    let code = seat(&[&chi, &dung]);
    chi.ok("configure", json!({"settings": {"grains": 7, "seconds": 70}}));
    chi.ok("add_computer", json!({"level": 2}));
    chi.ok("invite", json!({"name": "Em"}));
    em.ok("watch_lobby", json!({}));

    assert!(cluster.nodes[0].stop(Signal::TERM));
    assert_eq!([chi.closed(), dung.closed()], [Some(1001), COME_AGAIN]);
    assert_eq!(em.event("invite_ended")["reason"], "withdrawn");
    assert_eq!(cluster.enter(2, &waiter.token).0.event("position")["clocks"], moved["clocks"]);
    cluster.enter(1, &mover.token).0.ok("play", json!({"ply": 1, "move": "2,2"}));

    let (chi, seat) = cluster.enter(2, &chi.token);
    let room = chi.event("room");
    assert_eq!(
        (seat, &room["host"], &room["settings"]),
        (code.clone(), &json!("Chi"), &json!({"grains": 7, "seconds": 70}))
    );
    assert_eq!(each(&room["players"], "computer"), json!([null, null, 2]));
    em.ok("join_room", json!({"code": code}));
    chi.ok("start", json!({}));
    em.take(|event| {
        event["type"] == "rooms" && event["rooms"][0]["code"] == code && event["rooms"][0]["playing"] == true
    });
}

#[test]
#[ignore = "for make soak"]
fn a_node_that_alone_has_lost_nats_hands_its_rooms_over() {
    let postgres = Postgres::new();
    let hosts = [own_address(), own_address()];
    let routed = |own: &str, other: &str| {
        Nats::new(
            own,
            &format!(
                "cluster {{ name: hall, listen: \"{own}:16222\", no_advertise: true, routes: [\"nats://{other}:16222\"] }}"
            ),
        )
    };
    let mut doomed = routed(&hosts[0], &hosts[1]);
    let nats = routed(&hosts[1], &hosts[0]);
    let database = Database::on(&postgres.url);
    let nodes = [&doomed, &nats, &nats].map(|nats| {
        let mut node = Cluster::node(&database, &format!("nats = 'nats://{}'", nats.address));
        node.await_opening();
        node
    });
    let cluster = Cluster { nodes, nats, postgres };
    cluster.await_whole();
    let [an, binh] = [(0, "An"), (1, "Bình")].map(|(node, name)| cluster.guest(node, name));
    let ([mover, _], _) = timed_game(&an, &binh);
    doomed.crash();
    cluster.enter(2, &mover.token).0.ok("play", json!({"ply": 1, "move": "2,2"}));
    doomed.start();
    cluster.await_whole();
}
