//! Who sits in a room, longest seated first.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use hoilang_common::protocol::RoomPlayer;

use crate::{
    computer,
    identity::AccountId,
    record::{Entrant, Who, millis, partner_name},
};

#[derive(Debug)]
struct Seat {
    entrant: Entrant,
    away_since: Option<Instant>,
    sits_out: bool,
    blocked: HashSet<AccountId>,
}

#[derive(Debug, Default)]
pub struct Seats(Vec<Seat>);

impl Seats {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, entrant: Entrant) {
        self.0.push(Seat { entrant, away_since: None, sits_out: false, blocked: HashSet::new() });
    }

    pub fn add_computer(&mut self, level: u8) {
        let name = computer::name(level, |name| self.0.iter().any(|seat| seat.entrant.name == name));
        self.add(Entrant { name, who: Who::Computer { level } });
    }

    /// Seats a second player at the host's screen, or an `engine` that runs there.
    pub fn add_partner(&mut self, engine: Option<&str>) {
        let plain = |name: &str| {
            name.chars().filter(|&sign| sign.is_alphanumeric() || " .-_".contains(sign)).take(24).collect::<String>()
        };
        let name = match engine {
            Some(engine) => plain(engine).trim().to_owned() + computer::LABEL,
            None => partner_name(self.host().map_or("", |host| &host.name)),
        };
        self.add(Entrant { name, who: Who::Partner });
    }

    pub fn remove_person(&mut self, account: AccountId) {
        self.0.retain(|seat| seat.entrant.who != Who::Person(account));
    }

    /// Whether a computer or a partner had that name.
    pub fn remove_computer(&mut self, name: &str) -> bool {
        let before = self.count();
        self.0.retain(|seat| seat.entrant.who.account().is_some() || seat.entrant.name != name);
        self.count() < before
    }

    pub fn holds(&self, account: AccountId) -> bool {
        self.0.iter().any(|seat| seat.entrant.who == Who::Person(account))
    }

    /// The longest-seated person.
    pub fn host(&self) -> Option<&Entrant> {
        self.entrants().find(|entrant| entrant.who.account().is_some())
    }

    pub fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        self.0.iter().map(|seat| &seat.entrant)
    }

    pub fn entrants_mut(&mut self) -> impl Iterator<Item = &mut Entrant> {
        self.0.iter_mut().map(|seat| &mut seat.entrant)
    }

    pub fn set_blocked(&mut self, account: AccountId, blocked: HashSet<AccountId>) {
        if let Some(seat) = self.0.iter_mut().find(|seat| seat.entrant.who == Who::Person(account)) {
            seat.blocked = blocked;
        }
    }

    /// Those here who have blocked the account.
    pub fn blockers_of(&self, account: AccountId) -> impl Iterator<Item = AccountId> {
        self.0.iter().filter(move |seat| seat.blocked.contains(&account)).filter_map(|seat| seat.entrant.who.account())
    }

    /// Those who would be in a match that began now.
    pub fn field(&self) -> impl Iterator<Item = &Entrant> {
        self.0.iter().filter(|seat| seat.away_since.is_none() && !seat.sits_out).map(|seat| &seat.entrant)
    }

    pub fn set_sitting_out(&mut self, account: AccountId, out: bool) {
        self.0.iter_mut().filter(|seat| seat.entrant.who == Who::Person(account)).for_each(|seat| seat.sits_out = out);
    }

    pub fn sitting_out(&self) -> impl Iterator<Item = AccountId> {
        self.0.iter().filter(|seat| seat.sits_out).filter_map(|seat| seat.entrant.who.account())
    }

    /// Everyone but the people who are not connected.
    pub fn present(&self) -> impl Iterator<Item = Who> {
        self.0.iter().filter(|seat| seat.away_since.is_none()).map(|seat| seat.entrant.who)
    }

    /// Marks a person as away since then, or as connected. Says whether that is news.
    pub fn set_away(&mut self, account: AccountId, since: Option<Instant>) -> bool {
        let seat = self.0.iter_mut().find(|seat| seat.entrant.who == Who::Person(account));
        match seat {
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
        let away = self.0.iter().filter_map(|seat| seat.away_since.zip(seat.entrant.who.account()));
        away.min_by_key(|&(since, _)| since)
    }

    /// When the last connected person went, if all have.
    pub fn all_away_since(&self) -> Option<Instant> {
        let people = self.0.iter().filter(|seat| seat.entrant.who.account().is_some());
        people.map(|seat| seat.away_since).collect::<Option<Vec<_>>>()?.into_iter().max()
    }

    pub fn to_players(&self, now: Instant, claim_after: Option<Duration>) -> Vec<RoomPlayer> {
        let player = |Seat { entrant, away_since, sits_out, .. }: &Seat| {
            let mut player = RoomPlayer::new(entrant.name.clone(), away_since.is_none(), entrant.who.computer());
            (player.shared, player.engine) = (entrant.who == Who::Partner, entrant.is_engine());
            player.sits_out = *sits_out;
            player.claimable_in_ms =
                away_since.zip(claim_after).map(|(since, wait)| millis((since + wait).saturating_duration_since(now)));
            player
        };
        self.0.iter().map(player).collect()
    }
}
