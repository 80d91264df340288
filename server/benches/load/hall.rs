//! The server under load: its process, what it costs, and its HTTP routes.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    Outcome,
    player::{PATIENCE, Player},
};

const POSTGRES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../resources/scripts/postgres");
/// So many players are on their way in at once.
pub const AT_ONCE: usize = 32;

/// A new database, on a real disk.
pub struct Database {
    pub url: String,
    /// The `hoilang-server` that is run on it.
    pub program: PathBuf,
    folder: TempDir,
    postgres: Option<TempDir>,
}

impl Database {
    pub fn new(on_postgres: bool) -> Outcome<Self> {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let program = env!("CARGO_BIN_EXE_hoilang-server").into();
        if !on_postgres {
            return Ok(Self {
                url: format!("sqlite://{}/hall.db", folder.path().display()),
                program,
                folder,
                postgres: None,
            });
        }
        // Its own user has to reach this one.
        let postgres = tempfile::tempdir_in("/var/tmp")?;
        let started = Command::new(POSTGRES).arg("start").arg(postgres.path()).stderr(Stdio::inherit()).output()?;
        Ok(Self {
            url: format!("{}/postgres", String::from_utf8(started.stdout)?.trim()),
            program,
            folder,
            postgres: Some(postgres),
        })
    }

    fn cpu_seconds(&self) -> Outcome<f64> {
        let Some(folder) = &self.postgres else { return Ok(0.0) };
        let about = fs::read_to_string(folder.path().join("data/postmaster.pid"))?;
        let parent = about.lines().next().unwrap_or_default();
        let children = fs::read_to_string(format!("/proc/{parent}/task/{parent}/children"))?;
        Ok(children.split_whitespace().chain([parent]).filter_map(|id| cpu_seconds(id.parse().ok()?).ok()).sum())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments).args(["--database", &self.url]);
        command
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some(folder) = &self.postgres {
            let _ = Command::new(POSTGRES).arg("stop").arg(folder.path()).status();
        }
    }
}

pub struct Process(pub Child);

struct Node {
    process: Process,
    address: String,
    log: PathBuf,
}

/// The seconds of CPU that each part of a hall has used.
#[derive(Clone, Copy)]
pub struct Cpu {
    pub nodes: f64,
    /// The Lobby's own thread, which only a node has.
    pub lobby: f64,
    pub generator: f64,
    pub nats: f64,
    pub postgres: f64,
}

pub struct Hall {
    /// The oldest first. A hall that runs alone has one.
    nodes: Vec<Node>,
    pub nats: Option<Process>,
    /// How many guests in a row are given one node.
    pub together: usize,
    pub address: String,
    pub http: reqwest::Client,
    pub database: Database,
}

impl Hall {
    pub fn new() -> Outcome<Self> {
        Self::on(Database::new(false)?)
    }

    pub fn on(database: Database) -> Outcome<Self> {
        Self::of_nodes(database, 1, &[])
    }

    pub fn of_nodes(database: Database, count: usize, flags: &[&str]) -> Outcome<Self> {
        let nodes = (0..count).map(|number| Node::start(&database, number, flags)).collect::<Outcome<Vec<_>>>()?;
        // The hall closes a connection that has idled for 5 s, and a request that crossed that would be lost.
        let http = reqwest::Client::builder().no_proxy().pool_idle_timeout(Duration::from_secs(2)).build()?;
        let address = nodes[0].address.clone();
        Ok(Self { nodes, nats: None, together: 1, address, http, database })
    }

    pub fn stop(self) -> Database {
        self.database
    }

    pub fn kill_oldest(&mut self) {
        self.nodes.remove(0);
        self.address.clone_from(&self.nodes[0].address);
    }

    pub fn cpu(&self) -> Outcome<Cpu> {
        let nodes = self.nodes.iter().map(|node| cpu_seconds(node.process.0.id())).collect::<Outcome<Vec<_>>>()?;
        let nats = self.nats.as_ref().map_or(Ok(0.0), |nats| cpu_seconds(nats.0.id()))?;
        Ok(Cpu {
            nodes: nodes.iter().sum(),
            lobby: thread_seconds(self.nodes[0].process.0.id(), "lobby")?,
            generator: cpu_seconds(std::process::id())?,
            nats,
            postgres: self.database.cpu_seconds()?,
        })
    }

