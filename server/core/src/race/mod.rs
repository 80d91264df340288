//! One race, from its deal to the moment that decides it.

mod ending;
mod progress;
mod racer;
mod setup;

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode, Reason, Refusal,
    games::race::{COUNTDOWN, Deal, Grain, SortError, Sorting, Until},
    protocol::{Dealt, Event, Phase},
};
use racer::{ComputerRacer, Step};
pub use setup::RaceSetup;

use super::{
    play::{Decision, MatchEffect},
    seats::Seats,
};
use crate::{
    ids::AccountId,
    matches::{Ghost, MatchEnd, Sorted, Trace},
    play::{Match, MatchAction, MatchInput, Table, Ticket},
    seats::{Entrant, SeatKind, is_between_people, names},
    time::millis,
};

/// A racer hears of a rival's sort after this long, or with their own next reply. The protocol allows 200 ms.
const PROGRESS_DELAY: Duration = Duration::from_millis(170);
/// In a larger race a rival will almost surely sort again before the next `progress`, so sending it early saves no write.
const SMALL_RACE: usize = 8;

#[derive(Debug)]
struct Race {
    id: String,
    deal: Deal,
    ranked: bool,
    until: Until,
    racers: Vec<Racer>,
    /// Their seats, the first first.
    finishers: Vec<usize>,
    starts: Instant,
    ends: Instant,
    phase: Phase,
    sorts: Vec<Sorted>,
    /// How many of the sorts the spectators have heard of.
    shown: usize,
    effects: Vec<MatchEffect>,
}

#[derive(Debug)]
struct Racer {
    entrant: Entrant,
    sorting: Sorting,
    /// Once they have finished.
    time: Option<Duration>,
    /// How many sorts the race had after this racer's last.
    changed_at: usize,
    /// How many of the race's sorts this racer has heard of.
    heard: usize,
    computer: Option<Box<ComputerRacer>>,
}

/// Of two timers that are due together, the one listed first fires first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum RaceTimer {
    Start,
    Deadline,
    Computer { seat: usize },
    Progress,
}

impl Race {
    fn new(
        id: String,
        entrants: Vec<Entrant>,
        deal: Deal,
        length: Duration,
        until: Until,
        ghost: Option<&Ghost>,
        table: &mut Table<'_>,
    ) -> Self {
        let ranked = is_between_people(&entrants);
        let racer = |entrant: Entrant| {
            let computer = match entrant.kind {
                SeatKind::Computer { level } => Some(ComputerRacer::new(level, deal.grains.len(), table.rng)),
                SeatKind::Ghost => ghost.map(ComputerRacer::replaying),
                SeatKind::Person(_) | SeatKind::Shared | SeatKind::Engine => None,
            };
            Racer {
                entrant,
                sorting: Sorting::default(),
                time: None,
                changed_at: 0,
                heard: 0,
                computer: computer.map(Box::new),
            }
        };
        Self {
            racers: entrants.into_iter().map(racer).collect(),
            id,
            deal,
            ranked,
            until,
            finishers: Vec::new(),
            starts: table.now + COUNTDOWN,
            ends: table.now + COUNTDOWN + length,
            phase: Phase::Countdown,
            sorts: Vec::new(),
            shown: 0,
            effects: Vec::new(),
        }
    }

    fn sort(&mut self, table: &Table<'_>, account: AccountId, grain: usize, basket: Grain) -> Result<(), Refusal> {
        let seat = self.racing_seat(account)?;
        self.sort_at(table.now, seat, grain, basket).map_err(|error| {
            let code = if error == SortError::WrongBasket { ErrorCode::WrongBasket } else { ErrorCode::BadRequest };
            Refusal::new(code, error.to_string())
        })?;
        if !table.has_spectators && table.seats.sitting_out().next().is_none() {
            // Whoever comes to watch is given all the counts.
            self.shown = self.sorts.len();
        }
        if self.racers.len() <= SMALL_RACE {
            // It goes with the reply, in the same write.
            self.send_progress_since(self.racers[seat].heard, seat..seat + 1, false);
        }
        Ok(())
    }

    fn sort_at(&mut self, now: Instant, seat: usize, grain: usize, basket: Grain) -> Result<(), SortError> {
        if self.racers[seat].sorting.sort(&self.deal, grain, basket)? {
            self.sorts.push(Sorted { seat, grain, after: now - self.starts });
            self.racers[seat].changed_at = self.sorts.len();
        }
        Ok(())
    }

    fn finish(&mut self, table: &Table<'_>, account: AccountId) -> Result<(), ErrorCode> {
        let seat = self.racing_seat(account)?;
        let time = table.now - self.starts;
        if !self.racers[seat].sorting.is_complete(&self.deal) {
            Err(ErrorCode::GrainsLeft)
        } else if time < self.deal.earliest_finish() {
            Err(ErrorCode::TooFast)
        } else {
            self.note_finish(seat, time, table.seats);
            Ok(())
        }
    }

