//! What a player can ask for. Views send these, and never change anything themselves.

use hoilang_common::{api::Period, protocol::SettingsMap, race::Grain};
use url::Url;

use crate::model::Aside;

#[derive(Clone)]
pub enum Intent {
    SwitchLanguage,
    Open(Aside),
    /// One screen up: out of a page, a room or the hall.
    Back,
    Quit,
    Entry(EntryIntent),
    Hall(HallIntent),
}

/// On the way into a hall.
#[derive(Clone)]
pub enum EntryIntent {
    TypeName(String),
    PlayHere,
    ChooseHall,
    FindHall {
        address: String,
    },
    ForgetHall {
        id: String,
        address: Url,
    },
    /// Uses the token of the same hall at its old address.
    Resume,
    SignIn {
        name: String,
        password: String,
    },
    Register {
        name: String,
        password: String,
        repeated: String,
    },
    EnterAsGuest {
        name: String,
    },
}

/// Inside a hall.
#[derive(Clone)]
pub enum HallIntent {
    SearchPlayers(String),
    NextPlayers,
    PreviousPlayers,
    Invite {
        name: String,
    },
    AnswerInvite {
        invite: String,
        accept: bool,
    },
    CreateRoom,
    RaceComputer,
    JoinRoom {
        code: String,
    },
    Configure(SettingsMap),
    AddComputer {
        level: u8,
    },
    RemoveComputer {
        name: String,
    },
    CopyCode,
    Start,
    Sort {
        grain: usize,
        basket: Grain,
    },
    Finish,
    PlayAgain,
    ShowLeaderboard(BoardPage),
    OpenLeaderboardInBrowser,
    ChangePassword,
    SignOut,
    /// Takes the account back from the window that replaced this one.
    PlayHereAgain,
}

#[derive(Clone, Copy)]
pub enum BoardPage {
    Top,
    Mine,
    Next,
    Period(Period),
}

impl From<EntryIntent> for Intent {
    fn from(intent: EntryIntent) -> Self {
        Self::Entry(intent)
    }
}

impl From<HallIntent> for Intent {
    fn from(intent: HallIntent) -> Self {
        Self::Hall(intent)
    }
}

/// Intents are queued, so a signal that fires while the model is being shown cannot re-enter it.
#[derive(Clone)]
pub struct Intents(async_channel::Sender<Intent>);

impl Intents {
    pub fn channel() -> (Self, async_channel::Receiver<Intent>) {
        let (sender, receiver) = async_channel::unbounded();
        (Self(sender), receiver)
    }

    pub fn send(&self, intent: impl Into<Intent>) {
        let _ = self.0.try_send(intent.into());
    }
}
