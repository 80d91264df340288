//! A room's rules, with no I/O and no clock: an input and the time go in, and effects come out.

mod audience;
mod board_room;
mod cost;
mod door;
mod io;
mod lifecycle;
mod play;
mod race;
mod rematch;
mod reopening;
mod requests;
mod seats;
#[cfg(test)]
mod tests;
mod turns;

use std::{
    collections::{HashSet, VecDeque},
    mem,
    time::Instant,
};

use hoilang_common::{
    Game, RoomCode,
    protocol::{self, Event, Phase, Unranked},
};
use rand::rngs::SmallRng;

pub use audience::Access;
pub use board_room::CLAIM_AFTER;
pub use door::RESERVED_FOR;
use door::Reservation;
pub use io::{Action, BoardAction, Effect, Input, Poster, Summary, Ticket};
use play::{Happening, Play, Settings};
use rematch::Rematch;
use seats::Seats;
pub use turns::Moment;

use crate::{
    computer::Ghost,
    config::Timeouts,
    identity::AccountId,
    record::{MatchEnd, MatchStart, Who},
    thinking::Question,
};

#[derive(Debug)]
pub struct Machine {
    code: RoomCode,
    game: Game,
    settings: Settings,
    seats: Seats,
    spectators: Vec<AccountId>,
    reservations: Vec<Reservation>,
    kicked: HashSet<AccountId>,
    access: Access,
    edition: u32,
    /// While a ghost is seated, every race is run on its deal.
    ghost: Option<Box<Ghost>>,
    ghosts_runner: Option<AccountId>,
    stage: Stage,
    /// The seat that moved first in these two players' last board game.
    last_first: Option<usize>,
    rematch: Rematch,
    /// Requests that wait for a move to be stored or a kept seat to be taken. They are then served in order.
    backlog: VecDeque<(Ticket, AccountId, Action)>,
    timeouts: Timeouts,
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
        start: MatchStart,
    },
    Playing(Play),
    /// The result is fixed, and is announced once it is stored.
    Ending(Box<Ending>),
    Closed,
}

#[derive(Debug)]
struct Ending {
    play: Play,
    end: MatchEnd,
    failures: u32,
    /// `None` while the store is being asked.
    retry_at: Option<Instant>,
}

enum Timer {
    Seat(AccountId),
    Reservation(AccountId),
    Play,
    Desertion,
    Retry,
}

