//! Joins the window to the hall: intents become requests, and answers become the model.
//!
//! Each intent runs as a task on the window's thread, and awaits whatever takes time.

mod account;
mod board_games;
mod company;
mod documents;
mod entry;
mod history;
mod keeping;
mod leaderboard;
mod news;
mod opening;
mod outside_engine;
mod racing;
mod rooms;
mod settings;
mod sharing;

use std::{
    cell::{Cell, RefCell},
    path::PathBuf,
    rc::Rc,
    time::Instant,
};

use gtk::glib;
use hoilang_common::{
    Name,
    protocol::{Ack, Request},
};
use hoilang_sound::Speaker;

use rooms::Rival;

use crate::{
    failure::Failure,
    files::Source,
    host::LocalHall,
    i18n::Language,
    intent::{BoardIntent, BoardPage, EntryIntent, HallIntent, Intent, Intents},
    model::{Aside, BoardGame, Entry, FoundHall, Kept, Model, Moment, Screen, Visit},
    net::{Connection, Place},
    profile::{self, Profile, ProfileFile, Writer},
    views::{Question, Window},
};

struct App {
    window: Window,
    model: RefCell<Model>,
    profile_name: String,
    writer: Writer,
    /// For what finishes later, and has something to say then.
    intents: Intents,
    local_hall: LocalHall,
    session: RefCell<Option<Rc<Session>>>,
    /// Counts moves between entry screens, so that a late answer to an abandoned form is ignored.
    attempt: Cell<u32>,
    /// The halls that the player has agreed to talk to in the clear.
    exposed_anyway: RefCell<Vec<url::Url>>,
    waiting: RefCell<Option<documents::Waiting>>,
    /// The task that ticks while a match runs.
    clock: Cell<Option<glib::JoinHandle<()>>>,
    /// The task that ticks while a replay runs.
    frames: Cell<Option<glib::JoinHandle<()>>>,
    engine: outside_engine::Slot,
    speaker: Speaker,
    /// The model as it was last heard.
    moment: RefCell<Moment>,
}

/// A signed-in connection to a hall.
struct Session {
    place: Place,
    /// `None` for the hall on this computer.
    remote: Option<FoundHall>,
    token: String,
    connection: Connection,
}

type Done = Result<(), Failure>;

pub fn launch(
    application: &adw::Application,
    file: &ProfileFile,
    writer: Writer,
    local_hall: LocalHall,
    server: Option<String>,
    game: Option<PathBuf>,
) {
    let loaded = file.load();
    let profile = loaded.clone().unwrap_or_default();
    profile.language.unwrap_or_else(Language::of_system).activate();
    let name = profile.name.clone().unwrap_or_else(|| suggested_name(&file.name));
    let kept = file.kept_game().map(|record| Kept { record, is_expendable: false });
    let model = Model { profile, name, failure: loaded.err(), kept, ..Model::default() };

    let (intents, received) = Intents::channel();
    if let Some(address) = server {
        intents.send(EntryIntent::ChooseAddress);
        intents.send(EntryIntent::FindHall { address, player: None });
    }
    game.into_iter().for_each(|path| intents.send(Intent::OpenFrom(Source::File(path))));
    let window = Window::new(application, intents.clone());
    let (reporter, reports) = async_channel::unbounded();
    let app = Rc::new(App {
        window,
        model: model.into(),
        profile_name: file.name.clone(),
        writer,
        intents,
        local_hall,
        session: None.into(),
        attempt: 0.into(),
        exposed_anyway: RefCell::default(),
        waiting: None.into(),
        clock: None.into(),
        frames: None.into(),
        engine: Default::default(),
        speaker: Speaker::new(move |report| drop(reporter.try_send(report))),
        moment: RefCell::default(),
    });
    app.change(|_| {});
    app.window.present();
    // The sound waits for the first frame, with which it would compete.
    glib::idle_add_local_once(glib::clone!(
        #[strong]
        app,
        move || app.follow_speaker(reports)
    ));
    glib::spawn_future_local(async move {
        while let Ok(intent) = received.recv().await {
            app.spawn(async |app| app.handle(intent).await);
        }
    });
}

/// A name to play under at once: the profile's, or else the desktop user's.
fn suggested_name(profile: &str) -> String {
    let own = [glib::real_name(), glib::user_name()].map(|name| name.to_string_lossy().into_owned());
    let mut names = if profile == profile::DEFAULT { own.to_vec() } else { vec![profile.to_owned()] };
    // glib's word for a user with no real name.
    names.retain(|name| name != "Unknown" && name.parse::<Name>().is_ok());
    names.into_iter().next().unwrap_or_else(|| "Tấm".to_owned())
}

impl App {
    /// Runs a task, and shows its failure if it has one.
    fn spawn(self: &Rc<Self>, task: impl AsyncFnOnce(Rc<Self>) -> Done + 'static) {
        let app = self.clone();
        glib::spawn_future_local(async move {
            if let Err(failure) = task(app.clone()).await {
                app.window.toast(&failure.text());
            }
        });
    }

