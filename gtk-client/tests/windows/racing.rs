use crate::support::*;

#[test]
fn two_people_race_with_the_mouse_and_the_leaderboard_shows_five_and_nought() {
    let _turn = turn();
    let hall = Hall::new();
    let [an, binh] =
        ["An", "Bình"].map(|name| Client::open(hall.data(), "vi", &["--server", &hall.address, "--profile", name]));
    an.click("Vào làm khách");
    binh.click("Vào làm khách");

    an.click("Mời Bình");
    binh.sees("An mời bạn chơi");
    binh.click("Đồng ý");
    binh.sees("Đang chờ An bắt đầu");
    an.sees("Hãy chọn số hạt và thời gian");
    an.click("Số hạt: 10");
    an.fill("Thời gian (giây)", "345");
    binh.sees("345");
    an.click("Bắt đầu");

    let grains = an.grains();
    assert_eq!(grains.len(), 10);
    binh.drag_all(&binh.grains()[..3]);
    an.sees("3/10");
    assert!(!an.texts().contains(&"Đã xong".to_owned()));
    an.drag_all(&grains);
    an.click("Đã xong");

    an.sees("Bạn thắng rồi!");
    binh.sees("An thắng");
    let entries = &hall.get("leaderboard")["entries"];
    assert_eq!(
        [0, 1].map(|row| json!([entries[row]["name"], entries[row]["points"]])),
        [json!(["An", 5]), json!(["Bình", 0])]
    );

    an.click("Chơi lại");
    an.click("Rời phòng");
    an.sees("5 điểm · Hạng 1");
    binh.click("Chơi lại");
    binh.sees("Cần ít nhất hai người");
}

#[test]
fn grains_sorted_without_a_connection_are_sent_on() {
    let _turn = turn();
    let hall = Hall::new();
    let cable = Cable::to(&hall);
    let rival = hall.bot("Cám");
    let an = Client::guest(hall.data(), &cable.address, "An");
    rival.challenge(&an, "An", 4);
    let grains = an.grains();
    an.drag_all(&grains[..1]);
    rival.event("progress");

    cable.plug(false);
    an.sees("Connection lost. Reconnecting");
    an.drag_all(&grains[1..]);
    an.click("Done!");
    an.sees("Waiting for the result");
    cable.plug(true);
    an.sees("You win!");
    an.loses_sight_of("Reconnecting");
    assert_eq!(hall.get("players/An")["points"], 5);
}

#[test]
fn a_stopped_hall_voids_the_race_and_the_window_finds_it_again() {
    let _turn = turn();
    let mut hall = Hall::new();
    let rival = hall.bot("Cám");
    let an = Client::guest(hall.data(), &hall.address, "An");
    rival.challenge(&an, "An", 4);
    an.sees("Time left");
    hall.stop();
    an.sees("The match was called off");
    an.sees("Reconnecting");
    hall.start(&hall.address.clone());
    an.click("Play again");
    an.sees("It takes two");
}

#[test]
fn closing_the_window_in_a_race_warns_first_and_is_leaving() {
    let _turn = turn();
    let hall = Hall::new();
    let rival = hall.bot("Cám");
    let mut an = Client::guest(hall.data(), &hall.address, "An");
    rival.challenge(&an, "An", 4);
    an.click("Leave");
    an.sees("counts as a loss");
    an.click("Keep playing");
    an.sees("Time left");
    an.click("Close");
    an.click("Leave and lose");
    an.exits();

    rival.sort(4);
    rival.finish();
    let an = &rival.event("result")["players"][1];
    assert_eq!((&an["outcome"], &an["left"]), (&json!("loss"), &json!(true)));
}

#[test]
fn a_room_is_joined_by_its_code_and_a_refusal_names_its_cause() {
    let _turn = turn();
    let hall = Hall::new();
    let host = hall.bot("Cám");
    let an = Client::guest(hall.data(), &hall.address, "An");
    let code = host.host(4);
    for _ in 0..39 {
        host.ask("add_computer", json!({"level": 1}));
    }
    for (typed, message) in
        [("12", "A room code has six digits"), ("000 000", "No room has that code"), (&code, "That room is full")]
    {
        an.fill("Room code", &format!("{typed}\n"));
        an.hears(message);
    }
    host.ask("remove_computer", json!({"name": "Rùa (máy)"}));
    an.fill("Room code", &format!(" {} {}", &code[..3], &code[3..]));
    an.click("Join");
    an.sees("In the room: 40 of 40");
    host.ask("leave_room", json!({}));
    an.hears("You are the host now");
}

#[test]
fn the_player_list_is_live_searchable_and_paged() {
    let _turn = turn();
    let hall = Hall::new();
    for number in 10..70 {
        hall.post("accounts", json!({"name": format!("Pupil {number}")}));
    }
    let an = Client::guest(hall.data(), &hall.address, "An");
    an.sees("Pupil 58");
    an.click("Next page");
    an.sees("Pupil 69");
    an.fill("Search by name", "duc");
    an.sees("Nobody has a name like that");

    let duc = hall.bot("Lê Đức");
    an.click("Invite Lê Đức");
    duc.ask("answer_invite", json!({"invite": duc.event("invited")["invite"], "accept": false}));
    an.hears("Lê Đức declined");
    drop(duc);
    an.sees("Offline");
}
