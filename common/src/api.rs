//! The HTTP API's queries and bodies, which `docs/http-api.md` describes.

use derive_new::new;
use serde::{Deserialize, Serialize};
#[cfg(feature = "openapi")]
use utoipa::{IntoParams, ToSchema};

use crate::{
    ErrorCode, Game,
    protocol::{Placing, Reason, SettingsMap},
};

/// The port that a hall listens on unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 8484;
/// What halls announce themselves as.
pub const MDNS_SERVICE: &str = "_hoilang._tcp.local.";

/// An RFC 9457 problem document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Problem {
    #[serde(rename = "type")]
    #[new(value = r#""about:blank".to_owned()"#)]
    pub kind: String,
    pub status: u16,
    pub title: String,
    pub detail: String,
    pub code: ErrorCode,
}

/// Who a hall is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct HallInfo {
    /// Made with the database, so it stays the same when the hall's address changes.
    pub id: String,
    pub name: String,
    pub version: String,
    /// How many players are online, those in a match included.
    #[new(default)]
    #[serde(default)]
    pub online: usize,
    #[new(default)]
    #[serde(default)]
    pub registration: Registration,
    #[new(default)]
    #[serde(default)]
    pub guests: Guests,
    #[new(default)]
    #[serde(default)]
    pub readers: Readers,
}

/// Who may read what names a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Readers {
    #[default]
    Anyone,
    /// Whoever has a player's token, or one that the admin made for reading.
    #[serde(other)]
    Members,
}

/// Who may make an account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Registration {
    /// Whoever has the hall's invite code.
    Invite,
    Closed,
    #[default]
    #[serde(other)]
    Open,
}

/// What a hall allows accounts that have no password.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Guests {
    /// A match with a guest in it is not ranked.
    Unranked,
    /// No more are made, and those that there are play unranked.
    Off,
    #[default]
    #[serde(other)]
    Ranked,
}

/// The terms on which an embedded hall is opened to the local network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Share {
    /// What others see the hall called.
    pub name: String,
    pub chat: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Shared {
    /// Null while only this computer can reach the hall.
    pub terms: Option<Share>,
    /// What others can type to join.
    pub addresses: Vec<String>,
    /// Whether they can also find it by mDNS.
    pub announced: bool,
}

/// A new account. Without a password it is a guest.
#[derive(Clone, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct NewAccount {
    pub name: String,
    pub password: Option<String>,
    /// Needed where registration is by invite.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite_code: Option<String>,
}

#[derive(Clone, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Credentials {
    pub name: String,
    pub password: String,
}

/// A desktop profile's claim to an account in the hall on its own computer.
#[derive(Clone, Debug, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct ProfileClaim {
    pub name: String,
    pub profile: String,
}

#[derive(Clone, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct PasswordChange {
    /// Needed unless the account is a guest.
    pub current_password: Option<String>,
    pub password: String,
}

#[derive(Clone, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct AccountDeletion {
    /// Needed unless the account is a guest.
    pub password: Option<String>,
}

/// What a hall keeps of one account, but for the hashes of its password and tokens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct AccountExport {
    pub player: Player,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub created_at: String,
    pub achievements: Achievements,
    /// The names that the player has blocked.
    pub blocked: Vec<String>,
    /// Newest first.
    pub matches: Vec<MatchRecord>,
}

/// A new token, which the hall shows only this once.
#[derive(Clone, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct SignedIn {
    pub token: String,
    pub player: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    Online,
    Playing,
    Offline,
}

/// The totals of a player's ranked matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Totals {
    pub points: i64,
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Player {
    pub name: String,
    pub status: Status,
    #[serde(flatten)]
    pub totals: Totals,
    /// The place on the overall leaderboard. Left out of lists, and before a first ranked match.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u64>,
    /// Whether the account has no password. Told only to its owner.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guest: Option<bool>,
}

/// What a player has achieved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Achievements {
    pub games: Vec<GameTotals>,
    /// For each number of grains, from the fewest.
    pub best_times: Vec<BestTime>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct GameTotals {
    pub game: Game,
    #[serde(flatten)]
    pub totals: Totals,
}

/// A player's fastest win in a race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct BestTime {
    pub grains: u32,
    pub ms: u64,
    #[serde(rename = "match")]
    pub match_id: String,
}

/// Which page of the player list to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(IntoParams), into_params(parameter_in = Query))]
#[non_exhaustive]
pub struct PlayerQuery {
    /// Each word must start a word of the name. Case and diacritics are ignored.
    #[cfg_attr(feature = "openapi", param(max_length = 64))]
    pub q: Option<String>,
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<u32>,
    /// The previous page's `next_cursor`.
    pub cursor: Option<String>,
}

/// Players by name, the connected ones first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct PlayerPage {
    pub players: Vec<Player>,
    /// Null on the last page.
    pub next_cursor: Option<String>,
}

/// A calendar period in the hall's time zone. Weeks start on Monday.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Period {
    #[default]
    All,
    Month,
    Week,
    Day,
}

/// Which page of which leaderboard to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(IntoParams), into_params(parameter_in = Query))]
#[non_exhaustive]
pub struct LeaderboardQuery {
    /// One game. By default, all together.
    pub game: Option<Game>,
    pub period: Option<Period>,
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<u32>,
    /// The previous page's `next_cursor`. It outranks `around`.
    pub cursor: Option<String>,
    /// A player to centre the page on. One who is not on this leaderboard gives its first page.
    pub around: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Leaderboard {
    pub entries: Vec<Entry>,
    /// How many players the whole leaderboard lists.
    pub total: u64,
    /// Null on the last page.
    pub next_cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Entry {
    /// Equal points and wins share a rank: 1, 2, 2, 4.
    pub rank: u64,
    pub name: String,
    #[serde(flatten)]
    pub totals: Totals,
}

/// A match that has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Match {
    pub id: String,
    pub game: Game,
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub settings: SettingsMap,
    pub ranked: bool,
    pub reason: Reason,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub started_at: String,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub ended_at: String,
    /// In seat order.
    #[new(default)]
    pub players: Vec<Placing>,
}

/// A player's matches, newest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct MatchPage {
    pub matches: Vec<Match>,
    /// Null on the last page.
    pub next_cursor: Option<String>,
}

/// A match with all that happened in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct MatchRecord {
    #[serde(flatten)]
    pub summary: Match,
    /// A race's `grains` and `places`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub deal: Option<crate::race::Deal>,
    pub moves: Vec<Move>,
}

/// One thing that a player did. In a race, a grain sorted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(ToSchema))]
#[non_exhaustive]
pub struct Move {
    /// An index into the match's `players`.
    pub seat: usize,
    /// The time since the start.
    pub ms: u64,
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grain: Option<usize>,
    /// In a board game, the move in its notation.
    #[new(default)]
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}
