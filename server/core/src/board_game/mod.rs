//! One board game of any kind: its two seats, its clocks, and the storing of each change.

mod absence;
mod inputs;
mod moves;
mod offers;
mod searches;
mod setup;
mod throws;
mod time;

use std::time::{Duration, Instant};

pub use absence::CLAIM_AFTER;
use hoilang_common::{
    ErrorCode, Reason,
    games::{BoardSettings, Position},
    protocol::{Event, GameState, Hand, Moved},
    rules::{Side, Verdict},
};
use offers::Proposal;
use rand::Rng;
pub use setup::BoardSetup;

use super::play::{Decision, MatchEffect};
use crate::{
    board_game::searches::SearchState,
    ids::AccountId,
    matches::{Entry, MoveLog},
    play::{RoomTimeouts, Ticket},
    seats::{Entrant, SeatKind, is_between_people},
    time::millis,
};

#[derive(Debug)]
pub struct BoardGame {
    id: String,
    settings: BoardSettings,
    entrants: [Entrant; 2],
    /// `Some` until the throws have decided who starts.
    hands: Option<[Option<Hand>; 2]>,
    log: MoveLog,
    position: Position,
    /// How many entries are stored.
    entries: usize,
    /// When the mover's turn or the throw began. `None` while time stands still.
    since: Option<Instant>,
    /// How long after `since` the mover's clock starts, which is the time that the last move takes to show.
    showing: Duration,
    timeouts: RoomTimeouts,
    /// The seats whose players have not been back since the hall restarted or cut them off. No time is charged to them.
    unreturned: [bool; 2],
    saving: Option<Saving>,
    search: SearchState,
    open_offers: Vec<Proposal>,
    /// The offers made since the position last changed, so that none is pressed twice.
    offered: Vec<Proposal>,
    effects: Vec<MatchEffect>,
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

impl BoardGame {
    /// The game that these entries add up to, with time standing still. `None` if they are not one.
    pub fn new(
        id: String,
        settings: BoardSettings,
        entrants: Vec<Entrant>,
        entries: Vec<Entry>,
        timeouts: RoomTimeouts,
    ) -> Option<Self> {
        let count = entries.len();
        let log = MoveLog::of(entries);
        Some(Self {
            id,
            settings,
            entrants: entrants.try_into().ok()?,
            hands: (count == 0).then_some([None; 2]),
            position: Position::after(settings.options, &log.moves).ok()?,
            log,
            entries: count,
            since: None,
            showing: Duration::ZERO,
            timeouts,
            unreturned: [false; 2],
            saving: None,
            search: SearchState::None,
            open_offers: Vec::new(),
            offered: Vec::new(),
            effects: Vec::new(),
        })
    }

    fn is_between_people(&self) -> bool {
        is_between_people(&self.entrants)
    }

    /// Lets time run, and tells everyone how the game stands.
    pub fn run(&mut self, now: Instant) {
        self.since = Some(now);
        self.effects.push(MatchEffect::Announce(self.state(now)));
        self.judge();
    }

    fn next_timer(&self) -> Option<(Instant, TurnTimer)> {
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
                self.decide(Reason::Timeout, self.position.flag_loses().then_some(1 - self.log.mover()));
            }
            None => {}
        }
    }

    fn save(&mut self, now: Instant, entry: Entry, ticket: Option<Ticket>) {
        self.effects.push(MatchEffect::Store { number: self.entries + 1, entry: entry.clone() });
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
        self.effects.extend(ticket.map(|ticket| MatchEffect::Answer(ticket, answer)));
        self.judge();
    }

    fn apply(&mut self, now: Instant, entry: Entry) {
        let ply = self.log.moves.len();
        let mover = self.log.mover();
        let played = if let Entry::Move { text, .. } = &entry { Some(text.clone()) } else { None };
        self.log.apply(entry);
        self.search = SearchState::None;
        self.entries += 1;
        self.hands = None;
        self.since = self.since.and(Some(now));
        let timed = played.as_ref().filter(|_| self.log.clocks.is_some());
        self.showing = timed.map_or(Duration::ZERO, |text| self.position.time_to_show(text));
        let stalls = self.unreturned[self.log.mover()] && self.since.take().is_some();
        self.lapse_offers(played.is_some().then_some(mover));
        // Both were checked before they were stored.
        let event = if let Some(text) = played.and_then(|text| self.position.play(&text).ok()) {
            let to_move = self.name(self.log.mover());
            let elapsed = millis(self.log.elapsed);
            let mut moved = Moved::new(ply, text, to_move, self.named_clocks(now), elapsed);
            moved.countdowns = self.countdowns(now);
            Event::Moved(moved)
        } else {
            self.position =
                Position::after(self.settings.options, &self.log.moves).unwrap_or_else(|_| self.position.clone());
            self.state(now)
        };
        // Only `position` can say that the clocks have stopped.
        let paused = (stalls && matches!(event, Event::Moved(_))).then(|| self.state(now));
        self.effects.extend([event].into_iter().chain(paused).map(MatchEffect::Announce));
    }

    fn judge(&mut self) {
        match self.position.verdict() {
            Some(Verdict::Win(side)) => self.decide(Reason::Finished, Some(self.log.seat_at(side.index()))),
            Some(Verdict::Draw) => self.decide(Reason::Finished, None),
            None => {}
        }
    }

    fn decide(&mut self, reason: Reason, winner: Option<usize>) {
        self.effects.push(MatchEffect::Decided(Decision::new(reason, winner)));
    }

    fn state(&self, now: Instant) -> Event {
        if let Some(hands) = self.hands {
            return self.throwing(now, hands);
        }
        let first = self.name(self.log.first);
        let to_move = self.name(self.log.mover());
        let clocks = self.named_clocks(now);
        let elapsed = millis(self.elapsed(now));
        let paused = self.since.is_none();
        let mut state =
            GameState::new(self.id.clone(), self.log.moves.clone(), first, to_move, clocks, elapsed, paused);
        state.countdowns = self.countdowns(now);
        Event::Position(state)
    }

    /// An account plays its own seat, and at one screen the other too.
    fn controls(&self, account: AccountId, seat: usize) -> bool {
        let kind = self.entrants[seat].kind;
        kind == SeatKind::Person(account) || kind.public().is_at_hosts_screen()
    }

    /// The seat that the account acts for. At one screen, that is the mover's.
    fn seat_of(&self, account: AccountId) -> usize {
        let mover = self.log.mover();
        if self.controls(account, mover) && self.entrants[mover].kind != SeatKind::Engine { mover } else { 1 - mover }
    }

    fn side(&self) -> Side {
        Side::at(self.log.moves.len())
    }

    fn name(&self, seat: usize) -> String {
        self.entrants[seat].name.clone()
    }
}
