//! A match's way through the stages: stored, begun, decided, stored again, announced.

use std::{
    mem,
    time::{Duration, Instant},
};

use hoilang_common::{
    ErrorCode,
    protocol::{Event, Reason, Refusal, Unranked, Voided},
    race::Deal,
    turn::{self, Options},
};

use super::{
    Effect, Ending, Machine, Stage, Ticket,
    play::{Decision, Happening, Play, Settings},
    race::Race,
    turns::Turns,
};
use crate::{
    identity::AccountId,
    record::{MatchStart, Opening, Who},
};

const FIRST_RETRY: Duration = Duration::from_millis(250);
/// The wait between tries doubles this many times, to 4 s.
const RETRY_DOUBLINGS: u32 = 4;

impl Machine {
    /// Those who would be in the next match, if it would be one between people.
    pub fn people_to_rate(&self) -> Option<Vec<AccountId>> {
        let people: Option<Vec<AccountId>> = self.seats.field().map(|entrant| entrant.who.account()).collect();
        people.filter(|people| people.len() > 1 && matches!(self.stage, Stage::Waiting))
    }

    pub(super) fn rated(&mut self, now: Instant, people: Vec<AccountId>, unranked: Option<Unranked>) {
        if self.people_to_rate() == Some(people) && mem::replace(&mut self.unranked, unranked) != unranked {
            self.announce_room(now);
        }
    }

    pub(super) fn start(&mut self, now: Instant, ticket: Ticket, rematch: bool) -> Result<(), ErrorCode> {
        if self.draining {
            return Err(ErrorCode::HallStopping);
        } else if self.seats.field().count() < 2 {
            return Err(ErrorCode::NotEnoughPlayers);
        }
        let opening = match self.settings {
            Settings::Race(settings) => {
                let (grains, _) = settings.grains.zip(settings.seconds).ok_or(ErrorCode::SettingsMissing)?;
                Opening::Deal(
                    self.ghost.as_ref().map_or_else(|| Deal::random(grains, &mut self.rng), |ghost| ghost.deal.clone()),
                )
            }
            // Whoever set the position up could give themselves a won game, and the points for it.
            Settings::Board(turn::Settings { options: Options::CoTuong(start), .. })
                if !start.is_standard()
                    && self.seats.entrants().all(|entrant| matches!(entrant.who, Who::Person(_))) =>
            {
                return Err(ErrorCode::NotALocalGame);
            }
            Settings::Board(settings) => self.board_opening(settings, rematch),
        };
        // Whoever is not here to see it begin would lose a match that they never knew of.
        while let Some((_, account)) = self.seats.longest_away() {
            self.unseat(now, account);
        }
        self.store_start(ticket, opening);
        Ok(())
    }

    pub(super) fn store_start(&mut self, ticket: Ticket, opening: Opening) {
        self.forget_rematch();
        let entrants = self.seats.field().cloned().collect();
        let start = MatchStart { game: self.game, settings: self.settings.to_map(), entrants, opening };
        self.effects.push(Effect::StoreStart(start.clone()));
        self.stage = Stage::Starting { ticket, start };
    }

    pub(super) fn start_stored(&mut self, now: Instant, started: Result<(String, Option<Unranked>), Refusal>) {
        let (ticket, start) = match mem::replace(&mut self.stage, Stage::Waiting) {
            Stage::Starting { ticket, start } => (ticket, start),
            other => return self.stage = other,
        };
        let begun = started.and_then(|(id, unranked)| {
            self.unranked = unranked;
            self.begin(now, id, start).ok_or(ErrorCode::Internal.into())
        });
        let mut play = match begun {
            Ok(play) => play,
            Err(refusal) => return self.effects.push(Effect::Answer(ticket, Err(refusal))),
        };
        let dealt = match &mut play {
            Play::Race(race) => Some(race.dealt(now, Vec::new())),
            Play::Turns(turns) => {
                turns.run(now);
                None
            }
        };
        self.stage = Stage::Playing(play);
        self.announce_room(now);
        dealt.into_iter().for_each(|event| self.announce(event));
        self.follow_play(now);
        self.effects.push(Effect::Answer(ticket, Ok(())));
        self.judge_departures();
    }

