//! The server's side of a test: a real hall, players without windows, and a cable to pull.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
};

use serde_json::Value;
use tempfile::TempDir;
use tungstenite::Message;

use super::*;

pub struct Hall {
    running: Option<hoilang_server::Hall>,
    pub address: String,
    folder: TempDir,
}

impl Hall {
    pub fn new() -> Self {
        let mut hall = Self { running: None, address: String::new(), folder: tempfile::tempdir().unwrap() };
        hall.start("127.0.0.1:0");
        hall
    }

    /// A folder for the clients' files.
    pub fn data(&self) -> &Path {
        self.folder.path()
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    pub fn start(&mut self, address: &str) {
        let running =
            hoilang_server::start(hoilang_server::Config::new(address.parse().unwrap(), self.data().join("hall.db")))
                .unwrap();
        self.address = running.address().to_string();
        self.running = Some(running);
    }

    pub fn get(&self, route: &str) -> Value {
        get(&self.address, route)
    }

    pub fn post(&self, route: &str, body: Value) -> Value {
        http().post(self.url(route)).json(&body).send().unwrap().json().unwrap()
    }

    /// As that player.
    pub fn post_as(&self, bot: &Bot, route: &str, body: Value) -> Value {
        http()
            .post(self.url(route))
            .bearer_auth(bot.token.as_str().unwrap())
            .json(&body)
            .send()
            .unwrap()
            .json()
            .unwrap()
    }

    fn url(&self, route: &str) -> String {
        format!("http://{}/api/v1/{route}", self.address)
    }

    pub fn bot(&self, name: &str) -> Bot {
        Bot::guest(&self.address, name)
    }
}

pub fn get(address: &str, route: &str) -> Value {
    http().get(format!("http://{address}/api/v1/{route}")).send().unwrap().json().unwrap()
}

pub(super) fn http() -> reqwest::blocking::Client {
    let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
    reqwest::blocking::Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}

/// A player without a window. Its thread keeps answering the hall's pings.
pub struct Bot {
    pub token: Value,
    requests: mpsc::Sender<Value>,
    heard: Arc<Mutex<Vec<Value>>>,
}

impl Bot {
    pub fn guest(address: &str, name: &str) -> Self {
        let account = http().post(format!("http://{address}/api/v1/accounts")).json(&json!({"name": name})).send();
        Self::connect(address, &account.unwrap().json::<Value>().unwrap()["token"])
    }

    pub fn sign_in(address: &str, name: &str, password: &str) -> Self {
        let asking = http().post(format!("http://{address}/api/v1/tokens"));
        let signed_in = asking.json(&json!({"name": name, "password": password})).send().unwrap();
        Self::connect(address, &signed_in.json::<Value>().unwrap()["token"])
    }

    pub fn connect(address: &str, token: &Value) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        let (mut socket, _) = tungstenite::client(format!("ws://{address}/api/v1/ws"), stream).unwrap();
        socket.get_ref().set_read_timeout(Some(Duration::from_millis(20))).unwrap();
        let (requests, queued) = mpsc::channel::<Value>();
        let heard = Arc::<Mutex<Vec<Value>>>::default();
        let inbox = heard.clone();
        thread::spawn(move || {
            while Arc::strong_count(&inbox) > 1 {
                for request in queued.try_iter() {
                    let _ = socket.send(Message::text(request.to_string()));
                }
                match socket.read() {
                    Ok(Message::Text(text)) => inbox.lock().unwrap().push(serde_json::from_str(&text).unwrap()),
                    Err(tungstenite::Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
                    Err(_) => return,
                    Ok(_) => {}
                }
            }
        });
        let bot = Self { token: token.clone(), requests, heard };
        bot.ask("hello", json!({"protocol": 1, "token": token}));
        bot
    }

    /// The reply, whether it is `ok` or an error.
    pub fn try_to(&self, kind: &str, mut fields: Value) -> Value {
        fields["type"] = kind.into();
        fields["id"] = 1.into();
        self.requests.send(fields).unwrap();
        self.take(|message| message["id"] == 1)
    }

    #[track_caller]
    pub fn ask(&self, kind: &str, fields: Value) -> Value {
        let reply = self.try_to(kind, fields);
        assert_eq!(reply["type"], "ok", "{reply}");
        reply
    }

    #[track_caller]
    pub fn take(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let take = || {
            let mut heard = self.heard.lock().unwrap();
            heard.iter().position(&wanted).map(|at| heard.remove(at))
        };
        poll(take).unwrap_or_else(|| panic!("it did not come; there was {:?}", self.heard.lock().unwrap()))
    }

    #[track_caller]
    pub fn event(&self, kind: &str) -> Value {
        self.take(|message| message["type"] == kind)
    }

    /// Opens a room for a race of this many grains, and gives its code.
    pub fn host(&self, grains: u32) -> String {
        let code = self.ask("create_room", json!({"game": "nhat_thoc"}))["code"].as_str().unwrap().to_owned();
        self.ask("configure", json!({"settings": {"grains": grains, "seconds": 600}}));
        code
    }

    /// Invites an English-speaking client to a race, and starts it.
    pub fn challenge(&self, client: &Client, name: &str, grains: u32) {
        self.host(grains);
        self.ask("invite", json!({"name": name}));
        client.click("Accept");
        self.take(|message| message["players"][1]["name"] == name);
        self.ask("start", json!({}));
    }

    /// Sorts the first grains of the next deal, once its countdown has ended.
    pub fn sort(&self, count: usize) {
        let deal = self.event("deal");
        self.take(|message| message["phase"] == "playing");
        for grain in 0..count {
            self.ask("sort", json!({"grain": grain, "basket": deal["grains"][grain]}));
        }
    }

    pub fn finish(&self) {
        eventually("the finish was believed", || self.try_to("finish", json!({}))["type"] == "ok");
    }
}

/// A way to a hall that can be unplugged.
pub struct Cable {
    pub address: String,
    plugged_in: Arc<AtomicBool>,
    streams: Arc<Mutex<Vec<TcpStream>>>,
}

impl Cable {
    pub fn to(hall: &Hall) -> Self {
        let (listener, hall): (_, SocketAddr) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), hall.address.parse().unwrap());
        let cable = Self {
            address: listener.local_addr().unwrap().to_string(),
            plugged_in: Arc::new(true.into()),
            streams: Arc::default(),
        };
        let plugged_in = cable.plugged_in.clone();
        let streams = cable.streams.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten().filter(|_| plugged_in.load(Ordering::SeqCst)) {
                let far = TcpStream::connect(hall).unwrap();
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let mut from = from.try_clone().unwrap();
                    let mut to = to.try_clone().unwrap();
                    let plugged_in = plugged_in.clone();
                    thread::spawn(move || {
                        let mut buffer = [0; 8192];
                        while let Ok(count @ 1..) = from.read(&mut buffer) {
                            if plugged_in.load(Ordering::SeqCst) && to.write_all(&buffer[..count]).is_err() {
                                break;
                            }
                        }
                        to.shutdown(Shutdown::Both)
                    });
                }
                streams.lock().unwrap().push(near);
            }
        });
        cable
    }

    /// Loses all that is sent, and tells neither end.
    pub fn fray(&self) {
        self.plugged_in.store(false, Ordering::SeqCst);
    }

    pub fn plug(&self, plugged_in: bool) {
        self.plugged_in.store(plugged_in, Ordering::SeqCst);
        for stream in self.streams.lock().unwrap().drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }
}
