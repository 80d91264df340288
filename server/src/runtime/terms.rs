//! The hall's name and whether it has chat. The owner of an embedded hall sets both anew by sharing it.

use hoilang_common::api::Share;
use parking_lot::Mutex;

pub struct HallTerms {
    name: String,
    chat: bool,
    shared: Mutex<Option<Share>>,
}

impl HallTerms {
    pub fn new(name: String, chat: bool) -> Self {
        Self { name, chat, shared: Mutex::default() }
    }

    pub fn name(&self) -> String {
        self.shared.lock().as_ref().map_or(&self.name, |share| &share.name).clone()
    }

    pub fn allows_chat(&self) -> bool {
        self.shared.lock().as_ref().map_or(self.chat, |share| share.chat)
    }

    /// What the hall is shared on, while it is.
    pub fn shared(&self) -> Option<Share> {
        self.shared.lock().clone()
    }

    pub fn set_shared(&self, share: Option<Share>) {
        *self.shared.lock() = share;
    }
}
