//! One race, from its deal to the moment that decides it.

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode, Outcome,
    protocol::{Dealt, Event, Phase, Progress, Reason, Refusal},
    race::{COUNTDOWN, Deal, Grain, SortError, Sorting},
};
use rand::Rng;

use super::{
    play::{Decision, Happening},
    seats::Seats,
};
use crate::{
    computer::{ComputerRacer, Ghost, Step},
    identity::AccountId,
    record::{Entrant, Fate, MatchEnd, Sorted, Trace, Who, is_between_people, millis},
};

/// Sorts within this time share one `progress` event. The protocol allows 200 ms.
const PROGRESS_DELAY: Duration = Duration::from_millis(170);
/// In a larger race a rival will almost surely sort again before the next `progress`, so sending it early saves no write.
const SMALL_RACE: usize = 8;

#[derive(Debug)]
pub struct Race {
    pub id: String,
    deal: Deal,
    ranked: bool,
    racers: Vec<Racer>,
    starts: Instant,
    ends: Instant,
    phase: Phase,
    progress_due: Option<Instant>,
    /// The racer who has had, with their last reply, all that the next `progress` will say.
    up_to_date: Option<AccountId>,
    sorts: Vec<Sorted>,
}

#[derive(Debug)]
struct Racer {
    entrant: Entrant,
    sorting: Sorting,
    /// The count that the room was last told.
    announced: u32,
    computer: Option<ComputerRacer>,
}

/// Of two timers that are due together, the one listed first fires first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RaceTimer {
    Start,
    Deadline,
    Computer { seat: usize },
    Progress,
}

