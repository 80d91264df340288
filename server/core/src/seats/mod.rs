//! Who sits in a room, longest seated first.

mod entrant;
pub mod names;

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

pub use entrant::{Entrant, SeatKind, is_between_people, is_private, people};
use hoilang_common::{PlayerKind, protocol::RoomPlayer};

use crate::{ids::AccountId, time::millis};

/// A teacher's computer may have to start again, and the room should not pass to a pupil meanwhile.
const WATCHING_HOST_WAITS: u32 = 10;

/// Players, each with those whom they have blocked.
pub type Blocks = Vec<(AccountId, HashSet<AccountId>)>;

#[derive(Debug)]
struct Seat {
    entrant: Entrant,
    away_since: Option<Instant>,
    sits_out: bool,
    is_ready: bool,
    blocked: HashSet<AccountId>,
}

#[derive(Debug, Default)]
pub struct Seats(Vec<Seat>);

impl Seats {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// How many count towards the room's size, which a host who only watches does not.
    pub fn taken(&self) -> usize {
        self.0.iter().filter(|seat| !seat.sits_out).count()
    }

    pub fn add(&mut self, entrant: Entrant) {
        self.0.push(Seat { entrant, away_since: None, sits_out: false, is_ready: false, blocked: HashSet::new() });
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.entrants().any(|entrant| entrant.name == name)
    }

    pub fn remove_person(&mut self, account: AccountId) {
        self.0.retain(|seat| seat.entrant.kind != SeatKind::Person(account));
    }

    /// Frees the seat of that name, unless it is a person's. Gives what was in it.
    pub fn remove_non_person(&mut self, name: &str) -> Option<SeatKind> {
        let at = self.entrants().position(|entrant| entrant.name == name && entrant.kind.account().is_none())?;
        Some(self.0.remove(at).entrant.kind)
    }

    /// Whether the account has a seat here, and is connected.
    pub fn is_present(&self, account: AccountId) -> bool {
        self.present().any(|kind| kind == SeatKind::Person(account))
    }

    pub fn holds(&self, account: AccountId) -> bool {
        self.0.iter().any(|seat| seat.entrant.kind == SeatKind::Person(account))
    }

    fn seat_of(&mut self, account: AccountId) -> Option<&mut Seat> {
        self.0.iter_mut().find(|seat| seat.entrant.kind == SeatKind::Person(account))
    }

    /// The last host is then a player like any other.
    pub fn make_host(&mut self, account: AccountId) {
        self.0.sort_by_key(|seat| seat.entrant.kind != SeatKind::Person(account));
        for seat in &mut self.0 {
            seat.sits_out = false;
        }
    }

    /// Says whether that is news.
    pub fn set_ready(&mut self, account: AccountId, ready: bool) -> bool {
        self.seat_of(account).is_some_and(|seat| std::mem::replace(&mut seat.is_ready, ready) != ready)
    }

    pub fn forget_readiness(&mut self) {
        for seat in &mut self.0 {
            seat.is_ready = false;
        }
    }

    pub fn watching_host(&self) -> Option<&Entrant> {
        self.0.iter().find(|seat| seat.sits_out).map(|seat| &seat.entrant)
    }

    pub fn is_host(&self, account: AccountId) -> bool {
        self.host().is_some_and(|host| host.kind == SeatKind::Person(account))
    }

    /// The first person.
    pub fn host(&self) -> Option<&Entrant> {
        self.entrants().find(|entrant| entrant.kind.account().is_some())
    }

    pub fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        self.0.iter().map(|seat| &seat.entrant)
    }

    pub fn entrants_mut(&mut self) -> impl Iterator<Item = &mut Entrant> {
        self.0.iter_mut().map(|seat| &mut seat.entrant)
    }

    pub fn set_blocked(&mut self, account: AccountId, blocked: HashSet<AccountId>) {
        if let Some(seat) = self.seat_of(account) {
            seat.blocked = blocked;
        }
    }

    pub fn blocks(&self) -> Blocks {
        let blockers = self.0.iter().filter(|seat| !seat.blocked.is_empty());
        blockers.filter_map(|seat| Some((seat.entrant.kind.account()?, seat.blocked.clone()))).collect()
    }

    /// Those here who have blocked the account.
    pub fn blockers_of(&self, account: AccountId) -> impl Iterator<Item = AccountId> {
        self.0.iter().filter(move |seat| seat.blocked.contains(&account)).filter_map(|seat| seat.entrant.kind.account())
    }

    /// Those who would be in a match that began now.
    pub fn field(&self) -> impl Iterator<Item = &Entrant> {
        self.0.iter().filter(|seat| seat.away_since.is_none() && !seat.sits_out).map(|seat| &seat.entrant)
    }

    pub fn set_sitting_out(&mut self, account: AccountId, out: bool) {
        if let Some(seat) = self.seat_of(account) {
            seat.sits_out = out;
        }
    }

    pub fn sitting_out(&self) -> impl Iterator<Item = AccountId> {
        self.0.iter().filter(|seat| seat.sits_out).filter_map(|seat| seat.entrant.kind.account())
    }

    /// Everyone but the people who are not connected.
    pub fn present(&self) -> impl Iterator<Item = SeatKind> {
        self.0.iter().filter(|seat| seat.away_since.is_none()).map(|seat| seat.entrant.kind)
    }

    /// Marks a person as away since then, or as connected. Says whether that is news.
    pub fn set_away(&mut self, account: AccountId, since: Option<Instant>) -> bool {
        match self.seat_of(account) {
            Some(seat) if seat.away_since.is_some() != since.is_some() => {
                seat.away_since = since;
                true
            }
            _ => false,
        }
    }

    /// Counts every absence afresh from `now`.
    pub fn restart_absences(&mut self, now: Instant) {
        for since in self.0.iter_mut().filter_map(|seat| seat.away_since.as_mut()) {
            *since = now;
        }
    }

    pub fn longest_away(&self) -> Option<(Instant, AccountId)> {
        let away = self.0.iter().filter_map(|seat| seat.away_since.zip(seat.entrant.kind.account()));
        away.min_by_key(|&(since, _)| since)
    }

    /// The next absent person to lose their seat, and when, if a seat is `kept` so long.
    pub fn next_to_lapse(&self, kept: Duration) -> Option<(Instant, AccountId)> {
        let lapse = |seat: &Seat| {
            let kept = if seat.sits_out { kept * WATCHING_HOST_WAITS } else { kept };
            Some((seat.away_since? + kept, seat.entrant.kind.account()?))
        };
        self.0.iter().filter_map(lapse).min_by_key(|&(due, _)| due)
    }

    /// When the last connected person went, if all have.
    pub fn all_away_since(&self) -> Option<Instant> {
        let people = self.0.iter().filter(|seat| seat.entrant.kind.account().is_some());
        people.map(|seat| seat.away_since).collect::<Option<Vec<_>>>()?.into_iter().max()
    }

    pub fn to_players(&self, now: Instant, claim_after: Option<Duration>) -> Vec<RoomPlayer> {
        let player = |Seat { entrant, away_since, sits_out, is_ready, .. }: &Seat| {
            let kind = entrant.kind.public();
            let mut player = RoomPlayer::new(entrant.name.clone(), away_since.is_none(), kind.computer_field());
            player.shared = kind.is_at_hosts_screen();
            player.engine = kind == PlayerKind::Engine;
            player.sits_out = *sits_out;
            player.ready = *is_ready;
            player.claimable_in_ms =
                away_since.zip(claim_after).map(|(since, wait)| millis((since + wait).saturating_duration_since(now)));
            player
        };
        self.0.iter().map(player).collect()
    }
}
