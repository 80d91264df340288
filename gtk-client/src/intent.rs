//! What a player can ask for. Views send these, and never change anything themselves.

use std::time::Duration;

use crate::{
    failure::Failure,
    files::Source,
    i18n::Language,
    model::Aside,
    profile::{KnownHall, Speed, Theme, Tune, Volume},
};
use hoilang_common::{
    Game, RoomCode,
    api::Period,
    co_tuong::{Illegal, Notation},
    protocol::{Hand, OfferKind, SettingsMap},
    race::Grain,
};
use hoilang_sound::Effect;

#[derive(Clone)]
pub enum Intent {
    /// A sound for something that happened on screen and changed nothing.
    Sound(Effect),
    /// The same for a screen reader.
    Announce(String),
    /// Tells of something that has failed on another thread.
    Report(Failure),
    ShowShortcuts,
    MenuClosed,
    /// A dialog has opened, or closed.
    Dialog {
        open: bool,
    },
    /// Closes the chat, or else the page that lies over the game.
    Dismiss,
    /// Accepts or declines the offer or the oldest invite that is waiting.
    Answer(bool),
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
    Company(CompanyIntent),
    History(HistoryIntent),
    Settings(SettingsIntent),
}

#[derive(Clone)]
pub enum SettingsIntent {
    SwitchLanguage,
    /// `None` follows the desktop.
    SetLanguage(Option<Language>),
    SetTheme(Theme),
    SwitchSound,
    SetSound(bool),
    PlayMusic(bool),
    SetVolume(Volume, u8),
    ChooseTune(Tune),
    ChooseFiles,
}

/// On the way into a hall.
#[derive(Clone)]
pub enum EntryIntent {
    TypeName(String),
    PlayHere,
    /// Enters the hall on this computer, and opens it to the network.
    ShareHere,
    ChooseHall,
    /// The same, without looking for halls nearby.
    ChooseAddress,
    FindHall {
        address: String,
        /// Who enters. By default, whoever is named on the home screen.
        player: Option<String>,
    },
    ForgetHall(Box<KnownHall>),
    /// Enters the hall that was found with a token that this profile holds, perhaps from its old address.
    Resume {
        token: String,
    },
    SignIn {
        name: String,
        password: String,
    },
    Register {
        name: String,
        password: String,
        repeated: String,
        invite_code: Option<String>,
    },
    EnterAsGuest {
        name: String,
        invite_code: Option<String>,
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
    /// Goes to a board game that began while the player was looking at something else, or calls it off.
    AnswerChallenge(bool),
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
    /// Seats a board game's computer of this level, in place of any other.
    ChooseLevel(u8),
    ChooseEngine,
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
    ExportAccount,
    DeleteAccount,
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
    Pause(bool),
    Claim,
    Hint,
    AskEngineAgain,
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

/// Finding others, watching them and talking to them.
#[derive(Clone)]
pub enum CompanyIntent {
    QuickMatch,
    /// Ends the wait for a quick match by playing the computer.
    TakeComputer,
    Spectate(RoomCode),
    SetPrivate(bool),
    SitOut(bool),
    Kick(String),
    Share {
        chat: bool,
    },
    StopSharing,
    ToggleChat,
    Say(String),
    Block {
        name: String,
        blocked: bool,
    },
}

/// On a profile, or in a race's replay.
#[derive(Clone)]
pub enum HistoryIntent {
    /// Opens a player's profile, or one's own.
    Show(Option<String>),
    More,
    Replay(String),
    PlayOrPause,
    Seek(Duration),
    Follow(usize),
    RaceGhost,
}

macro_rules! intents {
    ($($variant:ident($kind:ty)),*) => {
        $(impl From<$kind> for Intent {
            fn from(intent: $kind) -> Self {
                Self::$variant(intent)
            }
        })*
    };
}

intents!(
    Board(BoardIntent),
    Entry(EntryIntent),
    Hall(HallIntent),
    Company(CompanyIntent),
    History(HistoryIntent),
    Settings(SettingsIntent)
);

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
