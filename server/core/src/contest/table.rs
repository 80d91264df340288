//! A round, and the tables that it is played at.

use hoilang_common::RoomCode;
use serde::{Deserialize, Serialize};

use crate::ids::AccountId;

/// A win's score, in halves of a point.
pub const WIN: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub tables: Vec<Table>,
    /// How many had entered and not withdrawn when it was paired.
    pub field: usize,
    /// What a race's deal is drawn from. It never leaves the hall.
    pub seed: u64,
}

/// A pairing, a bye or a heat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// In a pairing, the first mover first.
    pub players: Vec<AccountId>,
    /// It rises when a match is void, or is drawn in a knockout.
    pub attempt: u32,
    pub match_id: Option<String>,
    pub state: TableState,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableState {
    Waiting,
    Playing(RoomCode),
    Decided { halves: [u32; 2], forfeit: bool },
    Raced(Vec<Run>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub account: AccountId,
    pub time_ms: Option<u64>,
    pub sorted: u32,
    /// When a racer who did not finish sorted their last grain.
    pub reached_ms: Option<u64>,
    pub left: bool,
    /// In its own heat.
    pub place: u32,
}

impl Round {
    pub fn is_finished(&self) -> bool {
        self.tables.iter().all(Table::is_finished)
    }
}

impl Table {
    pub fn of(players: Vec<AccountId>) -> Self {
        Self { players, attempt: 0, match_id: None, state: TableState::Waiting }
    }

    /// In a knockout, nobody at all may have come through to it.
    pub fn bye(player: Option<AccountId>, halves: u32) -> Self {
        Self { state: TableState::Decided { halves: [halves, 0], forfeit: false }, ..Self::of(Vec::from_iter(player)) }
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.state, TableState::Decided { .. } | TableState::Raced(_))
    }

    /// Whether it has a result that is neither a bye nor a forfeit.
    pub fn was_played(&self) -> bool {
        match &self.state {
            TableState::Decided { forfeit, .. } => !forfeit && self.players.len() == 2,
            TableState::Raced(runs) => !runs.is_empty(),
            TableState::Waiting | TableState::Playing(_) => false,
        }
    }

    /// Each player of a pairing or a bye that is decided, with their score in halves.
    pub fn scores(&self) -> impl Iterator<Item = (AccountId, u32)> {
        let halves = if let TableState::Decided { halves, .. } = self.state { Some(halves) } else { None };
        self.players.iter().copied().zip(halves.into_iter().flatten())
    }

    pub fn winner(&self) -> Option<AccountId> {
        self.scores().find(|&(_, halves)| halves == WIN).map(|(account, _)| account)
    }

    pub fn play_again(&mut self) {
        *self = Self { attempt: self.attempt + 1, ..Self::of(self.players.clone()) };
    }
}

/// For each who has been paired, how many more times they have moved first than second.
pub fn side_balances(rounds: &[Round]) -> std::collections::HashMap<AccountId, i32> {
    let mut balances = std::collections::HashMap::new();
    for table in rounds.iter().flat_map(|round| &round.tables) {
        if let [first, second] = table.players[..] {
            *balances.entry(first).or_default() += 1;
            *balances.entry(second).or_default() -= 1;
        }
    }
    balances
}
