//! A teacher's lesson, from the class list to the printed result, and a club's evening.

use std::{collections::BTreeMap, fs, path::Path, process::Command, thread};

use calamine::Reader;
use serde_json::Value;

use crate::support::{template, *};

const FAMILY: [&str; 3] = ["Nguyễn Hoàng", "Trần Thị", "Phạm Quốc"];
const GIVEN: [&str; 10] = ["Khôi", "Ánh", "Bảo", "Dương", "Đức", "Uyên", "Hân", "Giang", "Vy", "Kiệt"];
const TAM: &str = "Lê Thị Tấm";

type Pupils = BTreeMap<String, Bot>;

fn class_list() -> String {
    let names = FAMILY.iter().flat_map(|family| GIVEN.map(|given| format!("{family};{given}")));
    let rows = names.chain(["Lê Thị;Tấm".to_owned()]).zip(1..).map(|(name, number)| format!("{number};{name};2014\n"));
    format!("DANH SÁCH LỚP 7B\n\nSTT;Họ đệm;Tên;Năm sinh\n{}\nGiáo viên chủ nhiệm\n", String::from_iter(rows))
}

fn stop(client: &Client, name: &str) {
    client.photograph(&format!("festival-{name}"));
    client.has_named_everything();
}

fn keeper(screen: (i32, i32), data: &Path, address: &str, language: &str, theme: &str) -> Client {
    let added = admin(data, &["user", "add", "Cô Lan"]);
    admin(data, &["user", "promote", "Cô Lan"]);
    let client = sign_in(screen, data, address, language, "Cô Lan", added.split_whitespace().last().unwrap());
    client.keys("ctrl+comma");
    client.click(&message(language, theme));
    client.click(&message(language, "back"));
    client
}

fn sign_in(screen: (i32, i32), data: &Path, address: &str, language: &str, name: &str, password: &str) -> Client {
    let client = Client::on_screen(screen, data, language, &["--server", address, "--profile", name]);
    client.click(&message(language, "mode-sign-in"));
    client.fill(&message(language, "password"), &format!("{password}\n"));
    client.sees(&message(language, "create-room"));
    client
}

/// Each name with its password.
fn read_slips(teacher: &Client) -> BTreeMap<String, String> {
    let texts = teacher.texts();
    let is_password = |text: &str| text.len() == 8 && text.parse::<u32>().is_ok();
    texts.array_windows().filter(|[_, text]| is_password(text)).map(|pair| pair.clone().into()).collect()
}

/// Each table's two players, first mover first, once their game has begun.
fn tables(pupils: &Pupils, contest: &Value) -> Vec<[String; 2]> {
    let pairings = contest["rounds"].as_array().unwrap().last().unwrap()["pairings"].as_array().unwrap().iter();
    let names = pairings.filter_map(|pairing| Some([pairing["first"].as_str()?, pairing["second"].as_str()?]));
    let tables = Vec::from_iter(names.map(|names| names.map(str::to_owned)));
    for pupil in tables.iter().flatten().filter_map(|name| pupils.get(name)) {
        pupil.event("position");
    }
    tables
}

fn play_opening(pupils: &Pupils, tables: &[[String; 2]]) {
    for (nth, names) in tables.iter().enumerate().filter(|(_, names)| names.iter().all(|name| name != TAM)) {
        for ply in 0..4 {
            let cell = format!("{},{}", 6 + ply + nth % 5, 7 + ply * nth % 4);
            pupils[&names[ply % 2]].ask("play", json!({"ply": ply, "move": cell}));
        }
    }
}

/// The later name resigns, but never Tấm.
fn finish_games(pupils: &Pupils, tables: &[[String; 2]]) {
    for names in tables {
        let loser = &pupils[names.iter().max().unwrap()];
        loser.ask("resign", json!({}));
    }
}

