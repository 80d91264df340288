//! Chat and blocking. Nothing that is said is stored.

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Refusal,
    protocol::{Channel, Chat, Event, InviteEnd, LONGEST_CHAT},
};
use hoilang_core::{AccountId, room::Action};

use super::Lobby;
use crate::bus::{
    Output,
    lobby::{Say, SetBlocked},
};

impl Handler<Say> for Lobby {
    type Result = Result<(), Refusal>;

    fn handle(&mut self, Say { account, channel, text }: Say, _: &mut Context<Self>) -> Self::Result {
        if !self.parts.terms.allows_chat() {
            return Err(ErrorCode::ChatOff.into());
        }
        let text = one_line(&text)?;
        let (speaker, _) = self.connected(account)?;
        let hearers: Vec<AccountId> = match (channel, self.room_of(account)) {
            (Channel::Lobby, _) => {
                self.watchers.iter().copied().filter(|&other| other != account).chain([account]).collect()
            }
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
        Ok(())
    }
}

/// Line breaks and the marks that turn text round could make a line pass for someone else's.
fn one_line(text: &str) -> Result<String, Refusal> {
    let is_gap = |character: char| {
        character.is_whitespace()
            || character.is_control()
            || matches!(character, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let line = text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let refusal = || Refusal::new(ErrorCode::BadRequest, format!("A line of chat has 1 to {LONGEST_CHAT} characters."));
    Some(line).filter(|line| (1..=LONGEST_CHAT).contains(&line.chars().count())).ok_or_else(refusal)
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
