//! Adds a `view` to each `position` and `moved`, for a socket that has asked.
//!
//! It follows the very text that the socket is sent. So no room does any work for it, on this node or another.

use hoilang_common::{
    games::{BoardSettings, Options},
    protocol::{Event, Viewer},
};

const FOLLOWED: [&str; 3] = [r#"{"type":"room","#, r#"{"type":"position","#, r#"{"type":"moved","#];

#[derive(Default)]
pub struct Views {
    options: Option<Options>,
    viewer: Option<Viewer>,
}

impl Views {
    /// What to send after this text, if anything.
    pub fn follow(&mut self, text: &str) -> Option<Event> {
        if !FOLLOWED.iter().any(|start| text.starts_with(start)) {
            return None;
        }
        match serde_json::from_str(text).ok()? {
            Event::Room(room) => {
                let settings = BoardSettings::of(room.game).and_then(|usual| usual.merged(&room.settings).ok());
                self.options = settings.map(|settings| settings.options);
                return None;
            }
            Event::Position(state) => self.viewer = Viewer::after(self.options?, &state.moves).ok(),
            Event::Moved(moved) => self.viewer.as_mut()?.play(&moved.text).ok()?,
            _ => return None,
        }
        Some(Event::View(self.viewer.as_ref()?.view()))
    }
}
