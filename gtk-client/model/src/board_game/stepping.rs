//! Stepping back and forth through a game.

use std::time::{Duration, Instant};

use hoilang_common::{
    protocol::{Request, Room, SetPosition},
    rules::Side,
};

use super::BoardGame;

impl BoardGame {
    /// Where Back leads, if anywhere.
    pub fn previous(&self) -> Option<usize> {
        (0..self.record.ply).rev().find(|&ply| self.can_rest_at(ply))
    }

    /// Where Next leads, if anywhere.
    pub fn next(&self) -> Option<usize> {
        self.rest_from(self.record.ply + 1)
    }

    /// The same for the first of all, and the last.
    pub fn earliest(&self) -> Option<usize> {
        self.rest_from(0).filter(|&ply| ply < self.record.ply)
    }

    pub fn latest(&self) -> Option<usize> {
        Some(self.record.moves.len()).filter(|&ply| ply > self.record.ply)
    }

    /// The first place to stop at, from `ply` on.
    pub fn rest_from(&self, ply: usize) -> Option<usize> {
        (ply..=self.record.moves.len()).find(|&ply| self.can_rest_at(ply))
    }

    /// Stopping a live game on the computer's turn would only make it move again. Stopping on a repetition that a
    /// file's players went past would end it.
    fn can_rest_at(&self, ply: usize) -> bool {
        let goes_on = || self.record.position_at(ply).is_ok_and(|position| position.verdict().is_none());
        let undoes = self.live && self.is_local() && ply < self.record.moves.len();
        !undoes || (self.record.computer != Some(Side::at(ply)) && goes_on())
    }

    /// The request that puts the hall at `ply` of this record, in a local room.
    pub fn set_position(&self, ply: usize, room: &Room, now: Instant) -> Option<Request> {
        // The person sits first, and the computer or the partner second.
        let by_seat =
            room.players.get(usize::from(self.record.computer == Some(Side::First))).map(|player| &*player.name);
        let first = self.first.as_deref().filter(|_| self.live).or(by_seat)?;
        let mut wanted = SetPosition::new(self.record.moves.get(..ply)?.to_vec(), first.to_owned());
        let ms = |time: Duration| time.as_millis() as u64;
        if self.live {
            let clocks = self.times(now).1.map(|clocks| self.record.settings.clocks_across(clocks, self.made(), ply));
            wanted.clocks_ms = clocks.map(|clocks| clocks.map(ms));
        } else {
            // A game that was lost on time starts again with full clocks.
            wanted.clocks_ms =
                self.record.clocks.filter(|clocks| !clocks.contains(&Duration::ZERO)).map(|clocks| clocks.map(ms));
            wanted.elapsed_ms = Some(ms(self.record.elapsed));
        }
        Some(Request::SetPosition(wanted))
    }
}
