//! What one player can do to another, and to the hall.

use crate::support::*;

#[test]
fn a_host_keeps_out_whom_they_have_blocked_even_while_away_and_whom_they_have_kicked_until_they_invite_them() {
    let hall = Hall::new();
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    an.ok("block", json!({"name": "Chi"}));
    let room = json!({"code": seat(&[&an, &binh])});
    assert_eq!(["join_room", "spectate"].map(|way| chi.refusal(way, room.clone())), ["blocked"; 2]);

    assert_eq!(binh.refusal("kick", json!({"name": "Nobody"})), "not_host");
    an.ok("kick", json!({"name": "BÌNH"}));
    binh.event("left");
    assert_eq!(binh.refusal("join_room", room.clone()), "blocked");
    an.ok("invite", json!({"name": "Bình"}));
    binh.ok("answer_invite", json!({"invite": binh.event("invited")["invite"], "accept": true}));

    drop(an);
    eventually("the host was offline", || hall.get("players/An")["status"] == "offline");
    assert_eq!(chi.refusal("join_room", room), "blocked");
}

#[test]
fn a_block_in_the_middle_of_a_game_stops_offers_until_it_is_lifted() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    caro(&an, &binh);
    binh.ok("block", json!({"name": "An"}));
    assert_eq!(an.refusal("offer", json!({"kind": "draw"})), "blocked");
    binh.ok("unblock", json!({"name": "An"}));
    an.ok("offer", json!({"kind": "draw"}));
}

#[test]
fn a_player_who_will_not_move_can_be_claimed_against_after_the_halls_own_time() {
    let hall = Hall::with_settings("stall_seconds = 1");
    let [an, binh] = hall.guests(["An", "Bình"]);
    let ([staller, waiter], _) = begun_caro(&an, &binh);
    assert_eq!(
        [staller, waiter].map(|player| player.event_with("moved", "ply", 1)["claimable_in_ms"].clone()),
        [1000; 2]
    );
    eventually("the claim was upheld", || waiter.refusal("claim", json!({})).is_null());
    assert_eq!(staller.event("result")["reason"], "claimed");
}

#[test]
fn a_new_name_cannot_pass_for_another_however_it_is_given() {
    let hall = Hall::new();
    for name in ["Đức", "Dức", "Tấm", "Hoa", "H'Hen Niê", "Công Tằng Tôn Nữ Nguyễn Thị Hoàng Bảo An"]
    {
        hall.register(name, None);
    }
    for twin in ["\u{d0}ức", "\u{422}ấm", "Ｈｏａ", "H’Hen Niê"] {
        for password in [None, Some(PASSWORD)] {
            assert_eq!(hall.post("accounts", json!({"name": twin, "password": password})).1["code"], "name_taken");
        }
        assert!(hall.admin(&["user", "add", twin]).unwrap_err().contains("is taken"));
        assert!(hall.admin(&["user", "rename", "Dức", twin]).unwrap_err().contains("is taken"));
    }
    assert_eq!(each(&hall.get("players?q=hen")["players"], "name"), json!(["H'Hen Niê"]));
}

#[test]
fn a_start_just_after_a_ban_says_so() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    an.ok("create_room", json!({"game": "caro"}));
    binh.ok("join_room", json!({"code": an.event("room")["code"]}));
    // As the hall sees a ban until it has read the notice.
    hall.database.open().execute("UPDATE accounts SET banned_at = 1 WHERE name = 'Bình'");
    assert_eq!(an.refusal("start", json!({})), "player_changed");
}

fn count_until_limited(player: &Player, mut request: impl FnMut(usize) -> (&'static str, Value)) -> usize {
    let is_limited = |turn: &usize| {
        let (kind, fields) = request(*turn);
        let refusal = player.refusal(kind, fields);
        assert!(refusal.is_null() || refusal == "rate_limited", "{refusal}");
        player.inbox.take();
        !refusal.is_null()
    };
    (0..2000).find(is_limited).unwrap()
}

#[test]
fn what_one_account_can_store_or_make_others_hear_is_bounded() {
    let hall = Hall::with_settings("messages_per_second = 100000");
    let [an, binh, chi] = hall.guests(["An", "Bình", "Chi"]);
    for _ in 0..100 {
        an.ok("unblock", json!({"name": "Chi"}));
    }
    let blocks = count_until_limited(&an, |turn| (["block", "unblock"][turn % 2], json!({"name": "Chi"})));
    assert!((30..60).contains(&blocks), "{blocks}");

    seat(&[&binh]);
    let changes = count_until_limited(&binh, |turn| ("set_private", json!({"private": turn % 2 == 0})));
    assert!((290..400).contains(&changes), "{changes}");

    chi.ok("create_room", json!({"game": "co_tuong"}));
    chi.ok("share_screen", json!({}));
    let games = [["b0c2", "b9c7", "c2b0", "c7b9"], ["h0g2", "h9g7", "g2h0", "g7h9"]];
    // The capture at the end keeps the repetitions from ending the game.
    let games = games.map(|round| [round.repeat(500), vec!["h2h9", "i9h9"]].concat());
    let positions =
        count_until_limited(&chi, |turn| ("set_position", json!({"moves": games[turn % 2], "first": "Chi"})));
    assert!((30..50).contains(&positions), "{positions}");
}
