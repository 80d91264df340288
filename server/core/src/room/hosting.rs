//! What only the host of a waiting room may change.

use std::time::Instant;

use hoilang_common::{ErrorCode, Name, Refusal};

use super::{Access, Machine, Stage, spec::Start};
use crate::{
    ids::AccountId,
    matches::Ghost,
    play::MatchInput,
    seats::{Entrant, SeatKind, names},
};

type Answer = Result<(), Refusal>;

impl Machine {
    pub(super) fn check_host(&self, account: AccountId) -> Result<(), ErrorCode> {
        if !self.seats.is_host(account) {
            return Err(ErrorCode::NotHost);
        }
        match self.stage {
            Stage::Waiting => Ok(()),
            Stage::Closed => Err(ErrorCode::HallStopping),
            Stage::Starting { .. } | Stage::Playing(_) | Stage::Ending(_) => Err(ErrorCode::MatchInProgress),
        }
    }

    /// The others hear only of a change that changes something.
    pub(super) fn as_host(
        &mut self,
        now: Instant,
        account: AccountId,
        change: impl FnOnce(&mut Self) -> Answer,
    ) -> Answer {
        self.check_host(account)?;
        if self.spec.start == Start::Alone {
            return Err(Refusal::new(ErrorCode::InvalidSettings, "The day's deal is raced alone, on its own terms."));
        }
        let before = self.room_event(now);
        let terms = self.setup.settings();
        change(self)?;
        if self.room_event(now) == before {
            self.tell_room(now, account);
            return Ok(());
        }
        self.edition = self.edition.wrapping_add(1);
        self.start_if_due(now);
        if self.setup.settings() != terms {
            // It was an offer of the same game again.
            self.end_rematch_offer(false);
        }
        self.announce_room(now);
        Ok(())
    }

    fn add_seat(&mut self, name: String, kind: SeatKind) -> Answer {
        self.setup.check_seat(kind)?;
        if self.summary().full {
            return Err(ErrorCode::RoomFull.into());
        }
        self.seats.add(Entrant { name, kind });
        Ok(())
    }

    pub(super) fn add_computer(&mut self, level: u8) -> Answer {
        let levels = self.spec.game.computer_levels();
        if !levels.contains(&level) {
            let message = format!("level must be from {} to {} in this game.", levels.start(), levels.end());
            return Err(Refusal::new(ErrorCode::InvalidSettings, message));
        }
        self.add_seat(names::computer(level, |name| self.seats.has_name(name)), SeatKind::Computer { level })
    }

    pub(super) fn add_ghost(&mut self, now: Instant, ghost: Ghost) -> Answer {
        if ghost.is_deal_secret && self.players().len() + self.reservations.len() > 1 {
            return Err(Refusal::new(ErrorCode::InvalidSettings, "A run on today's deal is raced against alone."));
        }
        self.add_seat(ghost.name.clone(), SeatKind::Ghost)?;
        self.has_secret_deal = ghost.is_deal_secret;
        self.show_out(now, |_| ghost.is_deal_secret);
        self.ghosts_runner = ghost.runner;
        self.setup.set_ghost(Some(ghost));
        Ok(())
    }

    pub(super) fn share_screen(&mut self, name: Option<&str>) -> Answer {
        let Some(name) = name else {
            return self.add_seat(names::shared(self.seats.host().map_or("", |host| &host.name)), SeatKind::Shared);
        };
        let name = name.parse::<Name>().map_err(|error| Refusal::new(ErrorCode::InvalidName, error.to_string()))?;
        if let Some(partner) = self.seats.entrants_mut().find(|entrant| entrant.kind == SeatKind::Shared) {
            partner.name = names::partner(&name);
            return Ok(());
        }
        self.add_seat(names::partner(&name), SeatKind::Shared)
    }

    pub(super) fn seat_engine(&mut self, name: &str) -> Answer {
        self.add_seat(names::engine(name), SeatKind::Engine)
    }

    pub(super) fn remove_non_person(&mut self, name: &str) -> Answer {
        let refusal =
            || Refusal::new(ErrorCode::NoSuchPlayer, "No computer or shared seat in this room has that name.");
        if self.seats.remove_non_person(name).ok_or_else(refusal)? == SeatKind::Ghost {
            self.ghosts_runner = None;
            self.has_secret_deal = false;
            self.setup.set_ghost(None);
        }
        self.forget_last_game();
        Ok(())
    }

    pub(super) fn sit_out(&mut self, host: AccountId, out: bool) -> Answer {
        if !self.setup.lets_host_sit_out() {
            return Err(Refusal::new(ErrorCode::InvalidSettings, "Only a race goes on without its host."));
        }
        if !out {
            self.check_seat_for_host()?;
        }
        self.seats.set_sitting_out(host, out);
        Ok(())
    }

    /// A host who has only watched needs a seat in order to play.
    pub(super) fn check_seat_for_host(&self) -> Result<(), ErrorCode> {
        if self.seats.watching_host().is_some() && self.summary().full { Err(ErrorCode::RoomFull) } else { Ok(()) }
    }

    pub(super) fn set_private(&mut self, now: Instant, private: bool) -> Answer {
        self.spec.access = if private { Access::Private } else { Access::Public };
        self.show_out(now, |_| private);
        Ok(())
    }

    /// The ghost runs on, without its runner's name.
    pub(super) fn withdraw_name(&mut self, now: Instant, account: AccountId) {
        if self.ghosts_runner != Some(account) {
            return;
        }
        let mut entrants = Vec::from_iter(self.seats.entrants_mut());
        if let Stage::Starting { start, .. } = &mut self.stage {
            entrants.extend(&mut start.entrants);
        }
        for entrant in entrants.into_iter().filter(|entrant| entrant.kind == SeatKind::Ghost) {
            entrant.name = names::NAMELESS_GHOST.to_owned();
        }
        self.tell_match(now, MatchInput::GhostUnnamed);
        self.edition = self.edition.wrapping_add(1);
        self.announce_room(now);
    }
}
