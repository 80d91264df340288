//! A match's way through the stages: stored, dealt, decided, stored again, announced.

use std::{
    mem,
    time::{Duration, Instant},
};

use hoilang_common::{
    ErrorCode,
    protocol::{Event, MatchResult, Reason, Voided},
    race::Deal,
};

use super::{
    Effect, Ending, Machine, Stage, Ticket,
    race::{Decision, Race},
};
use crate::record::MatchStart;

const FIRST_RETRY: Duration = Duration::from_millis(250);
/// The wait between tries doubles this many times, to 4 s.
const RETRY_DOUBLINGS: u32 = 4;

impl Machine {
    pub(super) fn start(&mut self, ticket: Ticket) -> Result<(), ErrorCode> {
        if self.seats.present().count() < 2 {
            return Err(ErrorCode::NotEnoughPlayers);
        }
        let (grains, seconds) = self.settings.grains.zip(self.settings.seconds).ok_or(ErrorCode::SettingsMissing)?;
        let start = MatchStart {
            game: self.game,
            settings: self.settings.to_map(),
            entrants: self.seats.entrants().cloned().collect(),
            deal: Deal::random(grains, &mut self.rng),
        };
        self.effects.push(Effect::StoreStart(start.clone()));
        self.stage = Stage::Starting { ticket, start, length: Duration::from_secs(seconds.into()) };
        Ok(())
    }

    pub(super) fn start_stored(&mut self, now: Instant, id: Option<String>) {
        let (ticket, start, length) = match mem::replace(&mut self.stage, Stage::Waiting) {
            Stage::Starting { ticket, start, length } => (ticket, start, length),
            other => return self.stage = other,
        };
        let Some(id) = id else {
            return self.effects.push(Effect::Answer(ticket, Err(ErrorCode::StorageUnavailable.into())));
        };
        let race = Race::new(id, start, length, now, &mut self.rng);
        let dealt = race.dealt(now, Vec::new());
        self.stage = Stage::Racing(race);
        self.announce_room();
        self.announce(dealt);
        self.effects.push(Effect::Answer(ticket, Ok(())));
        if self.seats.host().is_none() {
            self.decide(Decision::Abandoned);
        }
    }

    /// The first decision fixes the result. Outside a running race, this does nothing.
    pub(super) fn decide(&mut self, decision: Decision) {
        let mut race = match mem::replace(&mut self.stage, Stage::Waiting) {
            Stage::Racing(race) => race,
            other => return self.stage = other,
        };
        if let Some(progress) = race.take_progress() {
            self.announce(progress);
        }
        let end = race.settle(decision, &self.seats);
        self.stage = Stage::Ending(Box::new(Ending { race, end, failures: 0, retry_at: None }));
        self.store_end();
    }

    pub(super) fn store_end(&mut self) {
        if let Stage::Ending(ending) = &mut self.stage {
            ending.retry_at = None;
            self.effects.push(Effect::StoreEnd(ending.end.clone()));
        }
    }

    pub(super) fn end_stored(&mut self, now: Instant, result: Option<MatchResult>) {
        let Stage::Ending(ending) = &mut self.stage else { return };
        let match_id = ending.end.id.clone();
        match result {
            Some(result) => {
                self.stage = Stage::Waiting;
                // Whoever lost their connection in the race gets the whole wait to come back in.
                self.seats.restart_absences(now);
                self.announce(Event::Result(result));
                self.announce_room();
            }
            None if self.stopping => self.void(match_id),
            None => {
                ending.retry_at = Some(now + FIRST_RETRY * 2_u32.pow(ending.failures.min(RETRY_DOUBLINGS)));
                ending.failures = ending.failures.saturating_add(1);
                if ending.failures == 1 {
                    self.announce(Event::ResultDelayed { match_id });
                }
            }
        }
    }

    /// A decided match gets one more chance to be stored. Any other is void.
    pub(super) fn stop(&mut self) {
        self.stopping = true;
        match &self.stage {
            &Stage::Starting { ticket, .. } => {
                self.stage = Stage::Waiting;
                self.effects.push(Effect::Answer(ticket, Err(ErrorCode::HallStopping.into())));
            }
            Stage::Racing(race) => self.void(race.id.clone()),
            Stage::Ending(ending) if ending.retry_at.is_some() => self.store_end(),
            Stage::Ending(_) | Stage::Waiting | Stage::Closed => {}
        }
    }

    /// Nothing is stored: a hall voids every unfinished race as it starts, as it must after a crash.
    fn void(&mut self, match_id: String) {
        self.stage = Stage::Waiting;
        self.announce(Event::Voided(Voided::new(match_id, Reason::ServerStopped)));
    }
}
