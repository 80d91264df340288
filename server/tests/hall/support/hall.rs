use std::{
    fs::{self, File},
    path::Path,
    process::{Child, Command},
};

use reqwest::{
    Method,
    blocking::{Client, ClientBuilder, RequestBuilder},
};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::*;

/// `hoilang-server`, with all its files in `folder`.
pub fn program(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoilang-server"));
    command.current_dir(folder).env_clear().env("XDG_DATA_HOME", folder);
    command
}

/// What a command printed, or else what it complained of.
pub fn outcome(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

pub fn client() -> ClientBuilder {
    let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
    // Passwords are hashed at a low priority, so on a busy machine a queue of them is slow.
    Client::builder().no_proxy().tls_certs_only([]).pool_max_idle_per_host(0).timeout(4 * PATIENCE)
}

/// A hall that has not started yet.
pub struct Plan {
    pub folder: TempDir,
    pub database: Database,
    pub listen: String,
    pub variables: Vec<(&'static str, &'static str)>,
    /// A program and its arguments, which are to run the hall's.
    pub wrapper: Vec<&'static str>,
}

impl Plan {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self::on(Database::new(folder.path()), folder)
    }

    pub fn on(database: Database, folder: TempDir) -> Self {
        Self { database, folder, listen: "127.0.0.1:0".to_owned(), variables: Vec::new(), wrapper: Vec::new() }
    }

    pub fn on_sqlite() -> Self {
        let plan = Self::new();
        Self { database: Database::sqlite(&plan.folder.path().join("hall.db")), ..plan }
    }

    pub fn start(self, toml: &str) -> Hall {
        let mut hall = self.launch(toml);
        hall.await_opening();
        hall
    }

    pub fn launch(self, toml: &str) -> Hall {
        let metrics = if toml.contains("metrics_from") { "" } else { "\nmetrics_from = '127.0.0.1'" };
        fs::write(self.folder.path().join("hall.toml"), format!("{toml}{metrics}")).unwrap();
        Hall { process: self.spawn(), plan: self, address: String::new(), http: client().build().unwrap() }
    }

    pub fn spawn(&self) -> Child {
        let mut command = program(self.folder.path());
        if let [wrapper, arguments @ ..] = &self.wrapper[..] {
            command = Command::new(wrapper);
            command.args(arguments).arg(env!("CARGO_BIN_EXE_hoilang-server")).current_dir(&self.folder);
        }
        command.args(["serve", "--listen", &self.listen, "--database", &self.database.url, "--config", "hall.toml"]);
        command
            .envs(self.variables.clone())
            .stderr(File::create(self.folder.path().join("log")).unwrap())
            .spawn()
            .unwrap()
    }

    /// Runs an admin's command on the hall's database.
    pub fn admin(&self, arguments: &[&str]) -> Result<String, String> {
        outcome(program(self.folder.path()).args(arguments).args(["--database", &self.database.url]))
    }
}

pub struct Hall {
    plan: Plan,
    pub address: String,
    pub process: Child,
    pub http: Client,
}

impl std::ops::Deref for Hall {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.plan
    }
}

impl Hall {
    pub fn new() -> Self {
        Self::with_settings("")
    }

    pub fn with_settings(toml: &str) -> Self {
        Plan::new().start(toml)
    }

    pub fn await_opening(&mut self) {
        eventually("the hall opened", || {
            assert!(self.process.try_wait().unwrap().is_none(), "the hall exited: {}", self.log());
            let log = self.log();
            let address = log.split_once("is open at ").and_then(|(_, rest)| rest.split_once("://")?.1.split_once('/'));
            address.map(|(address, _)| self.address = address.to_owned()).is_some()
        });
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
        // Its threads stop one by one, and the last could still answer a request.
        if signal == Signal::STOP {
            let has_stopped = |thread: fs::DirEntry| {
                fs::read_to_string(thread.path().join("stat")).map_or(true, |stat| stat.contains(") T "))
            };
            let threads = format!("/proc/{}/task", self.process.id());
            eventually("the hall was paused", || fs::read_dir(&threads).unwrap().flatten().all(has_stopped));
        }
    }

    /// Says whether it exited cleanly.
    pub fn stop(&mut self, signal: Signal) -> bool {
        self.signal(signal);
        self.exits()
    }

    pub fn exits(&mut self) -> bool {
        eventually("the hall exited", || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap().success()
    }

    pub fn start_again(&mut self) {
        self.check_log();
        self.process = self.spawn();
        self.await_opening();
    }

    fn check_log(&self) {
        assert!(!self.log().contains("panicked"), "{}", self.log());
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("http://{}{path}", self.address))
    }

    pub fn health(&self) -> u16 {
        self.request(Method::GET, "/healthz").send().unwrap().status().as_u16()
    }

    /// A sample of `/metrics`, named without its prefix. One that is missing is 0.
    pub fn metric(&self, name: &str) -> f64 {
        let report = self.request(Method::GET, "/metrics").send().unwrap().error_for_status().unwrap().text().unwrap();
        let sample = report.lines().find_map(|line| line.strip_prefix(&format!("hoilang_{name} ")));
        sample.map_or(0.0, |value| value.parse().unwrap())
    }

    /// Each name and its points, from the top.
    pub fn points(&self, query: &str) -> Value {
        let entries = &self.get(&format!("leaderboard?{query}"))["entries"];
        entries.as_array().unwrap().iter().map(|entry| json!([entry["name"], entry["points"]])).collect()
    }

    pub fn sign_in(&self, name: &str, password: &str) -> (u16, Value) {
        self.post("tokens", json!({"name": name, "password": password}))
    }

    /// The code that `hello` is refused with, or null.
    pub fn hello(&self, token: &str) -> Value {
        Player::unknown(&self.address, token).refusal("hello", json!({"protocol": 1, "token": token}))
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

impl Drop for Hall {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        if !thread::panicking() {
            self.check_log();
        }
    }
}
