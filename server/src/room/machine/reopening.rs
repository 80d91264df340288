//! A room that outlives its process: after a restart, or on another node.

use std::time::Instant;

use hoilang_common::protocol::Unranked;
use rand::rngs::SmallRng;

use super::{
    Access, Machine, Stage,
    play::{Play, Settings},
    turns::Turns,
};
use crate::{
    computer::Ghost,
    config::Timeouts,
    record::{Entrant, Orphan, Parked, Who, is_between_people},
};

impl Machine {
    /// The room with everyone away. `None` if its moves are no game.
    pub fn reopen(orphan: Orphan, now: Instant, timeouts: Timeouts, rng: SmallRng) -> Option<Self> {
        match orphan {
            Orphan::Playing(game) => {
                let access = if game.listed { Access::Public } else { Access::Private };
                let mut room = Self::new(game.code, game.settings.game(), timeouts, rng).with_access(access);
                room.seat_as_away(&game.entrants, now);
                room.unranked = (is_between_people(&game.entrants) && !game.ranked).then_some(Unranked::Other);
                room.settings = Settings::Board(game.settings);
                let turns = Turns::new(game.id, game.settings, game.entrants, game.entries, timeouts.stall)?;
                room.stage = Stage::Playing(Play::Turns(turns.restarted().into()));
                Some(room)
            }
            Orphan::Waiting(parked) => {
                let mut room = Self::new(parked.code, parked.game, timeouts, rng).with_access(parked.access);
                room.seat_as_away(&parked.entrants, now);
                parked.sitting_out.into_iter().for_each(|account| room.seats.set_sitting_out(account, true));
                room.settings = room.settings.merged(&parked.settings).ok()?;
                room.last_first = parked.last_first;
                room.kicked.extend(parked.kicked);
                Some(room)
            }
        }
    }

    /// All of the room but its match and its ghost. `None` if nobody would come back to it.
    pub fn parked(&self) -> Option<Parked> {
        let entrants = self.seats.entrants().filter(|entrant| entrant.who != Who::Computer { level: Ghost::LEVEL });
        self.seats.host().map(|_| Parked {
            code: self.code,
            game: self.game,
            access: self.access,
            settings: self.settings.to_map(),
            entrants: entrants.cloned().collect(),
            sitting_out: self.seats.sitting_out().collect(),
            last_first: self.last_first,
            kicked: self.kicked.iter().copied().collect(),
        })
    }

    fn seat_as_away(&mut self, entrants: &[Entrant], now: Instant) {
        for entrant in entrants {
            self.seats.add(entrant.clone());
            entrant.who.account().map(|account| self.seats.set_away(account, Some(now)));
        }
    }
}
