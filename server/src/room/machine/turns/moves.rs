//! Moving, and setting the position of a game that is one person's own.

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode,
    protocol::{Reason, Refusal, SetPosition},
    turn::{MoveError, Position, Settings},
};

use super::{Ticket, Turns};
use crate::{
    identity::AccountId,
    journal::Entry,
    record::{Entrant, is_between_people, millis},
};

/// A time that a client gives is cut to this, which keeps all sums of times far from overflowing.
const LONGEST_MS: u64 = 1_000_000_000_000;

/// The entry that starts a game afresh, with the seat `first` to move.
pub fn opening(settings: Settings, first: usize) -> Entry {
    Entry::Position { first, moves: Vec::new(), clocks_ms: in_ms(settings.clocks()), elapsed_ms: 0 }
}

fn in_ms(clocks: Option<[Duration; 2]>) -> Option<[u64; 2]> {
    clocks.map(|clocks| clocks.map(millis))
}

fn illegal(text: &str, error: MoveError) -> Refusal {
    Refusal::new(ErrorCode::IllegalMove, format!("{text:?} cannot be played: {error}."))
}

impl Turns {
    pub fn play(
        &mut self,
        now: Instant,
        ticket: Ticket,
        account: AccountId,
        ply: usize,
        text: &str,
    ) -> Result<(), Refusal> {
        if ply != self.line.moves.len() {
            Err(ErrorCode::StalePly.into())
        } else if self.hands.is_some() || !self.controls(account, self.line.mover()) {
            Err(ErrorCode::NotYourTurn.into())
        } else {
            self.save_move(now, text, Some(ticket))
        }
    }

    pub(super) fn save_move(&mut self, now: Instant, text: &str, ticket: Option<Ticket>) -> Result<(), Refusal> {
        let text = self.position.clone().play(text).map_err(|error| illegal(text, error))?;
        let mut clocks = self.clocks(now);
        if let Some(clocks) = &mut clocks {
            clocks[self.side().index()] += Duration::from_secs(self.settings.increment_seconds.into());
        }
        self.save(now, Entry::Move { text, clocks_ms: in_ms(clocks), elapsed_ms: millis(self.elapsed(now)) }, ticket);
        Ok(())
    }

    pub fn set_position(&mut self, now: Instant, ticket: Ticket, mut wanted: SetPosition) -> Result<(), Refusal> {
        wanted.clocks_ms = wanted.clocks_ms.or(in_ms(self.clocks(now)));
        wanted.elapsed_ms = wanted.elapsed_ms.or(Some(millis(self.elapsed(now))));
        let entry = Self::check_position(self.settings, &self.entrants, wanted)?;
        self.save(now, entry, Some(ticket));
        Ok(())
    }

    /// The entry for a position that a player asks for, if they may and it can be reached.
    pub fn check_position(settings: Settings, entrants: &[Entrant], wanted: SetPosition) -> Result<Entry, Refusal> {
        if is_between_people(entrants) {
            return Err(ErrorCode::NotALocalGame.into());
        }
        let first = entrants.iter().position(|entrant| entrant.name == wanted.first);
        let mut position = Position::new(settings.options);
        let moves = wanted.moves.iter().map(|text| position.replay(text).map_err(|error| illegal(text, error)));
        Ok(Entry::Position {
            first: first.ok_or(Refusal::new(ErrorCode::NoSuchPlayer, "first must name one of the two seats."))?,
            moves: moves.collect::<Result<_, _>>()?,
            clocks_ms: in_ms(settings.clocks())
                .map(|fresh| wanted.clocks_ms.unwrap_or(fresh).map(|ms| ms.min(LONGEST_MS))),
            elapsed_ms: wanted.elapsed_ms.unwrap_or(0).min(LONGEST_MS),
        })
    }

    /// Goes back to just before the seat's last move, leaving the clocks as they are.
    pub(super) fn take_back(&mut self, now: Instant, ticket: Ticket, ply: usize) {
        let (moves, clocks_ms) = (self.line.moves[..ply].to_vec(), in_ms(self.clocks(now)));
        let entry = Entry::Position { first: self.line.first, moves, clocks_ms, elapsed_ms: millis(self.elapsed(now)) };
        self.save(now, entry, Some(ticket));
    }

    pub fn resign(&mut self, account: AccountId) {
        self.decide(Reason::Resigned, Some(1 - self.seat_of(account)));
    }
}