    async fn handle(self: &Rc<Self>, intent: Intent) -> Done {
        match intent {
            Intent::Sound(effect) => self.speaker.play(effect),
            Intent::Announce(text) => self.window.announce(&text),
            Intent::ShowShortcuts => self.window.show_shortcuts(),
            Intent::MenuClosed => self.window.refocus(),
            Intent::Dialog { open } => {
                self.change(|model| model.dialogs = model.dialogs.saturating_add_signed(if open { 1 } else { -1 }));
            }
            Intent::Report(failure) => return Err(failure),
            Intent::Dismiss => self.dismiss().await,
            Intent::Answer(accept) => return self.answer(accept).await,
            Intent::Settings(intent) => self.handle_settings(intent).await,
            Intent::Open(aside) => return self.open(aside).await,
            Intent::Back => self.back().await,
            Intent::Quit => self.quit().await,
            Intent::OpenFile => self.open_file().await,
            Intent::OpenFrom(source) => self.open_from(source).await,
            Intent::Paste => self.paste().await,
            Intent::MainMenu => self.main_menu().await,
            Intent::Rejoin => self.rejoin().await,
            Intent::Continue => self.continue_game().await,
            Intent::Board(intent) => return self.handle_board(intent).await,
            Intent::Entry(intent) => self.handle_entry(intent).await,
            Intent::Company(intent) => return self.handle_company(intent).await,
            Intent::History(intent) => return self.handle_history(intent).await,
            Intent::Hall(intent) => return self.handle_hall(intent).await,
        }
        Ok(())
    }

    async fn handle_hall(self: &Rc<Self>, intent: HallIntent) -> Done {
        match intent {
            HallIntent::SearchPlayers(text) => self.watch_players(|players| players.search_for(text)),
            HallIntent::NextPlayers => self.watch_players(|players| players.turn_forward()),
            HallIntent::PreviousPlayers => self.watch_players(|players| players.turn_back()),
            HallIntent::Invite { name } => self.invite(name).await?,
            HallIntent::AnswerInvite { invite, accept } => self.answer_invite(invite, accept).await?,
            HallIntent::AnswerChallenge(accept) => self.answer_challenge(accept).await?,
            HallIntent::ChooseGame(game) => {
                self.save(move |profile| profile.game = Some(<&str>::from(game).to_owned()))
            }
            HallIntent::CreateRoom => self.create_room(None).await?,
            HallIntent::PlayComputer => self.play_computer().await?,
            HallIntent::ChooseLevel(level) => self.choose_level(level).await?,
            HallIntent::ChooseEngine => self.choose_engine().await?,
            HallIntent::PlayAtOneScreen => self.create_room(Some(Rival::SameScreen)).await?,
            HallIntent::ShareScreen => drop(self.ask(Request::ShareScreen).await?),
            HallIntent::BackToRoom => drop(self.change_visit(|visit| {
                visit.game.take_if(|game| game.is_watched() && !game.live);
                visit.ending = None;
            })),
            HallIntent::JoinRoom { code } => self.join_room(&code).await?,
            HallIntent::Configure(settings) => drop(self.ask(Request::Configure { settings }).await?),
            HallIntent::AddComputer { level } => drop(self.ask(Request::AddComputer { level }).await?),
            HallIntent::RemoveComputer { name } => drop(self.ask(Request::RemoveComputer { name }).await?),
            HallIntent::CopyCode => self.copy_code(),
            HallIntent::Start => self.start().await?,
            HallIntent::Sort { grain, basket } => self.sort(grain, basket),
            HallIntent::Finish => self.finish(),
            HallIntent::PlayAgain => self.play_again().await?,
            HallIntent::ShowLeaderboard(page) => self.turn_leaderboard(page).await?,
            HallIntent::OpenLeaderboardInBrowser => self.open_leaderboard_in_browser().await?,
            HallIntent::ChangePassword => drop(self.change_password().await?),
            HallIntent::ExportAccount => self.export_account().await?,
            HallIntent::DeleteAccount => self.delete_account().await?,
            HallIntent::SignOut => self.sign_out().await?,
            HallIntent::PlayHereAgain => self.reconnect()?,
        }
        Ok(())
    }

    /// Changes the model and lets the player see and hear it.
    fn change<T>(&self, change: impl FnOnce(&mut Model) -> T) -> T {
        let outcome = change(&mut self.model.borrow_mut());
        let pausing = self.model.borrow_mut().pause_request();
        drop(pausing.map(|request| self.ask(request)));
        let model = self.model.borrow();
        self.window.show(&model);
        let effects = self.moment.borrow_mut().advance(model.visit.as_ref(), self.window.is_acting(), Instant::now());
        effects.into_iter().for_each(|effect| self.speaker.play(effect));
        outcome
    }

