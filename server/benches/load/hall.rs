//! The server under load: its process, what it costs, and its HTTP routes.

use std::{
    fs::{self, File},
    process::{Child, Command, Stdio},
    time::Duration,
};

use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Outcome, player::Player};

const POSTGRES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../resources/scripts/postgres");
/// So many players are on their way in at once.
pub const AT_ONCE: usize = 32;

/// A new database, on a real disk.
pub struct Database {
    pub url: String,
    folder: TempDir,
    postgres: Option<TempDir>,
}

impl Database {
    pub fn new(on_postgres: bool) -> Outcome<Self> {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        if !on_postgres {
            return Ok(Self { url: format!("sqlite://{}/hall.db", folder.path().display()), folder, postgres: None });
        }
        // Its own user has to reach this one.
        let postgres = tempfile::tempdir_in("/var/tmp")?;
        let started = Command::new(POSTGRES).arg("start").arg(postgres.path()).stderr(Stdio::inherit()).output()?;
        Ok(Self {
            url: format!("{}/postgres", String::from_utf8(started.stdout)?.trim()),
            folder,
            postgres: Some(postgres),
        })
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hoilang-server"));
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

struct Process(Child);

pub struct Hall {
    process: Process,
    pub address: String,
    pub http: reqwest::Client,
    pub database: Database,
}

impl Hall {
    pub fn new() -> Outcome<Self> {
        Self::on(Database::new(false)?)
    }

    pub fn on(database: Database) -> Outcome<Self> {
        let log = database.folder.path().join("log");
        let mut serve = database.command(&["serve", "--listen", "127.0.0.1:0", "--rate-limits", "off"]);
        let (process, http) =
            (Process(serve.stderr(File::create(&log)?).spawn()?), reqwest::Client::builder().no_proxy().build()?);
        let mut hall = Self { process, address: String::new(), http, database };
        while hall.address.is_empty() {
            let log = fs::read_to_string(&log)?;
            if hall.process.0.try_wait()?.is_some() {
                return Err(log.into());
            }
            let address = log.split_once("open at http://").and_then(|(_, rest)| rest.split_once('/'));
            hall.address = address.unwrap_or_default().0.to_owned();
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(hall)
    }

    pub fn stop(self) -> Database {
        self.database
    }

    pub fn cpu_seconds(&self) -> Outcome<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.0.id()))?;
        let ticks = stat.split(") ").nth(1).unwrap_or_default().split(' ').skip(11).take(2).map(str::parse::<f64>);
        Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
    }

    /// `VmRSS` is the resident memory now, and `VmHWM` its peak.
    pub fn mebibytes(&self, field: &str) -> Outcome<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id()))?;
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
        let register = async |name: String| {
            let token = self.token("accounts", json!({"name": name})).await?;
            Ok(Guest { name, token, address: self.address.clone() })
        };
        stream::iter(names).map(register).buffered(AT_ONCE).try_collect().await
    }

    /// Fails unless the leaderboard holds exactly this many wins, and the hall has logged no error.
    pub async fn check_wins(&self, announced: usize) -> Outcome {
        let sheet = self.http.get(self.url("leaderboard.csv")).send().await?.text().await?;
        let wins = sheet.lines().skip(1).map(|row| row.split(',').nth(3).unwrap_or_default().parse::<usize>());
        match wins.sum::<Result<usize, _>>()? {
            stored if stored == announced => self.check_log(),
            stored => Err(format!("{announced} wins were announced, and {stored} are stored").into()),
        }
    }

    pub fn check_log(&self) -> Outcome {
        let log = fs::read_to_string(self.database.folder.path().join("log"))?;
        log.lines().find(|line| line.contains("ERROR")).map_or(Ok(()), |line| Err(line.into()))
    }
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
    token: String,
    address: String,
}

impl Guest {
    pub async fn connect(&self) -> Outcome<Player> {
        let mut player = Player::open(&self.address).await?;
        player.ask(json!({"type": "hello", "protocol": 1, "token": self.token})).await?;
        Ok(player)
    }
}
