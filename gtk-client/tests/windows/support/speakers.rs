//! A sound server of a test's own, whose only device is a null sink that the test can listen to.

use std::{fs, io::Read, path::Path, process::Stdio};

use tempfile::TempDir;

use super::{desktop::Desktop, *};

pub struct Speakers {
    server: Option<Process>,
    folder: TempDir,
}

impl Speakers {
    /// They begin unplugged.
    pub fn new() -> Self {
        Self { server: None, folder: tempfile::tempdir().unwrap() }
    }

    fn socket(&self) -> String {
        self.folder.path().join("socket").display().to_string()
    }

    fn tool(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(std::env::var("PATH").map(|path| ("PATH", path))).stderr(Stdio::null());
        command
            .env("HOME", self.folder.path())
            .env("XDG_RUNTIME_DIR", self.folder.path())
            .env("PULSE_SERVER", self.socket());
        command
    }

    pub fn plug(&mut self, plugged_in: bool) {
        let socket = format!("module-native-protocol-unix auth-anonymous=1 socket={}", self.socket());
        let flags = [
            "-n",
            "--exit-idle-time=-1",
            "--realtime=no",
            "--high-priority=no",
            "-L",
            "module-null-sink norewinds=1",
            "-L",
            &socket,
        ];
        self.server = plugged_in.then(|| Process::start(self.tool("pulseaudio").args(flags)));
        eventually("the sound server obeyed", || Path::new(&self.socket()).exists() == plugged_in);
    }

    pub fn client(&self, data: &Path) -> Client {
        Client::open_on(self.desktop(), data, "en", &["--profile", "An"])
    }

    pub fn desktop(&self) -> Desktop {
        let desktop = Desktop::new();
        fs::write(
            desktop.folder.path().join("alsa.conf"),
            format!("pcm.default {{ type pulse server \"{}\" }}", self.socket()),
        )
        .unwrap();
        desktop
    }

    /// Starts to record. What it gives is a quarter of a second at each call.
    pub fn record(&self) -> impl FnMut() -> Vec<f32> + use<> {
        let flags = ["--device=null.monitor", "--format=float32le", "--channels=1", "--rate=8000", "--latency-msec=50"];
        let mut recorder = Process::start(self.tool("parec").args(flags).stdout(Stdio::piped()));
        move || {
            let mut bytes = [0; 8000];
            let recorder = &mut recorder;
            recorder.0.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
            bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample)).collect()
        }
    }

    #[track_caller]
    pub fn come_to(&self, what: &str, wanted: impl Fn(&[f32]) -> bool) {
        let mut next = self.record();
        eventually(what, || wanted(&next()));
    }
}

impl Client {
    /// Waits until an effect has gone to the sound device this many times.
    #[track_caller]
    pub fn has_played(&self, effect: &str, times: usize) {
        eventually(&format!("{effect} sounded"), || {
            self.log().matches(&format!("played effect={effect}\n")).count() >= times
        });
    }
}