impl Race {
    pub fn new(
        id: String,
        entrants: Vec<Entrant>,
        deal: Deal,
        length: Duration,
        ghost: Option<&ComputerRacer>,
        now: Instant,
        rng: &mut impl Rng,
    ) -> Self {
        let (ranked, grains) = (is_between_people(&entrants), deal.grains.len());
        let racer = |entrant: Entrant| Racer {
            computer: match entrant.who.computer() {
                Some(Ghost::LEVEL) => ghost.cloned(),
                level => level.map(|level| ComputerRacer::new(level, grains, rng)),
            },
            entrant,
            sorting: Sorting::default(),
            announced: 0,
        };
        Self {
            id,
            deal,
            ranked,
            racers: entrants.into_iter().map(racer).collect(),
            starts: now + COUNTDOWN,
            ends: now + COUNTDOWN + length,
            phase: Phase::Countdown,
            progress_due: None,
            up_to_date: None,
            sorts: Vec::new(),
        }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Gives any `progress` that should go with the reply, in the same write.
    pub fn sort(
        &mut self,
        now: Instant,
        account: AccountId,
        grain: usize,
        basket: Grain,
    ) -> Result<Option<Event>, Refusal> {
        let seat = self.racing_seat(account)?;
        self.sort_at(now, seat, grain, basket).map_err(|error| {
            let code = if error == SortError::WrongBasket { ErrorCode::WrongBasket } else { ErrorCode::BadRequest };
            Refusal::new(code, error.to_string())
        })?;
        let early = self.racers.len() <= SMALL_RACE && self.up_to_date.replace(account) != Some(account);
        Ok(early.then(|| self.unannounced()).flatten())
    }

    fn sort_at(&mut self, now: Instant, seat: usize, grain: usize, basket: Grain) -> Result<(), SortError> {
        if self.racers[seat].sorting.sort(&self.deal, grain, basket)? {
            self.sorts.push(Sorted { seat, grain, after: now - self.starts });
            self.progress_due.get_or_insert(now + PROGRESS_DELAY);
            self.up_to_date = None;
        }
        Ok(())
    }

    pub fn finish(&self, now: Instant, account: AccountId) -> Result<Decision, ErrorCode> {
        let seat = self.racing_seat(account)?;
        let time = now - self.starts;
        if !self.racers[seat].sorting.is_complete(&self.deal) {
            Err(ErrorCode::GrainsLeft)
        } else if time < self.deal.earliest_finish() {
            Err(ErrorCode::TooFast)
        } else {
            Ok(won(seat, time))
        }
    }

    fn racing_seat(&self, account: AccountId) -> Result<usize, ErrorCode> {
        self.seat_of(account).filter(|_| self.phase == Phase::Playing).ok_or(ErrorCode::NotPlaying)
    }

    fn seat_of(&self, account: AccountId) -> Option<usize> {
        self.racers.iter().position(|racer| racer.entrant.who == Who::Person(account))
    }

    pub fn next_timer(&self) -> Option<(Instant, RaceTimer)> {
        let computers = self.racers.iter().enumerate().filter_map(|(seat, racer)| {
            Some((self.starts + racer.computer.as_ref()?.due()?, RaceTimer::Computer { seat }))
        });
        computers
            .chain((self.phase == Phase::Countdown).then_some((self.starts, RaceTimer::Start)))
            .chain(self.progress_due.map(|due| (due, RaceTimer::Progress)))
            .chain([(self.ends, RaceTimer::Deadline)])
            .min()
    }

    /// Fires the next timer as of the time that it was due, however late the room has woken.
    pub fn fire(&mut self) -> Option<Happening> {
        match self.next_timer()? {
            (_, RaceTimer::Start) => {
                self.phase = Phase::Playing;
                Some(Happening::PhaseChanged)
            }
            (_, RaceTimer::Deadline) => Some(Happening::Decided(Decision::new(Reason::Timeout, None))),
            (_, RaceTimer::Progress) => self.take_progress(),
            (due, RaceTimer::Computer { seat }) => match self.racers[seat].computer.as_mut()?.take_step()? {
                Step::Sort(grain) => self.sort_at(due, seat, grain, self.deal.grains[grain]).ok().and(None),
                Step::Finish => Some(Happening::Decided(won(seat, due - self.starts))),
            },
        }
    }

    /// The counts that have changed since the last call.
    pub fn take_progress(&mut self) -> Option<Happening> {
        self.progress_due = None;
        let (event, except) = (self.unannounced(), self.up_to_date.take());
        for racer in &mut self.racers {
            racer.announced = racer.sorting.count();
        }
        event.map(|event| Happening::Progress { event, except })
    }

    fn unannounced(&self) -> Option<Event> {
        self.progress_of(|racer| racer.sorting.count() != racer.announced)
    }

    fn progress_of(&self, wanted: impl Fn(&Racer) -> bool) -> Option<Event> {
        let players: Vec<Progress> = (self.racers.iter().filter(|racer| wanted(racer)))
            .map(|racer| Progress::new(racer.entrant.name.clone(), racer.sorting.count()))
            .collect();
        (!players.is_empty()).then_some(Event::Progress { players })
    }

    /// The `deal` event for a racer who has sorted these grains.
    pub fn dealt(&self, now: Instant, sorted: Vec<usize>) -> Event {
        let until = |moment: Instant| millis(moment.saturating_duration_since(now));
        Event::Deal(Dealt::new(self.id.clone(), self.deal.clone(), sorted, until(self.starts), until(self.ends)))
    }

    /// What a spectator, or a racer who returns, needs to carry on.
    pub fn catch_up(&self, now: Instant, account: AccountId) -> impl Iterator<Item = Event> + use<> {
        let sorted = self.seat_of(account).into_iter().flat_map(|seat| self.racers[seat].sorting.grains()).collect();
        [self.dealt(now, sorted)].into_iter().chain(self.progress_of(|racer| racer.sorting.count() > 0))
    }

    pub fn settle(&self, decision: Decision, seats: &Seats) -> MatchEnd {
        let fate = |(seat, racer): (usize, &Racer)| {
            let who = racer.entrant.who;
            let outcome = match decision.winner {
                Some(winner) if winner == seat => Outcome::Win,
                None if seats.present().any(|present| present == who) => Outcome::Draw,
                _ => Outcome::Loss,
            };
            Fate {
                outcome,
                points: if self.ranked { outcome.points() } else { 0 },
                left: who.account().is_some_and(|account| !seats.holds(account)),
                score: Some(racer.sorting.count().cast_signed()),
                time: decision.time.filter(|_| outcome == Outcome::Win),
            }
        };
        let fates = self.racers.iter().enumerate().map(fate).collect();
        MatchEnd { id: self.id.clone(), reason: decision.reason, fates, trace: Trace::Sorts(self.sorts.clone()) }
    }
}

fn won(seat: usize, time: Duration) -> Decision {
    Decision { reason: Reason::Finished, winner: Some(seat), time: Some(time) }
}
