//! Which of the hall's lists the window shows. The hall sends only those.

use hoilang_common::protocol::{Channel, Request};

use crate::{HallState, Model, Screen};

#[derive(Clone, Copy, Default)]
pub(crate) struct Watched {
    players: bool,
    /// The room list and the lobby's chat.
    lobby: bool,
}

impl Model {
    /// What to ask of the hall, now that the screen may have changed.
    pub fn watch_requests(&mut self) -> Vec<Request> {
        let screen = self.screen();
        let has_chat = self.has_chat();
        let Some(hall) = self.hall.as_mut().filter(|hall| hall.is_online()) else { return Vec::new() };
        let wanted = Watched {
            players: screen == Screen::Lobby || (matches!(screen, Screen::Room(_)) && !hall.is_solitary()),
            lobby: screen == Screen::Lobby || (has_chat && hall.channel() == Channel::Lobby),
        };
        let before = std::mem::replace(&mut hall.watched, wanted);
        let mut requests = Vec::new();
        if wanted.players != before.players {
            requests.push(hall.players_request());
        }
        if wanted.lobby != before.lobby {
            requests.push(if wanted.lobby { Request::WatchLobby } else { Request::UnwatchLobby });
        }
        requests
    }
}

impl HallState {
    /// Says which page of players is shown, or that none is.
    pub fn players_request(&self) -> Request {
        if self.watched.players { Request::WatchPlayers(self.players.query()) } else { Request::UnwatchPlayers }
    }
}
