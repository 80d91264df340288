//! `hoilang-server serve`, for what only its settings and commands can do.

use std::{
    fs::{self, File},
    path::Path,
};

use super::*;

pub struct Served {
    process: Process,
    pub address: String,
}

impl Served {
    /// Runs the server as `command`, with its files under `data`.
    pub fn start(mut command: Command, data: &Path, flags: &[&str]) -> Self {
        let log = data.join("server.log");
        command.arg("serve").args(flags).current_dir(data).env("XDG_DATA_HOME", data).env_remove("RUST_LOG");
        let process = Process::start(command.stderr(File::create(&log).unwrap()));
        let address = || Some(fs::read_to_string(&log).ok()?.split_once("://")?.1.split_once('/')?.0.to_owned());
        Self { process, address: poll(address).unwrap() }
    }

    pub fn on_loopback(data: &Path, flags: &[&str]) -> Self {
        Self::start(Command::new(program("hoilang-server")), data, &[&["--listen", "127.0.0.1:0"], flags].concat())
    }

    pub fn kill(mut self) {
        self.process.0.kill().unwrap();
    }

    pub fn terminate(&self) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.process.0), rustix::process::Signal::TERM)
            .unwrap();
    }
}

/// Runs an admin's command on the database under `data`, and gives what it printed.
pub fn admin(data: &Path, arguments: &[&str]) -> String {
    let output = Command::new(program("hoilang-server")).args(arguments).env("XDG_DATA_HOME", data).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}
