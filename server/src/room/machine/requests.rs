//! What players ask of a room, and when it refuses.

use std::time::Instant;

use hoilang_common::{
    ErrorCode,
    protocol::{Event, Refusal, SettingsMap},
};

use super::{
    Access, Action, Effect, Machine, Stage, Ticket,
    play::{Play, Settings},
    race::Race,
};
use crate::{
    computer::Ghost,
    identity::AccountId,
    record::{Entrant, Who},
};

type Answer = Result<(), Refusal>;

impl Machine {
    pub(super) fn request(&mut self, now: Instant, ticket: Ticket, from: AccountId, action: Action) {
        let saving = matches!(&self.stage, Stage::Playing(Play::Turns(turns)) if turns.is_saving());
        if (saving && matches!(action, Action::Board(_) | Action::Leave)) || self.waits_for_newcomers(&action) {
            return self.backlog.push_back((ticket, from, action));
        }
        let answer = self.serve(now, ticket, from, action);
        self.follow_play(now);
        if self.ticket_awaiting_store() != Some(ticket) {
            self.effects.push(Effect::Answer(ticket, answer));
        }
    }

    /// The request that has set the store to work, and is answered when that is done.
    fn ticket_awaiting_store(&self) -> Option<Ticket> {
        match &self.stage {
            Stage::Starting { ticket, .. } => Some(*ticket),
            Stage::Playing(Play::Turns(turns)) => turns.ticket_awaiting_store(),
            _ => None,
        }
    }

    fn serve(&mut self, now: Instant, ticket: Ticket, from: AccountId, action: Action) -> Answer {
        match action {
            Action::Join { name, inviters } if !self.seats.holds(from) => self.join(now, from, name, &inviters),
            Action::Reserve { inviters } => self.reserve(now, from, &inviters),
            Action::Release => {
                self.release(now, from);
                Ok(())
            }
            _ if self.spectators.contains(&from) => self.serve_spectator(now, from, &action),
            Action::Spectate if !self.seats.holds(from) => self.spectate(now, from),
            _ if !self.seats.holds(from) => Err(ErrorCode::NotInRoom.into()),
            Action::Join { .. } | Action::Return | Action::Spectate => {
                self.welcome_back(now, from);
                Ok(())
            }
            Action::Block(blocked) => {
                self.seats.set_blocked(from, blocked);
                Ok(())
            }
            Action::Kick(target) => self.kick(now, from, target),
            Action::LeaveIfWaiting if self.is_playing() => Err(ErrorCode::AlreadyInRoom.into()),
            Action::Leave | Action::LeaveIfWaiting => {
                self.tell(from, Event::Left { code: self.code, kicked: false });
                self.unseat(now, from);
                Ok(())
            }
            Action::Configure(_) | Action::SetPrivate(_) | Action::SitOut(_) if self.access == Access::Quick => {
                Err(Refusal::new(ErrorCode::InvalidSettings, "A quick match is played on its usual terms."))
            }
            Action::Configure(changes) => self.as_host(now, from, |room| room.configure(&changes)),
            Action::AddComputer { level } => self.as_host(now, from, |room| room.add_computer(level)),
            Action::AddGhost { ghost, runner } => self.as_host(now, from, |room| room.add_ghost(ghost, runner)),
            Action::ShareScreen => self.as_host(now, from, |room| room.share_screen(None)),
            Action::SeatEngine { name } => self.as_host(now, from, |room| room.share_screen(Some(&name))),
            Action::SetPrivate(private) => self.as_host(now, from, |room| {
                room.set_private(now, private);
                Ok(())
            }),
            Action::SitOut(out) => self.as_host(now, from, |room| room.sit_out(from, out)),
            Action::RemoveComputer { name } => self.as_host(now, from, |room| room.remove_computer(&name)),
            // A race is not held up for one racer's block.
            Action::Start if self.game.seats() == 2 && self.seats.blockers_of(from).next().is_some() => {
                Err(ErrorCode::Blocked.into())
            }
            Action::Start => Ok(self.check_host(from).and_then(|()| self.start(now, ticket, false))?),
            Action::Sort { grain, basket } => {
                let watched = !self.spectators.is_empty() || self.seats.sitting_out().next().is_some();
                let progress = self.race()?.sort(now, from, grain, basket, watched)?;
                progress.into_iter().for_each(|progress| self.follow(now, progress));
                Ok(())
            }
            Action::Finish => self.finish(now, from),
            Action::Board(_) if self.stopping => Err(ErrorCode::HallStopping.into()),
            Action::Board(action) => self.board_request(now, ticket, from, action),
        }
    }

    fn welcome_back(&mut self, now: Instant, account: AccountId) {
        if self.seats.set_away(account, None) {
            self.announce_room(now);
        } else {
            self.tell_room(now, account);
        }
        if let Stage::Playing(Play::Turns(turns)) = &mut self.stage
            && turns.welcome(account)
        {
            return turns.run(now);
        }
        self.tell_missed(now, account);
    }

    pub(super) fn tell_missed(&mut self, now: Instant, account: AccountId) {
        let missed: Vec<Event> = match &self.stage {
            Stage::Playing(play) => play.catch_up(now, account),
            Stage::Ending(ending) => {
                let delayed = (ending.failures > 0).then(|| Event::ResultDelayed { match_id: ending.end.id.clone() });
                ending.play.catch_up(now, account).into_iter().chain(delayed).collect()
            }
            _ => Vec::from_iter(self.rematch.open_offer().map(Event::Offered)),
        };
        let seated = self.seats.holds(account);
        for event in missed.into_iter().filter(|event| seated || !matches!(event, Event::Offered(_))) {
            self.tell(account, event);
        }
    }

