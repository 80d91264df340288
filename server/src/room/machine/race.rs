//! One race, from its deal to the moment that decides it.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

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

/// A racer hears of a rival's sort after this long, or with their own next reply. The protocol allows 200 ms.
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
    sorts: Vec<Sorted>,
    /// How many of the sorts the spectators have heard of.
    shown: usize,
}

#[derive(Debug)]
struct Racer {
    entrant: Entrant,
    sorting: Sorting,
    /// How many sorts the race had after this racer's last.
    changed_at: usize,
    /// How many of the race's sorts this racer has heard of.
    heard: usize,
    computer: Option<Box<ComputerRacer>>,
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
                Some(Ghost::LEVEL) => ghost.cloned().map(Box::new),
                level => level.map(|level| ComputerRacer::new(level, grains, rng).into()),
            },
            entrant,
            sorting: Sorting::default(),
            changed_at: 0,
            heard: 0,
        };
        Self {
            id,
            deal,
            ranked,
            racers: entrants.into_iter().map(racer).collect(),
            starts: now + COUNTDOWN,
            ends: now + COUNTDOWN + length,
            phase: Phase::Countdown,
            sorts: Vec::new(),
            shown: 0,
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
        watched: bool,
    ) -> Result<Option<Happening>, Refusal> {
        let seat = self.racing_seat(account)?;
        self.sort_at(now, seat, grain, basket).map_err(|error| {
            let code = if error == SortError::WrongBasket { ErrorCode::WrongBasket } else { ErrorCode::BadRequest };
            Refusal::new(code, error.to_string())
        })?;
        if !watched {
            // Whoever comes to watch is given all the counts.
            self.shown = self.sorts.len();
        }
        let early = self.racers.len() <= SMALL_RACE;
        Ok(early.then(|| self.progress_since(self.racers[seat].heard, seat..seat + 1, false)).flatten())
    }

    fn sort_at(&mut self, now: Instant, seat: usize, grain: usize, basket: Grain) -> Result<(), SortError> {
        if self.racers[seat].sorting.sort(&self.deal, grain, basket)? {
            self.sorts.push(Sorted { seat, grain, after: now - self.starts });
            self.racers[seat].changed_at = self.sorts.len();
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
        let unheard = self.sorts.get(self.heard_by_all());
        computers
            .chain((self.phase == Phase::Countdown).then_some((self.starts, RaceTimer::Start)))
            .chain(unheard.map(|sort| (self.starts + sort.after + PROGRESS_DELAY, RaceTimer::Progress)))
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

    fn heard_by_all(&self) -> usize {
        self.racers.iter().map(|racer| racer.heard).fold(self.shown, usize::min)
    }

    /// The news for those who have waited longest. `None` once all have heard everything.
    pub fn take_progress(&mut self) -> Option<Happening> {
        let heard = self.heard_by_all();
        let spectators = self.shown == heard;
        if spectators {
            self.shown = self.sorts.len();
        }
        self.progress_since(heard, 0..self.racers.len(), spectators)
    }

    /// Brings up to date those in these seats who have heard of just so many sorts.
    fn progress_since(&mut self, heard: usize, seats: Range<usize>, spectators: bool) -> Option<Happening> {
        let event = self.progress_of(|racer| racer.changed_at > heard)?;
        let mut racers = Vec::new();
        for racer in self.racers[seats].iter_mut().filter(|racer| racer.heard == heard) {
            racer.heard = self.sorts.len();
            racers.extend(racer.entrant.who.account());
        }
        Some(Happening::Progress { event, racers, spectators })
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

    fn people(&self) -> impl Iterator<Item = AccountId> {
        self.racers.iter().filter_map(|racer| racer.entrant.who.account())
    }

    /// Whether it had people in it, and all have left.
    pub fn is_deserted(&self, seats: &Seats) -> bool {
        self.people().next().is_some() && !self.people().any(|account| seats.holds(account))
    }

    /// Whether people are still in it, and none of them is connected.
    pub fn is_cut_off(&self, seats: &Seats) -> bool {
        let is_present = |account| seats.present().any(|who| who == Who::Person(account));
        self.people().any(|account| seats.holds(account)) && !self.people().any(is_present)
    }

    pub fn entrants_mut(&mut self) -> impl Iterator<Item = &mut Entrant> {
        self.racers.iter_mut().map(|racer| &mut racer.entrant)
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
        MatchEnd {
            id: self.id.clone(),
            reason: decision.reason,
            began: true,
            fates,
            trace: Trace::Sorts(self.sorts.clone()),
        }
    }
}

fn won(seat: usize, time: Duration) -> Decision {
    Decision { reason: Reason::Finished, winner: Some(seat), time: Some(time) }
}
