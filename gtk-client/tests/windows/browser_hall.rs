//! A browser in a contest, and at the hall's pages.

use crate::support::*;

/// A game of Caro that the first of the two wins.
fn beat(winner: &Bot, loser: &Bot) {
    let code = winner.ask("create_room", json!({"game": "caro"}))["code"].clone();
    winner.ask("configure", json!({"settings": {"host_side": "first"}}));
    loser.ask("join_room", json!({"code": code}));
    winner.ask("start", json!({}));
    for ply in 0..9 {
        [winner, loser][ply % 2].ask("play", json!({"ply": ply, "move": format!("{},{}", 7 + ply / 2, 9 + ply % 2)}));
    }
    for player in [winner, loser] {
        player.event("result");
        player.ask("leave_room", json!({}));
    }
}

#[test]
fn a_phone_signs_in_by_a_contests_link_is_seated_and_watches_the_other_table() {
    let _turn = turn();
    let hall = Hall::new();
    let bots = ["An", "Bình", "Chi"].map(|name| hall.bot(name));
    hall.post("accounts", json!({"name": "Tấm", "password": "12345678"}));
    hall.post_as(&bots[0], "contests", json!({"name": "Hội <b>thi", "game": "co_tuong", "format": "swiss"}));
    for bot in &bots {
        hall.post_as(bot, "contests/1/entrants", json!({}));
    }
    let phone = Browser::new(PHONE, "en");
    phone.go(&format!("http://{}/play?contest=1", hall.address));
    phone.fill("Your name", "Tấm");
    phone.press("Enter as a guest");
    phone.sees("has that name already");
    phone.forgive("409");
    phone.press("I have an account");
    phone.fill("Password", "12345678");
    phone.press("Sign in");
    phone.sees("Hội <b>thi");
    phone.press("I want to play");
    phone.sees("You have entered.");

    let round = hall.post_as(&bots[0], "contests/1/rounds", json!({}));
    assert_eq!(round["rounds"][0]["pairings"][1]["first"], "Tấm");
    phone.sees("Your turn");
    phone.drag(&[phone.on_board(7, 7), phone.on_board(4, 7)]);
    assert_eq!(bots[1].event("moved")["move"], "h2e2");
    bots[1].ask("resign", json!({}));
    phone.sees("Bình resigned.");
    phone.press("Back to the standings");
    phone.sees("Your rank: 1. Your score: 1.");
    phone.look("c0-contest");
    phone.press("Watch An – Chi");
    phone.sees("An to move");
    phone.reload();
    phone.sees("An to move");
    bots[0].ask("play", json!({"ply": 0, "move": "b2e2"}));
    phone.sees("Chi to move");

    let other = Browser::new(DESKTOP, "en");
    other.go(&format!("http://{}/contests/1", hall.address));
    other.sees("1–0");
    bots[2].ask("resign", json!({}));
    eventually("the page followed", || other.text().matches("1–0").count() == 2);
    phone.sees("An wins");
    other.press("Play");
    other.press("I have an account");
    other.fill("Your name", "Tấm");
    other.fill("Password", "12345678");
    other.key("Enter");
    other.sees("The organiser starts the next round.");
    phone.sees("You have signed in somewhere else.");
}

#[test]
fn the_leaderboard_leads_to_players_matches_and_contests_on_a_phone_and_a_desktop() {
    let _turn = turn();
    let hall = Hall::new();
    let [an, binh] = ["Nguyễn Hoàng Minh Khôi", "H'Hen Niê"].map(|name| hall.bot(name));
    hall.post_as(&an, "contests", json!({"name": "Hội thi lớp 7B", "game": "nhat_thoc", "format": "series"}));
    for bot in [&an, &binh] {
        hall.post_as(bot, "contests/1/entrants", json!({}));
    }
    hall.post_as(&an, "contests/1/rounds", json!({}));
    for bot in [&an, &binh] {
        bot.sort(20);
        bot.finish();
    }
    for bot in [&an, &binh] {
        bot.event("result");
        bot.event("left");
    }
    for [winner, loser] in [[&an, &binh], [&binh, &an], [&an, &binh]] {
        beat(winner, loser);
    }

    for (device, language) in [(PHONE, "vi"), (DESKTOP, "en")] {
        let browser = Browser::new(device, language);
        browser.go(&format!("http://{}/", hall.address));
        browser.sees("Hội thi lớp 7B");
        browser.look("d0-leaderboard");
        browser.press("Nguyễn Hoàng Minh Khôi");
        browser.sees(&message(language, "best-times"));
        assert_eq!(browser.centres(".plot polyline").len(), 1);
        browser.look("d1-player");
        browser.follow(".list li:nth-child(2) a");
        browser.sees("9: L10");
        browser.key("ArrowLeft");
        browser.sees("8: K11");
        browser.look("d2-game");

        browser.press(&message(language, "leaderboard"));
        browser.follow("a[href*=contests]");
        browser.sees(&named(language, "heat", "1"));
        browser.look("d3-contest");
        browser.follow("a[href*=matches]");
        browser.sees("0/20");
        browser.key("ArrowRight");
        browser.sees("1/20");
        assert_eq!(browser.centres(".grain").len(), 19);
        browser.look("d4-race");
        browser.go(&format!("http://{}/players/Nobody", hall.address));
        browser.sees(&message(language, "web-not-found"));
        browser.forgive("404");
        browser.look("d5-missing");
    }
}

