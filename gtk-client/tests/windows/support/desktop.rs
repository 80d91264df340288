//! One player's screen, pointer and bus. The bus starts no service but AT-SPI's registry.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::Stdio,
};

use gtk::gio;
use tempfile::TempDir;

use super::*;

pub const WIDTH: i32 = 1366;
pub const HEIGHT: i32 = 768;

pub struct Desktop {
    pub bus: gio::DBusConnection,
    bus_address: String,
    display: String,
    _daemons: [Process; 2],
    pub folder: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let screen = format!("{WIDTH}x{HEIGHT}x24");
        let (xvfb, number) = announcing(Command::new("Xvfb").args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            &screen,
            "-nolisten",
            "tcp",
            "-noreset",
        ]));
        let (display, bus_address) = (format!(":{number}"), format!("unix:path={}/bus", folder.path().display()));
        let (dbus, _) = announcing(
            Command::new("dbus-daemon")
                .args([
                    "--config-file=/usr/share/defaults/at-spi2/accessibility.conf",
                    "--print-address",
                    "--address",
                    &bus_address,
                ])
                .envs([
                    ("DISPLAY", &*display),
                    ("AT_SPI_BUS_ADDRESS", &bus_address),
                    ("DBUS_SESSION_BUS_ADDRESS", &bus_address),
                ]),
        );
        let flags = gio::DBusConnectionFlags::AUTHENTICATION_CLIENT | gio::DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
        let bus = gio::DBusConnection::for_address_sync(&bus_address, flags, None, gio::Cancellable::NONE).unwrap();
        Self { bus, bus_address, display, _daemons: [dbus, xvfb], folder }
    }

    /// A command that sees this desktop and nothing of the real one.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "LD_LIBRARY_PATH"));
        command.env("HOME", self.folder.path()).envs([
            ("DISPLAY", self.display.as_str()),
            ("AT_SPI_BUS_ADDRESS", &self.bus_address),
            ("DBUS_SESSION_BUS_ADDRESS", &self.bus_address),
            ("LANG", "C.UTF-8"),
            ("GSETTINGS_BACKEND", "memory"),
            // No test may send mDNS on the real network.
            ("HOILANG_DISCOVERY", "off"),
            // Software OpenGL is ten times slower.
            ("GSK_RENDERER", "cairo"),
        ]);
        command
    }

    #[track_caller]
    pub fn xdotool<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> String {
        let output = self.command("xdotool").args(words).output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    pub fn photograph(&self, path: &Path) {
        assert!(self.command("import").args(["-silent", "-window", "root"]).arg(path).status().unwrap().success());
    }
}

/// Starts a daemon, and gives the line that it prints once it is ready.
fn announcing(command: &mut Command) -> (Process, String) {
    let mut process = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
    let mut line = String::new();
    BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(!line.is_empty(), "{command:?} exited");
    (process, line.trim().to_owned())
}
