//! All that the client's window shows. It knows nothing of GTK, files, the network or languages, and time is an
//! argument. The hall's events go in through [`HallState::apply`], and [`Model::screen`] says what to show.

mod achievement;
mod board_game;
mod chat;
mod contests;
mod failure;
mod hall_state;
mod history;
mod keeping;
mod lists;
mod profile;
mod race;
mod sound_cues;
mod standings;
mod study;
#[cfg(test)]
mod tests;
mod watching;

pub use achievement::Achievement;
pub use board_game::{BoardGame, Review};
pub use contests::{ContestDraft, ContestPages, ContestTab, cross_table, is_round_running, score_text};
pub use failure::Failure;
pub use hall_state::{Call, ConnectionState, Ending, HallState, Notice, Reaction, StartBlocker};
pub use history::{ProfilePage, Replay, review_of};
use hoilang_common::{
    Game,
    api::{DailyBoard, HallInfo, OwnDaily},
    protocol::Request,
    record::Record,
};
pub use keeping::{ImportPage, Slips};
pub use lists::{LeaderboardState, PageTurn, PlayerList, RatingList};
pub use profile::{
    DailyHabit, KnownHall, Language, LocalGame, LocalRival, Look, PlayingAt, Profile, Sound, Speed, Theme, Volume,
};
pub use race::{Race, RacePhase};
pub use sound_cues::{Cue, SoundCues};
pub use standings::Standing;
pub use study::{Attempt, Collection, Finding, GameReview, Job, LiveAnalysis, Study, Task};
use url::Url;

#[derive(Default)]
pub struct Model {
    pub profile: Profile,
    /// What stands in the home screen's name box.
    pub name: String,
    pub entry: Entry,
    /// Whether the form on the entry screen is waiting for an answer.
    pub busy: bool,
    /// Why that form's last try failed.
    pub failure: Option<Failure>,
    pub hall: Option<HallState>,
    pub aside: Option<Aside>,
    pub study: Option<Study>,
    /// The game whose puzzles are listed, once the player has chosen.
    pub puzzle_game: Option<Game>,
    /// How many dialogs are open.
    pub dialogs: usize,
    pub kept: Option<Kept>,
    /// Today's, in the hall that the player is in, or else in the one where they last tried the day's deal.
    pub daily: Option<Result<DailyBoard, Failure>>,
    /// This computer's date when that was asked for. It stands in for the hall's if the hall does not answer.
    pub local_date: String,
    /// Whether sound was wanted and no device would take it.
    pub lacks_speaker: bool,
    /// The halls found on the local network, while they are being looked for.
    pub nearby: Option<Vec<FoundHall>>,
}

/// The unfinished local game that Continue leads to.
#[derive(Clone)]
pub struct Kept {
    pub record: Record,
    /// A file holds it too, or the player has agreed to lose it.
    pub is_expendable: bool,
    pub is_guided: bool,
}

/// How far the player has come on the way into a hall.
#[derive(Clone, Default)]
pub enum Entry {
    #[default]
    Home,
    Join,
    SignIn(FoundHall),
}

#[derive(Clone)]
pub struct FoundHall {
    pub address: Url,
    pub info: HallInfo,
}

/// A page that opens over whatever the player was doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    Help,
    About,
    Settings,
    Puzzles,
    Leaderboard,
    Daily,
    Profile,
    Replay,
    Ratings,
    Contests,
    NewContest,
    Contest,
    Keeping,
    Import,
    Slips,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Home,
    Join,
    SignIn,
    Lobby,
    Room(Game),
    Race,
    /// A race that the player only watches.
    Arena,
    /// A race's waiting room and its result, on a projector.
    ProjectedRoom,
    ProjectedResult,
    Daily,
    Profile,
    Replay,
    Board(Game),
    Study(Game),
    Puzzles,
    Result,
    Leaderboard,
    Ratings,
    Contests,
    NewContest,
    Contest,
    ProjectedContest,
    Keeping,
    Import,
    Slips,
    Help,
    About,
    Settings,
}

impl Screen {
    /// Whether it shows a board or a tray, which nothing may cover.
    pub fn is_play(self) -> bool {
        matches!(self, Self::Race | Self::Arena | Self::Board(_) | Self::Study(_))
    }

    /// Whether it is a page that lies over whatever the player was doing.
    pub fn is_aside(self) -> bool {
        matches!(
            self,
            Self::Help
                | Self::About
                | Self::Settings
                | Self::Puzzles
                | Self::Leaderboard
                | Self::Daily
                | Self::Profile
                | Self::Replay
                | Self::Ratings
                | Self::Contests
                | Self::NewContest
                | Self::Contest
                | Self::Keeping
                | Self::Import
                | Self::Slips
        )
    }
}

