//! The computer's moves and hints, which are worked out away from the room.

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode,
    protocol::{Event, Reason},
};

use super::{Happening, Turns};
use crate::{computer::Budget, identity::AccountId, thinking::Question};

/// The computer takes at least this long, so that its move can be told from the player's.
const QUICKEST: Duration = Duration::from_millis(500);
const SLOWEST: Duration = Duration::from_millis(1500);

/// Names a position of a match: how many entries had been stored.
pub type Moment = usize;

/// What has been thought about the position on the board.
#[derive(Debug, Default)]
pub enum Thought {
    #[default]
    None,
    HintWanted,
    /// The computer's move, if it found one, and when it did.
    Ready(Option<String>, Instant),
}

impl Turns {
    /// The position that wants a search, if any does.
    pub fn moment_to_think(&self) -> Option<Moment> {
        let wanted = match self.thought {
            Thought::None => self.entrants[self.line.mover()].who.computer().is_some(),
            Thought::HintWanted => true,
            Thought::Ready(..) => false,
        };
        (wanted && self.hands.is_none() && self.since.is_some() && self.saving.is_none()).then_some(self.entries)
    }

    pub fn question(&self) -> Question {
        let game = self.settings.game();
        let share =
            self.line.clocks.map(|clocks| Budget::share(clocks[self.side().index()], self.settings.increment(), None));
        let level = self.entrants[self.line.mover()].who.computer().unwrap_or(*game.computer_levels().end());
        Question { position: self.position.clone(), level, time: share.map_or(SLOWEST, |share| share.min(SLOWEST)) }
    }

    pub fn thought(&mut self, now: Instant, moment: Moment, text: Option<String>) {
        match self.thought {
            _ if self.moment_to_think() != Some(moment) => {}
            Thought::HintWanted => {
                let ply = self.line.moves.len();
                self.happenings.extend(text.map(|text| Happening::Announce(Event::Hint { ply, text })));
                self.thought = Thought::None;
            }
            _ => self.thought = Thought::Ready(text, now),
        }
    }

    pub fn hint(&mut self, account: AccountId) -> Result<(), ErrorCode> {
        if self.is_between_people() {
            return Err(ErrorCode::NotALocalGame);
        } else if self.hands.is_some() || !self.controls(account, self.line.mover()) {
            return Err(ErrorCode::NotYourTurn);
        }
        self.thought = Thought::HintWanted;
        Ok(())
    }

    /// When the computer's move is to be made, in a turn that began `since`. On a short clock it does not dawdle.
    pub(super) fn computer_due(&self, since: Instant) -> Option<Instant> {
        let Thought::Ready(_, found) = self.thought else { return None };
        let pause = self.line.clocks.map_or(QUICKEST, |clocks| QUICKEST.min(clocks[self.side().index()] / 40));
        Some(found.max(since + pause.max(self.showing)))
    }

    pub(super) fn play_for_computer(&mut self, now: Instant) {
        let text = if let Thought::Ready(text, _) = &self.thought { text.clone() } else { None };
        if text.is_none_or(|text| self.save_move(now, &text, None).is_err()) {
            self.decide(Reason::Resigned, Some(1 - self.line.mover()));
        }
    }
}
