//! Chat and blocking. Nothing that is said is stored.

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, one_line,
    protocol::{Channel, Chat, Event, InviteEnd, LONGEST_CHAT},
};
use hoilang_core::{AccountId, room::Action};

use super::Lobby;
use crate::bus::{
    AskError, Output, Post,
    lobby::{Say, SetBlocked},
};

impl Handler<Say> for Lobby {
    type Result = Result<(), AskError>;

    fn handle(&mut self, Say { account, channel, text }: Say, _: &mut Context<Self>) -> Self::Result {
        if !self.parts.terms.allows_chat() {
            return Err(ErrorCode::ChatOff.into());
        }
        let text = one_line(&text, "A line of chat", LONGEST_CHAT)?;
        self.nodes.check_whole()?;
        let (speaker, _) = self.connected(account)?;
        let hearers: Vec<AccountId> = match (channel, self.room_of(account)) {
            (Channel::Lobby, _) => vec![account],
            (_, None) => return Err(ErrorCode::NotInRoom.into()),
            (_, Some(room)) if room.preview.chat_off => return Err(ErrorCode::ChatOff.into()),
            (_, Some(room)) if room.preview.muted.contains(&account) => return Err(ErrorCode::Muted.into()),
            // Spectators cannot coach.
            (_, Some(room)) if room.summary.playing && room.spectators.contains(&account) => {
                room.spectators.iter().copied().collect()
            }
            (_, Some(room)) => room.members.iter().copied().collect(),
        };
        self.parts.limits.chat.take(account, "lines of chat")?;
        let line = Output::event(&Event::Chat(Chat::new(channel, speaker.name, text)));
        let willing = hearers.into_iter().filter(|&hearer| !self.blocks(hearer, account));
        for session in willing.filter_map(|hearer| self.presence.session(hearer)) {
            session.send(line.clone());
        }
        if channel == Channel::Lobby {
            self.parts.bus.post(Post::Line { speaker: account, line });
        }
        Ok(())
    }
}

impl Handler<SetBlocked> for Lobby {
    type Result = ();

    fn handle(&mut self, SetBlocked { account, other, blocked }: SetBlocked, _: &mut Context<Self>) {
        let Some(present) = self.presence.get_mut(account) else { return };
        if blocked {
            present.blocked.insert(other);
            if let Some(&code) = self.seats.get(&other) {
                self.end_invites(code, InviteEnd::Declined, |invite| {
                    (invite.from.id, invite.to.id) == (other, account)
                });
            }
            if let Some(&code) = self.seats.get(&account) {
                self.end_invites(code, InviteEnd::Withdrawn, |invite| {
                    (invite.from.id, invite.to.id) == (account, other)
                });
            }
        } else {
            present.blocked.remove(&other);
        }
        self.tell_room_of_blocks(account);
    }
}

impl Lobby {
    /// A room keeps those whom its host has blocked out, and their offers from any player who has.
    pub(super) fn tell_room_of_blocks(&self, account: AccountId) {
        if let Some((listing, present)) = self.room_of(account).zip(self.presence.get(account)) {
            listing.room.ask(account, Action::Block(present.blocked.clone()));
        }
    }

    pub(super) fn blocks_anyone(&self, account: AccountId) -> bool {
        self.presence.get(account).is_some_and(|present| !present.blocked.is_empty())
    }

    pub(super) fn blocks(&self, account: AccountId, other: AccountId) -> bool {
        self.presence.get(account).is_some_and(|present| present.blocked.contains(&other))
    }
}
