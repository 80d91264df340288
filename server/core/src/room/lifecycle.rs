//! A match's way through the stages: stored, begun, decided, stored again, announced.

use std::{
    mem,
    time::{Duration, Instant},
};

use hoilang_common::{
    ErrorCode, Reason, Refusal, Unranked,
    protocol::{Event, Voided},
};

use super::{Access, Decided, Effect, Machine, Stage};
use crate::{
    ids::AccountId,
    matches::{HomeRoom, MatchStart},
    play::{Decision, MatchInput, StartRequest, Ticket},
};

const FIRST_RETRY: Duration = Duration::from_millis(250);
/// The wait between tries doubles this many times, to 4 s.
const RETRY_DOUBLINGS: u32 = 4;

impl Machine {
    /// Those who would be in the next match, if it would be one between people.
    pub fn people_to_rank(&self) -> Option<Vec<AccountId>> {
        let people: Option<Vec<AccountId>> = self.seats.field().map(|entrant| entrant.kind.account()).collect();
        people.filter(|people| people.len() > 1 && matches!(self.stage, Stage::Waiting))
    }

    pub(super) fn ranked(&mut self, now: Instant, people: Vec<AccountId>, unranked: Option<Unranked>) {
        if self.people_to_rank() == Some(people) && mem::replace(&mut self.unranked, unranked) != unranked {
            self.announce_room(now);
        }
    }

    pub(super) fn start(&mut self, now: Instant, ticket: Ticket, request: StartRequest) -> Result<(), Refusal> {
        if self.draining {
            return Err(ErrorCode::HallStopping.into());
        }
        // The game itself says who may set a position.
        if self.seats.field().count() < self.capacity().min(2) && !matches!(request, StartRequest::At(_)) {
            return Err(ErrorCode::NotEnoughPlayers.into());
        }
        let last_first = self.last_first;
        let opening = self.ask_setup(now, |setup, table| setup.opening(request, last_first, table))?;
        // Whoever is not here to see it begin would lose a match that they never knew of.
        while let Some((_, account)) = self.seats.longest_away() {
            self.unseat(now, account);
        }
        self.forget_rematch();
        self.seats.forget_readiness();
        let room = HomeRoom { code: self.code, listed: self.spec.access == Access::Public };
        let start = MatchStart {
            game: self.spec.game,
            settings: self.setup.settings(),
            entrants: self.seats.field().cloned().collect(),
            watching_host: self.seats.watching_host().cloned(),
            opening,
            day: self.spec.day.clone(),
            resumable_in: self.setup.is_resumable().then_some(room),
            table: self.spec.table().map(|table| (table, self.code)),
        };
        self.effects.push(Effect::StoreStart(start.clone()));
        self.stage = Stage::Starting { ticket, start: Box::new(start) };
        Ok(())
    }

    pub(super) fn start_stored(&mut self, now: Instant, started: Result<(String, Option<Unranked>), Refusal>) {
        let (ticket, start) = match mem::replace(&mut self.stage, Stage::Waiting) {
            Stage::Starting { ticket, start } => (ticket, *start),
            other => return self.stage = other,
        };
        let begun = started.and_then(|(id, unranked)| {
            self.unranked = unranked;
            self.ask_setup(now, |setup, table| setup.begin(id, start, table)).ok_or(ErrorCode::Internal.into())
        });
        match begun {
            Ok(play) => self.stage = Stage::Playing(play),
            Err(refusal) => {
                self.effects.push(Effect::Answer(ticket, Err(refusal)));
                if !self.queue.is_empty() {
                    self.seat_queue();
                    self.announce_room(now);
                }
                return;
            }
        }
        self.announce_room(now);
        self.tell_match(now, MatchInput::Begun);
        self.effects.push(Effect::Answer(ticket, Ok(())));
        // Someone may have left while it was being stored.
        self.tell_match(now, MatchInput::SeatsChanged);
    }

    /// Ends the running match with no result.
    pub(super) fn void(&mut self, now: Instant, reason: Reason) {
        let Some(id) = self.running_match().map(|play| play.id().to_owned()) else { return };
        self.effects.push(Effect::StoreVoid { id: id.clone(), reason, told: false });
        self.return_to_waiting(now, Event::Voided(Voided::new(id, reason)));
    }

    /// The same for a match that nobody is at, whose seats are then not kept.
    pub(super) fn put_away(&mut self, is_worth_telling: bool) {
        let Some(id) = self.running_match().map(|play| play.id().to_owned()) else { return };
        self.stage = Stage::Waiting;
        self.queue.clear();
        self.effects.push(Effect::StoreVoid { id: id.clone(), reason: Reason::Abandoned, told: !is_worth_telling });
        if is_worth_telling {
            self.announce(Event::Voided(Voided::new(id, Reason::Abandoned)));
        }
    }

    fn return_to_waiting(&mut self, now: Instant, ending: Event) {
        self.stage = Stage::Waiting;
        // Whoever lost their connection in the match gets the whole wait to come back in.
        self.seats.restart_absences(now);
        self.announce(ending);
        self.seat_queue();
        self.announce_room(now);
    }

    /// The first decision fixes the result. Outside a running match, this does nothing.
    pub(super) fn decide(&mut self, decision: Decision) {
        let play = match mem::replace(&mut self.stage, Stage::Waiting) {
            Stage::Playing(play) => play,
            other => return self.stage = other,
        };
        self.last_first = play.first_mover().filter(|_| self.seats.count() == 2);
        let end = play.settle(decision, &self.seats);
        self.stage = Stage::Ending(Box::new(Decided { play, end, failures: 0, retry_at: None }));
        self.store_end();
    }

    pub(super) fn store_end(&mut self) {
        if let Stage::Ending(ending) = &mut self.stage {
            ending.retry_at = None;
            self.effects.push(Effect::StoreEnd(ending.end.clone()));
        }
    }

    pub(super) fn end_stored(&mut self, now: Instant, result: Option<Event>) {
        let Stage::Ending(ending) = &mut self.stage else { return };
        match result {
            Some(result) => self.return_to_waiting(now, result),
            None if self.stopping => self.break_off(),
            None => {
                ending.retry_at = Some(now + FIRST_RETRY * 2_u32.pow(ending.failures.min(RETRY_DOUBLINGS)));
                ending.failures = ending.failures.saturating_add(1);
                if ending.failures == 1 {
                    let match_id = ending.end.id.clone();
                    self.announce(Event::ResultDelayed { match_id });
                }
            }
        }
    }

    /// A decided match gets one more chance to be stored. Any other is broken off.
    pub(super) fn stop(&mut self) {
        self.stopping = true;
        self.reservations.clear();
        match &self.stage {
            &Stage::Starting { ticket, .. } => {
                self.stage = Stage::Waiting;
                self.effects.push(Effect::Answer(ticket, Err(ErrorCode::HallStopping.into())));
            }
            Stage::Playing(play) if play.is_saving() => {}
            Stage::Playing(_) => self.break_off(),
            Stage::Ending(ending) if ending.retry_at.is_some() => self.store_end(),
            Stage::Ending(_) | Stage::Waiting | Stage::Closed => {}
        }
    }

    /// Nothing is stored. As after a crash, the hall's next start resumes the match if it can, and else voids it.
    fn break_off(&mut self) {
        let play = match mem::replace(&mut self.stage, Stage::Waiting) {
            Stage::Playing(play) => play,
            Stage::Ending(ending) => ending.play,
            _ => return,
        };
        if !self.setup.is_resumable() {
            self.announce(Event::Voided(Voided::new(play.id().to_owned(), Reason::ServerStopped)));
        }
    }
}
