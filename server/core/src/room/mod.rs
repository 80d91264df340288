//! A room's rules, with no I/O and no clock: an input and the time go in, and effects come out.

mod admission;
mod audience;
mod hosting;
mod io;
mod lifecycle;
mod moderation;
mod playing;
mod rematch;
mod reopening;
mod requests;
mod spec;
mod table;
#[cfg(test)]
mod tests;

use std::{collections::VecDeque, mem, time::Instant};

pub use admission::RESERVED_FOR;
use admission::Reservation;
use hoilang_common::{
    Game, Refusal, RoomCode, Unranked, protocol,
    protocol::{Event, Phase},
};
pub use io::{Action, Effect, Input, Measure, RoomPreview, Summary};
use moderation::Moderation;
use rand::rngs::SmallRng;
use rematch::Rematch;
pub use reopening::{Orphan, Parked};
pub use spec::{Access, RoomSpec, Start};

use crate::{
    formats,
    ids::AccountId,
    matches::{MatchEnd, MatchStart},
    play::{Match, MatchInput, RoomTimeouts, Setup, Ticket},
    seats::{SeatKind, Seats},
};

#[derive(Debug)]
pub struct Machine {
    code: RoomCode,
    /// Its `access` and `start` are kept up to date. The `setup` has the settings.
    spec: RoomSpec,
    setup: Box<dyn Setup>,
    seats: Seats,
    spectators: Vec<AccountId>,
    reservations: Vec<Reservation>,
    /// The spectators who are seated as the match ends, with their names.
    queue: Vec<(AccountId, String)>,
    moderation: Moderation,
    edition: u32,
    /// The account that the seated ghost is named after.
    ghosts_runner: Option<AccountId>,
    /// The seated ghost runs on today's deal, so nobody may join or watch.
    has_secret_deal: bool,
    stage: Stage,
    /// The seat that moved first in these two players' last board game.
    last_first: Option<usize>,
    rematch: Rematch,
    /// Requests that wait for a move to be stored or a kept seat to be taken. They are then served in order.
    backlog: VecDeque<(Ticket, AccountId, Action)>,
    timeouts: RoomTimeouts,
    /// Of the running match, or else of the next.
    unranked: Option<Unranked>,
    draining: bool,
    stopping: bool,
    rng: SmallRng,
    effects: Vec<Effect>,
}

#[derive(Debug)]
enum Stage {
    Waiting,
    /// The match is stored before it begins, so that not even a crash can hide it.
    Starting {
        ticket: Ticket,
        start: Box<MatchStart>,
    },
    Playing(Box<dyn Match>),
    /// The result is fixed, and is announced once it is stored.
    Ending(Box<Decided>),
    Closed,
}

#[derive(Debug)]
struct Decided {
    play: Box<dyn Match>,
    end: MatchEnd,
    failures: u32,
    /// `None` while the store is being asked.
    retry_at: Option<Instant>,
}

enum Timer {
    Seat(AccountId),
    Reservation(AccountId),
    Match,
    Retry,
}

impl Machine {
    pub fn new(
        code: RoomCode,
        spec: RoomSpec,
        now: Instant,
        timeouts: RoomTimeouts,
        rng: SmallRng,
    ) -> Result<Self, Refusal> {
        let mut setup = formats::setup_for(spec.game, spec.deal.clone(), spec.day.clone(), timeouts);
        setup.configure(&spec.settings)?;
        Ok(Self::with_setup(code, spec, setup, now, timeouts, rng))
    }

    pub fn with_setup(
        code: RoomCode,
        spec: RoomSpec,
        setup: Box<dyn Setup>,
        now: Instant,
        timeouts: RoomTimeouts,
        rng: SmallRng,
    ) -> Self {
        Self {
            code,
            reservations: spec
                .reserved
                .iter()
                .map(|&account| Reservation { account, until: now + RESERVED_FOR })
                .collect(),
            spec,
            setup,
            seats: Seats::default(),
            spectators: Vec::new(),
            queue: Vec::new(),
            moderation: Moderation::default(),
            edition: 0,
            ghosts_runner: None,
            has_secret_deal: false,
            stage: Stage::Waiting,
            last_first: None,
            rematch: Rematch::default(),
            backlog: VecDeque::new(),
            timeouts,
            unranked: None,
            draining: false,
            stopping: false,
            rng,
            effects: Vec::new(),
        }
    }

