use derive_new::new;
use serde::{Deserialize, Serialize};

use super::{Chat, GameState, ListedRoom, Moved, Offer, OfferEnded, Throwing, Thrown, View};
use crate::{
    Game, Reason, RoomCode, SettingsMap, Unranked,
    api::{Placing, PlayerPage},
    games::race::Deal,
    outcome::Outcome,
    player_kind::PlayerKind,
};

/// What the hall tells a client unasked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Room(Room),
    /// The player no longer has a seat in that room.
    Left {
        code: RoomCode,
        /// The host has taken them out.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        kicked: bool,
    },
    Invited(Invitation),
    InviteEnded(InviteEnded),
    Deal(Dealt),
    Progress {
        players: Vec<Progress>,
    },
    Throwing(Throwing),
    Thrown {
        hands: Vec<Thrown>,
    },
    Position(GameState),
    Moved(Moved),
    /// It follows each of the two above, for a socket that has asked.
    View(View),
    /// The move that the computer would make after `ply` others.
    Hint {
        ply: usize,
        #[serde(rename = "move")]
        text: String,
    },
    Offered(Offer),
    OfferEnded(OfferEnded),
    /// The match is over, but the database has refused its result. The hall keeps trying.
    ResultDelayed {
        #[serde(rename = "match")]
        match_id: String,
    },
    Result(MatchResult),
    Voided(Voided),
    /// The watched page of the player list, whenever it changes.
    Players(PlayerPage),
    /// The public rooms, whenever they change.
    Rooms {
        #[serde(deserialize_with = "crate::lenient::known_items")]
        rooms: Vec<ListedRoom>,
    },
    Chat(Chat),
    /// A keeper's line to everyone.
    Notice {
        from: String,
        text: String,
    },
    ContestCall(ContestCall),
    /// The account has connected elsewhere, and this socket closes.
    Replaced,
    /// This socket's token has been revoked, and it closes.
    SignedOut,
    /// The account has been banned, and this socket closes.
    Banned,
    /// No match will start, and running races have at most this long. The socket then closes.
    Stopping {
        in_ms: u64,
    },
    /// An event from a later release.
    #[serde(other)]
    Unknown,
}

/// The whole state of a room, sent whenever any of it changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Room {
    pub code: RoomCode,
    pub game: Game,
    pub host: String,
    pub phase: Phase,
    pub settings: SettingsMap,
    /// Longest seated first, but for a host who was handed the room.
    pub players: Vec<RoomPlayer>,
    #[new(default)]
    #[serde(default)]
    pub private: bool,
    /// It is waiting for a quick match's second player.
    #[new(default)]
    #[serde(default)]
    pub quick: bool,
    #[new(default)]
    #[serde(default)]
    pub spectators: usize,
    /// Only those who were in it, or whom the host invites, can come in.
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub locked: bool,
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chat_off: bool,
    /// Those whom the host has silenced.
    #[new(default)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub muted: Vec<String>,
    /// The spectators who will have seats once the race has ended.
    #[new(default)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub queued: Vec<String>,
    /// Why the hall does not rank the running match of these people, or would not rank their next.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unranked: Option<Unranked>,
    /// The contest that has opened the room, for one match.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contest: Option<i64>,
}

/// The player's match in a contest is due, and has to wait for someone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContestCall {
    pub contest: i64,
    pub name: String,
    /// It waits for this player, who is in another match. They are seated as soon as that ends or they leave it.
    pub busy: bool,
    /// What is left of the grace time.
    pub ends_in_ms: u64,
}

impl Room {
    /// A host who only watches takes none.
    pub fn seats_taken(&self) -> usize {
        self.players.iter().filter(|player| !player.sits_out).count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Waiting,
    Countdown,
    /// It also stands for a phase that a later release adds.
    #[serde(other)]
    Playing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct RoomPlayer {
    pub name: String,
    pub connected: bool,
    /// A computer player's level, or 0 for the ghost of a stored race.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer: Option<u8>,
    /// The second player at the host's screen.
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shared: bool,
    /// That seat is played by an engine which the host's client runs.
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub engine: bool,
    /// A host who starts the races and does not run in them.
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sits_out: bool,
    /// They have said that they want the next match.
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ready: bool,
    /// In a ranked board game, how long until this disconnected player can be claimed against.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimable_in_ms: Option<u64>,
}

impl RoomPlayer {
    pub fn kind(&self) -> PlayerKind {
        PlayerKind::from_fields(self.computer, self.shared, self.engine)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Invitation {
    pub invite: String,
    pub from: String,
    pub game: Game,
    pub expires_in_ms: u64,
    /// The room's. The invite comes again if they change.
    #[serde(default)]
    pub settings: SettingsMap,
}

/// Sent to both the inviter and the invited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct InviteEnded {
    pub invite: String,
    /// Who was invited.
    pub name: String,
    pub reason: InviteEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InviteEnd {
    Accepted,
    Declined,
    Expired,
    /// The inviter left the room, or its match began.
    Withdrawn,
    #[serde(other)]
    Other,
}

/// A race as it stands for one racer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Dealt {
    #[serde(rename = "match")]
    pub match_id: String,
    #[serde(flatten)]
    pub deal: Deal,
    /// The grains that this racer has sorted already.
    pub sorted: Vec<usize>,
    /// 0 once the race has begun.
    pub starts_in_ms: u64,
    pub ends_in_ms: u64,
}

/// How many grains a racer has sorted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Progress {
    pub name: String,
    pub sorted: u32,
    /// Once they have finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
}

/// A match's stored result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct MatchResult {
    #[serde(rename = "match")]
    pub match_id: String,
    pub game: Game,
    pub settings: SettingsMap,
    pub reason: Reason,
    pub ranked: bool,
    /// In seat order, with those who left.
    pub players: Vec<Placing>,
}

impl MatchResult {
    /// The best first.
    pub fn by_place(&self) -> Vec<&Placing> {
        let mut players = Vec::from_iter(&self.players);
        players.sort_by_key(|player| (player.place, player.outcome != Outcome::Win));
        players
    }
}

/// A match that was cut short by the server, and counts for nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Voided {
    #[serde(rename = "match")]
    pub match_id: String,
    pub reason: Reason,
}