#[test]
fn another_site_can_frame_the_leaderboard_but_not_the_game() {
    let _turn = turn();
    let hall = Hall::new();
    beat(&hall.bot("An"), &hall.bot("Bình"));
    // Another hall's page that has no policy of its own stands for the school's site.
    let school = Hall::new();
    let browser = Browser::new(DESKTOP, "en");
    browser.go(&format!("http://{}/healthz", school.address));
    browser.forgive("favicon");
    let frame = |path: &str| {
        let tag = format!("<iframe src='http://{}{path}' width='100%' height='520'></iframe>", hall.address);
        browser.read(&format!("document.body.innerHTML = {tag:?}"));
    };

    frame("/?embed=1");
    eventually("the table showed", || browser.framed_text().contains("Bình"));
    browser.look("d6-framed");
    frame("/play");
    browser.forgive("frame-ancestors");
}

#[test]
fn a_dead_link_keeps_the_seat_and_the_back_button_leads_out_one_step_at_a_time() {
    let _turn = turn();
    let hall = Hall::new();
    let an = hall.bot("An");
    let code = an.ask("create_room", json!({"game": "caro"}))["code"].as_str().unwrap().to_owned();
    let browser = Browser::guest(DESKTOP, &hall.address, "Tấm");
    browser.go(&format!("http://{}/play?room={code}", hall.address));
    browser.sees("Waiting for An");
    let dead = if code == "111111" { "222222" } else { "111111" };
    for kind in ["room", "watch"] {
        browser.go(&format!("http://{}/play?{kind}={dead}", hall.address));
        browser.sees(&message("en", "error-no-such-room"));
        browser.sees("Waiting for An");
    }

    let is_chatting = || browser.read("document.activeElement.name === 'text'") == true;
    browser.press("Chat");
    eventually("the chat had the focus", is_chatting);
    browser.key("Escape");
    eventually("the chat closed", || !is_chatting());
    browser.press("Chat");
    eventually("the chat had the focus", is_chatting);
    browser.read("history.back()");
    eventually("the chat closed", || !is_chatting());
    browser.sees("Waiting for An");
    browser.read("history.back()");
    browser.sees("Quick match");
    assert_eq!(browser.read("location.search"), "");
}

#[test]
fn a_racer_hears_a_contests_call_and_a_new_rival_ends_an_old_result() {
    let _turn = turn();
    let hall = Hall::new();
    let [an, binh] = ["An", "Bình"].map(|name| hall.bot(name));
    let phone = Browser::guest(PHONE, &hall.address, "Tấm");
    phone.press("Caro");
    phone.press(&message("en", "create-room"));
    phone.sees("Room code");
    let code = phone.read("new URLSearchParams(location.search).get('room')");
    an.ask("join_room", json!({"code": code}));
    phone.sees("An");
    phone.press("Start");
    an.event("position");
    an.ask("leave_room", json!({}));
    phone.sees("You win");
    binh.ask("join_room", json!({"code": code}));
    phone.sees(&message("en", "start-ready"));
    binh.ask("leave_room", json!({}));
    phone.press("Leave");

    hall.post_as(&an, "contests", json!({"name": "Hội thi", "game": "caro", "format": "swiss"}));
    hall.post_as(&an, "contests/1/entrants", json!({}));
    phone.go(&format!("http://{}/play?contest=1", hall.address));
    phone.press("I want to play");
    phone.sees("You have entered.");
    phone.read("history.back()");
    phone.press(&message("en", "play-computer"));
    eventually("the race showed", || !phone.centres(".basket").is_empty());
    hall.post_as(&an, "contests/1/rounds", json!({}));
    phone.sees("Your match in Hội thi is ready.");
    phone.look("c1-called");
    phone.press("Leave");
    phone.press("Leave");
    an.event("position");
}
