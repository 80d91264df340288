//! A room that a contest has opened for one match.

use std::time::Instant;

use hoilang_common::{Reason, protocol::Event};

use super::{Action, Effect, Machine, Stage, audience::UNASKED};
use crate::play::{MatchAction, StartRequest};

impl Machine {
    pub fn is_in_a_contest(&self) -> bool {
        self.spec.table().is_some()
    }

    /// With anyone missing it starts nothing, and so closes. The contest then tries again, or finds them absent.
    pub(super) fn start_table(&mut self, now: Instant) {
        if self.reservations.is_empty() && !self.is_playing() && self.seats.field().count() == self.capacity() {
            if let Some(&first) = self.spec.reserved.first() {
                self.seats.make_host(first);
            }
            let _ = self.start(now, UNASKED, StartRequest::Paired);
        }
    }

    /// Sends everyone away unless a match is on or still to come.
    pub(super) fn clear_idle_table(&mut self) {
        let is_idle = matches!(self.stage, Stage::Waiting) && self.reservations.is_empty() && !self.stopping;
        if is_idle && self.spec.table().is_some() {
            for account in self.players() {
                self.seats.remove_person(account);
                self.tell(account, Event::Left { code: self.code, kicked: false });
                self.effects.push(Effect::Vacate(account));
            }
        }
    }

    /// The contest has a result for this table from elsewhere, or has ended.
    pub(super) fn dismiss_table(&mut self, now: Instant) {
        self.reservations.clear();
        self.void(now, Reason::CalledOff);
    }
}

/// Whether only a host could ask for it.
pub fn needs_a_host(action: &Action) -> bool {
    match action {
        Action::Play(action) => matches!(action, MatchAction::CallOff | MatchAction::SetPosition(_)),
        Action::Join { .. }
        | Action::Queue { .. }
        | Action::Reserve { .. }
        | Action::Release
        | Action::Block(_)
        | Action::SetReady(_)
        | Action::Return
        | Action::Leave
        | Action::LeaveIfWaiting
        | Action::LeaveIfUnpaired
        | Action::Spectate => false,
        _ => true,
    }
}
