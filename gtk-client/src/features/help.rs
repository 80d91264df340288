//! How to play each game.

use std::{cell::Cell, rc::Rc};

use adw::prelude::*;
use hoilang_common::Game;
use hoilang_model::{Look, Model};

use crate::{
    games,
    ui::{View, widgets::*},
};

pub struct Help {
    root: gtk::Widget,
    tabs: [gtk::ToggleButton; Game::ALL.len()],
    /// The game at hand, whose page opens first.
    at_hand: Cell<Game>,
    look: Rc<Cell<Look>>,
}

impl Help {
    pub fn new() -> Self {
        let (bar, tabs) = toggles(Game::ALL.map(|game| game.title().to_owned()));
        let stage = adw::Bin::new().tall();
        let look = Rc::<Cell<Look>>::default();
        for (tab, game) in tabs.iter().zip(Game::ALL) {
            let stage = stage.clone();
            let look = look.clone();
            tab.connect_toggled(move |tab| {
                if tab.is_active() {
                    stage.set_child(Some(&lesson(game, look.get())));
                }
            });
        }
        let root = stacked!(Vertical, 0; clamped(&bar, 560).classes(&["tabs"]), stage).upcast();
        scroll_by_keys(&root);
        Self { root, tabs, at_hand: Game::NhatThoc.into(), look }
    }
}

fn lesson(game: Game, look: Look) -> gtk::Widget {
    let lesson = games::of(game).lesson(look);
    let list = gtk::Box::new(gtk::Orientation::Vertical, 0).classes(&["card", "rows", "steps"]);
    for step in lesson.steps {
        let words = stacked!(Vertical, 2; label(&step.title, &["heading"]), paragraph(&step.text, &[]));
        list.append(&stacked!(Horizontal, 14; step.picture, words.wide().middle()));
    }
    page(
        stacked!(Vertical, 8; centred_text(game.title(), &["title-1"]), centred_text(&lesson.story, &["faint", "tagline"]), list),
        780,
    )
}

impl View for Help {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        self.at_hand.set(model.game_at_hand());
        self.look.set(model.profile.co_tuong);
    }

    fn take_focus(&self) {
        if let Some(tab) = self.tabs.iter().find(|tab| tab.is_active()) {
            tab.grab_focus();
        }
    }

    fn enter(&self) {
        // The page is built afresh, since the look of the pieces may have changed.
        for tab in &self.tabs {
            tab.set_active(false);
        }
        for (tab, game) in self.tabs.iter().zip(Game::ALL) {
            tab.set_active(game == self.at_hand.get());
        }
    }
}