    pub(super) fn unseat(&mut self, now: Instant, account: AccountId) {
        self.seats.remove_person(account);
        self.effects.push(Effect::Vacate(account));
        self.forget_last_game();
        self.announce_room(now);
        self.judge_departures();
    }

    fn forget_last_game(&mut self) {
        self.last_first = None;
        self.end_rematch_offer(false);
    }

    pub(super) fn check_host(&self, account: AccountId) -> Result<(), ErrorCode> {
        if self.seats.host().is_none_or(|host| host.who != Who::Person(account)) {
            return Err(ErrorCode::NotHost);
        }
        match self.stage {
            Stage::Waiting => Ok(()),
            Stage::Closed => Err(ErrorCode::HallStopping),
            _ => Err(ErrorCode::MatchInProgress),
        }
    }

    /// Makes a change that only the host of a waiting room may make. The others hear only of one that changes something.
    fn as_host(&mut self, now: Instant, account: AccountId, change: impl FnOnce(&mut Self) -> Answer) -> Answer {
        self.check_host(account)?;
        let before = self.room_event(now);
        change(self)?;
        if self.room_event(now) == before {
            self.tell_room(now, account);
            return Ok(());
        }
        self.edition = self.edition.wrapping_add(1);
        self.start_if_paired(now);
        // It was an offer of the same game again.
        self.end_rematch_offer(false);
        self.announce_room(now);
        Ok(())
    }

    fn configure(&mut self, changes: &SettingsMap) -> Answer {
        if self
            .ghost
            .as_ref()
            .zip(changes.get("grains"))
            .is_some_and(|(ghost, grains)| *grains != ghost.deal.grains.len())
        {
            return Err(Refusal::new(ErrorCode::InvalidSettings, "A ghost races on its own deal."));
        }
        let merged = self.settings.merged(changes);
        self.settings = merged.map_err(|error| Refusal::new(ErrorCode::InvalidSettings, error.to_string()))?;
        Ok(())
    }

    fn add_computer(&mut self, level: u8) -> Answer {
        let levels = self.game.computer_levels();
        if !levels.contains(&level) {
            let message = format!("level must be from {} to {} in this game.", levels.start(), levels.end());
            return Err(Refusal::new(ErrorCode::InvalidSettings, message));
        }
        self.check_space().map(|()| self.seats.add_computer(level))
    }

    fn add_ghost(&mut self, ghost: Box<Ghost>, runner: Option<AccountId>) -> Answer {
        if !matches!(self.settings, Settings::Race(_)) || self.ghost.is_some() {
            return Err(Refusal::new(ErrorCode::InvalidSettings, "A ghost needs a race that has none yet."));
        }
        self.check_space()?;
        self.configure(&SettingsMap::from_iter([("grains".to_owned(), ghost.deal.grains.len().into())]))?;
        self.seats.add(Entrant { name: ghost.name.clone(), who: Who::Computer { level: Ghost::LEVEL } });
        self.ghost = Some(ghost);
        self.ghosts_runner = runner;
        Ok(())
    }

    /// The ghost runs on, without its runner's name.
    pub(super) fn withdraw_name(&mut self, now: Instant, account: AccountId) {
        let Some(ghost) = self.ghost.as_mut().filter(|_| self.ghosts_runner == Some(account)) else { return };
        ghost.name = Ghost::NAMELESS.to_owned();
        let mut entrants = Vec::from_iter(self.seats.entrants_mut());
        match &mut self.stage {
            Stage::Starting { start, .. } => entrants.extend(&mut start.entrants),
            Stage::Playing(Play::Race(race)) => entrants.extend(race.entrants_mut()),
            _ => {}
        }
        for entrant in entrants.into_iter().filter(|entrant| entrant.who.computer() == Some(Ghost::LEVEL)) {
            entrant.name = Ghost::NAMELESS.to_owned();
        }
        self.edition = self.edition.wrapping_add(1);
        self.announce_room(now);
    }

    fn share_screen(&mut self, engine: Option<&str>) -> Answer {
        if matches!(self.settings, Settings::Race(_)) {
            return Err(ErrorCode::NotALocalGame.into());
        }
        self.check_space().map(|()| self.seats.add_partner(engine))
    }

    fn check_space(&self) -> Answer {
        if self.summary().full { Err(ErrorCode::RoomFull.into()) } else { Ok(()) }
    }

    fn remove_computer(&mut self, name: &str) -> Answer {
        let refusal =
            || Refusal::new(ErrorCode::NoSuchPlayer, "No computer or shared seat in this room has that name.");
        self.ghost.take_if(|ghost| ghost.name == name);
        self.seats.remove_computer(name).then(|| self.forget_last_game()).ok_or_else(refusal)
    }

    fn finish(&mut self, now: Instant, account: AccountId) -> Answer {
        let decision = self.race()?.finish(now, account)?;
        self.decide(decision);
        Ok(())
    }

    fn race(&mut self) -> Result<&mut Race, Refusal> {
        match &mut self.stage {
            Stage::Playing(Play::Race(race)) => Ok(race),
            _ => Err(ErrorCode::NotPlaying.into()),
        }
    }
}