impl Machine {
    pub fn new(code: RoomCode, game: Game, timeouts: Timeouts, rng: SmallRng) -> Self {
        Self {
            code,
            game,
            settings: Settings::of(game),
            seats: Seats::default(),
            spectators: Vec::new(),
            reservations: Vec::new(),
            kicked: HashSet::new(),
            access: Access::Public,
            edition: 0,
            ghost: None,
            ghosts_runner: None,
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
        if let (&Input::CutOff(account, since), Stage::Playing(Play::Turns(turns))) = (&input, &mut self.stage)
            && self.seats.holds(account)
        {
            turns.excuse(account, since);
        }
        while let Some((due, timer)) = self.next_timer().filter(|&(due, _)| due <= now) {
            self.fire(due, timer);
        }
        match input {
            Input::Request { ticket, from, action } => self.request(now, ticket, from, action),
            Input::Disconnected(account) => self.disconnected(now, account),
            Input::CutOff(account, _) => {
                self.disconnected(now, account);
                self.follow_play(now);
            }
            Input::StartStored(started) => self.start_stored(now, started),
            Input::Rated(people, unranked) => self.rated(now, people, unranked),
            Input::EntryStored(stored) => self.entry_stored(now, stored),
            Input::EndStored(result) => self.end_stored(now, result),
            Input::Thought(moment, text) => {
                if let Stage::Playing(Play::Turns(turns)) = &mut self.stage {
                    turns.thought(now, moment, text);
                }
                self.follow_play(now);
            }
            Input::NameWithdrawn(account) => self.withdraw_name(now, account),
            Input::Drain => self.draining = true,
            Input::Stop => self.stop(),
            Input::Wake => {}
        }
        for (ticket, from, action) in mem::take(&mut self.backlog) {
            self.request(now, ticket, from, action);
        }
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

    /// The player whose flag the next input would bring down.
    pub fn out_of_time(&self, now: Instant) -> Option<AccountId> {
        if let Stage::Playing(Play::Turns(turns)) = &self.stage { turns.out_of_time(now) } else { None }
    }

    /// The position that wants a search now. Any search for another can be called off.
    pub fn moment_to_think(&self) -> Option<Moment> {
        if let Stage::Playing(Play::Turns(turns)) = &self.stage { turns.moment_to_think() } else { None }
    }

    pub fn question(&self) -> Option<Question> {
        if let Stage::Playing(Play::Turns(turns)) = &self.stage { Some(turns.question()) } else { None }
    }

    fn next_timer(&self) -> Option<(Instant, Timer)> {
        match &self.stage {
            Stage::Waiting => {
                let away = self.seats.longest_away();
                let seat = away.map(|(since, account)| (since + self.timeouts.seat, Timer::Seat(account)));
                let kept = self.reservations.first().map(|kept| (kept.until, Timer::Reservation(kept.account)));
                seat.into_iter().chain(kept).min_by_key(|&(due, _)| due)
            }
            Stage::Playing(play) => {
                let desertion = if let Play::Turns(turns) = play { self.desertion_due(turns) } else { None };
                let timers =
                    [play.next_deadline().map(|due| (due, Timer::Play)), desertion.map(|due| (due, Timer::Desertion))];
                timers.into_iter().flatten().min_by_key(|&(due, _)| due)
            }
            Stage::Ending(ending) => ending.retry_at.map(|due| (due, Timer::Retry)),
            Stage::Starting { .. } | Stage::Closed => None,
        }
    }

    fn fire(&mut self, due: Instant, timer: Timer) {
        match (timer, &mut self.stage) {
            (Timer::Seat(account), _) => self.unseat(due, account),
            (Timer::Reservation(account), _) => self.release(due, account),
            (Timer::Retry, _) => self.store_end(),
            (Timer::Desertion, _) => self.put_away(),
            (Timer::Play, Stage::Playing(Play::Race(race))) => {
                race.fire().into_iter().for_each(|happening| self.follow(due, happening))
            }
            (Timer::Play, Stage::Playing(Play::Turns(turns))) => {
                turns.fire(&mut self.rng);
                self.follow_play(due);
            }
            (Timer::Play, _) => {}
        }
    }

    /// Does what a board game has asked for since the last call.
    fn follow_play(&mut self, now: Instant) {
        if let Stage::Playing(Play::Turns(turns)) = &mut self.stage {
            turns.take_happenings().into_iter().for_each(|happening| self.follow(now, happening));
        }
    }

    fn follow(&mut self, now: Instant, happening: Happening) {
        match happening {
            Happening::PhaseChanged => self.announce_room(now),
            Happening::Announce(event) => self.announce(event),
            Happening::Progress { event, racers, spectators } => self.tell_some(racers, spectators, event),
            Happening::Answer(ticket, answer) => self.effects.push(Effect::Answer(ticket, answer)),
            Happening::Decided(decision) => {
                self.void_if_cut_off(now);
                self.decide(decision);
            }
            Happening::Store { number, entry } => {
                if let Stage::Playing(play) = &self.stage {
                    self.effects.push(Effect::StoreEntry { id: play.id().to_owned(), number, entry });
                }
            }
        }
    }

    fn entry_stored(&mut self, now: Instant, stored: bool) {
        if let Stage::Playing(Play::Turns(turns)) = &mut self.stage {
            turns.stored(now, stored);
        }
        self.follow_play(now);
        if self.stopping {
            self.stop();
        }
    }

    fn disconnected(&mut self, now: Instant, account: AccountId) {
        self.show_out(now, |spectator| spectator == account);
        if self.seats.set_away(account, Some(now)) {
            // A game that is one person's own waits for them.
            if let Stage::Playing(Play::Turns(turns)) = &mut self.stage
                && !turns.is_between_people()
            {
                turns.pause(now);
            }
            self.announce_room(now);
        }
    }

    fn tell(&mut self, account: AccountId, event: Event) {
        self.effects.push(Effect::Tell { to: vec![account], event });
    }

    fn announce(&mut self, event: Event) {
        let between_players = matches!(event, Event::Offered(_) | Event::OfferEnded(_) | Event::Hint { .. });
        let spectators = self.spectators.iter().copied().filter(|_| !between_players);
        let to = self.seats.present().filter_map(Who::account).chain(spectators).collect();
        self.effects.push(Effect::Tell { to, event });
    }

    /// A host who sits out counts as a spectator.
    fn tell_some(&mut self, mut to: Vec<AccountId>, spectators: bool, event: Event) {
        to.extend(self.seats.sitting_out().filter(|_| spectators));
        to.retain(|&account| self.seats.present().any(|who| who == Who::Person(account)));
        to.extend(self.spectators.iter().filter(|_| spectators));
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
        let players = self.seats.to_players(now, self.is_claimable().then_some(board_room::CLAIM_AFTER));
        let (host, settings) = (self.seats.host()?.name.clone(), self.settings.to_map());
        let mut room = protocol::Room::new(self.code, self.game, host, phase, settings, players);
        (room.private, room.quick) = (self.access == Access::Private, self.access == Access::Quick);
        room.unranked = self.unranked.filter(|_| self.is_playing() || self.people_to_rate().is_some());
        room.spectators = self.spectators.len();
        Some(Event::Room(room))
    }
}
