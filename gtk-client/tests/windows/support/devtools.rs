//! A headless Chromium, and the DevTools protocol by which it is driven.

use std::{
    cell::{Cell, RefCell},
    fs,
    net::TcpStream,
    process::Stdio,
};

use serde_json::Value;
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use super::*;

/// It reaches loopback alone, and looks for nothing on the network.
const FLAGS: [&str; 12] = [
    "--headless",
    // A test can read a page before it is painted, and until then taps and keys would be dropped.
    "--allow-pre-commit-input",
    "--remote-debugging-port=0",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-features=MediaRouter,DialMediaRouteProvider",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

pub struct DevTools {
    socket: RefCell<WebSocket<TcpStream>>,
    last_id: Cell<u64>,
    /// The console's errors and warnings.
    pub complaints: RefCell<Vec<String>>,
    _process: Process,
    _profile: TempDir,
}

impl DevTools {
    pub fn start(language: &str) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("chromium");
        command.args(FLAGS).arg(format!("--user-data-dir={}", profile.path().display())).env("TMPDIR", profile.path());
        command
            .arg(format!("--accept-lang={language}"))
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let process = Process::start(command.arg("about:blank").stdout(Stdio::null()).stderr(Stdio::null()));
        let port = || fs::read_to_string(profile.path().join("DevToolsActivePort")).ok()?.lines().next()?.parse().ok();
        let port: u16 = poll(port).unwrap();
        let page = || {
            let targets: Vec<Value> =
                hall::http().get(format!("http://127.0.0.1:{port}/json")).send().ok()?.json().ok()?;
            Some(targets.iter().find(|target| target["type"] == "page")?["webSocketDebuggerUrl"].as_str()?.to_owned())
        };
        let address = poll(page).unwrap();
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and_then(|()| stream.set_nodelay(true)).unwrap();
        let socket = RefCell::new(tungstenite::client(address, stream).unwrap().0);
        let tools = Self {
            socket,
            last_id: Cell::new(0),
            complaints: RefCell::default(),
            _process: process,
            _profile: profile,
        };
        for method in ["Runtime.enable", "Log.enable"] {
            tools.call(method, json!({}));
        }
        tools
    }

    /// Does not wait for it to be done.
    pub fn send(&self, method: &str, params: Value) {
        self.last_id.update(|id| id + 1);
        let request = json!({"id": self.last_id.get(), "method": method, "params": params});
        self.socket.borrow_mut().send(Message::text(request.to_string())).unwrap();
    }

    /// Null if it was refused, as it is while a page is being replaced.
    pub fn call(&self, method: &str, params: Value) -> Value {
        self.send(method, params);
        loop {
            let text = self.socket.borrow_mut().read().unwrap().into_text().unwrap();
            let mut message: Value = serde_json::from_str(&text).unwrap();
            let about = &message["params"];
            let is_complaint =
                [&about["entry"]["level"], &about["type"]].iter().any(|&level| level == "error" || level == "warning");
            if is_complaint || message["method"] == "Runtime.exceptionThrown" {
                self.complaints.borrow_mut().push(about.to_string());
            } else if message["id"] == self.last_id.get() {
                return message["result"].take();
            }
        }
    }
}