    fn change_visit<T>(&self, change: impl FnOnce(&mut Visit) -> T) -> Option<T> {
        self.change(|model| model.visit.as_mut().map(change))
    }

    fn visit<T>(&self, read: impl FnOnce(&Visit) -> T) -> Option<T> {
        self.model.borrow().visit.as_ref().map(read)
    }

    fn screen(&self) -> Screen {
        self.model.borrow().screen()
    }

    /// Changes the profile here and on disk. If the disk refuses, the change lasts for this run.
    fn save(&self, change: impl Fn(&mut Profile) + Send + 'static) {
        self.change(|model| change(&mut model.profile));
        self.write(|file| file.update(change));
    }

    fn write(&self, work: impl FnOnce(&ProfileFile) -> Done + Send + 'static) {
        let intents = self.intents.clone();
        self.writer.run(move |file| {
            if let Err(failure) = work(file) {
                intents.send(Intent::Report(failure));
            }
        });
    }

    fn session(&self) -> Result<Rc<Session>, Failure> {
        self.session.borrow().clone().ok_or(Failure::Disconnected)
    }

    /// Sends the request now, whether or not its reply is awaited.
    fn ask(&self, request: Request) -> impl Future<Output = Result<Ack, Failure>> + use<> {
        let asked = self.session().map(|session| session.connection.ask(request));
        async { asked?.await }
    }

    /// Leaves any hall, and shows an entry screen.
    fn go_to(&self, entry: Entry) {
        if let Some(session) = self.session.take() {
            session.connection.close();
        }
        self.waiting.take();
        self.attempt.set(self.attempt.get().wrapping_add(1));
        self.change(|model| model.go_to(entry));
    }

    async fn dismiss(self: &Rc<Self>) {
        let has_chat = self.model.borrow().has_chat();
        let closed = self.change_visit(|visit| has_chat && std::mem::take(&mut visit.chat.open));
        if closed != Some(true) && self.screen().is_aside() {
            self.back().await;
        }
    }

    async fn answer(self: &Rc<Self>, accept: bool) -> Done {
        if self.visit(|visit| visit.challenge.is_some()) == Some(true) {
            return self.answer_challenge(accept).await;
        }
        let theirs = |visit: &Visit| visit.offers_to_answer().next().cloned();
        match self.visit(|visit| (theirs(visit), visit.invites.first().cloned())) {
            Some((Some(offer), _)) => self.handle_board(BoardIntent::AnswerOffer(offer.kind, accept)).await,
            Some((None, Some(invitation))) => self.answer_invite(invitation.invite, accept).await,
            _ => Ok(()),
        }
    }

    async fn open(&self, aside: Aside) -> Done {
        self.change(|model| model.aside = Some(aside));
        if aside == Aside::Leaderboard {
            self.turn_leaderboard(BoardPage::Mine).await?;
        }
        Ok(())
    }

    async fn back(self: &Rc<Self>) {
        match self.screen() {
            Screen::Home => {}
            Screen::Replay => self.change(|model| model.aside = Some(Aside::Profile)),
            Screen::Help | Screen::About | Screen::Settings | Screen::Leaderboard | Screen::Profile => {
                self.change(|model| model.aside = None)
            }
            Screen::Join | Screen::Lobby => self.go_to(Entry::Home),
            Screen::SignIn => self.handle_entry(EntryIntent::ChooseHall).await,
            Screen::Room(_) | Screen::Result | Screen::Race | Screen::Arena | Screen::Board(_) => {
                if self.may_leave().await {
                    self.leave_room().await;
                }
            }
        }
    }

    async fn main_menu(&self) {
        if self.may_leave().await {
            let _ = glib::future_with_timeout(rooms::FAREWELL, self.leave_room()).await;
            self.go_to(Entry::Home);
        }
    }

    /// An online board game goes on without its window. Anything else is left.
    async fn quit(self: &Rc<Self>) {
        let goes_on = self.game(BoardGame::is_binding) == Some(true);
        let visitors = if self.local_hall.is_hosted_here() { self.visitors().await } else { 0 };
        let agreed = match self.screen() {
            // Closing the hall is the greater step, and is asked about below.
            _ if goes_on && visitors > 0 => true,
            _ if goes_on => self.window.confirm(Question::StepAway).await,
            Screen::Race => self.may_leave().await,
            _ => self.may_close_game(true).await,
        };
        if !agreed || !self.may_shut_out(visitors).await {
            return;
        }
        self.window.hide();
        // The process may stay for others' races.
        self.speaker.set(Default::default());
        if !goes_on {
            let _ = glib::future_with_timeout(rooms::FAREWELL, self.leave_room()).await;
        }
        self.go_to(Entry::Home);
        drop(self.engine.try_lock().map(|mut engine| engine.take()));
        self.writer.finish().await;
        self.window.close();
    }
}
