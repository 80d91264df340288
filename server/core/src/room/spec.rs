//! What a room is made from. Rooms that are asked for in different ways differ only in this.

use hoilang_common::{
    Game, SettingsMap,
    games::race::{DAILY_SECONDS, Deal, RaceSettings},
};
use serde::{Deserialize, Serialize};

use crate::{
    contest::Contest,
    formats,
    ids::{AccountId, ConnectionId, TableId},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomSpec {
    pub game: Game,
    /// Laid over the game's defaults.
    pub settings: SettingsMap,
    /// The deal of every race in the room. By default each has its own.
    pub deal: Option<Deal>,
    /// The date, if that is a day's deal.
    pub day: Option<String>,
    pub access: Access,
    pub start: Start,
    /// Those whose seats are kept for a moment. The room closes if nobody comes.
    pub reserved: Vec<AccountId>,
    /// The room runs beside this connection, if it can.
    pub asked_by: Option<ConnectionId>,
}

/// How a room is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    Public,
    /// Only by its code or an invite, and with no spectators.
    Private,
}

/// What starts a room's first match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    ByHost,
    /// A second person's coming. Until then its terms cannot be changed.
    WhenPaired,
    /// Its one player's coming. It takes nobody else, and its terms cannot be changed.
    Alone,
    /// The coming of all whose seats it keeps, the first mover first. It has no host, and closes after that match.
    AtTable(TableId),
}

impl RoomSpec {
    /// A public room on the game's defaults, which nobody has asked for.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            settings: SettingsMap::new(),
            deal: None,
            day: None,
            access: Access::Public,
            start: Start::ByHost,
            reserved: Vec::new(),
            asked_by: None,
        }
    }

    pub fn for_host(host: ConnectionId, game: Game, access: Access) -> Self {
        Self { access, reserved: vec![host.account], asked_by: Some(host), ..Self::new(game) }
    }

    pub fn for_daily(player: ConnectionId, day: String, deal: Deal) -> Self {
        Self {
            settings: RaceSettings::new(None, Some(DAILY_SECONDS)).to_map(),
            deal: Some(deal),
            day: Some(day),
            start: Start::Alone,
            ..Self::for_host(player, Game::NhatThoc, Access::Private)
        }
    }

    /// What all the tables of a contest's round have in common.
    pub fn for_round(contest: &Contest) -> Self {
        Self { settings: contest.settings().clone(), deal: contest.deal(), ..Self::new(contest.game) }
    }

    pub fn at_table(self, table: TableId, players: Vec<AccountId>) -> Self {
        Self { start: Start::AtTable(table), reserved: players, ..self }
    }

    pub fn table(&self) -> Option<TableId> {
        if let Start::AtTable(table) = self.start { Some(table) } else { None }
    }

    pub fn for_quick_match(first: ConnectionId, game: Game) -> Self {
        let settings = formats::quick_match_settings(game);
        Self { settings, start: Start::WhenPaired, ..Self::for_host(first, game, Access::Public) }
    }
}
