//! What has been said since the player came in.

use std::collections::{BTreeSet, VecDeque};

use hoilang_common::protocol::{Channel, Chat};

const MOST_LINES: usize = 100;

#[derive(Default)]
pub struct ChatLog {
    /// Whether the hall has chat.
    pub allowed: bool,
    pub open: bool,
    pub blocked: BTreeSet<String>,
    /// Each with whether it has been in sight.
    lines: VecDeque<(Chat, bool)>,
}

impl ChatLog {
    pub fn hear(&mut self, line: Chat) {
        self.lines.push_back((line, self.open));
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    pub fn toggle(&mut self) {
        self.open = !self.open;
        self.lines.iter_mut().for_each(|(_, seen)| *seen = true);
    }

    /// One room's talk does not follow the player into the next.
    pub fn forget_room(&mut self) {
        self.lines.retain(|(line, _)| line.channel != Channel::Room);
    }

    /// What a blocked player has said goes too.
    pub fn set_blocked(&mut self, name: String, blocked: bool) {
        self.lines.retain(|(line, _)| !blocked || line.from != name);
        if blocked {
            self.blocked.insert(name)
        } else {
            self.blocked.remove(&name)
        };
    }

    pub fn lines(&self, channel: Channel) -> impl Iterator<Item = &Chat> {
        self.lines.iter().map(|(line, _)| line).filter(move |line| line.channel == channel)
    }

    pub fn unread(&self, channel: Channel) -> usize {
        self.lines.iter().filter(|(line, seen)| line.channel == channel && !seen).count()
    }
}
