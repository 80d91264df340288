//! Chat and blocking. Nothing that is said is stored.

use actix::prelude::*;
use hoilang_common::{
    ErrorCode,
    protocol::{Channel, Chat, Event, InviteEnd, LONGEST_CHAT, Refusal},
};
use serde::{Deserialize, Serialize};

use super::Lobby;
use crate::{identity::AccountId, room::Action, session::Output};

#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "Result<(), Refusal>")]
pub struct Say {
    pub account: AccountId,
    pub channel: Channel,
    pub text: String,
}

impl Handler<Say> for Lobby {
    type Result = Result<(), Refusal>;

    fn handle(&mut self, Say { account, channel, text }: Say, _: &mut Context<Self>) -> Self::Result {
        if !self.services.allows_chat() {
            return Err(ErrorCode::ChatOff.into());
        }
        let (text, (speaker, _)) = (one_line(&text)?, self.connected(account)?);
        let hearers: Vec<AccountId> = match (channel, self.room_of(account)) {
            (Channel::Lobby, _) => {
                self.watchers.iter().copied().filter(|&other| other != account).chain([account]).collect()
            }
            (_, None) => return Err(ErrorCode::NotInRoom.into()),
            // Spectators cannot coach.
            (_, Some(room)) if room.summary.playing && room.spectators.contains(&account) => {
                room.spectators.iter().copied().collect()
            }
            (_, Some(room)) => room.members.iter().copied().collect(),
        };
        self.services.limits.chat.take(account, "lines of chat")?;
        let line = Output::event(&Event::Chat(Chat::new(channel, speaker.name, text)));
        let willing = hearers.into_iter().filter(|&hearer| !self.blocks(hearer, account));
        willing.filter_map(|hearer| self.presence.link(hearer)).for_each(|link| link.send(line.clone()));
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

/// A block that has been stored, or lifted.
#[derive(Message, Serialize, Deserialize)]
#[rtype(result = "()")]
pub struct SetBlocked {
    pub account: AccountId,
    pub other: AccountId,
    pub blocked: bool,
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
