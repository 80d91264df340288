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
    /// Each channel keeps its own last lines.
    pub fn hear(&mut self, line: Chat, shown: Channel) {
        let channel = line.channel;
        self.lines.push_back((line, self.open && channel == shown));
        if self.lines(channel).count() > MOST_LINES
            && let Some(oldest) = self.lines.iter().position(|(line, _)| line.channel == channel)
        {
            self.lines.remove(oldest);
        }
    }

    pub fn toggle(&mut self, shown: Channel) {
        self.open = !self.open;
        for (line, seen) in &mut self.lines {
            *seen |= line.channel == shown;
        }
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
