use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command},
};

use reqwest::{
    Method,
    blocking::{Client, RequestBuilder},
};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::*;

/// `hoilang-server serve`, with all its files in `folder`.
pub fn serve(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoilang-server"));
    command.arg("serve").current_dir(folder).env("XDG_DATA_HOME", folder).env_remove("RUST_LOG");
    command
}

pub struct Hall {
    pub folder: TempDir,
    pub address: String,
    process: Child,
    http: Client,
}

impl Hall {
    pub fn new() -> Self {
        Self::with_settings("")
    }

    pub fn with_settings(toml: &str) -> Self {
        let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("hall.toml"), toml).unwrap();
        let (process, address) = launch(folder.path());
        Self {
            folder,
            address,
            process,
            http: Client::builder().no_proxy().tls_certs_only([]).pool_max_idle_per_host(0).build().unwrap(),
        }
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("hall.db")
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Says whether it exited cleanly.
    pub fn stop(&mut self, signal: Signal) -> bool {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
        self.process.wait().unwrap().success()
    }

    pub fn start_again(&mut self) {
        (self.process, self.address) = launch(self.folder.path());
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("http://{}{path}", self.address))
    }

    /// The status and the JSON body of a call below `/api/v1/`.
    pub fn call(&self, method: Method, route: &str, token: Option<&str>, body: Option<Value>) -> (u16, Value) {
        let mut request = self.request(method, &format!("/api/v1/{route}"));
        if let Some(token) = token {
            request = request.bearer_auth(token);
        }
        if let Some(body) = body {
            request = request.json(&body);
        }
        let response = request.send().unwrap();
        (response.status().as_u16(), response.json().unwrap_or_default())
    }

    pub fn post(&self, route: &str, body: Value) -> (u16, Value) {
        self.call(Method::POST, route, None, Some(body))
    }

    #[track_caller]
    pub fn get(&self, route: &str) -> Value {
        let (status, body) = self.call(Method::GET, route, None, None);
        assert_eq!(status, 200, "{route}: {body}");
        body
    }

    pub fn register(&self, name: &str, password: Option<&str>) -> String {
        let (status, body) = self.post("accounts", json!({"name": name, "password": password}));
        assert_eq!(status, 201, "{body}");
        body["token"].as_str().unwrap().to_owned()
    }

    pub fn connect(&self, token: &str) -> Player {
        let player = Player::unknown(&self.address, token);
        player.ok("hello", json!({"protocol": 1, "token": token}));
        player
    }

    pub fn guests<const N: usize>(&self, names: [&str; N]) -> [Player; N] {
        names.map(|name| self.connect(&self.register(name, None)))
    }
}

fn launch(folder: &Path) -> (Child, String) {
    let log = folder.join("log");
    let flags = ["--listen", "127.0.0.1:0", "--database", "sqlite://hall.db", "--config", "hall.toml"];
    let mut process = serve(folder).args(flags).stderr(File::create(&log).unwrap()).spawn().unwrap();
    let mut address = None;
    eventually("the hall opened", || {
        let log = fs::read_to_string(&log).unwrap();
        assert!(process.try_wait().unwrap().is_none(), "the hall exited: {log}");
        address = log.split_once("http://").and_then(|(_, rest)| Some(rest.split_once('/')?.0.to_owned()));
        address.is_some()
    });
    (process, address.unwrap())
}

impl Drop for Hall {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        assert!(thread::panicking() || !self.log().contains("panicked"), "{}", self.log());
    }
}
