//! The header bar: the way back, where the player is, and the menu.

use std::cell::Cell;

use adw::prelude::*;
use gtk::{glib, pango};
use hoilang_common::Game;
use hoilang_model::{Model, Screen};

use super::{menu::MainMenu, navigation::WindowIntent};
use crate::{
    client::Intents,
    features::{chat::ChatIntent, settings::SettingsIntent},
    i18n::tr,
    ui::{rows::RowButton, widgets::*},
};

pub struct Header {
    pub root: adw::HeaderBar,
    title: adw::WindowTitle,
    /// Stands in the title's place for a moment.
    note: gtk::Label,
    note_timer: Cell<Option<glib::JoinHandle<()>>>,
    back: gtk::Button,
    back_text: gtk::Label,
    chat: gtk::Button,
    music: RowButton,
    music_icon: gtk::Image,
    menu: MainMenu,
}

impl Header {
    pub fn new(intents: &Intents) -> Self {
        let title = adw::WindowTitle::new("", "");
        let back_text = label("", &[]);
        let back_content = stacked!(Horizontal, 6; gtk::Image::from_icon_name("go-previous-symbolic"), back_text);
        let back = gtk::Button::builder().child(&back_content).build().classes(&["flat"]);
        send_on_click(&back, intents, WindowIntent::Back);
        let menu = MainMenu::new(intents);
        let note = centred_text("", &["header-note"]).middle();
        note.set_natural_wrap_mode(gtk::NaturalWrapMode::None);
        note.set_lines(2);
        note.set_ellipsize(pango::EllipsizeMode::End);
        note.set_visible(false);
        note.bind_property("visible", &title, "visible").invert_boolean().build();
        let root = adw::HeaderBar::builder().title_widget(&stacked!(Horizontal, 0; title, note)).build();
        root.pack_start(&back);
        root.pack_end(&menu.button);
        let chat = button("", &["flat"], intents, ChatIntent::Toggle);
        root.pack_end(&chat);
        let music_icon = gtk::Image::new();
        let face = stacked!(Horizontal, 2; label("♫", &[]), music_icon);
        let music = RowButton::new(gtk::Button::builder().child(&face).build().classes(&["flat"]), intents);
        root.pack_end(&music.button);
        Self { root, title, note, note_timer: Cell::default(), back, back_text, chat, music, music_icon, menu }
    }

    /// Says something in passing, without covering or moving what is below.
    pub fn mention(&self, text: &str, seconds: u32) {
        show_text(&self.note, Some(text.to_owned()));
        let note = self.note.clone();
        let timer = glib::spawn_future_local(async move {
            glib::timeout_future_seconds(seconds).await;
            show_text(&note, None);
        });
        self.note_timer.replace(Some(timer)).inspect(glib::JoinHandle::abort);
    }

    pub fn show(&self, model: &Model) {
        let screen = model.screen();
        let in_contest = model.hall.as_ref().is_some_and(|hall| hall.contests.returns_to.is_some());
        let (title, back) = match screen {
            Screen::Home => ("Hội Làng".to_owned(), String::new()),
            Screen::Join => (tr!("join-hall"), tr!("back")),
            Screen::SignIn => (tr!("sign-in"), tr!("back")),
            Screen::Lobby => (tr!("lobby"), tr!("home")),
            Screen::Room(game) => (format!("{} · {}", tr!("room"), game.title()), tr!("leave-room")),
            Screen::ProjectedRoom => (tr!("room"), String::new()),
            Screen::ProjectedResult => (tr!("result"), String::new()),
            Screen::Study(game) => (format!("{} · {}", study_title(model), game.title()), tr!("back")),
            Screen::Puzzles => (tr!("puzzles"), tr!("back")),
            Screen::Daily => (tr!("daily"), tr!("back")),
            Screen::Ratings => (tr!("ratings"), tr!("back")),
            Screen::Contests => (tr!("contests"), tr!("back")),
            Screen::NewContest => (tr!("new-contest"), tr!("back")),
            Screen::Contest | Screen::ProjectedContest => (tr!("contest"), tr!("back")),
            Screen::Keeping => (tr!("keeping"), tr!("back")),
            Screen::Import => (tr!("import-title"), tr!("back")),
            Screen::Slips => (tr!("slips-title"), tr!("back")),
            Screen::Board(game) if in_contest => (game.title().to_owned(), tr!("contest")),
            Screen::Arena => {
                (Game::NhatThoc.title().to_owned(), if in_contest { tr!("contest") } else { tr!("lobby") })
            }
            Screen::Result => (tr!("result"), if in_contest { tr!("contest") } else { tr!("lobby") }),
            Screen::Board(game) if model.is_reviewing() => (game.title().to_owned(), tr!("back-to-list")),
            Screen::Board(game) => (game.title().to_owned(), tr!("lobby")),
            Screen::Race => (Game::NhatThoc.title().to_owned(), tr!("leave-race")),

            Screen::Profile => (tr!("profile"), tr!("back")),
            Screen::Replay => (tr!("replay"), tr!("back")),

            Screen::Leaderboard => (tr!("leaderboard"), tr!("back")),
            Screen::Help => (tr!("how-to-play"), tr!("back")),
            Screen::Settings => (tr!("settings"), tr!("back")),
            Screen::About => (tr!("about"), tr!("back")),
        };
        let hall = model.hall.as_ref().map(|hall| hall.hall_name.clone().unwrap_or_else(|| tr!("this-computer")));
        self.title.set_title(&title);
        self.title.set_subtitle(&hall.unwrap_or_default());
        self.back.set_visible(screen != Screen::Home);
        if self.back_text.text() != back {
            self.back_text.set_text(&back);
            set_name(&self.back, &back);
        }

        let unread = model.hall.as_ref().map_or(0, |hall| hall.chat.unread(hall.channel()));
        self.chat.set_visible(model.has_chat());
        self.chat.set_label(&if unread == 0 { tr!("chat") } else { format!("{} ({unread})", tr!("chat")) });
        set_class(&self.chat, "waiting", unread > 0);
        let is_playing = model.profile.sound.is_playing();
        let (icon, name) = match is_playing {
            true => ("media-playback-stop-symbolic", tr!("stop-music")),
            false => ("media-playback-start-symbolic", tr!("play-music")),
        };
        if self.music_icon.icon_name().as_deref() != Some(icon) {
            self.music_icon.set_icon_name(Some(icon));
            self.music.button.set_tooltip_text(Some(&name));
            self.music.aim(SettingsIntent::PlayMusic(!is_playing), &name);
        }
        self.menu.show(model);
    }

    pub fn title(&self) -> String {
        self.title.title().into()
    }
}

/// A dot says that it is not saved.
fn study_title(model: &Model) -> String {
    match &model.study {
        Some(study) if study.puzzle().is_some() => tr!("puzzle"),
        Some(study) if study.is_unsaved() => format!("• {}", tr!("study")),
        _ => tr!("study"),
    }
}
