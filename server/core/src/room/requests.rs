//! What players ask of a room, and when it refuses.

use std::time::Instant;

use hoilang_common::{ErrorCode, Refusal, protocol::Event};

use super::{Action, Effect, Machine, Stage, Start, table};
use crate::{
    ids::AccountId,
    play::{Match, MatchInput, StartRequest, Ticket},
};

type Answer = Result<(), Refusal>;

impl Machine {
    pub(super) fn request(&mut self, now: Instant, ticket: Ticket, from: AccountId, action: Action) {
        let saving = self.running_match().is_some_and(Match::is_saving);
        let starting = matches!(self.stage, Stage::Starting { .. });
        let waits_for_store = match action {
            Action::Play(_) | Action::Leave => saving,
            Action::Dismiss => saving || starting,
            _ => false,
        };
        if waits_for_store || self.waits_for_newcomers(&action) {
            return self.backlog.push_back((ticket, from, action));
        }
        let answer = self.serve(now, ticket, from, action);
        self.follow_match(now);
        if self.ticket_awaiting_store() != Some(ticket) {
            self.effects.push(Effect::Answer(ticket, answer));
        }
    }

    /// The request that has set the store to work, and is answered when that is done.
    fn ticket_awaiting_store(&self) -> Option<Ticket> {
        match &self.stage {
            Stage::Starting { ticket, .. } => Some(*ticket),
            Stage::Playing(play) => play.ticket_awaiting_store(),
            _ => None,
        }
    }

    fn serve(&mut self, now: Instant, ticket: Ticket, from: AccountId, action: Action) -> Answer {
        match action {
            Action::Join { name, inviters } if !self.seats.holds(from) => self.join(now, from, name, &inviters),
            Action::Queue { name, inviters } if !self.seats.holds(from) => self.queue(now, from, name, &inviters),
            Action::Reserve { inviters } => self.reserve(now, from, &inviters),
            Action::Dismiss => {
                self.dismiss_table(now);
                Ok(())
            }
            Action::Release => {
                self.release(now, from);
                Ok(())
            }
            _ if self.spectators.contains(&from) => self.serve_spectator(now, from, &action),
            Action::Spectate if !self.seats.holds(from) => self.spectate(now, from),
            _ if !self.seats.holds(from) => Err(ErrorCode::NotInRoom.into()),
            Action::Join { .. } | Action::Queue { .. } | Action::Return | Action::Spectate => {
                self.welcome_back(now, from);
                Ok(())
            }
            _ if self.spec.table().is_some() && table::needs_a_host(&action) => Err(ErrorCode::NotHost.into()),
            Action::Block(blocked) => {
                self.seats.set_blocked(from, blocked);
                Ok(())
            }
            Action::Moderate(measure) => self.moderate(now, from, measure),
            Action::SetReady(_) if self.is_playing() => Err(ErrorCode::MatchInProgress.into()),
            Action::SetReady(ready) => {
                if self.seats.set_ready(from, ready) {
                    self.announce_room(now);
                }
                Ok(())
            }
            Action::LeaveIfWaiting if self.is_playing() => Err(ErrorCode::AlreadyInRoom.into()),
            Action::LeaveIfUnpaired if !self.summary().quick => Err(ErrorCode::AlreadyInRoom.into()),
            Action::Leave | Action::LeaveIfWaiting | Action::LeaveIfUnpaired => {
                self.tell(from, Event::Left { code: self.code, kicked: false });
                self.unseat(now, from);
                Ok(())
            }
            Action::Configure(_) | Action::SetPrivate(_) | Action::SitOut(_)
                if self.spec.start == Start::WhenPaired =>
            {
                Err(Refusal::new(ErrorCode::InvalidSettings, "A quick match is played on its usual terms."))
            }
            Action::Configure(changes) => self.as_host(now, from, |room| room.setup.configure(&changes)),
            Action::AddComputer { level } => self.as_host(now, from, |room| room.add_computer(level)),
            Action::AddGhost(ghost) => self.as_host(now, from, |room| room.add_ghost(now, *ghost)),
            Action::ShareScreen { name } => self.as_host(now, from, |room| room.share_screen(name.as_deref())),
            Action::SeatEngine { name } => self.as_host(now, from, |room| room.seat_engine(&name)),
            Action::SetPrivate(private) => self.as_host(now, from, |room| room.set_private(now, private)),
            Action::SitOut(out) => self.as_host(now, from, |room| room.sit_out(from, out)),
            Action::RemoveComputer { name } => self.as_host(now, from, |room| room.remove_non_person(&name)),
            Action::Start => self.start_by_host(now, ticket, from),
            Action::Play(action) => self.match_request(now, ticket, from, action),
        }
    }

    fn start_by_host(&mut self, now: Instant, ticket: Ticket, host: AccountId) -> Answer {
        self.check_host(host)?;
        // A match of many is not held up for one player's block.
        if self.spec.game.seats() == 2 && self.seats.blockers_of(host).next().is_some() {
            return Err(ErrorCode::Blocked.into());
        }
        self.start(now, ticket, StartRequest::Fresh)
    }

    fn welcome_back(&mut self, now: Instant, account: AccountId) {
        if self.seats.set_away(account, None) {
            self.announce_room(now);
        } else {
            self.tell_room(now, account);
        }
        match self.stage {
            Stage::Playing(_) => self.tell_match(now, MatchInput::Returned(account)),
            _ => self.tell_missed(now, account),
        }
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
        for event in missed {
            if self.may_hear(account, &event) {
                self.tell(account, event);
            }
        }
    }

    /// Spectators hear no offers, and players none from those whom they have blocked.
    pub(super) fn may_hear(&self, account: AccountId, event: &Event) -> bool {
        let Event::Offered(offer) = event else { return true };
        let offerer = self.seats.entrants().find(|entrant| entrant.name == offer.from);
        let offerer = offerer.and_then(|entrant| entrant.kind.account());
        let is_blocked = offerer.is_some_and(|offerer| self.seats.blockers_of(offerer).any(|one| one == account));
        self.seats.holds(account) && !is_blocked
    }

    pub(super) fn unseat(&mut self, now: Instant, account: AccountId) {
        self.seats.remove_person(account);
        self.effects.push(Effect::Vacate(account));
        self.forget_last_game();
        self.announce_room(now);
        self.tell_match(now, MatchInput::SeatsChanged);
    }

    pub(super) fn forget_last_game(&mut self) {
        self.last_first = None;
        self.end_rematch_offer(false);
    }
}
