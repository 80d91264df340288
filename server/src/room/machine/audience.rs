//! Who may find a room and watch it, and the room that a quick match makes.

use std::time::Instant;

use hoilang_common::{
    ErrorCode, Game,
    protocol::{Event, Refusal},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Action, Effect, Machine, Poster, Stage, Summary, Ticket};
use crate::identity::AccountId;

const MOST_SPECTATORS: usize = 200;
/// No request has it, so nobody is answered for a match that starts by itself.
const UNASKED: Ticket = Ticket(0);

/// How a room is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    #[default]
    Public,
    /// Only by its code or an invite, and with no spectators.
    Private,
    /// Public, and it starts by itself once a second person joins.
    Quick,
}

impl Machine {
    #[must_use]
    pub fn with_access(mut self, access: Access) -> Self {
        let usual = match self.game {
            Game::NhatThoc => json!({"grains": 20, "seconds": 120}),
            _ => json!({"base_seconds": 600, "increment_seconds": 5}),
        };
        let quick =
            usual.as_object().filter(|_| access == Access::Quick).and_then(|usual| self.settings.merged(usual).ok());
        (self.access, self.settings) = (access, quick.unwrap_or(self.settings));
        self
    }

    pub fn summary(&self) -> Summary {
        let (playing, seated) = (self.is_playing(), self.seats.count());
        let people = self.seats.entrants().filter(|entrant| entrant.who.account().is_some()).count();
        let attended = self.seats.present().any(|who| who.account().is_some());
        Summary {
            playing,
            full: seated + self.reservations.len() >= self.game.seats(),
            // A match played alone is its player's own business.
            listed: self.access != Access::Private && attended && !(playing && people == 1 && seated > 1),
            quick: self.access == Access::Quick && attended && seated == 1,
            seated,
            edition: self.edition,
        }
    }

    pub fn poster(&self) -> Poster {
        let names = self.seats.entrants().take(2).map(|entrant| entrant.name.clone()).collect();
        Poster { names, settings: self.settings.to_map() }
    }

    pub fn players(&self) -> Vec<AccountId> {
        self.seats.entrants().filter_map(|entrant| entrant.who.account()).collect()
    }

    pub fn spectators(&self) -> Vec<AccountId> {
        self.spectators.clone()
    }

    pub(super) fn is_playing(&self) -> bool {
        !matches!(self.stage, Stage::Waiting | Stage::Closed)
    }

    /// Starts a quick match whose second person has come.
    pub(super) fn start_if_paired(&mut self, now: Instant) {
        if self.access == Access::Quick && self.seats.count() > 1 && self.reservations.is_empty() {
            self.access = Access::Public;
            if self.seats.entrants().all(|entrant| entrant.who.account().is_some()) {
                let _ = self.start(now, UNASKED, false);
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
        for &account in &leaving {
            self.tell(account, Event::Left { code: self.code, kicked: false });
            self.effects.push(Effect::Vacate(account));
        }
        if !leaving.is_empty() {
            self.announce_room(now);
        }
    }

    pub(super) fn sit_out(&mut self, host: AccountId, out: bool) -> Result<(), Refusal> {
        if self.game != Game::NhatThoc {
            return Err(Refusal::new(ErrorCode::InvalidSettings, "Only a race goes on without its host."));
        }
        self.seats.set_sitting_out(host, out);
        Ok(())
    }

    pub(super) fn set_private(&mut self, now: Instant, private: bool) {
        self.access = if private { Access::Private } else { Access::Public };
        self.show_out(now, |_| private);
    }
}
