use std::{
    fs,
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
    sync::atomic::{AtomicBool, Ordering::SeqCst},
};

use tempfile::TempDir;

use super::*;

/// A loopback address that no other test has, so that what restarts on it finds its port free.
pub fn own_address() -> String {
    format!("127.{}.{}.{}", rand::random_range(1..255), rand::random::<u8>(), rand::random_range(1..255))
}

pub struct Nats {
    pub address: String,
    folder: TempDir,
    process: Child,
}

impl Nats {
    pub fn new(host: &str, settings: &str) -> Self {
        let address = format!("{host}:14222");
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("nats.conf"), format!("listen: \"{address}\"\n{settings}")).unwrap();
        Self { process: Self::spawn(folder.path(), &address), address, folder }
    }

    fn spawn(folder: &Path, address: &str) -> Child {
        let mut command = Command::new("nats-server");
        command.env("PATH", "/usr/sbin:/usr/bin").current_dir(folder).args(["-c", "nats.conf"]).stderr(Stdio::null());
        let process = command.spawn().unwrap();
        eventually("NATS listened", || TcpStream::connect(address).is_ok());
        process
    }

    pub fn crash(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    pub fn start(&mut self) {
        self.process = Self::spawn(self.folder.path(), &self.address);
    }
}

impl Drop for Nats {
    fn drop(&mut self) {
        self.crash();
    }
}

/// Three nodes, with a PostgreSQL and a NATS of their own.
pub struct Cluster {
    /// The oldest first, as they started.
    pub nodes: [Hall; 3],
    pub nats: Nats,
    pub postgres: Postgres,
}

impl Cluster {
    /// The nodes start at the same moment, on an empty database.
    pub fn new() -> Self {
        let nats = Nats::new(&own_address(), "");
        let postgres = Postgres::new();
        let database = Database::on(&postgres.url);
        let mut nodes = [(); 3].map(|()| Self::node(&database, &format!("nats = 'nats://{}'", nats.address)));
        for node in &mut nodes {
            node.await_opening();
        }
        nodes.sort_by_key(Self::epoch);
        let cluster = Self { nodes, nats, postgres };
        cluster.await_whole();
        cluster
    }

    /// Launches one, without waiting for it.
    pub fn node(database: &Database, settings: &str) -> Hall {
        let plan = Plan {
            listen: format!("{}:18484", own_address()),
            ..Plan::on(database.clone(), tempfile::tempdir().unwrap())
        };
        // A test's players answer pings only while they are waiting for something.
        plan.launch(&format!("rate_limits = 'off'\ndaily_cap = 0\nheartbeat_seconds = 120\n{settings}"))
    }

    pub fn epoch(node: &Hall) -> i64 {
        let log = node.log();
        log.rsplit_once("joined the hall epoch=").unwrap().1.split(' ').next().unwrap().parse().unwrap()
    }

    pub fn await_whole(&self) {
        for node in &self.nodes {
            eventually("each node reached the other two", || {
                let metrics = node.request(reqwest::Method::GET, "/metrics").send().and_then(|answer| answer.text());
                metrics
                    .is_ok_and(|all| all.contains("hoilang_nodes 3\n") && all.contains("hoilang_nodes_unreachable 0\n"))
            });
        }
    }

    /// A new player on that node.
    pub fn guest(&self, node: usize, name: &str) -> Player {
        self.enter(node, &self.nodes[node].register(name, None)).0
    }

    /// Tries until it is let in, as the client does. Gives the code of the player's room too.
    #[track_caller]
    pub fn enter(&self, node: usize, token: &str) -> (Player, Value) {
        let mut entered = None;
        eventually("hello was answered", || {
            entered = Player::try_enter(&self.nodes[node].address, token);
            entered.is_some()
        });
        entered.unwrap()
    }

    #[track_caller]
    pub fn await_status(&self, node: usize, name: &str, status: &str) {
        eventually(status, || self.nodes[node].get(&format!("players/{name}"))["status"] == status);
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        for node in self.nodes.iter().filter(|_| thread::panicking()) {
            let log = node.log();
            let lines = Vec::from_iter(log.lines().filter(|line| !line.contains("a match has ended")));
            println!("{}:\n{}", node.address, lines[lines.len().saturating_sub(40)..].join("\n"));
        }
    }
}

/// Ends the players' threads, even if the test has failed.
pub struct Closing<'a>(pub &'a AtomicBool);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.store(false, SeqCst);
    }
}
