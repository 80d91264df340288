//! One player's screen, pointer and bus. The bus starts no service but AT-SPI's registry.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::Stdio,
    sync::Arc,
};

use gtk::gio;
use tempfile::TempDir;

use super::{
    reader::{Heard, listen},
    wayland::Wayland,
    x11::X11,
    *,
};

const LAPTOP: (i32, i32) = (1366, 768);

/// A window's place on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub id: i32,
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub trait Screen {
    fn size(&self) -> (i32, i32);
    fn environment(&self) -> Vec<(&'static str, String)>;
    /// xdotool's words: `mousemove`, `mousedown`, `mouseup`, `click`, `sleep`, and last of all `key`.
    fn script(&self, script: &str);
    /// A line break presses Enter.
    fn type_text(&self, text: &str);
    fn windows(&self, program: &str) -> Vec<Frame>;
    fn focus(&self, window: i32);
    /// Puts a window in the top left corner, at this size.
    fn shape(&self, window: i32, width: i32, height: i32);
    fn photograph(&self, path: &Path);
}

pub struct Desktop {
    pub bus: gio::DBusConnection,
    pub heard: Arc<Mutex<Heard>>,
    bus_address: String,
    _bus_daemon: Process,
    pub screen: Box<dyn Screen>,
    pub folder: TempDir,
}

impl Desktop {
    /// X11, unless `HOILANG_DESKTOP` asks for another kind.
    pub fn new() -> Self {
        Self::of_kind(std::env::var("HOILANG_DESKTOP").as_deref().unwrap_or("x11"))
    }

    pub fn of_kind(kind: &str) -> Self {
        Self::of_size(kind, LAPTOP)
    }

    pub fn of_size(kind: &str, size: (i32, i32)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let screen: Box<dyn Screen> = match kind {
            "x11" => Box::new(X11::new(size)),
            "wayland" => Box::new(Wayland::new(folder.path(), size, 1)),
            "wayland-4k" => Box::new(Wayland::new(folder.path(), (1920, 1080), 2)),
            _ => panic!("a desktop is x11, wayland or wayland-4k"),
        };
        let bus_address = format!("unix:path={}/bus", folder.path().display());
        let (dbus, _) = announcing(
            Command::new("dbus-daemon")
                .args([
                    "--config-file=/usr/share/defaults/at-spi2/accessibility.conf",
                    "--print-address",
                    "--address",
                    &bus_address,
                ])
                .env_remove("DISPLAY")
                .envs(screen.environment())
                .envs([("AT_SPI_BUS_ADDRESS", &bus_address), ("DBUS_SESSION_BUS_ADDRESS", &bus_address)]),
        );
        let flags = gio::DBusConnectionFlags::AUTHENTICATION_CLIENT | gio::DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
        let bus = gio::DBusConnection::for_address_sync(&bus_address, flags, None, gio::Cancellable::NONE).unwrap();
        Self { heard: listen(&bus), bus, bus_address, _bus_daemon: dbus, screen, folder }
    }

    pub fn configure_gtk(&self, file: &str, text: &str) {
        let folder = self.folder.path().join(".config/gtk-4.0");
        std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(folder.join(file), text)).unwrap();
    }

    /// A command that sees this desktop and nothing of the real one.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(std::env::var("PATH").map(|path| ("PATH", path))).envs(self.screen.environment());
        // Only the programs on the desktop get another GTK's libraries, and not the tools that drive it.
        if let Ok(folder) = std::env::var("HOILANG_GTK") {
            command
                .env("LD_LIBRARY_PATH", format!("{folder}/lib"))
                .env("GSETTINGS_SCHEMA_DIR", folder + "/share/glib-2.0/schemas");
            // Later GTKs leave the padding of a widget's parents out of its place, so they are given none.
            self.configure_gtk("gtk.css", "box, box.card { padding: 0; border-width: 0; }");
        }
        // Where there is no such file there is no sound device, so no test is heard on the real one.
        command.env("ALSA_CONFIG_PATH", self.folder.path().join("alsa.conf"));
        command.env("HOME", self.folder.path()).envs([
            ("AT_SPI_BUS_ADDRESS", self.bus_address.as_str()),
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
}

/// Starts a daemon, and gives the line that it prints once it is ready.
pub fn announcing(command: &mut Command) -> (Process, String) {
    let mut process = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
    let mut line = String::new();
    BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(!line.is_empty(), "{command:?} exited");
    (process, line.trim().to_owned())
}
