//! An X11 screen: Xvfb with no window manager, and xdotool.

use std::path::Path;

use super::{
    desktop::{Frame, Screen, announcing},
    *,
};

pub struct X11 {
    display: String,
    size: (i32, i32),
    _server: Process,
}

impl X11 {
    pub fn new(size @ (width, height): (i32, i32)) -> Self {
        let shape = format!("{width}x{height}x24");
        let (server, number) = announcing(Command::new("Xvfb").args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            &shape,
            "-nolisten",
            "tcp",
            "-noreset",
        ]));
        Self { display: format!(":{number}"), size, _server: server }
    }

    fn xdotool<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> String {
        let output = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .env("LC_ALL", "C.UTF-8")
            .args(words)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}

impl Screen for X11 {
    fn size(&self) -> (i32, i32) {
        self.size
    }

    fn environment(&self) -> Vec<(&'static str, String)> {
        vec![("DISPLAY", self.display.clone())]
    }

    fn script(&self, script: &str) {
        self.xdotool(script.split_whitespace());
    }

    fn type_text(&self, text: &str) {
        self.xdotool(["type", "--delay", "4", &text.replace('\n', "\r")]);
    }

    fn windows(&self, program: &str) -> Vec<Frame> {
        let told = self.xdotool(["search", "--onlyvisible", "--class", program, "getwindowgeometry", "--shell", "%@"]);
        let numbers: Vec<i32> = told.lines().filter_map(|line| line.split_once('=')?.1.parse().ok()).collect();
        let frames =
            numbers.as_chunks().0.iter().map(|&[id, x, y, width, height, _]| Frame { id, x, y, width, height });
        // GTK keeps a one-pixel helper after a drag.
        frames.filter(|frame| frame.width > 1).collect()
    }

    fn focus(&self, window: i32) {
        self.script(&format!("windowfocus --sync {window}"));
    }

    fn shape(&self, window: i32, width: i32, height: i32) {
        self.script(&format!("windowmove {window} 0 0 windowsize {window} {width} {height}"));
    }

    fn photograph(&self, path: &Path) {
        assert!(
            Command::new("import")
                .args(["-display", &self.display, "-silent", "-window", "root"])
                .arg(path)
                .status()
                .unwrap()
                .success()
        );
    }
}
