//! A node is stopped on purpose, while its players and its Lobby are asked something without pause.

use std::{
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    thread::scope,
};

use rustix::process::Signal;

use crate::support::*;

/// A player who comes back when their socket closes, and asks again what was not answered, as the clients do.
struct Persistent<'a> {
    player: Player,
    spare_node: &'a str,
}

impl Persistent<'_> {
    fn ask(&mut self, kind: &str, fields: Value) -> Value {
        loop {
            let asked = self.player.try_send(kind, fields.clone());
            match asked.and_then(|id| self.player.try_take(|reply| reply["id"] == id)) {
                Ok(reply) => {
                    self.player.inbox.take();
                    return reply["code"].clone();
                }
                Err(_) => eventually("hello was answered", || {
                    let entered = Player::try_enter(self.spare_node, &self.player.token);
                    entered.map(|(player, _)| self.player = player).is_some()
                }),
            }
        }
    }
}

#[test]
fn no_move_line_or_new_room_is_refused_while_the_lobbys_node_stops() {
    let mut cluster = Cluster::new();
    let [an, binh, chi, dung] =
        [(0, "An"), (1, "Bình"), (1, "Chi"), (2, "Dũng")].map(|(node, name)| cluster.guest(node, name));
    let code = &an.ok("create_room", json!({"game": "caro"}))["code"];
    binh.ok("join_room", json!({"code": code}));
    an.ok("start", json!({}));
    let pair = if an.event("position")["first"] == "An" { [an, binh] } else { [binh, an] };

    let spare_node = &cluster.nodes[2].address.clone();
    let persistent = |player| Persistent { player, spare_node };
    let turns = [(); 3].map(|()| AtomicUsize::new(0));
    let open = AtomicBool::new(true);
    let goes_on = |asker: usize| {
        turns[asker].fetch_add(1, SeqCst);
        open.load(SeqCst)
    };
    scope(|threads| {
        threads.spawn(|| {
            let mut pair = pair.map(persistent);
            // After the first time the move is stale, which only its room can know.
            while goes_on(0) {
                for (seat, kind, fields) in [
                    (0, "play", json!({"ply": 0, "move": "1,1"})),
                    (1, "chat", json!({"channel": "room", "text": "Good move"})),
                ] {
                    let refusal = pair[seat].ask(kind, fields);
                    assert!(refusal.is_null() || refusal == "stale_ply", "{kind}: {refusal}");
                }
            }
            assert_eq!(pair[1].ask("play", json!({"ply": 1, "move": "2,2"})), Value::Null);
        });
        threads.spawn(|| {
            let chi = chi;
            while goes_on(1) {
                chi.ok("chat", json!({"channel": "lobby", "text": "Anyone?"}));
                chi.event("chat");
            }
        });
        threads.spawn(|| {
            let dung = dung;
            while goes_on(2) {
                dung.ok("create_room", json!({"game": "caro"}));
                dung.ok("leave_room", json!({}));
                dung.inbox.take();
            }
        });
        let _closing = Closing(&open);
        let all_go_on = || {
            let before = turns.each_ref().map(|count| count.load(SeqCst));
            eventually("each was answered", || turns.iter().zip(before).all(|(now, then)| now.load(SeqCst) > then + 5));
        };
        all_go_on();
        assert!(cluster.nodes[0].stop(Signal::TERM));
        eventually("it had gone", || cluster.nodes[1..].iter().all(|node| node.metric("nodes") == 2.0));
        all_go_on();
    });
}

#[test]
fn a_board_game_starts_on_a_node_that_is_waiting_for_its_races() {
    let mut cluster = Cluster::new();
    let [an, binh, chi, dung] = ["An", "Bình", "Chi", "Dũng"].map(|name| cluster.guest(0, name));
    seat(&[&chi, &dung]);
    let deal = start(&chi);
    let code = &an.ok("create_room", json!({"game": "caro"}))["code"];
    cluster.nodes[0].signal(Signal::TERM);
    an.event("stopping");
    binh.ok("join_room", json!({"code": code}));
    an.ok("start", json!({}));
    let game = an.event("position")["match"].clone();
    chi.win(&deal);
    assert!(cluster.nodes[0].exits());
    assert_eq!(cluster.enter(1, &binh.token).0.event("position")["match"], game);
}
