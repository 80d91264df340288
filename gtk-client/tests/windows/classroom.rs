//! A teacher and thirty pupils.

use std::thread;

use crate::support::*;

#[test]
fn a_race_of_thirty_reads_well_on_the_projector_and_for_a_pupil_and_is_replayed() {
    let _turn = turn();
    let hall = Hall::new();
    let [teacher, tam] = ["Cô giáo", "Tấm"].map(|name| Client::guest(hall.data(), &hall.address, name));
    let pupils: Vec<Bot> = (1..30).map(|number| hall.bot(&format!("Học trò {number}"))).collect();
    teacher.click("Create room");
    teacher.fill("Grains", "30");
    teacher.fill("Time in seconds", "300");
    pupils[0].ask("watch_lobby", json!({}));
    let code = pupils[0].take(|message| message["rooms"][0].is_object())["rooms"][0]["code"].clone();
    teacher.click("I only watch");
    for pupil in pupils.iter() {
        pupil.ask("join_room", json!({"code": code}));
    }
    tam.click("Join Cô giáo");
    tam.sees("Host, watching");
    tam.sees("Go on until everyone finishes");
    teacher.click("End at the first finish");
    tam.sees("End at the first finish");
    teacher.photograph("class-1-room");
    teacher.click("Start");
    thread::scope(|scope| {
        for (pupil, grains) in pupils.iter().zip((2..=30).rev()) {
            scope.spawn(move || pupil.sort(grains));
        }
    });
    tam.flick_all(&tam.grains()[..3], 40);

    tam.sees("Place 28 of 30");
    let names = |client: &Client| client.texts().iter().filter(|text| text.starts_with("Học trò")).count();
    teacher.sees("Học trò 1 is in the lead");
    assert_eq!((names(&tam), names(&teacher)), (5, 29 + 1));
    tam.photograph("class-2-pupil");
    teacher.photograph("class-3-projector");
    teacher.click("Lobby");
    teacher.sees("Leave this room?");
    teacher.click("Cancel");
    pupils[0].finish();
    teacher.sees("Học trò 1 wins");
    teacher.photograph("class-4-result");

    teacher.click("Lobby");
    teacher.sees("Leave this room?");

    tam.sees("Học trò 1 wins");
    tam.click("Lobby");
    tam.click("The profile of Học trò 1");
    tam.sees("5 points · won 1, drew 0, lost 0");
    tam.photograph("class-5-profile");
    tam.click("Replay Tấm nhặt thóc · Won");
    tam.sees("29/30");
    tam.click("Follow Học trò 3");
    eventually("the tray showed what that pupil left", || {
        tam.texts().iter().filter(|text| text.contains(" grain ")).count() == 2
    });
    tam.photograph("class-6-replay");
    tam.click("Race the ghost");
    tam.sees("Học trò 3 (bóng)");
    tam.sees("28/30");
}

#[test]
fn a_spectator_follows_a_board_game_and_takes_the_seat_that_comes_free() {
    let _turn = turn();
    let hall = Hall::new();
    let client = Client::guest(hall.data(), &hall.address, "Chi");
    let [an, binh] = ["An", "Bình"].map(|name| hall.bot(name));
    let code = an.ask("create_room", json!({"game": "caro"}))["code"].clone();
    binh.ask("join_room", json!({"code": code}));
    an.ask("start", json!({}));
    client.click("Watch An");
    let first = if an.event("position")["first"] == "An" { &an } else { &binh };
    first.ask("play", json!({"ply": 0, "move": "4,4"}));
    client.sees("Move 1: E5");
    client.photograph("class-7-board");
    binh.ask("leave_room", json!({}));
    client.click("Back to the room");
    client.click("Take a seat");
    client.sees("In the room: 2 of 2");
}

#[test]
fn a_finisher_waits_for_the_others_and_sees_their_own_place_in_the_smallest_window() {
    let _turn = turn();
    let hall = Hall::new();
    let an = Client::guest(hall.data(), &hall.address, "An");
    let [first, last] = ["Nguyễn Hoàng Minh Khôi", "Cám"].map(|name| hall.bot(name));
    let code = first.host(4);
    first.ask("configure", json!({"settings": {"until": "all"}}));
    last.ask("join_room", json!({"code": code}));
    an.sees("until everyone finishes");
    an.click("Join Nguyễn Hoàng Minh Khôi");
    an.sees("Go on until everyone finishes");
    an.resize(800, 600);
    first.ask("start", json!({}));
    first.sort(4);
    first.finish();
    an.drag_all(&an.grains());
    an.click("Done!");
    an.sees("Waiting for the others");
    an.photograph("class-6-waiting");
    last.sort(4);
    last.finish();

    an.sees("You finished too");
    an.place("Play again");
    an.photograph("class-7-podium");
    let (_, top, _, height) = an.area_of("2/3");
    assert!(top + height < an.area_of("Play again").1);
}
