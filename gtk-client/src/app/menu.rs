//! The main menu, whose items depend on where the player is.

use std::cell::Cell;

use adw::prelude::*;
use gtk::gio;
use hoilang_common::Game;
use hoilang_model::{Model, Screen};

use super::navigation::WindowIntent;
use crate::{
    client::Intents,
    i18n::tr,
    ui::{pointer, widgets::*},
};

pub struct MainMenu {
    pub button: gtk::MenuButton,
    intents: Intents,
    /// The situation, and whether music is playing.
    shown: Cell<Option<(Situation, bool)>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Situation {
    Outside,
    Racing,
    Board(Game),
    Study(Game),
    LocalHall,
    Guest,
    Member,
}

impl MainMenu {
    pub fn new(intents: &Intents) -> Self {
        let button = gtk::MenuButton::builder().icon_name("open-menu-symbolic").primary(true);
        Self { button: named_menu(button.build(), &tr!("menu")), intents: intents.clone(), shown: Cell::default() }
    }

    pub fn show(&self, model: &Model) {
        let situation = match (&model.hall, model.screen()) {
            (_, Screen::Study(game)) => Situation::Study(game),
            (None, _) => Situation::Outside,
            (_, Screen::Race | Screen::Arena) => Situation::Racing,
            (_, Screen::Board(game)) => Situation::Board(game),
            (Some(hall), _) if hall.hall_name.is_none() => Situation::LocalHall,
            (Some(hall), _) if hall.me.guest == Some(true) => Situation::Guest,
            _ => Situation::Member,
        };
        let playing = model.profile.sound.is_playing();
        if self.shown.replace(Some((situation, playing))) == Some((situation, playing)) {
            return;
        }
        self.button.set_menu_model(Some(&situation.menu(playing)));
        let Some(popover) = self.button.popover() else { return };
        name_items(&popover);
        let intents = self.intents.clone();
        popover.connect_closed(move |_| intents.send(WindowIntent::MenuClosed));
        for item in descendants(&popover).into_iter().filter(|widget| widget.css_name() == "modelbutton") {
            pointer::tick_on_hover(&item, &self.intents);
        }
    }
}

impl Situation {
    fn menu(self, playing: bool) -> gio::Menu {
        let free = self != Self::Racing;
        let at_board = matches!(self, Self::Board(_));
        let at_study = matches!(self, Self::Study(_));
        let in_hall = free && self != Self::Outside && !at_study;
        let has_account = matches!(self, Self::Guest | Self::Member);
        let sections: [&[(bool, String, &str)]; 4] = [
            &[
                (at_board, tr!("new-game"), "new-game"),
                (free, tr!("open"), "open"),
                (at_board, tr!("save-as"), "save-as"),
                (free, tr!("paste-game"), "paste"),
                (at_board || at_study, tr!("copy-moves"), "copy-moves"),
                (matches!(self, Self::Board(Game::CoTuong) | Self::Study(Game::CoTuong)), tr!("copy-fen"), "copy-fen"),
                (free && !at_study, tr!("study"), "study"),
                (free && !at_board, tr!("puzzles"), "puzzles"),
            ],
            &[
                (at_board, tr!("home"), "main-menu"),
                (in_hall, tr!("my-profile"), "profile"),
                (in_hall, tr!("leaderboard"), "leaderboard"),
                (in_hall, tr!("contests"), "contests"),
                (self == Self::Guest, tr!("set-password"), "password"),
                (self == Self::Member, tr!("change-password"), "password"),
                (has_account, tr!("export-account"), "export-account"),
                (has_account, tr!("delete-account"), "delete-account"),
                (has_account, tr!("sign-out"), "sign-out"),
            ],
            &[
                (!playing, tr!("play-music"), "play-music"),
                (playing, tr!("stop-music"), "stop-music"),
                (free, tr!("choose-my-music"), "my-music"),
            ],
            &[
                (true, tr!("other-language"), "language"),
                (free, tr!("settings"), "settings"),
                (true, tr!("shortcuts"), "shortcuts"),
                (free, tr!("how-to-play"), "help"),
                (free && !at_board, tr!("about"), "about"),
                (true, tr!("quit"), "quit"),
            ],
        ];
        let menu = gio::Menu::new();
        for items in sections {
            let section = gio::Menu::new();
            for (_, text, action) in items.iter().filter(|(offered, ..)| *offered) {
                section.append(Some(text), Some(&format!("win.{action}")));
            }
            menu.append_section(None, &section);
        }
        menu
    }
}
