//! What a player can ask for. Views send these, and never change anything themselves.

use crate::{
    files::Source,
    model::Aside,
    profile::{KnownHall, Speed},
};
use hoilang_common::{
    Game,
    api::Period,
    co_tuong::{Illegal, Notation},
    protocol::{Hand, OfferKind, SettingsMap},
    race::Grain,
};

#[derive(Clone)]
pub enum Intent {
    SwitchLanguage,
    Open(Aside),
    /// One screen up: out of a page, a room or the hall.
    Back,
    Quit,
    /// Asks for a saved game, and opens it.
    OpenFile,
    OpenFrom(Source),
    Paste,
    /// Leaves the game and the hall, for the home screen.
    MainMenu,
    Continue,
    Rejoin,
    Entry(EntryIntent),
    Board(BoardIntent),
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
    ForgetHall(Box<KnownHall>),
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
    ChooseGame(Game),
    PlayComputer,
    PlayAtOneScreen,
    ShareScreen,
    BackToRoom,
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
    Game(Option<Game>),
}

/// In a board game.
#[derive(Clone)]
pub enum BoardIntent {
    Play(String),
    Throw(Hand),
    Back,
    Next,
    GoTo(usize),
    Offer(OfferKind),
    AnswerOffer(OfferKind, bool),
    Resign,
    Claim,
    /// Carries a viewed game on from the position in sight.
    PlayOn,
    /// The same, with the computer taking the side that is not to move.
    PlayOnAgainstComputer,
    NewGame,
    Save,
    CopyMoves,
    CopyFen,
    SetSpeed(Speed),
    ShowNames(bool),
    ShowGreen(bool),
    Notate(Notation),
    /// Says why the move just tried is illegal, or stops saying so.
    Explain(Option<Illegal>),
    /// The board has finished acting out a move.
    Redraw,
}

impl From<BoardIntent> for Intent {
    fn from(intent: BoardIntent) -> Self {
        Self::Board(intent)
    }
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
