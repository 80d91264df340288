//! A race of forty, on the teacher's projector and in a pupil's window.

use std::thread;

use crate::support::{template, *};

const FAMILY: [&str; 4] = ["Nguyễn Hoàng", "Trần Thị", "Lê", "Phạm Quốc"];
const GIVEN: [&str; 10] = [
    "Minh Khôi",
    "Ngọc Ánh",
    "Bảo",
    "Thuỳ Dương",
    "Đức Anh",
    "Phương Uyên",
    "Gia Hân",
    "Trường Giang",
    "Vy",
    "Tuấn Kiệt",
];

fn race_of_forty(language: &str, theme: &str, screen: (i32, i32)) {
    let _turn = turn();
    let hall = Hall::new();
    let say = |key: &str| message(language, key);
    let enter = |name: &str, screen| {
        let client = Client::on_screen(screen, hall.data(), language, &["--server", &hall.address, "--profile", name]);
        client.click(&say("enter-as-guest"));
        client.sees(&say("create-room"));
        client.keys("ctrl+comma");
        client.click(&say(theme));
        client.click(&say("back"));
        client
    };
    let teacher = enter("Cô Lan", screen);
    let tam = enter("Tấm", (800, 600));
    let names = Vec::from_iter(FAMILY.iter().flat_map(|family| GIVEN.map(|given| format!("{family} {given}"))));
    let pupils = Vec::from_iter(names[..39].iter().map(|name| hall.bot(name)));
    let stop = |client: &Client, name: &str| {
        client.photograph(&format!("projector-{language}-{name}"));
        client.has_named_everything();
    };

    teacher.click(&say("create-room"));
    pupils[0].ask("watch_lobby", json!({}));
    let code = pupils[0].take(|message| message["rooms"][0].is_object())["rooms"][0]["code"].clone();
    teacher.click(&say("sit-out"));
    teacher.sees(&say("host-watching"));
    for pupil in &pupils {
        pupil.ask("join_room", json!({"code": code}));
    }
    tam.fill(&say("room-code"), &format!("{}\n", code.as_str().unwrap()));
    teacher.click(&format!("{}: 200", say("grains")));
    teacher.click(&format!("{}: 0:30", say("seconds")));
    teacher.sees(&say("hopeless"));
    teacher.click(&say("lock-room"));
    teacher.click(&template(language, "mute-named").replace("{ $name }", "Phạm Quốc Đức Anh"));
    pupils[0].take(|room| room["locked"] == true && room["muted"][0] == "Phạm Quốc Đức Anh");
    stop(&teacher, "0-room");
    teacher.click(&format!("{}: 20", say("grains")));
    teacher.click(&format!("{}: 5:00", say("seconds")));
    teacher.click(&say("projector"));
    teacher.sees(&hall.address);
    let listed = Vec::from_iter(teacher.texts().into_iter().filter(|text| names.contains(text)));
    assert_eq!((listed.len(), &*listed[0], &*listed[38]), (39, "Lê Đức Anh", "Trần Thị Vy"));
    stop(&teacher, "1-gathering");

    teacher.click(&say("start"));
    tam.sees(&say("race-instruction"));
    stop(&tam, "2-countdown");
    thread::scope(|scope| {
        for (nth, pupil) in pupils.iter().enumerate() {
            scope.spawn(move || pupil.sort(if nth < 4 { 20 } else { 2 + nth * 7 % 18 }));
        }
    });
    for pupil in &pupils[..4] {
        pupil.finish();
    }
    teacher.sees(&format!("{} 20/20", names[3]));
    let grains = tam.grains();
    tam.drag_all(&grains[..6]);
    stop(&tam, "3-tray");
    stop(&teacher, "4-road");
    tam.drag_all(&grains[6..]);
    tam.click(&say("done"));
    teacher.sees("Tấm 20/20");
    teacher.click(&say("stop-race"));
    teacher.sees(&say("stop-race-places"));
    teacher.click(&say("stop-race"));

    tam.place(&say("play-again"));
    let (_, top, _, height) = tam.area_of("5/40");
    assert!(top + height < tam.area_of(&say("play-again")).1);
    stop(&tam, "5-result");
    tam.click(&say("play-again"));
    pupils[9].ask("set_ready", json!({"ready": true}));
    teacher.sees(if language == "vi" { "2/40 người" } else { "2 of 40 want another round" });
    stop(&teacher, "6-podium");
    drop(pupils);
    teacher.keys("Escape");
    teacher.sees(&say("play-again"));
}

#[test]
fn a_race_of_forty_in_vietnamese_and_daylight() {
    race_of_forty("vi", "theme-light", (1024, 768));
}

#[test]
fn a_race_of_forty_in_english_and_the_dark() {
    race_of_forty("en", "theme-dark", (1920, 1080));
}

#[test]
fn a_host_is_warned_of_absentees_a_latecomer_queues_and_a_crash_leads_back() {
    let _turn = turn();
    let hall = Hall::new();
    let [an, binh, chi] = ["An", "Bình", "Chi"].map(|name| hall.bot(name));
    let code = an.host(4);
    for bot in [&binh, &chi] {
        bot.ask("join_room", json!({"code": code}));
    }
    an.ask("start", json!({}));
    let late = Client::guest(hall.data(), &hall.address, "Muộn");
    late.click("Join An");
    late.sees("You are in the next round");
    late.photograph("projector-queue");
    an.ask("call_off", json!({}));
    late.sees("The host stopped the race");
    an.ask("hand_over", json!({"name": "Muộn"}));
    late.click("Play again");
    late.sees("In the room: 4 of 40");

    // The window goes without a word.
    drop(late);
    let back = Client::open(hall.data(), "en", &["--profile", "Muộn"]);
    back.place("Back to your room");
    back.focus();
    back.keys("Return");
    drop(chi);
    back.sees("Connection lost");
    back.click("Start");
    back.sees("they lose their seats: Chi.");
    back.click("Wait for them");
    back.click("Hand the room to An");
    back.click("Hand the room over");
    back.sees("Waiting for An to start");
}
