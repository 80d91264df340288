//! Who may find a room and watch it, and the room that a quick match makes.

use std::time::Instant;

use hoilang_common::{ErrorCode, Refusal, protocol::Event};

use super::{Access, Action, Effect, Machine, RoomPreview, Stage, Start, Summary};
use crate::{
    ids::AccountId,
    play::{StartRequest, Ticket},
};

const MOST_SPECTATORS: usize = 200;
/// No request has it, so nobody is answered for a match that starts by itself.
pub const UNASKED: Ticket = Ticket(0);

impl Machine {
    pub fn summary(&self) -> Summary {
        let playing = self.is_playing();
        let seated = self.seats.count();
        let people = self.seats.entrants().filter(|entrant| entrant.kind.account().is_some()).count();
        let attended = self.seats.present().any(|kind| kind.account().is_some());
        // A match played alone is its player's own business.
        let is_alone = self.has_secret_deal || (playing && people == 1 && seated > 1);
        Summary {
            playing,
            cannot_resume: playing && !self.setup.is_resumable(),
            full: self.spec.table().is_some() || self.seats.taken() + self.reservations.len() >= self.capacity(),
            locked: self.moderation.admitted.is_some(),
            listed: self.spec.access == Access::Public && attended && !is_alone,
            quick: self.spec.start == Start::WhenPaired && attended && seated == 1,
            seated: self.seats.taken(),
            table: self.spec.table(),
            edition: self.edition,
        }
    }

    pub fn preview(&self) -> RoomPreview {
        let names = self.seats.entrants().take(2).map(|entrant| entrant.name.clone()).collect();
        let muted = self.moderation.muted.iter().map(|one| one.id).collect();
        RoomPreview { names, settings: self.setup.settings(), chat_off: self.moderation.chat_off, muted }
    }

    pub(super) fn capacity(&self) -> usize {
        match self.spec.start {
            Start::ByHost | Start::WhenPaired => self.spec.game.seats(),
            Start::Alone => 1,
            Start::AtTable(_) => self.spec.reserved.len(),
        }
    }

    pub fn players(&self) -> Vec<AccountId> {
        self.seats.entrants().filter_map(|entrant| entrant.kind.account()).collect()
    }

    pub fn spectators(&self) -> Vec<AccountId> {
        self.spectators.clone()
    }

    pub(super) fn is_playing(&self) -> bool {
        !matches!(self.stage, Stage::Waiting | Stage::Closed)
    }

    /// Starts a match that waits for no host, once its players have come.
    pub(super) fn start_if_due(&mut self, now: Instant) {
        if self.spec.table().is_some() {
            self.start_table(now);
        } else if self.spec.start == Start::Alone && self.seats.count() == 1 && !self.is_playing() {
            let _ = self.start(now, UNASKED, StartRequest::Fresh);
        } else if self.spec.start == Start::WhenPaired && self.seats.count() > 1 && self.reservations.is_empty() {
            self.spec.start = Start::ByHost;
            if self.seats.entrants().all(|entrant| entrant.kind.account().is_some()) {
                let _ = self.start(now, UNASKED, StartRequest::Fresh);
            }
        }
    }

    pub(super) fn spectate(&mut self, now: Instant, account: AccountId) -> Result<(), Refusal> {
        if self.spectators.contains(&account) {
            self.tell_room(now, account);
        } else {
            self.check_gallery(account).inspect_err(|_| self.effects.push(Effect::Vacate(account)))?;
            self.spectators.push(account);
            self.announce_room(now);
        }
        self.tell_missed(now, account);
        Ok(())
    }

    fn check_gallery(&self, account: AccountId) -> Result<(), ErrorCode> {
        if !self.summary().listed {
            return Err(ErrorCode::NoSuchRoom);
        }
        self.check_welcome(account, &[])?;
        if self.spectators.len() < MOST_SPECTATORS { Ok(()) } else { Err(ErrorCode::RoomFull) }
    }

    pub(super) fn serve_spectator(&mut self, now: Instant, account: AccountId, action: &Action) -> Result<(), Refusal> {
        match action {
            Action::Return | Action::Spectate => return self.spectate(now, account),
            Action::Leave | Action::LeaveIfWaiting => self.show_out(now, |other| other == account),
            _ => return Err(ErrorCode::Spectating.into()),
        }
        Ok(())
    }

    pub(super) fn show_out(&mut self, now: Instant, leaves: impl Fn(AccountId) -> bool) {
        let leaving: Vec<AccountId> = self.spectators.extract_if(.., |account| leaves(*account)).collect();
        self.queue.retain(|(account, _)| !leaving.contains(account));
        for &account in &leaving {
            self.tell(account, Event::Left { code: self.code, kicked: false });
            self.effects.push(Effect::Vacate(account));
        }
        if !leaving.is_empty() {
            self.announce_room(now);
        }
    }
}
