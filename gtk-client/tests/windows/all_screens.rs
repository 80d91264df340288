//! Every screen in both languages, with every control named. `make screenshots` photographs each stop.
//!
//! These are the longest tests. They run in the order of their names, so this name starts them early.

use crate::support::*;

/// Has a few people play, so that the lists have something to show.
fn liven_up(hall: &Hall) -> [Bot; 3] {
    for name in ["Nguyễn Thị Ánh Tuyết", "Ỗn Ẫm", "Thằng Bờm"] {
        hall.post("accounts", json!({"name": name}));
    }
    let [cam, but, cuoi] = ["Cám", "Ông Bụt", "Chú Cuội"].map(|name| hall.bot(name));
    let code = cam.host(4);
    for bot in [&but, &cuoi].iter() {
        bot.ask("join_room", json!({"code": code}));
    }
    cam.ask("start", json!({}));
    but.sort(4);
    but.finish();
    for bot in [&cam, &cuoi] {
        bot.sort(0);
    }
    for bot in [&cam, &but, &cuoi] {
        bot.event("result");
        bot.ask("leave_room", json!({}));
    }
    [cam, but, cuoi]
}

/// A `small` tour is in the dark, and in a window of 800 by 600, which no screen may stretch.
fn tour(language: &str, small: bool) {
    let _turn = turn();
    let hall = Hall::new();
    let say = |key: &str| template(language, key);
    let other = if language == "vi" { "en" } else { "vi" };
    let cable = Cable::to(&hall);
    let [cam, but, _cuoi] = liven_up(&hall);
    let tam = Client::open(hall.data(), other, &["--profile", "Tấm"]);
    small.then(|| tam.resize(800, 600));
    let size = tam.frame();
    let click = |key: &str| tam.click(&say(key));
    let look = |name: &str| {
        tam.photograph(&format!("{language}-{name}"));
        tam.has_named_everything();
        tam.clips_nothing();
        assert_eq!(tam.frame(), size, "at {name}");
    };
    let stop = |name: &str, key: &str| {
        tam.sees(say(key).split(" {").next().unwrap());
        look(name);
    };

    tam.click(if language == "vi" { "Tiếng Việt" } else { "English" });
    click("settings");
    small.then(|| click("theme-dark"));
    stop("00-settings", "no-speaker");
    tam.keys("F10");
    stop("00-menu", "stop-music");
    tam.keys("Escape");
    tam.choose_from_menu(&say("shortcuts"));
    stop("00-shortcuts", "keys-sow");
    tam.focus();
    tam.keys("Escape");
    click("back");
    stop("01-home", "play-here");
    click("how-to-play");
    stop("02-how-to-play", "help-win");
    tam.click("Ô ăn quan");
    stop("02-how-to-play-o-an-quan", "help-sow-end");
    tam.click("Caro");
    stop("02-how-to-play-caro", "help-caro-six");
    tam.click("Cờ tướng");
    stop("02-how-to-play-co-tuong", "help-notation");
    click("back");
    click("about");
    stop("03-about", "about-tale");
    click("back");
    click("join-hall");
    tam.fill(&say("hall-address"), &format!("{}\n", cable.address));
    click("mode-register");
    click("register");
    stop("05-sign-in", "error-weak-password");
    click("mode-guest");
    click("enter-as-guest");
    click("home");
    click("join-hall");
    stop("04-join", "known-halls");
    tam.click(&say("enter-named-as").replace("{ $name }", &cable.address).replace("{ $player }", "Tấm"));
    tam.sees(&say("create-room"));

    but.host(4);
    but.ask("invite", json!({"name": "Tấm"}));
    stop("06-lobby", "decline");
    click("decline");
    tam.click(&format!("{} Cám", say("invite")));
    stop("07-room-waiting", "start-needs-players");
    cam.ask("answer_invite", json!({"invite": cam.event("invited")["invite"], "accept": true}));
    tam.click(&format!("{}: 50", say("grains")));
    tam.click(&format!("{}: 5:00", say("seconds")));
    stop("08-room", "start-ranked");
    click("start");
    stop("09-countdown", "time-left");

    let grains = tam.grains();
    cam.sort(14);
    tam.flick_all(&grains[..19], 40);
    tam.carry(grains[19].at, Point(grains[19].basket.0 + 40, grains[19].basket.1 - 55));
    stop("10-race", "time-left");
    tam.let_go();
    click("leave-race");
    stop("11-leave", "forfeit-body");
    click("keep-playing");
    cable.plug(false);
    tam.flick_all(&tam.grains(), 40);
    stop("12-sorted-offline", "link-lost");
    cable.plug(true);
    click("done");
    stop("13-result", "you-win");
    click("leaderboard");
    tam.sees("Chú Cuội");
    stop("14-leaderboard", "board-mine");
    click("back");
    click("play-again");
    tam.click(&format!("{} {}", say("add-computer"), say("speed-fast")));
    tam.click(&format!("{}: 200", say("grains")));
    stop("15-room-for-three", "start-unranked");
    click("start");
    tam.click_at(tam.grains()[0].at);
    stop("16-two-hundred", "time-left");
    click("leave-race");
    click("forfeit");

    tam.choose("Ô ăn quan", &say("play-computer"));
    click("young-mandarin-on");
    stop("17-o-an-quan-room", "base-seconds");
    click("start");
    stop("18-throw", "throw-chant");
    eventually("the throw was decided", || {
        tam.click_if_it_can_be(&say("rock"));
        tam.click_if_it_can_be(&say("hint"))
    });
    tam.sees(&message(language, "hint-move"));
    stop("19-o-an-quan-hint", "hint");
    let pit = tam.places("a pit", |name| name.starts_with(say("pit").split('{').next().unwrap()))[0].1;
    tam.click_at(pit);
    stop("19-o-an-quan", "choose-direction");
    let caption = tam.follow(&say("choose-direction"));
    let sowing = say("step-sow");
    click("sow-right");
    eventually("the sowing was told", || caption() == sowing);
    look("19-o-an-quan-sowing");
    click("lobby");
    stop("19-unsaved", "unsaved-body");
    click("close-unsaved");

    tam.choose("Caro", &say("one-screen"));
    tam.click(&format!("{}: 5:00", say("base-seconds")));
    stop("20-caro-room", "rule-free");
    click("start");
    stop("20-caro-replace", "replace-kept-heading");
    click("replace-kept");
    tam.mark("9,9 10,9");
    click("pause-game");
    stop("20-caro-paused", "paused");
    click("resign");
    stop("20-caro-resign", "who-resigns");
    click("keep-playing");
    click("resume-game");
    tam.mark("10,10 8,8 11,11 9,10 12,12 11,8 13,13");
    stop("20-caro", "ending-five");
    click("lobby");
    click("chat");
    stop("21-chat", "chat-empty");
    click("chat");
    stop("22-lobby", "create-room");
    click("my-profile");
    stop("23-profile", "best-times");
    tam.click_at(tam.places("a replay", |name| name.contains("Tấm nhặt thóc ·"))[0].1);
    stop("23-replay", "race-ghost");
    click("back");
    tam.sees(&say("best-times"));
    tam.focus();
    tam.keys("Escape");
    tam.choose("Cờ tướng", &say("play-computer"));
    click("start");
    let points = tam.points(false);
    tam.drag_piece(&points, "h2e2");
    tam.sees(say("move-named").replace("{ $number }", "2").split('{').next().unwrap());
    tam.click_at(points("e2"));
    stop("24-co-tuong", "your-turn");
    click("look");
    stop("25-co-tuong-look", "look-notation");
}

#[test]
fn every_screen_speaks_vietnamese() {
    tour("vi", true);
}

#[test]
fn every_screen_speaks_english() {
    tour("en", false);
}
