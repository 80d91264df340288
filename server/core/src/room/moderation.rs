//! How a host keeps order: taking someone out, muting, locking the room, and handing it over.

use std::{collections::HashSet, time::Instant};

use hoilang_common::{ErrorCode, Refusal, protocol::Event};
use serde::{Deserialize, Serialize};

use super::{Effect, Machine, Measure};
use crate::{AccountId, Identity};

/// It outlasts a player's leaving and coming back, and a change of host.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Moderation {
    pub kicked: HashSet<AccountId>,
    pub muted: Vec<Identity>,
    pub chat_off: bool,
    /// While the room is locked, those who have been in it since.
    pub admitted: Option<HashSet<AccountId>>,
}

impl Moderation {
    pub fn admit(&mut self, account: AccountId) {
        self.kicked.remove(&account);
        if let Some(admitted) = &mut self.admitted {
            admitted.insert(account);
        }
    }

    pub fn locks_out(&self, account: AccountId) -> bool {
        self.admitted.as_ref().is_some_and(|admitted| !admitted.contains(&account))
    }
}

fn nobody() -> Refusal {
    Refusal::new(ErrorCode::NoSuchPlayer, "Nobody else in this room has that name.")
}

impl Machine {
    /// The seats change only between matches. The rest can be done at any time.
    pub(super) fn moderate(&mut self, now: Instant, host: AccountId, measure: Measure) -> Result<(), Refusal> {
        if !self.seats.is_host(host) {
            return Err(ErrorCode::NotHost.into());
        }
        match measure {
            Measure::Kick(target) => return self.kick(now, host, target),
            Measure::HandOver(target) => self.hand_over(host, target)?,
            Measure::Mute(target, muted) => self.mute(host, target.ok_or_else(nobody)?, muted)?,
            Measure::SetChat(on) => self.moderation.chat_off = !on,
            Measure::SetLocked(locked) => {
                let here = self.players().into_iter().chain(self.spectators());
                self.moderation.admitted = locked.then(|| here.collect());
            }
        }
        self.edition = self.edition.wrapping_add(1);
        self.announce_room(now);
        Ok(())
    }

    fn is_here(&self, account: AccountId) -> bool {
        self.seats.holds(account) || self.spectators.contains(&account)
    }

    fn kick(&mut self, now: Instant, host: AccountId, target: Option<AccountId>) -> Result<(), Refusal> {
        self.check_host(host)?;
        let target = target.filter(|&other| other != host && self.is_here(other)).ok_or_else(nobody)?;
        self.moderation.kicked.insert(target);
        self.effects.push(Effect::Uninvite(target));
        self.tell(target, Event::Left { code: self.code, kicked: true });
        if self.seats.holds(target) {
            self.unseat(now, target);
        } else {
            self.spectators.retain(|&spectator| spectator != target);
            self.effects.push(Effect::Vacate(target));
            self.announce_room(now);
        }
        Ok(())
    }

    fn hand_over(&mut self, host: AccountId, target: Option<AccountId>) -> Result<(), Refusal> {
        self.check_host(host)?;
        let target = target.filter(|&other| other != host && self.seats.holds(other)).ok_or_else(nobody)?;
        if !self.seats.is_present(target) {
            return Err(ErrorCode::PlayerOffline.into());
        }
        self.check_seat_for_host()?;
        self.seats.make_host(target);
        self.forget_last_game();
        Ok(())
    }

    fn mute(&mut self, host: AccountId, target: Identity, muted: bool) -> Result<(), Refusal> {
        if muted && (target.id == host || !self.is_here(target.id)) {
            return Err(nobody());
        }
        self.moderation.muted.retain(|other| other.id != target.id);
        self.moderation.muted.extend(muted.then_some(target));
        Ok(())
    }

    /// The names of the muted who are in the room.
    pub(super) fn muted_here(&self) -> Vec<String> {
        self.moderation.muted.iter().filter(|one| self.is_here(one.id)).map(|one| one.name.clone()).collect()
    }
}
