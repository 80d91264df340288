//! A room's rules, with no I/O and no clock: an input and the time go in, and effects come out.

mod io;
mod lifecycle;
mod race;
mod requests;
mod seats;
#[cfg(test)]
mod tests;

use std::{
    mem,
    time::{Duration, Instant},
};

use hoilang_common::{
    Game, RoomCode,
    protocol::{self, Event, Phase},
    race::Settings,
};
use rand::rngs::SmallRng;

pub use io::{Action, Effect, Input, Summary, Ticket};
use race::{Happening, Race, RaceTimer};
use seats::Seats;

use crate::{
    identity::AccountId,
    record::{MatchEnd, MatchStart, Who},
};

#[derive(Debug)]
pub struct Machine {
    code: RoomCode,
    game: Game,
    settings: Settings,
    seats: Seats,
    stage: Stage,
    /// How long a waiting room keeps the seat of someone who is not connected.
    seat_timeout: Duration,
    stopping: bool,
    rng: SmallRng,
    effects: Vec<Effect>,
}

#[derive(Debug)]
enum Stage {
    Waiting,
    /// The match is stored before it is dealt, so that even a crash cannot hide that it was void.
    Starting {
        ticket: Ticket,
        start: MatchStart,
        length: Duration,
    },
    Racing(Race),
    /// The result is fixed, and is announced once it is stored.
    Ending(Box<Ending>),
    Closed,
}

#[derive(Debug)]
struct Ending {
    race: Race,
    end: MatchEnd,
    failures: u32,
    /// `None` while the store is being asked.
    retry_at: Option<Instant>,
}

enum Timer {
    Seat(AccountId),
    Race(RaceTimer),
    Retry,
}

impl Machine {
    pub fn new(code: RoomCode, game: Game, seat_timeout: Duration, rng: SmallRng) -> Self {
        Self {
            code,
            game,
            settings: Settings::default(),
            seats: Seats::default(),
            stage: Stage::Waiting,
            seat_timeout,
            stopping: false,
            rng,
            effects: Vec::new(),
        }
    }

    /// Overdue deadlines come first, so no input is ever treated as earlier than it was.
    pub fn handle(&mut self, now: Instant, input: Input) -> Vec<Effect> {
        while let Some((due, timer)) = self.next_timer().filter(|&(due, _)| due <= now) {
            self.fire(due, timer);
        }
        match input {
            Input::Request { ticket, from, action } => self.request(now, ticket, from, action),
            Input::Disconnected(account) => {
                if self.seats.set_away(account, Some(now)) {
                    self.announce_room();
                }
            }
            Input::StartStored(id) => self.start_stored(now, id),
            Input::EndStored(result) => self.end_stored(now, result),
            Input::Stop => self.stop(),
            Input::Wake => {}
        }
        if matches!(self.stage, Stage::Waiting) && (self.stopping || self.seats.host().is_none()) {
            self.stage = Stage::Closed;
            self.effects.push(Effect::Close);
        }
        mem::take(&mut self.effects)
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.next_timer().map(|(due, _)| due)
    }

    pub fn summary(&self) -> Summary {
        Summary {
            playing: !matches!(self.stage, Stage::Waiting | Stage::Closed),
            full: self.seats.count() >= self.game.seats(),
        }
    }

    fn next_timer(&self) -> Option<(Instant, Timer)> {
        match &self.stage {
            Stage::Waiting => {
                self.seats.longest_away().map(|(since, account)| (since + self.seat_timeout, Timer::Seat(account)))
            }
            Stage::Racing(race) => race.next_timer().map(|(due, timer)| (due, Timer::Race(timer))),
            Stage::Ending(ending) => ending.retry_at.map(|due| (due, Timer::Retry)),
            Stage::Starting { .. } | Stage::Closed => None,
        }
    }

    fn fire(&mut self, due: Instant, timer: Timer) {
        match (timer, &mut self.stage) {
            (Timer::Seat(account), _) => self.unseat(account),
            (Timer::Retry, _) => self.store_end(),
            (Timer::Race(timer), Stage::Racing(race)) => match race.fire(due, timer) {
                Some(Happening::Began) => self.announce_room(),
                Some(Happening::Progress(event)) => self.announce(event),
                Some(Happening::Decided(decision)) => self.decide(decision),
                None => {}
            },
            (Timer::Race(_), _) => {}
        }
    }

    fn tell(&mut self, account: AccountId, event: Event) {
        self.effects.push(Effect::Tell { to: vec![account], event });
    }

    fn announce(&mut self, event: Event) {
        let to = self.seats.present().filter_map(Who::account).collect();
        self.effects.push(Effect::Tell { to, event });
    }

    fn announce_room(&mut self) {
        if let Some(event) = self.room_event() {
            self.announce(event);
        }
    }

    fn room_event(&self) -> Option<Event> {
        let phase = match &self.stage {
            Stage::Racing(race) => race.phase(),
            Stage::Ending(ending) => ending.race.phase(),
            Stage::Waiting | Stage::Starting { .. } | Stage::Closed => Phase::Waiting,
        };
        let (host, settings) = (self.seats.host()?.name.clone(), self.settings.to_map());
        Some(Event::Room(protocol::Room::new(self.code, self.game, host, phase, settings, self.seats.to_players())))
    }
}
