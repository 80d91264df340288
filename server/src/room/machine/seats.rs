//! Who sits in a room, longest seated first.

use std::time::Instant;

use hoilang_common::protocol::RoomPlayer;

use crate::{
    computer,
    identity::AccountId,
    record::{Entrant, Who},
};

#[derive(Debug)]
struct Seat {
    entrant: Entrant,
    away_since: Option<Instant>,
}

#[derive(Debug, Default)]
pub struct Seats(Vec<Seat>);

impl Seats {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn add_person(&mut self, account: AccountId, name: String) {
        self.add(name, Who::Person(account));
    }

    pub fn add_computer(&mut self, level: u8) {
        let name = computer::name(level, |name| self.0.iter().any(|seat| seat.entrant.name == name));
        self.add(name, Who::Computer { level });
    }

    fn add(&mut self, name: String, who: Who) {
        self.0.push(Seat { entrant: Entrant { name, who }, away_since: None });
    }

    pub fn remove_person(&mut self, account: AccountId) {
        self.0.retain(|seat| seat.entrant.who != Who::Person(account));
    }

    /// Whether a computer had that name.
    pub fn remove_computer(&mut self, name: &str) -> bool {
        let before = self.count();
        self.0.retain(|seat| seat.entrant.who.computer().is_none() || seat.entrant.name != name);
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

    /// Computers, and people who are connected.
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

    pub fn to_players(&self) -> Vec<RoomPlayer> {
        let player = |seat: &Seat| {
            RoomPlayer::new(seat.entrant.name.clone(), seat.away_since.is_none(), seat.entrant.who.computer())
        };
        self.0.iter().map(player).collect()
    }
}
