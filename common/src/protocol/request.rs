use derive_new::new;
use serde::{Deserialize, Serialize};

use super::{Channel, Hand, OfferKind, Reply, SetPosition};
use crate::{ErrorCode, Game, Refusal, SettingsMap, api::PlayerQuery, games::race::Grain};

/// A request with the `id` that its reply will carry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Envelope {
    pub id: i64,
    #[serde(flatten)]
    pub request: Request,
}

/// What a client asks of the hall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Hello(Hello),
    CreateRoom(CreateRoom),
    JoinRoom {
        code: String,
        /// During a race, watch it and take a seat as it ends.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        queue: bool,
    },
    PlayDaily,
    LeaveRoom,
    Configure {
        settings: SettingsMap,
    },
    AddComputer {
        level: u8,
    },
    RemoveComputer {
        name: String,
    },
    Kick {
        name: String,
    },
    Mute {
        name: String,
        muted: bool,
    },
    SetChat {
        on: bool,
    },
    SetLocked {
        locked: bool,
    },
    HandOver {
        name: String,
    },
    CallOff,
    /// The player wants the next match.
    SetReady {
        ready: bool,
    },
    Invite {
        name: String,
    },
    AnswerInvite {
        invite: String,
        accept: bool,
        /// Accepting may cost the player their running match.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        forfeit: bool,
    },
    Start,
    Sort {
        grain: usize,
        basket: Grain,
    },
    Finish,
    ShareScreen {
        /// The second player's. Asking again with another renames them.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    Throw {
        hand: Hand,
    },
    Play {
        ply: usize,
        #[serde(rename = "move")]
        text: String,
    },
    Resign {
        /// At one screen, who resigns. By default, the side to move.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    /// Stops or starts the time of a game at one screen or against the computer.
    Pause {
        paused: bool,
    },
    Offer {
        kind: OfferKind,
    },
    AnswerOffer {
        kind: OfferKind,
        accept: bool,
    },
    Claim,
    SetPosition(SetPosition),
    WatchPlayers(PlayerQuery),
    UnwatchPlayers,
    WatchViews,
    WatchLobby,
    UnwatchLobby,
    QuickMatch {
        game: Game,
    },
    Spectate {
        code: String,
    },
    SetPrivate {
        private: bool,
    },
    /// The host of a race starts it and only watches.
    SitOut {
        out: bool,
    },
    AddGhost {
        #[serde(rename = "match")]
        match_id: String,
        seat: usize,
    },
    SeatEngine {
        name: String,
    },
    Hint,
    Chat {
        channel: Channel,
        text: String,
    },
    Block {
        name: String,
    },
    Unblock {
        name: String,
    },
}

/// The first request on every socket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct Hello {
    #[new(value = "super::VERSION")]
    pub protocol: i64,
    #[serde(default)]
    pub token: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
pub struct CreateRoom {
    pub game: Game,
    /// Left out of the room list, and closed to spectators.
    #[new(default)]
    #[serde(default)]
    pub private: bool,
}

impl Envelope {
    /// Reads a request, or gives the reply that the text deserves, with its `id` if one can be read.
    pub fn parse(text: &str) -> Result<Self, Box<Reply>> {
        serde_json::from_str(text).map_err(|error| {
            let id = serde_json::from_str::<serde_json::Value>(text).ok().and_then(|json| json.get("id")?.as_i64());
            Box::new(Reply::Error { id, refusal: Refusal::new(ErrorCode::BadRequest, error.to_string()) })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_fields_are_ignored() {
        let parsed = Envelope::parse(r#"{"type": "start", "id": 7, "later": [1]}"#).unwrap();
        assert_eq!(parsed, Envelope::new(7, Request::Start));
    }

    #[test]
    fn a_bad_request_keeps_its_id_if_it_has_one() {
        for (text, wanted) in [
            (r#"{"type": "dance", "id": 3}"#, Some(3)),
            (r#"{"type": "sort", "id": 4, "grain": -1, "basket": 0}"#, Some(4)),
            (r#"{"type": "sort", "id": 5, "grain": 1, "basket": 2}"#, Some(5)),
            (r#"{"type": "start", "id": "6"}"#, None),
            (r#"{"type": "start"}"#, None),
            ("[7]", None),
            ("{", None),
        ] {
            let Reply::Error { id, refusal } = *Envelope::parse(text).unwrap_err() else { panic!("{text}") };
            assert_eq!((id, refusal.code), (wanted, ErrorCode::BadRequest), "{text}");
        }
    }
}