    fn begin(&mut self, now: Instant, id: String, start: MatchStart) -> Option<Play> {
        match (self.settings, start.opening) {
            (Settings::Race(settings), Opening::Deal(deal)) => {
                let length = Duration::from_secs(settings.seconds?.into());
                let ghost = self.ghost.as_ref().map(|ghost| &ghost.racer);
                Some(Play::Race(Race::new(id, start.entrants, deal, length, ghost, now, &mut self.rng)))
            }
            (Settings::Board(settings), Opening::Board { position, .. }) => {
                let turns = Turns::new(id, settings, start.entrants, Vec::from_iter(position), self.timeouts.stall)?;
                Some(Play::Turns(turns.into()))
            }
            _ => None,
        }
    }

    /// Ends a match that cannot go on without those who have left it.
    pub(super) fn judge_departures(&mut self) {
        let deserted = self.seats.host().is_none();
        match &self.stage {
            Stage::Playing(Play::Turns(turns)) if deserted && !turns.is_between_people() => self.put_away(),
            Stage::Playing(_) if deserted => self.decide(Decision::new(Reason::Abandoned, None)),
            Stage::Playing(Play::Race(race)) if race.is_deserted(&self.seats) => {
                self.decide(Decision::new(Reason::Abandoned, None));
            }
            Stage::Playing(Play::Turns(turns)) if self.seats.count() < 2 => {
                let stayed = turns
                    .entrants()
                    .iter()
                    .position(|entrant| self.seats.entrants().any(|seated| seated.who == entrant.who));
                self.decide(Decision::new(Reason::Resigned, stayed));
            }
            _ => {}
        }
    }

    /// Ends a race with no result if nobody in it is connected, since the fault is most likely the network's.
    pub(super) fn void_if_cut_off(&mut self, now: Instant) {
        if let Stage::Playing(Play::Race(race)) = &self.stage
            && race.is_cut_off(&self.seats)
        {
            let id = race.id.clone();
            self.effects.push(Effect::StoreVoid { id: id.clone(), reason: Reason::CutOff, told: false });
            self.return_to_waiting(now, Event::Voided(Voided::new(id, Reason::CutOff)));
        }
    }

    fn return_to_waiting(&mut self, now: Instant, ending: Event) {
        self.stage = Stage::Waiting;
        // Whoever lost their connection in the match gets the whole wait to come back in.
        self.seats.restart_absences(now);
        self.announce(ending);
        self.announce_room(now);
    }

    /// The first decision fixes the result. Outside a running match, this does nothing.
    pub(super) fn decide(&mut self, decision: Decision) {
        let mut play = match mem::replace(&mut self.stage, Stage::Waiting) {
            Stage::Playing(play) => play,
            other => return self.stage = other,
        };
        match &mut play {
            Play::Race(race) => {
                while let Some(Happening::Progress { event, racers, spectators }) = race.take_progress() {
                    self.tell_some(racers, spectators, event);
                }
            }
            Play::Turns(turns) => self.last_first = turns.first().filter(|_| self.seats.count() == 2),
        }
        let end = play.settle(decision, &self.seats);
        self.stage = Stage::Ending(Box::new(Ending { play, end, failures: 0, retry_at: None }));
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
            Stage::Playing(Play::Turns(turns)) if turns.is_saving() => {}
            Stage::Playing(_) => self.break_off(),
            Stage::Ending(ending) if ending.retry_at.is_some() => self.store_end(),
            Stage::Ending(_) | Stage::Waiting | Stage::Closed => {}
        }
    }

    /// Nothing is stored. As after a crash, the hall's next start voids a race and restores a board game.
    fn break_off(&mut self) {
        let play = match mem::replace(&mut self.stage, Stage::Waiting) {
            Stage::Playing(play) => play,
            Stage::Ending(ending) => ending.play,
            _ => return,
        };
        if matches!(play, Play::Race(_)) {
            self.announce(Event::Voided(Voided::new(play.id().to_owned(), Reason::ServerStopped)));
        }
    }
}
