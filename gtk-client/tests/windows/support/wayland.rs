//! A Wayland screen: a headless sway, with a virtual pointer and wtype's virtual keyboard.

use std::{
    fs,
    os::unix::{net::UnixStream, process::CommandExt},
    path::{Path, PathBuf},
    process::Stdio,
};

use serde_json::Value;
use wayland_client::{
    Connection, Dispatch, EventQueue, QueueHandle, delegate_noop,
    globals::{GlobalListContents, registry_queue_init},
    protocol::{
        wl_pointer::ButtonState,
        wl_registry::{self, WlRegistry},
    },
};
use wayland_protocols_wlr::virtual_pointer::v1::client::{
    zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1, zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1,
};

use super::{
    desktop::{Frame, Screen},
    *,
};

const SOCKET: &str = "wayland-1";
const NOBODY: u32 = 65_534;
const LEFT_BUTTON: u32 = 0x110;

pub struct Wayland {
    folder: PathBuf,
    size: (i32, i32),
    pointer: ZwlrVirtualPointerV1,
    queue: Mutex<EventQueue<Deaf>>,
    began: Instant,
    /// The first keeps a keyboard plugged in, so that a program is listening before the first key comes.
    _processes: [Process; 2],
}

struct Deaf;

impl Dispatch<WlRegistry, GlobalListContents> for Deaf {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}
delegate_noop!(Deaf: ZwlrVirtualPointerManagerV1);
delegate_noop!(Deaf: ZwlrVirtualPointerV1);

impl Wayland {
    pub fn new(folder: &Path, size @ (width, height): (i32, i32), scale: i32) -> Self {
        let output = format!("output * mode {}x{} scale {scale}", width * scale, height * scale);
        let rules = "xwayland disable\nswaybg_command -\nfocus_follows_mouse no\nmouse_warping none\nfor_window [app_id=\".*\"] floating enable";
        fs::write(folder.join("sway"), format!("{output}\n{rules}\n")).unwrap();
        let headless = [("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"), ("WLR_LIBINPUT_NO_DEVICES", "1")];
        let mut sway = tool(folder, "sway");
        sway.env_remove("WAYLAND_DISPLAY").envs(headless).arg("-c").arg(folder.join("sway"));
        // Sway will not run as root, so root runs it as nobody.
        if rustix::process::getuid().is_root() {
            std::os::unix::fs::chown(folder, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let sway = Process::start(sway.stderr(Stdio::null()));
        let connection =
            Connection::from_socket(poll(|| UnixStream::connect(folder.join(SOCKET)).ok()).unwrap()).unwrap();
        let (globals, mut queue) = registry_queue_init::<Deaf>(&connection).unwrap();
        let manager: ZwlrVirtualPointerManagerV1 = globals.bind(&queue.handle(), 1..=1, ()).unwrap();
        let pointer = manager.create_virtual_pointer(None, &queue.handle(), ());
        queue.roundtrip(&mut Deaf).unwrap();
        let keyboard = Process::start(tool(folder, "wtype").args(["-s", "900000"]).stderr(Stdio::null()));
        Self {
            folder: folder.into(),
            size,
            pointer,
            queue: queue.into(),
            began: Instant::now(),
            _processes: [keyboard, sway],
        }
    }

    fn ask(&self, words: &[&str]) -> Value {
        serde_json::from_slice(&tool(&self.folder, "swaymsg").args(words).output().unwrap().stdout).unwrap_or_default()
    }

    fn point(&self, event: impl FnOnce(&ZwlrVirtualPointerV1, u32)) {
        event(&self.pointer, self.began.elapsed().as_millis() as u32);
        self.pointer.frame();
        self.queue.lock().unwrap().roundtrip(&mut Deaf).unwrap();
    }

    fn button(&self, state: ButtonState) {
        self.point(|pointer, time| pointer.button(time, LEFT_BUTTON, state));
    }

    fn wtype<'a>(&self, words: impl IntoIterator<Item = &'a str>) {
        assert!(tool(&self.folder, "wtype").args(words).status().unwrap().success());
    }
}

fn tool(folder: &Path, program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs(std::env::var("PATH").map(|path| ("PATH", path)));
    command
        .env("XDG_RUNTIME_DIR", folder)
        .env("SWAYSOCK", folder.join("orders"))
        .envs([("WAYLAND_DISPLAY", SOCKET), ("LANG", "C.UTF-8")]);
    command
}

impl Screen for Wayland {
    fn size(&self) -> (i32, i32) {
        self.size
    }

    fn environment(&self) -> Vec<(&'static str, String)> {
        vec![("WAYLAND_DISPLAY", SOCKET.into()), ("XDG_RUNTIME_DIR", self.folder.display().to_string())]
    }

    fn script(&self, script: &str) {
        let mut words = script.split_whitespace();
        while let Some(verb) = words.next() {
            let mut number = || words.next().unwrap().parse::<f32>().unwrap();
            match verb {
                "sleep" => thread::sleep(Duration::from_secs_f32(number())),
                "mousemove" => self.point(|pointer, time| {
                    pointer.motion_absolute(
                        time,
                        number() as u32,
                        number() as u32,
                        self.size.0 as u32,
                        self.size.1 as u32,
                    )
                }),
                "mousedown" | "mouseup" | "click" => {
                    assert_eq!(number(), 1.0);
                    (verb != "mouseup").then(|| self.button(ButtonState::Pressed));
                    (verb != "mousedown").then(|| self.button(ButtonState::Released));
                }
                "key" => self.wtype(words.by_ref().flat_map(|chord| {
                    let (held, key) = chord.rsplit_once('+').unwrap_or(("", chord));
                    let each = move |flag| held.split_terminator('+').flat_map(move |modifier| [flag, modifier]);
                    each("-M").chain(["-k", key]).chain(each("-m")).chain(["-s", "12"])
                })),
                _ => panic!("{verb} is not known on Wayland"),
            }
        }
    }

    fn type_text(&self, text: &str) {
        self.wtype(["-d", "4", "--", text]);
    }

    fn windows(&self, program: &str) -> Vec<Frame> {
        let mut nodes = vec![self.ask(&["-t", "get_tree"])];
        let mut frames = Vec::new();
        while let Some(node) = nodes.pop() {
            nodes.extend(
                ["nodes", "floating_nodes"].iter().flat_map(|kind| node[kind].as_array().cloned().unwrap_or_default()),
            );
            if node["app_id"].as_str().is_some_and(|id| id.contains(program)) {
                let [id, x, y, width, height] = ["/id", "/rect/x", "/rect/y", "/rect/width", "/rect/height"]
                    .map(|key| node.pointer(key).unwrap().as_i64().unwrap() as i32);
                frames.push(Frame { id, x, y, width, height });
            }
        }
        frames
    }

    fn focus(&self, window: i32) {
        self.ask(&[&format!("[con_id={window}] focus")]);
    }

    fn shape(&self, window: i32, width: i32, height: i32) {
        self.ask(&[&format!("[con_id={window}] resize set {width} {height}, move absolute position 0 0")]);
    }

    fn photograph(&self, path: &Path) {
        assert!(tool(&self.folder, "grim").arg(path).status().unwrap().success());
    }
}