impl Model {
    /// The screen follows from the state, so it can never disagree with the hall.
    pub fn screen(&self) -> Screen {
        match (&self.hall, self.aside, &self.entry) {
            (Some(hall @ HallState { race: Some(_), .. }), ..) => {
                if hall.only_watches() {
                    Screen::Arena
                } else {
                    Screen::Race
                }
            }
            (_, Some(Aside::Help), _) => Screen::Help,
            (_, Some(Aside::About), _) => Screen::About,
            (_, Some(Aside::Settings), _) => Screen::Settings,
            (_, Some(Aside::Puzzles), _) => Screen::Puzzles,
            (Some(_), Some(Aside::Leaderboard), _) => Screen::Leaderboard,
            (Some(_), Some(Aside::Daily), _) => Screen::Daily,
            (Some(_), Some(Aside::Profile), _) => Screen::Profile,
            (Some(_), Some(Aside::Replay), _) => Screen::Replay,
            (Some(_), Some(Aside::Ratings), _) => Screen::Ratings,
            (Some(_), Some(Aside::Contests), _) => Screen::Contests,
            (Some(_), Some(Aside::NewContest), _) => Screen::NewContest,
            (Some(hall), Some(Aside::Contest), _) if hall.contests.is_projected => Screen::ProjectedContest,
            (Some(_), Some(Aside::Contest), _) => Screen::Contest,
            (Some(_), Some(Aside::Keeping), _) => Screen::Keeping,
            (Some(_), Some(Aside::Import), _) => Screen::Import,
            (Some(_), Some(Aside::Slips), _) => Screen::Slips,
            _ if let Some(study) = self.shown_study() => Screen::Study(study.game.record.settings.game()),
            (Some(HallState { game: Some(game), .. }), ..) => Screen::Board(game.record.settings.game()),
            (Some(hall), ..) if hall.is_projecting() => match hall.ending {
                Some(Ending::Result(_)) => Screen::ProjectedResult,
                Some(Ending::Voided(_)) | None => Screen::ProjectedRoom,
            },
            (Some(HallState { ending: Some(_), .. }), ..) => Screen::Result,
            (Some(HallState { room: Some(room), .. }), ..) => Screen::Room(room.game),
            (Some(_), ..) => Screen::Lobby,
            (None, _, Entry::Home) => Screen::Home,
            (None, _, Entry::Join) => Screen::Join,
            (None, _, Entry::SignIn(_)) => Screen::SignIn,
        }
    }

    /// A player in a match with other people gets no help.
    pub fn can_study(&self) -> bool {
        self.hall
            .as_ref()
            .is_none_or(|hall| hall.race.is_none() && !hall.game.as_ref().is_some_and(BoardGame::is_binding))
    }

    pub fn shown_study(&self) -> Option<&Study> {
        self.study.as_ref().filter(|study| study.is_shown && self.can_study())
    }

    /// Whether a page or the study board lies over what the hall has to show.
    pub fn is_elsewhere(&self) -> bool {
        self.aside.is_some() || self.shown_study().is_some()
    }

    /// Takes those away. The study is kept for later, and stops working.
    pub fn come_back(&mut self) {
        self.aside = None;
        if let Some(study) = &mut self.study {
            study.is_shown = false;
            study.analysis = None;
            study.review.iter_mut().for_each(|review| review.job = None);
        }
    }

    /// The game that a board shows: the study's, or else the hall's.
    pub fn board(&self) -> Option<&BoardGame> {
        self.shown_study().map(|study| &study.game).or(self.hall.as_ref().and_then(|hall| hall.game.as_ref()))
    }

    pub fn board_mut(&mut self) -> Option<&mut BoardGame> {
        match self.shown_study() {
            Some(_) => self.study.as_mut().map(|study| &mut study.game),
            None => self.hall.as_mut()?.game.as_mut(),
        }
    }

    /// A local game's clock stands still while a dialog or a page lies over it.
    pub fn pause_request(&mut self) -> Option<Request> {
        let is_away = self.dialogs > 0 || self.is_elsewhere();
        self.hall.as_mut().filter(|hall| hall.is_online())?.game.as_mut()?.pause_request(is_away)
    }

    /// Whether the window fills the screen, with nothing around the race.
    pub fn is_projecting(&self) -> bool {
        self.screen() == Screen::ProjectedContest
            || (self.hall.as_ref().is_some_and(HallState::is_projecting)
                && !self.screen().is_aside()
                && !matches!(self.screen(), Screen::Study(_)))
    }

    /// A racer has no hand free for chat, and a projector would show it to everyone.
    pub fn has_chat(&self) -> bool {
        let has_company = self.hall.as_ref().is_some_and(|hall| hall.chat.allowed && !hall.is_solitary());
        has_company && self.screen() != Screen::Race && !self.is_projecting()
    }

    /// Whether the board shows a match from a player's list.
    pub fn is_reviewing(&self) -> bool {
        self.hall.as_ref().and_then(|hall| hall.game.as_ref()).is_some_and(|game| game.review.is_some())
    }

    /// How the player stands with the day's deal. Outside a hall the profile remembers it.
    pub fn own_daily(&self) -> Option<OwnDaily> {
        let board = self.daily.as_ref()?.as_ref().ok();
        let today = board.map_or(&self.local_date, |board| &board.date);
        let remembered =
            |habit: &DailyHabit| OwnDaily { tried: habit.day == *today, streak: habit.streak_on(today), entry: None };
        board.and_then(|board| board.mine.clone()).or(self.profile.daily.as_ref().map(remembered))
    }

    /// The game on the board, or in the room, or chosen in the lobby.
    pub fn game_at_hand(&self) -> Game {
        let played = |hall: &HallState| {
            hall.game.as_ref().map(|game| game.record.settings.game()).or(hall.room.as_ref().map(|room| room.game))
        };
        let studied = self.shown_study().map(|study| study.game.record.settings.game());
        studied.or(self.hall.as_ref().and_then(played)).unwrap_or_else(|| self.profile.game())
    }

    /// Shows an entry screen afresh, outside any hall.
    pub fn go_to(&mut self, entry: Entry) {
        self.entry = entry;
        self.busy = false;
        self.failure = None;
        self.hall = None;
        self.come_back();
        self.nearby = None;
        self.daily = None;
    }
}
