//! One board game of any kind: its two seats, its clocks, and the storing of each change.

mod moves;
mod offers;
mod thoughts;
mod throws;
mod time;

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode, Outcome,
    protocol::{Event, GameState, Hand, Moved, Reason},
    turn::{Position, Settings, Side, Verdict},
};
use rand::Rng;

pub use moves::opening;
use offers::Proposal;
pub use thoughts::Moment;
use thoughts::Thought;

use super::{
    Ticket,
    play::{Decision, Happening},
    seats::Seats,
};
use crate::{
    identity::AccountId,
    journal::{Entry, Line},
    record::{Entrant, Fate, MatchEnd, Trace, Who, is_between_people, millis},
};

#[derive(Debug)]
pub struct Turns {
    pub id: String,
    settings: Settings,
    entrants: [Entrant; 2],
    /// `Some` until the throws have decided who starts.
    hands: Option<[Option<Hand>; 2]>,
    line: Line,
    position: Position,
    /// How many entries are stored.
    entries: usize,
    /// When the mover's turn or the throw began. `None` while time stands still.
    since: Option<Instant>,
    /// How long after `since` the mover's clock starts, which is the time that the last move takes to show.
    showing: Duration,
    /// How long a mover with no clock may take before they can be claimed against.
    stall_after: Duration,
    /// The seats whose players have not been back since the hall restarted or cut them off. No time is charged to them.
    unreturned: [bool; 2],
    saving: Option<Saving>,
    thought: Thought,
    open_offers: Vec<Proposal>,
    /// The offers made since the position last changed, so that none is pressed twice.
    offered: Vec<Proposal>,
    happenings: Vec<Happening>,
}

