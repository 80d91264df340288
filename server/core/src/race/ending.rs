//! When a race is over, and everyone's result.

use std::{cmp::Reverse, time::Duration};

use hoilang_common::{ErrorCode, Outcome, Reason, games::race::Until};

use super::{Race, Racer};
use crate::{
    ids::AccountId,
    matches::SeatResult,
    play::{Decision, MatchEffect},
    seats::Seats,
};

/// How far a racer came. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Showing {
    Finished {
        time: Duration,
        order: usize,
    },
    /// Of two with one count, the one who reached it in fewer of the race's sorts comes first.
    Unfinished {
        left: bool,
        sorted: Reverse<u32>,
        reached_at: usize,
    },
}

impl Racer {
    fn has_left(&self, seats: &Seats) -> bool {
        self.entrant.kind.account().is_some_and(|account| !seats.holds(account))
    }

    /// The ghost of a run that was not finished stops where that run did.
    fn may_yet_finish(&self, seats: &Seats) -> bool {
        self.time.is_none() && !self.has_left(seats) && self.computer.as_ref().is_none_or(|racer| racer.due().is_some())
    }
}

impl Race {
    pub(super) fn note_finish(&mut self, seat: usize, time: Duration, seats: &Seats) {
        if self.racers[seat].time.is_none() {
            self.racers[seat].time = Some(time);
            self.finishers.push(seat);
            if self.until == Until::All {
                let finish = self.progress_of(|racer| std::ptr::eq(racer, &self.racers[seat]));
                self.effects.extend(finish.map(MatchEffect::Announce));
            }
        }
        self.end_if_all_are_done(seats);
    }

    pub(super) fn end_if_all_are_done(&mut self, seats: &Seats) {
        let waits = self.until == Until::All && self.racers.iter().any(|racer| racer.may_yet_finish(seats));
        if !self.finishers.is_empty() && !waits {
            self.end_or_void(Reason::Finished, seats);
        }
    }

    /// Whoever has finished keeps their place. A host who is losing cannot undo the race.
    pub(super) fn call_off(&mut self, host: AccountId) -> Result<(), ErrorCode> {
        let has_begun = |racer: &Racer| racer.sorting.count() > 0;
        if !self.finishers.is_empty() {
            self.end(Reason::Finished);
        } else if self.ranked && self.seat_of(host).is_some() && self.racers.iter().any(has_begun) {
            return Err(ErrorCode::CannotCallOff);
        } else {
            self.effects.push(MatchEffect::Voided(Reason::CalledOff));
        }
        Ok(())
    }

    /// If nobody in the race is connected, the fault is most likely the network's. A person's finish stands even so.
    pub(super) fn end_or_void(&mut self, reason: Reason, seats: &Seats) {
        let is_cut_off = self.people().any(|account| seats.holds(account))
            && !self.people().any(|account| seats.is_present(account))
            && self.finishers.iter().all(|&seat| self.racers[seat].computer.is_some());
        if is_cut_off {
            self.effects.push(MatchEffect::Voided(Reason::CutOff));
        } else {
            self.end(reason);
        }
    }

    /// The first finisher wins, whatever ends the race afterwards.
    pub(super) fn end(&mut self, reason: Reason) {
        while self.send_progress() {}
        let winner = self.finishers.first().copied();
        let reason = if winner.is_some() { Reason::Finished } else { reason };
        self.effects.push(MatchEffect::Decided(Decision::new(reason, winner)));
    }

    pub(super) fn results(&self, decision: Decision, seats: &Seats) -> Vec<SeatResult> {
        let showings = Vec::from_iter((0..self.racers.len()).map(|seat| self.showing(seat, seats)));
        let result = |(seat, racer): (usize, &Racer)| {
            let outcome = match decision.winner {
                Some(winner) if winner == seat => Outcome::Win,
                None if seats.present().any(|present| present == racer.entrant.kind) => Outcome::Draw,
                _ => Outcome::Loss,
            };
            SeatResult {
                outcome,
                points: if self.ranked { outcome.points() } else { 0 },
                left: racer.has_left(seats),
                score: Some(racer.sorting.count().cast_signed()),
                time: racer.time,
                played: None,
                place: Some(1 + showings.iter().filter(|&other| *other < showings[seat]).count() as u32),
            }
        };
        self.racers.iter().enumerate().map(result).collect()
    }

    fn showing(&self, seat: usize, seats: &Seats) -> Showing {
        let racer = &self.racers[seat];
        match racer.time.zip(self.finishers.iter().position(|&finisher| finisher == seat)) {
            Some((time, order)) => Showing::Finished { time, order },
            None => Showing::Unfinished {
                left: racer.has_left(seats),
                sorted: Reverse(racer.sorting.count()),
                reached_at: racer.changed_at,
            },
        }
    }
}