    fn racing_seat(&self, account: AccountId) -> Result<usize, ErrorCode> {
        self.seat_of(account).filter(|_| self.phase == Phase::Playing).ok_or(ErrorCode::NotPlaying)
    }

    fn seat_of(&self, account: AccountId) -> Option<usize> {
        self.racers.iter().position(|racer| racer.entrant.kind == SeatKind::Person(account))
    }

    fn next_timer(&self) -> Option<(Instant, RaceTimer)> {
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
    fn fire(&mut self, seats: &Seats) {
        let Some((due, timer)) = self.next_timer() else { return };
        match timer {
            RaceTimer::Start => {
                self.phase = Phase::Playing;
                self.effects.push(MatchEffect::PhaseChanged);
            }
            RaceTimer::Deadline => self.end_or_void(Reason::Timeout, seats),
            RaceTimer::Progress => {
                self.send_progress();
            }
            RaceTimer::Computer { seat } => {
                match self.racers[seat].computer.as_mut().and_then(|racer| racer.take_step()) {
                    Some(Step::Sort(grain)) => {
                        let _ = self.sort_at(due, seat, grain, self.deal.grains[grain]);
                        self.end_if_all_are_done(seats);
                    }
                    Some(Step::Finish) => self.note_finish(seat, due - self.starts, seats),
                    None => {}
                }
            }
        }
    }

    /// The `deal` event for a racer who has sorted these grains.
    fn dealt(&self, now: Instant, sorted: Vec<usize>) -> Event {
        let until = |moment: Instant| millis(moment.saturating_duration_since(now));
        Event::Deal(Dealt::new(self.id.clone(), self.deal.clone(), sorted, until(self.starts), until(self.ends)))
    }

    fn people(&self) -> impl Iterator<Item = AccountId> {
        self.racers.iter().filter_map(|racer| racer.entrant.kind.account())
    }

    /// Whether the room is empty, or all the people who were in the race have left it.
    fn is_deserted(&self, seats: &Seats) -> bool {
        seats.host().is_none() || (self.people().next().is_some() && !self.people().any(|account| seats.holds(account)))
    }
}

impl Match for Race {
    fn id(&self) -> &str {
        &self.id
    }

    fn phase(&self) -> Phase {
        self.phase
    }

    fn request(
        &mut self,
        table: &mut Table<'_>,
        _: Ticket,
        from: AccountId,
        action: MatchAction,
    ) -> Result<(), Refusal> {
        match action {
            MatchAction::Sort { grain, basket } => self.sort(table, from, grain, basket),
            MatchAction::Finish => Ok(self.finish(table, from)?),
            MatchAction::CallOff => Ok(self.call_off(from)?),
            _ => Err(ErrorCode::NotPlaying.into()),
        }
    }

    fn hear(&mut self, table: &mut Table<'_>, input: MatchInput) {
        match input {
            MatchInput::Begun => self.effects.push(MatchEffect::Announce(self.dealt(table.now, Vec::new()))),
            MatchInput::Deadline => self.fire(table.seats),
            MatchInput::Returned(account) => {
                for event in self.catch_up(table.now, account) {
                    self.effects.push(MatchEffect::Tell { event, players: vec![account], spectators: false });
                }
            }
            MatchInput::SeatsChanged => {
                if self.is_deserted(table.seats) {
                    self.end(Reason::Abandoned);
                } else {
                    self.end_if_all_are_done(table.seats);
                }
            }
            MatchInput::GhostUnnamed => {
                for racer in self.racers.iter_mut().filter(|racer| racer.entrant.kind == SeatKind::Ghost) {
                    racer.entrant.name = names::NAMELESS_GHOST.to_owned();
                }
            }
            // A race waits for nobody, and stores nothing until its end.
            MatchInput::Disconnected
            | MatchInput::CutOff(..)
            | MatchInput::EntryStored(_)
            | MatchInput::SearchDone(..) => {}
        }
    }

    fn take_effects(&mut self) -> Vec<MatchEffect> {
        std::mem::take(&mut self.effects)
    }

    fn next_deadline(&self, _: &Seats) -> Option<Instant> {
        self.next_timer().map(|(due, _)| due)
    }

    fn catch_up(&self, now: Instant, account: AccountId) -> Vec<Event> {
        let sorted = self.seat_of(account).into_iter().flat_map(|seat| self.racers[seat].sorting.grains()).collect();
        [self.dealt(now, sorted)].into_iter().chain(self.progress_of(|racer| racer.sorting.count() > 0)).collect()
    }

    fn settle(&self, decision: Decision, seats: &Seats) -> MatchEnd {
        let results = self.results(decision, seats);
        MatchEnd {
            id: self.id.clone(),
            reason: decision.reason,
            began: true,
            results,
            trace: Trace::Sorts(self.sorts.clone()),
        }
    }
}
