//! The computer's moves and hints, which are worked out away from the room.

use std::time::{Duration, Instant};

use hoilang_common::{ErrorCode, Reason, protocol::Event};

use super::{BoardGame, MatchEffect};
use crate::{ids::AccountId, play::PositionId};

/// The computer takes at least this long, so that its move can be told from the player's.
const QUICKEST: Duration = Duration::from_millis(500);

/// How far the search has come for the position on the board.
#[derive(Debug, Default)]
pub enum SearchState {
    #[default]
    None,
    HintWanted,
    /// The computer's move, if it found one, and when it did.
    Ready(Option<String>, Instant),
}

impl BoardGame {
    pub(super) fn wants_search(&self) -> bool {
        let wanted = match self.search {
            SearchState::None => self.entrants[self.log.mover()].kind.level().is_some(),
            SearchState::HintWanted => true,
            SearchState::Ready(..) => false,
        };
        wanted && self.hands.is_none() && self.since.is_some() && self.saving.is_none()
    }

    pub fn search_done(&mut self, now: Instant, position: PositionId, text: Option<String>) {
        match self.search {
            _ if !self.wants_search() || position != self.entries => {}
            SearchState::HintWanted => {
                let ply = self.log.moves.len();
                self.effects.extend(text.map(|text| MatchEffect::Announce(Event::Hint { ply, text })));
                self.search = SearchState::None;
            }
            _ => self.search = SearchState::Ready(text, now),
        }
    }

    pub fn hint(&mut self, account: AccountId) -> Result<(), ErrorCode> {
        if self.is_between_people() {
            return Err(ErrorCode::NotALocalGame);
        } else if self.hands.is_some() || !self.controls(account, self.log.mover()) {
            return Err(ErrorCode::NotYourTurn);
        }
        self.search = SearchState::HintWanted;
        Ok(())
    }

    /// When the computer's move is to be made, in a turn that began `since`. On a short clock it does not dawdle.
    pub(super) fn computer_due(&self, since: Instant) -> Option<Instant> {
        let SearchState::Ready(_, found) = self.search else { return None };
        let pause = self.log.clocks.map_or(QUICKEST, |clocks| QUICKEST.min(clocks[self.side().index()] / 40));
        Some(found.max(since + pause.max(self.showing)))
    }

    pub(super) fn play_for_computer(&mut self, now: Instant) {
        let text = if let SearchState::Ready(text, _) = &self.search { text.clone() } else { None };
        if text.is_none_or(|text| self.save_move(now, &text, None).is_err()) {
            self.decide(Reason::Resigned, Some(1 - self.log.mover()));
        }
    }
}
