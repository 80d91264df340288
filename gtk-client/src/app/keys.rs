//! The window's actions, their keys, and keeping the focus in sight.

use std::rc::Rc;

use adw::prelude::*;
use gtk::{gdk::Key, gio};
use hoilang_model::{Aside, BoardGame, HallState, Model, Screen};

use super::navigation::WindowIntent;
use crate::{
    client::{AnyIntent, Client, Done, Intent, Intents, OpenPage},
    features::{
        account::AccountIntent, board::BoardIntent, chat::ChatIntent, contests::ContestIntent,
        documents::DocumentIntent, history::HistoryIntent, hosting::HostIntent, leaderboard::LeaderboardIntent,
        settings::SettingsIntent, study::StudyIntent,
    },
    ui::widgets::*,
};

/// What a key asks for at a game's board, and what it asks for at the study board.
#[derive(Clone)]
struct AtEither(BoardIntent, StudyIntent);

impl Intent for AtEither {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match client.screen() {
            Screen::Study(_) => self.1.carry_out(client).await,
            _ => self.0.carry_out(client).await,
        }
    }
}

/// Each action's name, its keys, and what it asks for.
fn actions() -> Vec<(&'static str, &'static str, AnyIntent)> {
    vec![
        ("back", "<Alt>Left", WindowIntent::Back.into()),
        ("dismiss", "Escape", WindowIntent::Dismiss.into()),
        ("open", "<Control>o", DocumentIntent::OpenFile.into()),
        ("paste", "<Control>v", DocumentIntent::Paste.into()),
        ("save", "<Control>s", AtEither(BoardIntent::Save, StudyIntent::Save).into()),
        ("save-as", "<Control><Shift>s", AtEither(BoardIntent::SaveAs, StudyIntent::SaveAs).into()),
        ("new-game", "<Control>n", AtEither(BoardIntent::NewGame, StudyIntent::New).into()),
        ("undo", "<Control>z", AtEither(BoardIntent::Back, StudyIntent::Undo).into()),
        ("redo", "<Control><Shift>z", AtEither(BoardIntent::Next, StudyIntent::Redo).into()),
        ("study", "<Control>e", StudyIntent::Open.into()),
        ("review", "", StudyIntent::Review.into()),
        ("set-up", "", StudyIntent::SetUp.into()),
        ("flip", "", StudyIntent::Flip.into()),
        ("puzzles", "", OpenPage(Aside::Puzzles).into()),
        ("next-game", "<Control>Page_Down", DocumentIntent::NextGame.into()),
        ("previous-game", "<Control>Page_Up", DocumentIntent::PreviousGame.into()),
        ("choose-game", "", DocumentIntent::ChooseGame.into()),
        ("hint", "<Control>h", BoardIntent::Hint.into()),
        ("copy-moves", "", BoardIntent::CopyMoves.into()),
        ("copy-fen", "", BoardIntent::CopyFen.into()),
        ("accept", "<Alt>y", WindowIntent::Answer(true).into()),
        ("decline", "<Alt>n", WindowIntent::Answer(false).into()),
        ("chat", "F9", ChatIntent::Toggle.into()),
        ("projector", "F11", HostIntent::SwitchProjector.into()),
        ("restart", "<Control>r", BoardIntent::Restart.into()),
        ("main-menu", "", WindowIntent::MainMenu.into()),
        ("leaderboard", "", LeaderboardIntent::Open.into()),
        ("contests", "", ContestIntent::List.into()),
        ("profile", "", HistoryIntent::Show(None).into()),
        ("password", "", AccountIntent::ChangePassword.into()),
        ("export-account", "", AccountIntent::Export.into()),
        ("delete-account", "", AccountIntent::Delete.into()),
        ("sign-out", "", AccountIntent::SignOut.into()),
        ("sound", "<Control>m", SettingsIntent::SwitchSound.into()),
        ("play-music", "", SettingsIntent::PlayMusic(true).into()),
        ("stop-music", "", SettingsIntent::PlayMusic(false).into()),
        ("my-music", "", SettingsIntent::ChooseFiles.into()),
        ("language", "", SettingsIntent::SwitchLanguage.into()),
        ("settings", "<Control>comma", OpenPage(Aside::Settings).into()),
        ("shortcuts", "<Control>question", WindowIntent::ShowShortcuts.into()),
        ("help", "F1", OpenPage(Aside::Help).into()),
        ("about", "", OpenPage(Aside::About).into()),
        ("quit", "<Control>q", WindowIntent::Quit.into()),
    ]
}

/// An action's keys, as GTK writes them.
pub fn of(action: &str) -> &'static str {
    actions().into_iter().find(|(name, ..)| *name == action).map_or("", |(_, keys, _)| keys)
}

pub fn install(window: &adw::ApplicationWindow, intents: &Intents) {
    // Unlike an application's accelerators, these leave a text box its own Ctrl+V and Ctrl+Z.
    let shortcuts = gtk::ShortcutController::new();
    for (name, keys, intent) in actions() {
        let action = gio::SimpleAction::new(name, None);
        let intents = intents.clone();
        action.connect_activate(move |_, _| intents.send(intent.clone()));
        window.add_action(&action);
        if !keys.is_empty() {
            shortcuts.add_shortcut(gtk::Shortcut::new(
                gtk::ShortcutTrigger::parse_string(keys),
                Some(gtk::NamedAction::new(&format!("win.{name}"))),
            ));
        }
    }
    window.add_controller(shortcuts);
    show_focus(window);
}

/// Switches off the keys that mean nothing on this screen.
pub fn follow(window: &adw::ApplicationWindow, model: &Model) {
    let screen = model.screen();
    let game = model.hall.as_ref().and_then(|hall| hall.game.as_ref());
    let at_board = matches!(screen, Screen::Board(_));
    let at_contest = matches!(screen, Screen::Contest | Screen::ProjectedContest);
    let collection = model.shown_study().and_then(|study| study.collection.as_ref());
    let hints = at_board && game.is_some_and(|game| game.live && game.is_local() && game.can_move());
    for (names, enabled) in [
        (&["undo", "redo"][..], at_board || matches!(screen, Screen::Study(_))),
        (&["study", "review", "puzzles"], model.can_study()),
        (&["previous-game"], collection.is_some()),
        (&["next-game"], collection.is_some_and(|games| games.open + 1 < games.games.len())),
        (&["hint"], hints),
        (&["restart"], at_board && game.is_some_and(BoardGame::is_local)),
        (&["projector"], at_contest || model.hall.as_ref().is_some_and(HallState::can_project)),
        (&["chat"], model.has_chat()),
        (&["settings", "help"], !matches!(screen, Screen::Race | Screen::Arena)),
    ] {
        for action in names.iter().filter_map(|name| window.lookup_action(name).and_downcast::<gio::SimpleAction>()) {
            action.set_enabled(enabled);
        }
    }
}

fn show_focus(window: &adw::ApplicationWindow) {
    let keys = gtk::EventControllerKey::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
    keys.connect_key_released(|keys, key, _, _| {
        if matches!(
            key,
            Key::Tab | Key::ISO_Left_Tab | Key::Left | Key::Right | Key::Up | Key::Down | Key::Return | Key::space
        ) && let Some(window) = keys.widget()
        {
            window.add_css_class(BY_KEYS);
        }
    });
    window.add_controller(keys);
    let clicks = gtk::GestureClick::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
    clicks.connect_pressed(|clicks, _, _, _| {
        if let Some(window) = clicks.widget() {
            window.remove_css_class(BY_KEYS);
        }
    });
    window.add_controller(clicks);
}
