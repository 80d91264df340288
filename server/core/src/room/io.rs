//! What goes into the machine, and what comes out.

use std::{collections::HashSet, time::Instant};

use hoilang_common::{Reason, Refusal, SettingsMap, Unranked, protocol::Event};
use serde::{Deserialize, Serialize};

use crate::{
    ids::{AccountId, Identity, TableId},
    matches::{Entry, Ghost, MatchEnd, MatchStart},
    play::{MatchAction, PositionId, Ticket},
};

#[derive(Debug)]
pub enum Input {
    Request {
        ticket: Ticket,
        from: AccountId,
        action: Action,
    },
    Disconnected(AccountId),
    /// The hall itself has failed to carry the player's messages since then.
    CutOff(AccountId, Instant),
    /// The new match's id, and any reason why it is not ranked.
    StartStored(Result<(String, Option<Unranked>), Refusal>),
    /// Why a match of these people would not be ranked.
    Ranked(Vec<AccountId>, Option<Unranked>),
    /// Whether a board game's entry was stored.
    EntryStored(bool),
    /// The `result` or `voided` as stored, or `None` if the store failed.
    EndStored(Option<Event>),
    /// The move that was found for that position.
    SearchDone(PositionId, Option<String>),
    /// The account has been renamed, banned or deleted, so its name must not be shown any more.
    NameWithdrawn(AccountId),
    /// A deadline may have passed.
    Wake,

    /// The hall will stop soon, so no match may start.
    Drain,
    /// The hall is stopping.
    Stop,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Action {
    Join {
        name: String,
        /// Those here whose invite the player holds.
        inviters: Vec<AccountId>,
    },
    /// The same, but during a race the player watches it and is seated as it ends.
    Queue {
        name: String,
        inviters: Vec<AccountId>,
    },
    /// Has a seat kept for a moment, while the player leaves another room.
    Reserve {
        inviters: Vec<AccountId>,
    },
    /// Gives up a seat that was kept.
    Release,
    /// All whom the player has blocked.
    Block(HashSet<AccountId>),
    Moderate(Measure),
    SetReady(bool),
    /// A new connection takes over the seat.
    Return,
    Leave,
    /// Leaves, unless that would forfeit a match.
    LeaveIfWaiting,
    /// Leaves, if the room is still waiting for a quick match's second player.
    LeaveIfUnpaired,
    Configure(SettingsMap),
    AddComputer {
        level: u8,
    },
    RemoveComputer {
        name: String,
    },
    AddGhost(Box<Ghost>),
    SeatEngine {
        name: String,
    },
    SetPrivate(bool),
    SitOut(bool),
    Spectate,
    Start,
    ShareScreen {
        name: Option<String>,
    },
    Play(MatchAction),
    /// Its contest no longer wants its match. No player can ask for this.
    Dismiss,
}

/// What a host does to keep order. An account is `None` if nobody has the name that the host gave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Measure {
    Kick(Option<AccountId>),
    HandOver(Option<AccountId>),
    Mute(Option<Identity>, bool),
    SetChat(bool),
    SetLocked(bool),
}

#[derive(Debug)]
pub enum Effect {
    Answer(Ticket, Result<(), Refusal>),
    Tell {
        to: Vec<AccountId>,
        event: Event,
    },
    /// The account has no seat here, whatever the Lobby reserved.
    Vacate(AccountId),
    /// The invites here that the account holds are withdrawn.
    Uninvite(AccountId),
    /// The account has a seat, where the Lobby took it for a spectator.
    Seated(AccountId),
    /// To be answered with [`Input::StartStored`].
    StoreStart(MatchStart),
    /// To be answered with [`Input::EndStored`].
    StoreEnd(MatchEnd),
    /// To be answered with [`Input::EntryStored`].
    StoreEntry {
        id: String,
        number: usize,
        entry: Entry,
    },
    /// The match has no result. Unless they are `told`, its players hear so at their next `hello`.
    StoreVoid {
        id: String,
        reason: Reason,
        told: bool,
    },
    Close,
}

/// What the Lobby needs to know of a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub playing: bool,
    /// Whether its running match would be void if the hall stopped now.
    pub cannot_resume: bool,
    pub full: bool,
    pub locked: bool,
    /// Whether it is in the room list, and open to spectators.
    pub listed: bool,
    /// Whether it is waiting for a quick match's second player.
    pub quick: bool,
    pub seated: usize,
    pub table: Option<TableId>,
    /// It rises whenever the room's [`RoomPreview`] may have changed.
    pub edition: u32,
}

/// What the room list and the invites say of a room, and who may speak in it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RoomPreview {
    /// The two who have sat longest.
    pub names: Vec<String>,
    pub settings: SettingsMap,
    pub chat_off: bool,
    pub muted: Vec<AccountId>,
}
