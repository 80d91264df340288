//! What players ask of a room, and when it refuses.

use std::time::Instant;

use hoilang_common::{
    ErrorCode,
    protocol::{Event, Refusal, SettingsMap},
    race::COMPUTER_LEVELS,
};

use super::{
    Action, Effect, Machine, Stage, Ticket,
    race::{Decision, Race},
};
use crate::{identity::AccountId, record::Who};

type Answer = Result<(), Refusal>;

impl Machine {
    pub(super) fn request(&mut self, now: Instant, ticket: Ticket, from: AccountId, action: Action) {
        let answer = match action {
            Action::Join { name } if !self.seats.holds(from) => self.join(from, name),
            _ if !self.seats.holds(from) => Err(ErrorCode::NotInRoom.into()),
            Action::Join { .. } | Action::Return => {
                self.welcome_back(now, from);
                Ok(())
            }
            Action::LeaveIfWaiting if self.summary().playing => Err(ErrorCode::AlreadyInRoom.into()),
            Action::Leave | Action::LeaveIfWaiting => {
                self.tell(from, Event::Left { code: self.code });
                self.unseat(from);
                Ok(())
            }
            Action::Configure(changes) => self.as_host(from, |room| room.configure(&changes)),
            Action::AddComputer { level } => self.as_host(from, |room| room.add_computer(level)),
            Action::RemoveComputer { name } => self.as_host(from, |room| room.remove_computer(&name)),
            Action::Start => match self.check_host(from).and_then(|()| self.start(ticket)) {
                // It is answered once the match is stored.
                Ok(()) => return,
                Err(code) => Err(code.into()),
            },
            Action::Sort { grain, basket } => self.race().and_then(|race| race.sort(now, from, grain, basket)),
            Action::Finish => self.finish(now, from),
        };
        self.effects.push(Effect::Answer(ticket, answer));
    }

    fn join(&mut self, account: AccountId, name: String) -> Answer {
        let refusal = match self.stage {
            Stage::Waiting if self.summary().full => ErrorCode::RoomFull,
            Stage::Waiting => {
                self.seats.add_person(account, name);
                self.announce_room();
                return Ok(());
            }
            Stage::Closed => ErrorCode::NoSuchRoom,
            _ => ErrorCode::MatchInProgress,
        };
        self.effects.push(Effect::Vacate(account));
        Err(refusal.into())
    }

    fn welcome_back(&mut self, now: Instant, account: AccountId) {
        if self.seats.set_away(account, None) {
            self.announce_room();
        } else if let Some(event) = self.room_event() {
            self.tell(account, event);
        }
        let missed: Vec<Event> = match &self.stage {
            Stage::Racing(race) => race.catch_up(now, account).collect(),
            Stage::Ending(ending) => {
                let delayed = (ending.failures > 0).then(|| Event::ResultDelayed { match_id: ending.end.id.clone() });
                ending.race.catch_up(now, account).chain(delayed).collect()
            }
            _ => Vec::new(),
        };
        for event in missed {
            self.tell(account, event);
        }
    }

    pub(super) fn unseat(&mut self, account: AccountId) {
        self.seats.remove_person(account);
        self.effects.push(Effect::Vacate(account));
        self.announce_room();
        if self.seats.host().is_none() {
            self.decide(Decision::Abandoned);
        }
    }

    fn check_host(&self, account: AccountId) -> Result<(), ErrorCode> {
        if self.seats.host().is_none_or(|host| host.who != Who::Person(account)) {
            return Err(ErrorCode::NotHost);
        }
        match self.stage {
            Stage::Waiting => Ok(()),
            Stage::Closed => Err(ErrorCode::HallStopping),
            _ => Err(ErrorCode::MatchInProgress),
        }
    }

    /// Makes a change that only the host of a waiting room may make, and shows it to all.
    fn as_host(&mut self, account: AccountId, change: impl FnOnce(&mut Self) -> Answer) -> Answer {
        self.check_host(account)?;
        change(self)?;
        self.announce_room();
        Ok(())
    }

    fn configure(&mut self, changes: &SettingsMap) -> Answer {
        let merged = self.settings.merged(changes);
        self.settings = merged.map_err(|error| Refusal::new(ErrorCode::InvalidSettings, error.to_string()))?;
        Ok(())
    }

    fn add_computer(&mut self, level: u8) -> Answer {
        if !COMPUTER_LEVELS.contains(&level) {
            return Err(Refusal::new(ErrorCode::InvalidSettings, "level must be 1, 2 or 3."));
        }
        if self.summary().full {
            return Err(ErrorCode::RoomFull.into());
        }
        self.seats.add_computer(level);
        Ok(())
    }

    fn remove_computer(&mut self, name: &str) -> Answer {
        let refusal = || Refusal::new(ErrorCode::NoSuchPlayer, "No computer in this room has that name.");
        self.seats.remove_computer(name).then_some(()).ok_or_else(refusal)
    }

    fn finish(&mut self, now: Instant, account: AccountId) -> Answer {
        let decision = self.race()?.finish(now, account)?;
        self.decide(decision);
        Ok(())
    }

    fn race(&mut self) -> Result<&mut Race, Refusal> {
        match &mut self.stage {
            Stage::Racing(race) => Ok(race),
            _ => Err(ErrorCode::NotPlaying.into()),
        }
    }
}