    /// `VmRSS` is the resident memory now, and `VmHWM` its peak.
    pub fn mebibytes(&self, field: &str) -> Outcome<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.nodes[0].process.0.id()))?;
        let kibibytes =
            status.split(field).nth(1).and_then(|rest| rest.split_whitespace().nth(1)).ok_or("no such field")?;
        Ok(kibibytes.parse::<f64>()? / 1024.0)
    }

    pub fn url(&self, route: &str) -> String {
        format!("http://{}/api/v1/{route}", self.address)
    }

    pub async fn get(&self, route: &str) -> Outcome<Value> {
        Ok(self.http.get(self.url(route)).send().await?.error_for_status()?.json().await?)
    }

    /// Registers or signs in, and gives the token.
    pub async fn token(&self, route: &str, body: Value) -> Outcome<String> {
        let answer: Value = self.http.post(self.url(route)).json(&body).send().await?.json().await?;
        Ok(answer["token"].as_str().ok_or_else(|| format!("{route} was refused: {answer}"))?.to_owned())
    }

    /// Registers a guest of each name. None connects yet, since a socket has to answer pings.
    pub async fn guests(&self, names: impl Iterator<Item = String>) -> Outcome<Vec<Guest>> {
        let register = async |(number, name): (usize, String)| {
            let token = self.token("accounts", json!({"name": name})).await?;
            Ok(Guest { name, token, address: self.nodes[number / self.together % self.nodes.len()].address.clone() })
        };
        stream::iter(names.enumerate()).map(register).buffered(AT_ONCE).try_collect().await
    }

    /// Fails unless the leaderboard holds exactly this many wins, and the hall has logged no error.
    pub async fn check_wins(&self, announced: usize) -> Outcome {
        match self.sum_of_column(3).await? {
            stored if stored == announced => self.check_log(),
            stored => Err(format!("{announced} wins were announced, and {stored} are stored").into()),
        }
    }

    /// Those who leave do not wait for the result, so this does.
    pub async fn check_losses(&self, left: usize) -> Outcome {
        let deadline = Instant::now() + PATIENCE;
        while self.sum_of_column(5).await? != left {
            if Instant::now() > deadline {
                return Err(format!("{left} players left a race, and not as many losses are stored").into());
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        self.check_log()
    }

    /// How many the nodes have announced, which each does once it is stored.
    pub fn stored_endings(&self) -> Outcome<f64> {
        let mut count = 0;
        for node in &self.nodes {
            count += fs::read_to_string(&node.log)?.matches("a match has ended").count();
        }
        Ok(count as f64)
    }

    async fn sum_of_column(&self, column: usize) -> Outcome<usize> {
        let sheet = self.http.get(self.url("leaderboard.csv")).send().await?.text().await?;
        let cells = sheet.lines().skip(1).map(|row| row.split(',').nth(column).unwrap_or_default().parse::<usize>());
        Ok(cells.sum::<Result<usize, _>>()?)
    }

    pub fn check_log(&self) -> Outcome {
        let log = self.nodes.iter().map(|node| fs::read_to_string(&node.log)).collect::<Result<String, _>>()?;
        log.lines().find(|line| line.contains("ERROR")).map_or(Ok(()), |line| Err(line.into()))
    }
}

impl Node {
    fn start(database: &Database, number: usize, flags: &[&str]) -> Outcome<Self> {
        let log = database.folder.path().join(format!("{number}.log"));
        let mut serve = database.command(&["serve", "--listen", "127.0.0.1:0", "--daily-cap", "1000"]);
        // As a variable, so that a flag can outrank it.
        serve.env("HOILANG_RATE_LIMITS", "off");
        let mut process = Process(serve.args(flags).stderr(File::create(&log)?).spawn()?);
        let address = process.announces(&log, "open at http://", '/')?;
        Ok(Self { process, address, log })
    }
}

impl Process {
    /// Waits for the log to hold something between `before` and `after`.
    pub fn announces(&mut self, log: &Path, before: &str, after: char) -> Outcome<String> {
        loop {
            let log = fs::read_to_string(log)?;
            if let Some((wanted, _)) = log.split_once(before).and_then(|(_, rest)| rest.split_once(after)) {
                return Ok(wanted.to_owned());
            } else if self.0.try_wait()?.is_some() {
                return Err(log.into());
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

/// With that of the children that have ended.
fn cpu_seconds(process: u32) -> Outcome<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let ticks = stat.split(") ").nth(1).unwrap_or_default().split(' ').skip(11).take(4).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
}

fn thread_seconds(process: u32, name: &str) -> Outcome<f64> {
    for thread in fs::read_dir(format!("/proc/{process}/task"))? {
        let thread = thread?.path();
        if fs::read_to_string(thread.join("comm")).is_ok_and(|own| own.trim() == name) {
            let times = fs::read_to_string(thread.join("schedstat"))?;
            return Ok(times.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e9);
        }
    }
    Ok(0.0)
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(Clone)]
pub struct Guest {
    pub name: String,
    pub token: String,
    pub address: String,
}

impl Guest {
    pub async fn connect(&self) -> Outcome<Player> {
        let mut player = Player::open(&self.address).await?;
        player.ask(json!({"type": "hello", "protocol": 1, "token": self.token})).await?;
        Ok(player)
    }
}