#[test]
fn a_teacher_goes_from_a_class_list_to_a_printed_result_although_the_hall_is_killed() {
    let _turn = turn();
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path();
    let server = Served::on_loopback(data, &[]);
    let address = server.address.clone();
    let teacher = keeper((1920, 1080), data, &address, "en", "theme-dark");
    fs::write(data.join("7B.csv"), class_list()).unwrap();

    teacher.click("Classes");
    teacher.click("Import a class list");
    teacher.click("Choose a file…");
    teacher.choose_file(&data.join("7B.csv"), "Open");
    teacher.sees("31 names");
    teacher.sees("“DANH SÁCH LỚP 7B”");
    stop(&teacher, "a1-import");
    teacher.click("Make 31 accounts");
    teacher.click("Save and print the slips…");
    teacher.choose_file(&data.join("slips.html"), "Save");
    teacher.hears("slips.html has been saved");
    let mut slips = read_slips(&teacher);
    let printed = fs::read_to_string(data.join("slips.html")).unwrap();
    assert!(slips.len() == 31 && slips.iter().all(|(name, secret)| printed.contains(name) && printed.contains(secret)));
    let tam = sign_in((800, 600), data, &address, "vi", TAM, &slips.remove(TAM).unwrap());
    let pupils = slips.iter().map(|(name, password)| (name.clone(), Bot::sign_in(&address, name, password)));
    let mut pupils = Pupils::from_iter(pupils);

    teacher.choose_from_menu("Contests");
    teacher.click("New contest");
    teacher.fill("The contest’s name", "Hội thi <7B>");
    teacher.click("Grains: 20");
    stop(&teacher, "a2-draft");
    teacher.click("Make the contest");
    teacher.click("Enter a group");
    teacher.click("7B");
    teacher.sees("31 entrants");
    teacher.click("Projector");
    teacher.sees(&address);
    stop(&teacher, "a3-entrants");
    for round in 1..=3 {
        teacher.click(&format!("Start round {round}"));
        thread::scope(|scope| {
            for pupil in pupils.values() {
                scope.spawn(move || pupil.sort(20));
            }
        });
        tam.drag_all(&tam.grains());
        tam.click(&message("vi", "done"));
        teacher.sees("Tấm 20/20");
        pupils.values().for_each(Bot::finish);
        teacher.sees(if round < 3 { "The organiser starts the next round." } else { "The winner: Lê Thị Tấm" });
        stop(&teacher, &format!("a4-series-{round}"));
        stop(&tam, &format!("a5-pupil-{round}"));
    }
    tam.sees(&named("vi", "champion", TAM));
    stop(&tam, "a6-winner");
    teacher.keys("Escape");
    teacher.click("Spreadsheet…");
    teacher.choose_file(&data.join("results.xlsx"), "Save");
    teacher.hears("results.xlsx has been saved");
    let sheet =
        calamine::open_workbook_auto(data.join("results.xlsx")).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let winner = sheet.rows().find(|row| row[0] == 1.0).unwrap();
    assert!(winner[1] == TAM && winner.contains(&93.0.into()), "{winner:?}");
    teacher.click("Print…");
    teacher.choose_file(&data.join("results.html"), "Save");
    teacher.hears("results.html has been saved");
    assert_eq!(fs::read_to_string(data.join("results.html")).unwrap().matches(" prize<").count(), 3);
    stop(&teacher, "a7-ended");

    teacher.choose_from_menu("Contests");
    teacher.click("New contest");
    teacher.click("Caro");
    teacher.click("Rounds: 3");
    teacher.click("Make the contest");
    teacher.click("Enter a group");
    teacher.click("7B");
    teacher.sees("31 entrants");
    let swiss = || get(&address, "contests/2");
    let start = |round: u32, pupils: &Pupils| {
        teacher.click(&format!("Start round {round}"));
        teacher.sees("15 games to go.");
        let tables = tables(pupils, &swiss());
        play_opening(pupils, &tables);
        tables
    };
    let first = start(1, &pupils);
    finish_games(&pupils, &first[..5]);
    teacher.sees("10 games to go.");
    teacher.click("Boards");
    teacher.place(&format!("Watch {}", first[9].join(" – ")));
    stop(&teacher, "b1-boards");
    teacher.click("Projector");
    stop(&teacher, "b2-projected-boards");
    teacher.keys("Escape");

    server.kill();
    teacher.sees("Reconnecting");
    let _server = Served::start(Command::new(program("hoilang-server")), data, &["--listen", &address]);
    for pupil in pupils.values_mut() {
        *pupil = Bot::connect(&address, &pupil.token);
    }
    for pupil in first[5..].iter().flatten().filter_map(|name| pupils.get(name)) {
        pupil.event("position");
    }
    finish_games(&pupils, &first[5..]);
    for round in 2..=3 {
        let tables = start(round, &pupils);
        stop(&tam, &format!("b3-pupil-{round}"));
        finish_games(&pupils, &tables);
    }
    teacher.sees("The winner: ");
    let scores = swiss()["standings"].as_array().unwrap().clone();
    assert_eq!(scores.iter().map(|line| line["score"].as_f64().unwrap()).sum::<f64>(), 3.0 * 16.0);
    teacher.click("Cross-table");
    stop(&teacher, "b4-cross-table");
    teacher.click("Projector");
    teacher.click("Standings");
    stop(&teacher, "b5-podium");
    tam.sees(&message("vi", "champion"));
    stop(&tam, "b6-pupil-end");
}

