//! A hall that somebody else runs.

use std::{
    fs,
    io::{self, BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    process::Command,
    sync::mpsc,
    thread,
};

use crate::support::*;

#[test]
fn over_tls_a_player_is_invited_exports_is_banned_and_at_last_deletes_the_account() {
    let _turn = turn();
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let [own, other] = [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap());
    fs::write(file("chain.pem"), own.cert.pem()).unwrap();
    fs::write(file("key.pem"), own.signing_key.serialize_pem()).unwrap();
    fs::write(file("authority.pem"), other.cert.pem()).unwrap();
    let terms =
        "--tls-certificate chain.pem --tls-key key.pem --registration invite --invite-code hoilang-5a --guests off";
    let hall = Served::on_loopback(folder.path(), &terms.split(' ').collect::<Vec<_>>());

    let lan = Client::trusting(&file("authority.pem"), folder.path(), &["--server", &hall.address]);
    lan.sees("cannot be trusted");
    lan.photograph("internet-1-certificate");
    fs::copy(file("chain.pem"), file("authority.pem")).unwrap();
    lan.fill("The hall’s address", &format!("{}\n", hall.address));
    lan.fill("Your name", "Lan\nlan's password\nlan's password\nhoilang-5b\n");
    lan.sees("The invite code is wrong");
    lan.photograph("internet-2-invite");
    lan.fill("Invite code", "hoilang-5a\n");
    lan.click("Leaderboard");
    lan.sees("No ranked match");
    lan.click("Back");

    lan.choose_from_menu("Export my data…");
    lan.choose_file(&file("mine.json"), "Save");
    lan.hears("Your data is saved");
    assert!(fs::read_to_string(file("mine.json")).unwrap().contains(r#""name": "Lan""#));

    admin(folder.path(), &["user", "rename", "Lan", "Mai Lan"]);
    lan.sees("Mai Lan");
    admin(folder.path(), &["user", "ban", "Mai Lan"]);
    lan.sees("This account is banned");
    admin(folder.path(), &["user", "unban", "Mai Lan"]);
    lan.fill("Password", "lan's password\n");
    lan.sees("Create room");

    lan.choose_from_menu("Delete my account…");
    lan.fill("Current password", "not her password");
    lan.click("Delete");
    lan.sees("The current password is wrong");
    lan.photograph("internet-3-delete");
    lan.fill("Current password", "lan's password");
    lan.click("Delete");
    lan.hears("Your account has been deleted");
    lan.sees("Join a hall");
    assert!(!admin(folder.path(), &["user", "list"]).contains("Lan"));
}

#[test]
fn a_secret_goes_beyond_the_local_network_in_the_clear_only_after_a_warning() {
    let _turn = turn();
    let network = Network::new("203.0.113");
    let folder = tempfile::tempdir().unwrap();
    let _hall = network.server(0, folder.path(), &[]);
    let lan = network.client(1, folder.path(), "Lan");
    lan.click("Join a hall");
    lan.fill("The hall’s address", "203.0.113.1:9000\n");
    lan.click("Enter as a guest");
    lan.sees("Go on unencrypted?");
    lan.click("Cancel");
    lan.click("New account");
    lan.fill("Password", "lan's password\nlan's password\n");
    lan.sees("Go on unencrypted?");
    lan.photograph("internet-4-warning");
    lan.click("Cancel");
    lan.loses_sight_of("unencrypted");
    assert!(!admin(folder.path(), &["user", "list"]).contains("Lan"));
    lan.fill("Repeat the password", "lan's password\n");
    lan.click("Go on anyway");
    lan.sees("Create room");
}

/// A proxy that leads only to that hall, whatever it is asked for. Gives its URL, and the heads of the requests.
fn proxy_to(hall: String) -> (String, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (heard, heads) = mpsc::channel();
    let url = format!("http://lan:secret@{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut near in listener.incoming().flatten() {
            let head = BufReader::new(&near).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            let _ = heard.send(head.collect::<String>());
            let far = TcpStream::connect(&hall).unwrap();
            near.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            for (from, to) in [(&near, &far), (&far, &near)] {
                let mut from = from.try_clone().unwrap();
                let mut to = to.try_clone().unwrap();
                thread::spawn(move || io::copy(&mut from, &mut to));
            }
        }
    });
    (url, heads)
}

#[test]
fn a_hall_with_openssls_plain_certificate_is_reached_over_ipv6_and_through_a_proxy() {
    let _turn = turn();
    let folder = tempfile::tempdir().unwrap();
    let making = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out chain.pem -subj /CN=hall.test";
    assert!(Command::new("openssl").args(making.split(' ')).current_dir(&folder).output().unwrap().status.success());
    let flags = ["--listen", "[::1]:0", "--tls-certificate", "chain.pem", "--tls-key", "key.pem"];
    let hall = Served::start(Command::new(program("hoilang-server")), folder.path(), &flags);
    let (proxy, heads) = proxy_to(hall.address.clone());
    for (name, proxy, address) in [("An", "", hall.address.as_str()), ("Lan", &proxy, "hall.test:8484")] {
        let flags = ["--server", &format!("https://{address}"), "--profile", name];
        let client = Client::behind_proxy(proxy, &folder.path().join("chain.pem"), folder.path(), &flags);
        client.click("Enter as a guest");
        client.sees("Create room");
    }
    let heads = Vec::from_iter(heads.try_iter());
    let is_right =
        |head: &String| head.starts_with("CONNECT hall.test:8484 ") && head.contains("Basic bGFuOnNlY3JldA==");
    // One for the requests, and one for the socket.
    assert!(heads.len() >= 2 && heads.iter().all(is_right), "{heads:?}");
}

#[test]
fn the_daily_cap_shows_before_the_start_and_a_stop_is_announced() {
    let _turn = turn();
    let folder = tempfile::tempdir().unwrap();
    let hall = Served::on_loopback(folder.path(), &["--daily-cap", "1"]);
    let an = Client::guest(folder.path(), &hall.address, "An");
    let binh = Bot::guest(&hall.address, "Bình");
    binh.ask("create_room", json!({"game": "caro"}));
    binh.ask("invite", json!({"name": "An"}));
    an.click("Accept");
    binh.take(|room| room["players"][1]["name"] == "An");
    binh.ask("start", json!({}));
    binh.take(|room| room["phase"] == "playing");
    let an_starts = binh.event("position")["first"] == "An";
    if !an_starts {
        binh.ask("play", json!({"ply": 0, "move": "0,0"}));
    }
    an.sees("Your turn");
    an.mark("5,5");
    if an_starts {
        binh.ask("play", json!({"ply": 1, "move": "0,0"}));
    }
    binh.ask("resign", json!({}));
    an.sees("No points for the next match");
    an.photograph("internet-5-rematch");
    binh.ask("leave_room", json!({}));

    binh.host(4);
    binh.ask("invite", json!({"name": "An"}));
    an.click("Accept");
    an.sees("No points: these players");
    an.resize(800, 600);
    an.photograph("internet-5-cap");

    binh.ask("start", json!({}));
    hall.terminate();
    an.sees("The hall will stop soon");
    binh.sort(4);
    an.photograph("internet-6-stopping");
    binh.finish();
    an.sees("The hall has stopped");
    an.sees("earns no points");
    an.photograph("internet-7-stopped");
}