/// A change that counts only once it is stored. No clock runs meanwhile.
#[derive(Debug)]
struct Saving {
    entry: Entry,
    ticket: Option<Ticket>,
    asked_at: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TurnTimer {
    Throw,
    Flag,
    Computer,
}

impl Turns {
    /// The game that these entries add up to, with time standing still. `None` if they are not one.
    pub fn new(
        id: String,
        settings: Settings,
        entrants: Vec<Entrant>,
        entries: Vec<Entry>,
        stall_after: Duration,
    ) -> Option<Self> {
        let (count, mut line) = (entries.len(), Line::default());
        entries.into_iter().for_each(|entry| line.apply(entry));
        Some(Self {
            id,
            settings,
            entrants: entrants.try_into().ok()?,
            hands: (count == 0).then_some([None; 2]),
            position: Position::after(settings.options, &line.moves).ok()?,
            line,
            entries: count,
            since: None,
            showing: Duration::ZERO,
            stall_after,
            unreturned: [false; 2],
            saving: None,
            thought: Thought::None,
            open_offers: Vec::new(),
            offered: Vec::new(),
            happenings: Vec::new(),
        })
    }

    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    pub fn is_between_people(&self) -> bool {
        is_between_people(&self.entrants)
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    pub fn ticket_awaiting_store(&self) -> Option<Ticket> {
        self.saving.as_ref()?.ticket
    }

    pub fn entrants(&self) -> &[Entrant; 2] {
        &self.entrants
    }

    /// The first mover's seat, once that is known.
    pub fn first(&self) -> Option<usize> {
        self.hands.is_none().then_some(self.line.first)
    }

    /// Lets time run, and tells everyone how the game stands.
    pub fn run(&mut self, now: Instant) {
        self.since = Some(now);
        self.happenings.push(Happening::Announce(self.state(now)));
        self.judge();
    }

    /// Notes that the hall has restarted under this game.
    pub fn restarted(mut self) -> Self {
        self.unreturned = [self.is_between_people(); 2];
        self
    }

    /// Charges a player nothing from `since` until they are back.
    pub fn excuse(&mut self, account: AccountId, since: Instant) {
        let seat = self.seat_of(account);
        self.unreturned[seat] = self.is_between_people();
        let is_timed = self.since.is_some() && self.hands.is_none() && self.saving.is_none();
        if is_timed && self.controls(account, self.line.mover()) && self.out_of_time(since).is_none() {
            self.pause(since);
            self.happenings.push(Happening::Announce(self.state(since)));
        }
    }

    pub fn out_of_time(&self, now: Instant) -> Option<AccountId> {
        self.next_timer().filter(|&(due, timer)| timer == TurnTimer::Flag && due <= now)?;
        self.entrants[self.line.mover()].who.account()
    }

    /// Whether the account is waiting for a mover who has no clock and has taken too long.
    pub fn is_stalled_for(&self, now: Instant, account: AccountId) -> bool {
        self.stalled_from().is_some_and(|due| due <= now) && !self.controls(account, self.line.mover())
    }

    /// Notes that a player is back. Says whether time was standing still for want of them.
    pub fn welcome(&mut self, account: AccountId) -> bool {
        self.unreturned[self.seat_of(account)] = false;
        let anyone_will_do = self.hands.is_some() || self.position.verdict().is_some();
        self.since.is_none() && (anyone_will_do || !self.unreturned[self.line.mover()])
    }

    pub fn next_timer(&self) -> Option<(Instant, TurnTimer)> {
        let since = self.since.filter(|_| self.saving.is_none())?;
        if self.hands.is_some() {
            return Some((since + throws::TIME_LIMIT, TurnTimer::Throw));
        }
        let flag = self.flag_due(since).map(|due| (due, TurnTimer::Flag));
        let computer = self.computer_due(since).map(|due| (due, TurnTimer::Computer));
        flag.into_iter().chain(computer).min()
    }

    /// Fires the next timer, as of the time that it was due.
    pub fn fire(&mut self, rng: &mut impl Rng) {
        match self.next_timer() {
            Some((due, TurnTimer::Throw)) => self.throw_for(due, |_| true, rng),
            Some((due, TurnTimer::Computer)) => self.play_for_computer(due),
            Some((_, TurnTimer::Flag)) => {
                self.decide(Reason::Timeout, self.position.flag_loses().then_some(1 - self.line.mover()));
            }
            None => {}
        }
    }

    fn save(&mut self, now: Instant, entry: Entry, ticket: Option<Ticket>) {
        self.happenings.push(Happening::Store { number: self.entries + 1, entry: entry.clone() });
        self.saving = Some(Saving { entry, ticket, asked_at: now });
    }

    pub fn stored(&mut self, now: Instant, stored: bool) {
        let Some(Saving { entry, ticket, asked_at }) = self.saving.take() else { return };
        if stored {
            self.apply(now, entry);
        } else if let Some(since) = self.since {
            // The wait is charged to nobody. What no player asked for is tried again by its timer.
            self.since = Some(if ticket.is_some() { now - asked_at.saturating_duration_since(since) } else { now });
        }
        let answer = if stored { Ok(()) } else { Err(ErrorCode::StorageUnavailable.into()) };
        self.happenings.extend(ticket.map(|ticket| Happening::Answer(ticket, answer)));
        self.judge();
    }

    fn apply(&mut self, now: Instant, entry: Entry) {
        let (ply, mover) = (self.line.moves.len(), self.line.mover());
        let played = if let Entry::Move { text, .. } = &entry { Some(text.clone()) } else { None };
        self.line.apply(entry);
        self.thought = Thought::None;
        self.entries += 1;
        self.hands = None;
        self.since = self.since.and(Some(now));
        let timed = played.as_ref().filter(|_| self.line.clocks.is_some());
        self.showing = timed.map_or(Duration::ZERO, |text| self.position.time_to_show(text));
        let stalls = self.unreturned[self.line.mover()] && self.since.take().is_some();
        self.lapse_offers(played.is_some().then_some(mover));
        // Both were checked before they were stored.
        let event = if let Some(text) = played.and_then(|text| self.position.play(&text).ok()) {
            let (to_move, elapsed) = (self.name(self.line.mover()), millis(self.line.elapsed));
            let mut moved = Moved::new(ply, text, to_move, self.named_clocks(now), elapsed);
            moved.countdowns = self.countdowns(now);
            Event::Moved(moved)
        } else {
            self.position =
                Position::after(self.settings.options, &self.line.moves).unwrap_or_else(|_| self.position.clone());
            self.state(now)
        };
        // Only `position` can say that the clocks have stopped.
        let paused = (stalls && matches!(event, Event::Moved(_))).then(|| self.state(now));
        self.happenings.extend([event].into_iter().chain(paused).map(Happening::Announce));
    }

    fn judge(&mut self) {
        match self.position.verdict() {
            Some(Verdict::Win(side)) => self.decide(Reason::Finished, Some(self.line.seat_at(side.index()))),
            Some(Verdict::Draw) => self.decide(Reason::Finished, None),
            None => {}
        }
    }

    fn decide(&mut self, reason: Reason, winner: Option<usize>) {
        self.happenings.push(Happening::Decided(Decision::new(reason, winner)));
    }

    pub fn catch_up(&self, now: Instant) -> Vec<Event> {
        [self.state(now)]
            .into_iter()
            .chain(self.open_offers.iter().map(|&open| Event::Offered(self.describe(open))))
            .collect()
    }

    fn state(&self, now: Instant) -> Event {
        if let Some(hands) = self.hands {
            return self.throwing(now, hands);
        }
        let (first, to_move) = (self.name(self.line.first), self.name(self.line.mover()));
        let (clocks, elapsed, paused) = (self.named_clocks(now), millis(self.elapsed(now)), self.since.is_none());
        let mut state =
            GameState::new(self.id.clone(), self.line.moves.clone(), first, to_move, clocks, elapsed, paused);
        state.countdowns = self.countdowns(now);
        Event::Position(state)
    }

    pub fn settle(&self, decision: Decision, seats: &Seats) -> MatchEnd {
        let scores = self.position.scores().filter(|_| self.hands.is_none());
        let began = self.line.moves.len() >= 2;
        let fate = |(seat, entrant): (usize, &Entrant)| {
            let left = entrant.who.account().is_some_and(|account| !seats.holds(account));
            let outcome = match decision.winner {
                Some(winner) if winner == seat => Outcome::Win,
                None if !left => Outcome::Draw,
                _ => Outcome::Loss,
            };
            let score = scores.map(|scores| scores[usize::from(seat != self.line.first)]);
            Fate {
                outcome,
                points: if began && self.is_between_people() { outcome.points() } else { 0 },
                left,
                score,
                time: None,
            }
        };
        let fates = self.entrants.iter().enumerate().map(fate).collect();
        MatchEnd { id: self.id.clone(), reason: decision.reason, began, fates, trace: Trace::Entries(self.entries) }
    }

    /// An account plays its own seat, and at one screen the other too.
    fn controls(&self, account: AccountId, seat: usize) -> bool {
        self.entrants[seat].who == Who::Person(account) || self.entrants[seat].who == Who::Partner
    }

    /// The seat that the account acts for. At one screen, that is the mover's.
    fn seat_of(&self, account: AccountId) -> usize {
        let mover = self.line.mover();
        if self.controls(account, mover) && !self.entrants[mover].is_engine() { mover } else { 1 - mover }
    }

    fn side(&self) -> Side {
        Side::at(self.line.moves.len())
    }

    fn name(&self, seat: usize) -> String {
        self.entrants[seat].name.clone()
    }
}
