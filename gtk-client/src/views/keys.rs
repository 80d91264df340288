//! The window's actions, their keys, and keeping the focus in sight.

use adw::prelude::*;
use gtk::{gdk::Key, gio};

use super::widgets::BY_KEYS;
use crate::{
    intent::{BoardIntent, CompanyIntent, HallIntent, HistoryIntent, Intent, Intents, SettingsIntent},
    model::{Aside, Model, Screen},
};

/// Each action's name, its keys, and what it asks for.
fn actions() -> Vec<(&'static str, &'static str, Intent)> {
    vec![
        ("back", "<Alt>Left", Intent::Back),
        ("dismiss", "Escape", Intent::Dismiss),
        ("open", "<Control>o", Intent::OpenFile),
        ("paste", "<Control>v", Intent::Paste),
        ("save", "<Control>s", BoardIntent::Save.into()),
        ("new-game", "<Control>n", BoardIntent::NewGame.into()),
        ("undo", "<Control>z", BoardIntent::Back.into()),
        ("redo", "<Control><Shift>z", BoardIntent::Next.into()),
        ("hint", "<Control>h", BoardIntent::Hint.into()),
        ("copy-moves", "", BoardIntent::CopyMoves.into()),
        ("copy-fen", "", BoardIntent::CopyFen.into()),
        ("accept", "<Alt>y", Intent::Answer(true)),
        ("decline", "<Alt>n", Intent::Answer(false)),
        ("chat", "F9", CompanyIntent::ToggleChat.into()),
        ("main-menu", "", Intent::MainMenu),
        ("leaderboard", "", Intent::Open(Aside::Leaderboard)),
        ("profile", "", HistoryIntent::Show(None).into()),
        ("password", "", HallIntent::ChangePassword.into()),
        ("export-account", "", HallIntent::ExportAccount.into()),
        ("delete-account", "", HallIntent::DeleteAccount.into()),
        ("sign-out", "", HallIntent::SignOut.into()),
        ("sound", "<Control>m", SettingsIntent::SwitchSound.into()),
        ("play-music", "", SettingsIntent::PlayMusic(true).into()),
        ("stop-music", "", SettingsIntent::PlayMusic(false).into()),
        ("my-music", "", SettingsIntent::ChooseFiles.into()),
        ("language", "", SettingsIntent::SwitchLanguage.into()),
        ("settings", "<Control>comma", Intent::Open(Aside::Settings)),
        ("shortcuts", "<Control>question", Intent::ShowShortcuts),
        ("help", "F1", Intent::Open(Aside::Help)),
        ("about", "", Intent::Open(Aside::About)),
        ("quit", "<Control>q", Intent::Quit),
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
        let (action, intents) = (gio::SimpleAction::new(name, None), intents.clone());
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
    let (screen, game) = (model.screen(), model.visit.as_ref().and_then(|visit| visit.game.as_ref()));
    let at_board = matches!(screen, Screen::Board(_));
    let hints = at_board && game.is_some_and(|game| game.live && game.is_local() && game.can_move());
    for (names, enabled) in [
        (&["undo", "redo"][..], at_board),
        (&["hint"], hints),
        (&["chat"], model.has_chat()),
        (&["settings", "help"], !matches!(screen, Screen::Race | Screen::Arena)),
    ] {
        names
            .iter()
            .filter_map(|name| window.lookup_action(name).and_downcast::<gio::SimpleAction>())
            .for_each(|action| action.set_enabled(enabled));
    }
}

fn show_focus(window: &adw::ApplicationWindow) {
    let keys = gtk::EventControllerKey::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
    keys.connect_key_released(|keys, key, _, _| {
        if matches!(
            key,
            Key::Tab | Key::ISO_Left_Tab | Key::Left | Key::Right | Key::Up | Key::Down | Key::Return | Key::space
        ) {
            keys.widget().inspect(|window| window.add_css_class(BY_KEYS));
        }
    });
    window.add_controller(keys);
    let clicks = gtk::GestureClick::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
    clicks.connect_pressed(|clicks, _, _, _| {
        clicks.widget().inspect(|window| window.remove_css_class(BY_KEYS));
    });
    window.add_controller(clicks);
}
