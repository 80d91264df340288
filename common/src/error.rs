//! Why the hall refuses a request.

use derive_new::new;
use serde::{Deserialize, Serialize};

/// Why the hall refused a request, over HTTP or the socket.
///
/// The code is stable. The English sentence that it displays as may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray, thiserror::Error)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    #[error("The request is not valid.")]
    BadRequest,
    #[error("Nothing is served at this path.")]
    NotFound,
    #[error("This path does not take that method.")]
    MethodNotAllowed,
    #[error("The request's body is too large.")]
    TooLarge,
    #[error("This hall does not answer other sites' pages.")]
    ForeignOrigin,
    #[error("Too many attempts. Wait a little and try again.")]
    RateLimited,
    #[error("The hall cannot use its database just now.")]
    StorageUnavailable,
    #[error("The hall is stopping.")]
    HallStopping,
    #[error("A part of the hall cannot be reached just now. Try again in a moment.")]
    NodeUnreachable,
    #[error("The hall is full just now. Try again later.")]
    HallFull,
    #[error("This is not served to your address.")]
    Forbidden,
    #[error("The request took too long to arrive.")]
    TooSlow,
    #[error("Something went wrong in the hall.")]
    Internal,

    #[error("That name is taken.")]
    NameTaken,
    #[error("That name is not allowed.")]
    InvalidName,
    #[error("A password has at least 8 characters.")]
    WeakPassword,
    #[error("The name or the password is wrong.")]
    BadCredentials,
    #[error("The token is missing, unknown or expired.")]
    BadToken,
    #[error("This hall takes no new accounts.")]
    RegistrationClosed,
    #[error("The invite code is missing or wrong.")]
    BadInviteCode,
    #[error("This hall takes no guests. Choose a password.")]
    GuestsOff,
    #[error("This account is banned from the hall.")]
    Banned,
    #[error("No player has that name.")]
    NoSuchPlayer,
    #[error("No match has that id.")]
    NoSuchMatch,

    #[error("This hall speaks protocol 1.")]
    UnsupportedProtocol,
    #[error("Send hello first.")]
    HelloRequired,
    #[error("You are not in a room.")]
    NotInRoom,
    #[error("You are already in a room.")]
    AlreadyInRoom,
    #[error("No room has that code.")]
    NoSuchRoom,
    #[error("The room is full.")]
    RoomFull,
    #[error("The host has locked that room.")]
    RoomLocked,
    #[error("A match is being played in that room.")]
    MatchInProgress,
    #[error("Only the host can do that.")]
    NotHost,
    #[error("The settings are not valid.")]
    InvalidSettings,
    #[error("That player is offline.")]
    PlayerOffline,
    #[error("That player is in a match.")]
    PlayerBusy,
    #[error("That player is already in this room.")]
    AlreadySeated,
    #[error("The invite has expired or was withdrawn.")]
    NoSuchInvite,
    #[error("A match needs two connected players.")]
    NotEnoughPlayers,
    #[error("A player here has just been renamed or removed by the hall's admin. Try again in a moment.")]
    PlayerChanged,
    #[error("Choose the number of grains and the time first.")]
    SettingsMissing,
    #[error("No match of yours is running.")]
    NotPlaying,
    #[error("That grain belongs in the other basket.")]
    WrongBasket,
    #[error("Some grains are not sorted yet.")]
    GrainsLeft,
    #[error("Nobody sorts that fast. Send it again in a moment.")]
    TooFast,
    #[error("The game has moved on since that position.")]
    StalePly,
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("That move is not allowed.")]
    IllegalMove,
    #[error("That cannot be offered now.")]
    CannotOffer,
    #[error("No such offer is open.")]
    NoSuchOffer,
    #[error("Your opponent has not been gone, or slow to move, for long enough.")]
    CannotClaim,
    #[error("That is only for a board game at one screen or against the computer.")]
    NotALocalGame,
    #[error("A spectator can only watch.")]
    Spectating,
    #[error("Chat is turned off here.")]
    ChatOff,
    #[error("You have been muted.")]
    Muted,
    #[error("A host who races cannot call the race off once a grain has been sorted.")]
    CannotCallOff,
    #[error("That player does not want your company.")]
    Blocked,
    #[error("You cannot block any more players.")]
    TooManyBlocked,

    #[error("Only a keeper of the hall can do that.")]
    NotKeeper,
    #[error("That cannot be done to a keeper.")]
    IsKeeper,
    #[error("No group has that name.")]
    NoSuchGroup,
    #[error("The group is full.")]
    GroupFull,
    #[error("No contest has that id.")]
    NoSuchContest,
    #[error("Only the contest's organiser can do that.")]
    NotOrganiser,
    #[error("An organiser enters only those who have asked, or who are in a group with them. A keeper enters anyone.")]
    NotAsked,
    #[error("That player has not entered the contest, or has no part in that round.")]
    NotEntered,
    #[error("The contest is full.")]
    ContestFull,
    #[error("You have too many contests that have not ended.")]
    TooManyContests,
    #[error("The contest has gone too far for that.")]
    ContestBegun,
    #[error("The contest has ended.")]
    ContestEnded,
    #[error("The round is still being played.")]
    RoundRunning,
    #[error("The contest has more rounds than its entrants allow.")]
    TooManyRounds,
    #[error("No round is left in which nobody would meet twice. End the contest, or admit more entrants.")]
    CannotPair,
    /// A code from a later release.
    #[error("The hall refused the request.")]
    #[serde(other)]
    Unknown,
}

/// A stable code for programs, and an English sentence for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, new, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: ErrorCode,
    #[new(into)]
    pub message: String,
    /// After a limit was reached: the seconds to wait.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u32>,
}

impl From<ErrorCode> for Refusal {
    fn from(code: ErrorCode) -> Self {
        Self::new(code, code.to_string())
    }
}