    /// Overdue deadlines come first, so no input is ever treated as earlier than it was.
    pub fn handle(&mut self, now: Instant, input: Input) -> Vec<Effect> {
        // But for this one, which is news of an earlier time.
        if let Input::CutOff(account, since) = input
            && self.seats.holds(account)
        {
            self.with_match(now, |play, table| play.hear(table, MatchInput::CutOff(account, since)));
        }
        while let Some((due, timer)) = self.next_timer().filter(|&(due, _)| due <= now) {
            self.fire(due, timer);
        }
        match input {
            Input::Request { ticket, from, action } => self.request(now, ticket, from, action),
            Input::Disconnected(account) => self.disconnected(now, account),
            Input::CutOff(account, _) => {
                self.disconnected(now, account);
                self.follow_match(now);
            }
            Input::StartStored(started) => self.start_stored(now, started),
            Input::Ranked(people, unranked) => self.ranked(now, people, unranked),
            Input::EntryStored(stored) => self.entry_stored(now, stored),
            Input::EndStored(result) => self.end_stored(now, result),
            Input::SearchDone(position, text) => self.tell_match(now, MatchInput::SearchDone(position, text)),
            Input::NameWithdrawn(account) => self.withdraw_name(now, account),

            Input::Drain => self.draining = true,
            Input::Stop => self.stop(),
            Input::Wake => {}
        }
        for (ticket, from, action) in mem::take(&mut self.backlog) {
            self.request(now, ticket, from, action);
        }
        self.clear_idle_table();
        let is_empty = self.seats.host().is_none() && self.reservations.is_empty();
        if matches!(self.stage, Stage::Waiting) && (self.stopping || is_empty) {
            self.show_out(now, |_| true);
            self.stage = Stage::Closed;
            self.effects.push(Effect::Close);
        }
        mem::take(&mut self.effects)
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.next_timer().map(|(due, _)| due)
    }

    pub fn game(&self) -> Game {
        self.spec.game
    }

    fn next_timer(&self) -> Option<(Instant, Timer)> {
        match &self.stage {
            Stage::Waiting => {
                let away = self.seats.next_to_lapse(self.timeouts.seat);
                let seat = away.map(|(due, account)| (due, Timer::Seat(account)));
                let kept = self.reservations.first().map(|kept| (kept.until, Timer::Reservation(kept.account)));
                seat.into_iter().chain(kept).min_by_key(|&(due, _)| due)
            }
            Stage::Playing(play) => play.next_deadline(&self.seats).map(|due| (due, Timer::Match)),
            Stage::Ending(ending) => ending.retry_at.map(|due| (due, Timer::Retry)),
            Stage::Starting { .. } | Stage::Closed => None,
        }
    }

    fn fire(&mut self, due: Instant, timer: Timer) {
        match timer {
            Timer::Seat(account) => self.unseat(due, account),
            Timer::Reservation(account) => self.release(due, account),
            Timer::Retry => self.store_end(),
            Timer::Match => self.tell_match(due, MatchInput::Deadline),
        }
    }

    fn disconnected(&mut self, now: Instant, account: AccountId) {
        self.show_out(now, |spectator| spectator == account);
        if self.seats.set_away(account, Some(now)) {
            self.with_match(now, |play, table| play.hear(table, MatchInput::Disconnected));
            self.announce_room(now);
        }
    }

    fn tell(&mut self, account: AccountId, event: Event) {
        self.effects.push(Effect::Tell { to: vec![account], event });
    }

    fn announce(&mut self, event: Event) {
        let between_players = matches!(event, Event::Offered(_) | Event::OfferEnded(_) | Event::Hint { .. });
        let spectators = self.spectators.iter().copied().filter(|_| !between_players);
        let to = self.seats.present().filter_map(SeatKind::account).chain(spectators).collect();
        self.effects.push(Effect::Tell { to, event });
    }

    /// A host who sits out counts as a spectator.
    fn tell_some(&mut self, mut to: Vec<AccountId>, spectators: bool, event: Event) {
        to.extend(self.seats.sitting_out().filter(|_| spectators));
        to.retain(|&account| self.seats.is_present(account));
        to.extend(self.spectators.iter().filter(|_| spectators));
        to.retain(|&account| self.may_hear(account, &event));
        if !to.is_empty() {
            self.effects.push(Effect::Tell { to, event });
        }
    }

    fn announce_room(&mut self, now: Instant) {
        if let Some(event) = self.room_event(now) {
            self.announce(event);
        }
    }

    fn tell_room(&mut self, now: Instant, account: AccountId) {
        if let Some(event) = self.room_event(now) {
            self.tell(account, event);
        }
    }

    fn room_event(&self, now: Instant) -> Option<Event> {
        let phase = match &self.stage {
            Stage::Playing(play) => play.phase(),
            Stage::Ending(ending) => ending.play.phase(),
            Stage::Waiting | Stage::Starting { .. } | Stage::Closed => Phase::Waiting,
        };
        Some(Event::Room(protocol::Room {
            code: self.code,
            game: self.spec.game,
            host: self.seats.host()?.name.clone(),
            phase,
            settings: self.setup.settings(),
            players: self.seats.to_players(now, self.running_match().and_then(Match::claimable_after)),
            private: self.spec.access == Access::Private,
            quick: self.spec.start == Start::WhenPaired,
            spectators: self.spectators.len(),
            locked: self.moderation.admitted.is_some(),
            chat_off: self.moderation.chat_off,
            muted: self.muted_here(),
            queued: self.queue.iter().map(|(_, name)| name.clone()).collect(),
            contest: self.spec.table().map(|table| table.contest),
            unranked: self.unranked.filter(|_| self.is_playing() || self.people_to_rank().is_some()),
        }))
    }
}
