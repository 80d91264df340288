//! A room that outlives its process: after a restart, or on another node.

use std::time::Instant;

use hoilang_common::{RoomCode, Unranked};
use rand::rngs::SmallRng;
use serde::{Deserialize, Serialize};

use super::{Access, Machine, RoomSpec, Stage, moderation::Moderation};
use crate::{
    formats,
    ids::AccountId,
    matches::Unfinished,
    play::RoomTimeouts,
    seats::{Blocks, Entrant, SeatKind, is_between_people, people},
};

/// A room whose node has gone, or that an earlier run of the hall left.
#[derive(Clone, Debug)]
pub enum Orphan {
    Playing(Box<Unfinished>),
    Waiting(Box<Parked>),
}

/// A room as a stopping node hands it over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parked {
    code: RoomCode,
    spec: RoomSpec,
    entrants: Vec<Entrant>,
    #[serde(default)]
    blocks: Blocks,
    sitting_out: Vec<AccountId>,
    last_first: Option<usize>,
    moderation: Moderation,
}

impl Orphan {
    pub fn code(&self) -> RoomCode {
        match self {
            Self::Playing(game) => game.room.code,
            Self::Waiting(parked) => parked.code,
        }
    }

    pub fn match_id(&self) -> Option<&str> {
        match self {
            Self::Playing(game) => Some(&game.id),
            Self::Waiting(_) => None,
        }
    }

    pub fn people(&self) -> impl Iterator<Item = AccountId> {
        people(match self {
            Self::Playing(game) => &game.entrants,
            Self::Waiting(parked) => &parked.entrants,
        })
    }
}

impl Machine {
    /// The room with everyone away. `None` if its moves are no game.
    pub fn reopen(orphan: Orphan, now: Instant, timeouts: RoomTimeouts, rng: SmallRng) -> Option<Self> {
        match orphan {
            Orphan::Playing(game) => {
                let access = if game.room.listed { Access::Public } else { Access::Private };
                let spec = RoomSpec { access, settings: game.settings.to_map(), ..RoomSpec::new(game.settings.game()) };
                let mut room = Self::new(game.room.code, spec, now, timeouts, rng).ok()?;
                if let Some(table) = game.table {
                    room.spec = room.spec.at_table(table, game.people().collect());
                }
                room.seat_as_away(&game.entrants, &game.blocks, now);
                room.unranked = (is_between_people(&game.entrants) && !game.ranked).then_some(Unranked::Other);
                room.stage = Stage::Playing(formats::resume(*game, timeouts)?);
                Some(room)
            }
            Orphan::Waiting(parked) => {
                let mut room = Self::new(parked.code, parked.spec, now, timeouts, rng).ok()?;
                room.seat_as_away(&parked.entrants, &parked.blocks, now);
                for account in parked.sitting_out {
                    room.seats.set_sitting_out(account, true);
                }
                room.last_first = parked.last_first;
                room.moderation = parked.moderation;
                Some(room)
            }
        }
    }

    /// All of the room but its match and its ghost. `None` if nobody would come back to it.
    pub fn parked(&self) -> Option<Parked> {
        self.seats.host().filter(|_| self.spec.table().is_none())?;
        Some(Parked {
            code: self.code,
            spec: RoomSpec {
                settings: self.setup.settings(),
                reserved: Vec::new(),
                asked_by: None,
                ..self.spec.clone()
            },
            entrants: self.seats.entrants().filter(|entrant| entrant.kind != SeatKind::Ghost).cloned().collect(),
            blocks: self.seats.blocks(),
            sitting_out: self.seats.sitting_out().collect(),
            last_first: self.last_first,
            moderation: self.moderation.clone(),
        })
    }

    fn seat_as_away(&mut self, entrants: &[Entrant], blocks: &Blocks, now: Instant) {
        for entrant in entrants {
            self.seats.add(entrant.clone());
        }
        for account in people(entrants) {
            self.seats.set_away(account, Some(now));
        }
        for (account, blocked) in blocks {
            self.seats.set_blocked(*account, blocked.clone());
        }
    }
}
