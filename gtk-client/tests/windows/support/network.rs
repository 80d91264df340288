//! A network of two computers that exists only for one test, so that no mDNS leaves this machine.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::Stdio,
};

use super::{desktop::Desktop, *};

/// Two network namespaces inside one user namespace, joined by a cable, at the addresses .1 and .2 of a /24.
pub struct Network([Process; 2]);

impl Network {
    pub fn new(subnet: &str) -> Self {
        let first = holding(Command::new("unshare").args(["--user", "--map-root-user", "--net"]));
        let second = holding(inside(Command::new("nsenter"), &first).args(["unshare", "--net"]));
        let cable = format!("ip link add name lan type veth peer name lan netns {} &&", second.0.id());
        for (number, computer, cable) in [(1, &first, &*cable), (2, &second, "")] {
            let script = format!(
                "{cable} ip address add {subnet}.{number}/24 dev lan && ip link set lan up && ip link set lo up"
            );
            let mut shell = inside(Command::new("nsenter"), computer);
            shell.env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin:/sbin");
            assert!(shell.args(["sh", "-c", &script]).status().unwrap().success());
        }
        Self([first, second])
    }

    /// Runs a program on one of the computers, as the same user as the test.
    fn on(&self, computer: usize, nsenter: Command, program: &Path) -> Command {
        let user = rustix::process::getuid().as_raw();
        let group = rustix::process::getgid().as_raw();
        let mut command = inside(nsenter, &self.0[computer]);
        command.args(["unshare", &format!("--map-user={user}"), &format!("--map-group={group}")]).arg(program);
        command
    }

    pub fn client(&self, computer: usize, data: &Path, name: &str) -> Client {
        // Within the namespace, the socket of a sway that runs as another user is out of reach.
        let desktop = Desktop::of_kind("x11");
        let mut command = self.on(computer, desktop.command("nsenter"), env!("CARGO_BIN_EXE_hoilang").as_ref());
        command.args(["--profile", name]).env_remove("HOILANG_DISCOVERY");
        Client::start(desktop, command, data, "en")
    }

    /// `hoilang-server serve` on port 9000.
    pub fn server(&self, computer: usize, data: &Path, flags: &[&str]) -> Served {
        let command = self.on(computer, Command::new("nsenter"), program("hoilang-server").as_ref());
        Served::start(command, data, &[&["--listen", "0.0.0.0:9000"], flags].concat())
    }

    /// The addresses that a computer takes TCP connections on.
    pub fn listening(&self, computer: usize) -> Vec<String> {
        let table = std::fs::read_to_string(format!("/proc/{}/net/tcp", self.0[computer].0.id())).unwrap();
        let rows = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        rows.filter(|row| row[3] == "0A").map(|row| row[1].to_owned()).collect()
    }
}

fn inside(mut nsenter: Command, holder: &Process) -> Command {
    nsenter.args(["--user", "--net", "--preserve-credentials", "--target", &holder.0.id().to_string()]);
    nsenter
}

/// A process that does nothing but keep its namespaces alive.
fn holding(command: &mut Command) -> Process {
    let mut process = Process::start(command.args(["sh", "-c", "echo ready; exec sleep 900"]).stdout(Stdio::piped()));
    let ready = BufReader::new(process.0.stdout.as_mut().unwrap()).lines().next();
    assert!(ready.is_some(), "this test needs user namespaces, which this system does not allow");
    process
}
