//! The header bar: the way back, where the player is, and the menu.

use std::cell::Cell;

use adw::prelude::*;
use gtk::gio;
use hoilang_common::Game;

use super::widgets::*;
use crate::{
    i18n::tr,
    intent::{BoardIntent, CompanyIntent, HallIntent, HistoryIntent, Intent, Intents},
    model::{Aside, Model, Screen},
};

pub struct Header {
    pub root: adw::HeaderBar,
    title: adw::WindowTitle,
    back: gtk::Button,
    back_text: gtk::Label,
    chat: gtk::Button,
    menu_button: gtk::MenuButton,
    menu: Cell<Option<(Menu, Option<Game>)>>,
}

/// What decides the menu's items.
#[derive(Clone, Copy, PartialEq)]
enum Menu {
    Outside,
    Racing,
    LocalHall,
    Guest,
    Member,
}

impl Header {
    pub fn add_actions(application: &adw::Application, window: &adw::ApplicationWindow, intents: &Intents) {
        for (name, keys, intent) in [
            ("back", &["<Alt>Left"][..], Intent::Back),
            ("open", &["<Control>o"], Intent::OpenFile),
            ("save", &["<Control>s"], BoardIntent::Save.into()),
            ("new-game", &["<Control>n"], BoardIntent::NewGame.into()),
            ("paste", &[], Intent::Paste),
            ("copy-moves", &[], BoardIntent::CopyMoves.into()),
            ("copy-fen", &[], BoardIntent::CopyFen.into()),
            ("main-menu", &[], Intent::MainMenu),
            ("leaderboard", &[], Intent::Open(Aside::Leaderboard)),
            ("profile", &[], HistoryIntent::Show(None).into()),
            ("password", &[], HallIntent::ChangePassword.into()),
            ("sign-out", &[], HallIntent::SignOut.into()),
            ("language", &[], Intent::SwitchLanguage),
            ("help", &["F1"], Intent::Open(Aside::Help)),
            ("about", &[], Intent::Open(Aside::About)),
            ("quit", &["<Control>q"], Intent::Quit),
        ] {
            let (action, intents) = (gio::SimpleAction::new(name, None), intents.clone());
            action.connect_activate(move |_, _| intents.send(intent.clone()));
            window.add_action(&action);
            application.set_accels_for_action(&format!("win.{name}"), keys);
        }
    }

    pub fn new(intents: &Intents) -> Self {
        let (title, back_text) = (adw::WindowTitle::new("", ""), label("", &[]));
        let back_content = stacked!(Horizontal, 6; gtk::Image::from_icon_name("go-previous-symbolic"), back_text);
        let back = gtk::Button::builder().child(&back_content).build().classes(&["flat"]);
        send_on_click(&back, intents, Intent::Back);
        let menu_button =
            gtk::MenuButton::builder().icon_name("open-menu-symbolic").primary(true).tooltip_text(tr!("menu"));
        let menu_button = menu_button.build().named(&tr!("menu"));
        let root = adw::HeaderBar::builder().title_widget(&title).build();
        root.pack_start(&back);
        root.pack_end(&menu_button);
        let chat = button("", &["flat"], intents, CompanyIntent::ToggleChat);
        root.pack_end(&chat);
        Self { root, title, back, back_text, chat, menu_button, menu: Cell::default() }
    }

    pub fn show(&self, model: &Model) {
        let screen = model.screen();
        let (title, back) = match screen {
            Screen::Home => ("Hội Làng".to_owned(), String::new()),
            Screen::Join => (tr!("join-hall"), tr!("back")),
            Screen::SignIn => (tr!("sign-in"), tr!("back")),
            Screen::Lobby => (tr!("lobby"), tr!("home")),
            Screen::Room(game) => (format!("{} · {}", tr!("room"), game.title()), tr!("leave-room")),
            Screen::Board(game) => (game.title().to_owned(), tr!("lobby")),
            Screen::Race => (Game::NhatThoc.title().to_owned(), tr!("leave-race")),
            Screen::Arena => (Game::NhatThoc.title().to_owned(), tr!("lobby")),
            Screen::Profile => (tr!("profile"), tr!("back")),
            Screen::Replay => (tr!("replay"), tr!("back")),
            Screen::Result => (tr!("result"), tr!("lobby")),
            Screen::Leaderboard => (tr!("leaderboard"), tr!("back")),
            Screen::Help => (tr!("how-to-play"), tr!("back")),
            Screen::About => (tr!("about"), tr!("back")),
        };
        let hall = model.visit.as_ref().map(|visit| visit.hall_name.clone().unwrap_or_else(|| tr!("this-computer")));
        self.title.set_title(&title);
        self.title.set_subtitle(&hall.unwrap_or_default());
        self.back.set_visible(screen != Screen::Home);
        if self.back_text.text() != back {
            self.back_text.set_text(&back);
            set_name(&self.back, &back);
        }

        let unread = model.visit.as_ref().map_or(0, |visit| visit.chat.unread(visit.channel()));
        self.chat.set_visible(model.has_chat());
        self.chat.set_label(&if unread == 0 { tr!("chat") } else { format!("{} ({unread})", tr!("chat")) });
        set_class(&self.chat, "waiting", unread > 0);

        let menu = match &model.visit {
            None => Menu::Outside,
            Some(_) if matches!(screen, Screen::Race | Screen::Arena) => Menu::Racing,
            Some(visit) if visit.hall_name.is_none() => Menu::LocalHall,
            Some(visit) if visit.me.guest == Some(true) => Menu::Guest,
            Some(_) => Menu::Member,
        };
        let board = if let Screen::Board(game) = screen { Some(game) } else { None };
        if self.menu.replace(Some((menu, board))) != Some((menu, board)) {
            self.menu_button.set_menu_model(Some(&menu.build(board)));
            // Without a compositor the arrow stands on a black strip.
            self.menu_button.popover().inspect(|popover| popover.set_has_arrow(popover.display().is_composited()));
        }
    }
}

impl Menu {
    fn build(self, board: Option<Game>) -> gio::Menu {
        let [files, clipboard, hall, general] = [(); 4].map(|()| gio::Menu::new());
        let add = |section: &gio::Menu, text: String, action: &str| section.append(Some(&text), Some(action));
        if board.is_some() {
            add(&files, tr!("new-game"), "win.new-game");
        }
        if self != Self::Racing {
            add(&files, tr!("open"), "win.open");
            add(&clipboard, tr!("paste-game"), "win.paste");
        }
        if board.is_some() {
            add(&files, tr!("save-as"), "win.save");
            add(&clipboard, tr!("copy-moves"), "win.copy-moves");
            add(&hall, tr!("main-menu"), "win.main-menu");
        }
        if board == Some(Game::CoTuong) {
            add(&clipboard, tr!("copy-fen"), "win.copy-fen");
        }
        if !matches!(self, Self::Outside | Self::Racing) {
            add(&hall, tr!("my-profile"), "win.profile");
            add(&hall, tr!("leaderboard"), "win.leaderboard");
        }
        if matches!(self, Self::Guest | Self::Member) {
            add(&hall, if self == Self::Guest { tr!("set-password") } else { tr!("change-password") }, "win.password");
            add(&hall, tr!("sign-out"), "win.sign-out");
        }

        add(&general, tr!("other-language"), "win.language");
        if self != Self::Racing {
            add(&general, tr!("how-to-play"), "win.help");
            add(&general, tr!("about"), "win.about");
        }
        add(&general, tr!("quit"), "win.quit");
        let menu = gio::Menu::new();
        [files, clipboard, hall, general].iter().for_each(|section| menu.append_section(None, section));
        menu
    }
}