#[test]
fn a_club_plays_a_knockout_and_its_keeper_keeps_order() {
    let _turn = turn();
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path();
    let server = Served::on_loopback(data, &[]);
    let say = |key: &str| message("vi", key);
    let lan = keeper((800, 600), data, &server.address, "vi", "theme-light");
    stop(&lan, "c0-lobby");

    lan.click(&say("keeping"));
    lan.click(&say("import-list"));
    lan.fill(&say("paste-names"), "An\nBinh\nChi\nDung\nAn\nGiang");
    lan.sees(&say("name-was-taken"));
    lan.fill(&say("group-name"), "CLB");
    stop(&lan, "c1-pasted");
    lan.click("Tạo 6 tài khoản");
    lan.place(&say("save-slips"));
    let mut slips = read_slips(&lan);
    stop(&lan, "c2-slips");
    lan.click(&say("back"));
    lan.click(&say("slips-leave"));
    lan.place(&named("vi", "reset-named", "Chi"));
    stop(&lan, "c3-group");
    let chi = sign_in((800, 600), data, &server.address, "en", "Chi", &slips.remove("Chi").unwrap());
    let members = slips.iter().map(|(name, password)| (name.clone(), Bot::sign_in(&server.address, name, password)));
    let members = Pupils::from_iter(members);

    lan.click(&say("send-notice"));
    lan.fill(&say("notice"), "<b>Vao cho\n");
    chi.sees("<b>Vao cho");
    chi.click("OK");
    lan.click(&named("vi", "manage-named", "Binh"));
    stop(&lan, "c4-manage");
    lan.click(&say("keeper-mute"));
    lan.click(&say("for-good"));
    eventually("Binh was muted", || {
        members["Binh"].try_to("chat", json!({"channel": "lobby", "text": "a"}))["code"] == "muted"
    });

    lan.choose_from_menu(&say("contests"));
    lan.click(&say("new-contest"));
    lan.click("Caro");
    lan.click(&say("format-knockout"));
    stop(&lan, "c5-draft");
    lan.click(&say("create-contest"));
    lan.click(&say("enter-group"));
    lan.click("CLB");
    lan.sees("Giang");
    stop(&lan, "c6-entrants");
    for round in 1..=3 {
        lan.click(&named("vi", "start-round", &round.to_string()));
        lan.sees(&template("vi", "round-of").replace("{ $number }", &round.to_string()).replace("{ $rounds }", "3"));
        let tables = tables(&members, &get(&server.address, "contests/1"));
        for [first, second] in &tables {
            if round == 2 && first != "Chi" && second != "Chi" {
                lan.click(&say("tab-round"));
                stop(&lan, "c7-round");
                lan.click(&format!("{}: {first} – {second}", say("set-result")));
                lan.click(&named("vi", "wins", second));
            } else {
                members.get(second).unwrap_or_else(|| &members[first]).ask("resign", json!({}));
            }
        }
    }
    chi.sees("resigned");
    stop(&chi, "c8-won");
    chi.sees("The winner: Chi");
    lan.click(&say("tab-bracket"));
    stop(&lan, "d1-bracket");
    let (left, _, width, _) = lan.area_of(&format!("{};", say("tab-bracket")));
    assert!(left + width <= 800, "the bracket runs from {left} for {width}");
    lan.click(&say("projector"));
    stop(&lan, "d2-projected-bracket");
    lan.keys("Escape");
    lan.place(&say("spreadsheet"));
    lan.click(&say("back"));
    lan.place(&say("new-contest"));
    stop(&lan, "d3-list");

    lan.click(&say("back"));
    lan.click(&say("keeping"));
    lan.click(&say("record"));
    lan.sees(&format!("{} · Binh", say("did-mute")));
    stop(&lan, "d4-record");
    lan.click(&named("vi", "open-named", "CLB"));
    lan.click(&say("sign-out-group"));
    lan.click(&say("sign-out"));
    chi.is_on("Your name");
    stop(&chi, "d5-signed-out");
}
