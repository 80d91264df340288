//! Another program's window on a player's desktop.

use std::path::Path;

use super::*;

pub struct FileManager {
    window: i32,
    _process: Process,
}

impl Client {
    /// Opens a window in the top left corner, from which this file can be dragged.
    pub fn file_manager(&self, file: &Path) -> FileManager {
        let program = Path::new(env!("CARGO_BIN_EXE_hoilang")).with_file_name("examples/drag_source");
        let process = Process::start(self.desktop.command(program.to_str().unwrap()).env("GTK_A11Y", "none").arg(file));
        let window = poll(|| self.desktop.screen.windows("drag_source").pop()).unwrap();
        self.desktop.screen.shape(window.id, window.width, window.height);
        FileManager { window: window.id, _process: process }
    }
}

impl FileManager {
    pub fn take_focus_from(&self, client: &Client) {
        client.desktop.screen.focus(self.window);
    }

    /// The two programs must talk before a drop counts, so the drag is repeated until one has.
    pub fn drop_on(&self, client: &Client, Point(x, y): Point) {
        let before = client.texts();
        eventually("the drop was taken", || {
            client.script(&format!(
                "mousemove 40 40 mousedown 1 sleep 0.2 mousemove 70 70 sleep 0.2 mousemove {} {y} sleep 0.2 \
                 mousemove {x} {y} sleep 0.2 mouseup 1 sleep 0.5",
                x - 5
            ));
            client.texts() != before
        });
    }
}
