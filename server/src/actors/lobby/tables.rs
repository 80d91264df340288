//! Taking a contest's players to their matches. Nobody is taken out of a match that they are playing.

use std::collections::HashSet;

use actix::{Context, Handler};
use hoilang_common::{
    Game,
    protocol::{ContestCall, Event},
};
use hoilang_core::{
    AccountId, ConnectionId, TableId, millis,
    room::{Action, RoomSpec},
};

use super::Lobby;
use crate::bus::{
    AskError, Output,
    lobby::{DueRound, DueTable, SeatTables, Seating},
};

/// The sockets that have been told that their table waits, each with whether it waited for them.
pub type Called = HashSet<(ConnectionId, TableId, bool)>;

/// What the Lobby itself asks a room as. No account has this id.
const NOBODY: AccountId = AccountId(0);

impl Handler<SeatTables> for Lobby {
    type Result = Result<Seating, AskError>;

    fn handle(&mut self, SeatTables { contest, round, unfinished }: SeatTables, _: &mut Context<Self>) -> Self::Result {
        self.nodes.check_open(self.parts.bus.node)?;
        let mut opened = HashSet::new();
        for listing in self.rooms.values() {
            match listing.summary.table.filter(|table| table.contest == contest) {
                Some(table) if unfinished.contains(&table) => drop(opened.insert(table)),
                Some(_) => drop(listing.room.ask(NOBODY, Action::Dismiss)),
                None => {}
            }
        }
        let called = self.called.remove(&contest).unwrap_or_default();
        let Some(DueRound { name, spec, mut tables }) = round else { return Ok(Seating::default()) };
        tables.retain(|table| !opened.contains(&table.id));

        let absent = |table: &DueTable| Vec::from_iter(table.players.iter().copied().filter(|&one| !self.is_free(one)));
        let mut seating = Seating::default();
        seating
            .absent
            .extend(tables.iter().map(|table| (table.id, absent(table))).filter(|(_, absent)| !absent.is_empty()));
        // Heats start together, or the later one could watch its deal.
        let held_up =
            |table: &DueTable| seating.absent.iter().any(|&(id, _)| id == table.id || spec.game == Game::NhatThoc);
        let (waiting, ready): (Vec<_>, Vec<_>) = tables.into_iter().partition(held_up);
        self.call_players(contest, &name, &waiting, &called);
        for table in ready {
            seating.is_moving |= !self.open_table(spec.clone().at_table(table.id, table.players))?;
        }
        Ok(seating)
    }
}

impl Lobby {
    fn is_free(&self, account: AccountId) -> bool {
        let at_a_table =
            self.room_of(account).is_some_and(|own| own.summary.table.is_some() && !own.spectators.contains(&account));
        let is_heard =
            self.presence.session(account).is_some_and(|session| self.check_reach(session.connection).is_ok());
        is_heard && !at_a_table && !self.is_playing(account)
    }

    fn call_players(&mut self, contest: i64, name: &str, tables: &[DueTable], earlier: &Called) {
        for table in tables {
            for &account in &table.players {
                let Some(session) = self.presence.session(account) else { continue };
                let busy = self.is_playing(account);
                let call = (session.connection, table.id, busy);
                if !earlier.contains(&call) {
                    let ends_in_ms = millis(table.grace_left);
                    session.send(Output::event(&Event::ContestCall(ContestCall {
                        contest,
                        name: name.to_owned(),
                        busy,
                        ends_in_ms,
                    })));
                }
                self.called.entry(contest).or_default().insert(call);
            }
        }
    }

    /// Says whether it has. If any of its players are in other rooms, it only asks those to let them go.
    fn open_table(&mut self, spec: RoomSpec) -> Result<bool, AskError> {
        let players = spec.reserved.clone();
        let leaving = players.iter().filter_map(|&one| Some(self.room_of(one)?.room.ask(one, Action::LeaveIfWaiting)));
        if !Vec::from_iter(leaving).is_empty() {
            return Ok(false);
        }
        let code = self.open_room(spec)?;
        for account in players {
            let player = self.connected(account)?;
            if let Some(listing) = self.rooms.get(&code) {
                player.1.send(Output::Seated(listing.room.address));
            }
            self.seat(player, code)?;
        }
        Ok(true)
    }
}
