//! Moving, and setting the position of a game that is one person's own.

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode, Reason, Refusal,
    games::{BoardSettings, Position},
    protocol::SetPosition,
    rules::MoveError,
};

use super::{BoardGame, MatchEffect};
use crate::{
    ids::AccountId,
    matches::{Entry, MoveLog},
    play::Ticket,
    seats::Entrant,
    time::millis,
};

/// A time that a client gives is cut to this, which keeps all sums of times far from overflowing.
const LONGEST_MS: u64 = 1_000_000_000_000;

/// The entry that starts a game afresh, with the seat `first` to move.
pub fn opening(settings: BoardSettings, first: usize) -> Entry {
    Entry::Position { first, kept: 0, moves: Vec::new(), clocks_ms: in_ms(settings.clocks()), elapsed_ms: 0 }
}

fn in_ms(clocks: Option<[Duration; 2]>) -> Option<[u64; 2]> {
    clocks.map(|clocks| clocks.map(millis))
}

fn illegal(text: &str, error: MoveError) -> Refusal {
    Refusal::new(ErrorCode::IllegalMove, format!("{text:?} cannot be played: {error}."))
}

impl BoardGame {
    pub fn play(
        &mut self,
        now: Instant,
        ticket: Ticket,
        account: AccountId,
        ply: usize,
        text: &str,
    ) -> Result<(), Refusal> {
        if ply != self.log.moves.len() {
            Err(ErrorCode::StalePly.into())
        } else if self.hands.is_some() || !self.controls(account, self.log.mover()) {
            Err(ErrorCode::NotYourTurn.into())
        } else {
            self.save_move(now, text, Some(ticket))?;
            // A move ends a pause.
            self.since.get_or_insert(now);
            Ok(())
        }
    }

    pub(super) fn save_move(&mut self, now: Instant, text: &str, ticket: Option<Ticket>) -> Result<(), Refusal> {
        let text = self.position.clone().play(text).map_err(|error| illegal(text, error))?;
        let mut clocks = self.clocks(now);
        if let Some(clocks) = &mut clocks {
            clocks[self.side().index()] += self.settings.increment();
        }
        self.save(now, Entry::Move { text, clocks_ms: in_ms(clocks), elapsed_ms: millis(self.elapsed(now)) }, ticket);
        Ok(())
    }

    pub fn set_position(
        &mut self,
        now: Instant,
        ticket: Ticket,
        asker: AccountId,
        mut wanted: SetPosition,
    ) -> Result<(), Refusal> {
        let is_current = wanted.moves == self.log.moves && wanted.first == self.name(self.log.first);
        let keeps_time = wanted.clocks_ms.is_none() && wanted.elapsed_ms.is_none();
        if is_current && keeps_time && self.hands.is_none() && !self.is_between_people() {
            self.effects.push(MatchEffect::Tell { event: self.state(now), players: vec![asker], spectators: false });
            return Ok(());
        }
        wanted.clocks_ms = wanted.clocks_ms.or(in_ms(self.clocks(now)));
        wanted.elapsed_ms = wanted.elapsed_ms.or(Some(millis(self.elapsed(now))));
        let entry = Self::check_position(self.settings, &self.entrants, &self.log, wanted)?;
        self.save(now, entry, Some(ticket));
        Ok(())
    }

    /// The entry that leads from `log` to a position that a player asks for, if they may and it can be reached.
    pub fn check_position(
        settings: BoardSettings,
        entrants: &[Entrant],
        log: &MoveLog,
        wanted: SetPosition,
    ) -> Result<Entry, Refusal> {
        if entrants.iter().all(|entrant| entrant.kind.account().is_some()) {
            return Err(ErrorCode::NotALocalGame.into());
        }
        let first = entrants.iter().position(|entrant| entrant.name == wanted.first);
        let mut position = Position::new(settings.options);
        let moves = wanted.moves.iter().map(|text| position.replay(text).map_err(|error| illegal(text, error)));
        let mut moves: Vec<String> = moves.collect::<Result<_, _>>()?;
        let kept = log.shared_with(&moves);
        Ok(Entry::Position {
            first: first.ok_or(Refusal::new(ErrorCode::NoSuchPlayer, "first must name one of the two seats."))?,
            kept,
            moves: moves.split_off(kept),
            clocks_ms: in_ms(settings.clocks())
                .map(|fresh| wanted.clocks_ms.unwrap_or(fresh).map(|ms| ms.min(LONGEST_MS))),
            elapsed_ms: wanted.elapsed_ms.unwrap_or(0).min(LONGEST_MS),
        })
    }

    /// Goes back to when `ply` moves had been made.
    pub(super) fn take_back(&mut self, now: Instant, ticket: Ticket, ply: usize) {
        let clocks = self.clocks(now).map(|clocks| self.settings.clocks_across(clocks, self.log.moves.len(), ply));
        let entry = Entry::Position {
            first: self.log.first,
            kept: ply,
            moves: Vec::new(),
            clocks_ms: in_ms(clocks),
            elapsed_ms: millis(self.elapsed(now)),
        };
        self.save(now, entry, Some(ticket));
    }

    /// At one screen, `name` says which of the two gives up.
    pub fn resign(&mut self, account: AccountId, name: Option<&str>) -> Result<(), Refusal> {
        let seat = match name {
            Some(name) => (0..2).find(|&seat| self.controls(account, seat) && self.entrants[seat].name == name),
            None => Some(self.seat_of(account)),
        };
        let seat = seat.ok_or(Refusal::new(ErrorCode::NoSuchPlayer, "You play no seat of that name."))?;
        self.decide(Reason::Resigned, Some(1 - seat));
        Ok(())
    }
}
