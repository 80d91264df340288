//! How to play each game.

mod co_tuong;

use std::{cell::Cell, rc::Rc};

use adw::prelude::*;
use hoilang_common::{Game, race::Grain};

use super::{GAMES, View, widgets::*};
use crate::{
    art::{Art, Diagram, Drawing},
    i18n::tr,
    model::Model,
    profile::Look,
};

/// A picture, a title and a text.
type Step = (gtk::Widget, String, String);

pub struct Help {
    root: gtk::Widget,
    tabs: [gtk::ToggleButton; GAMES.len()],
    /// The game at hand, whose page opens first.
    at_hand: Cell<Game>,
    look: Rc<Cell<Look>>,
}

impl Help {
    pub fn new() -> Self {
        let ((bar, tabs), stage) = (toggles(GAMES.map(|game| game.title().to_owned())), adw::Bin::new().tall());
        let look = Rc::<Cell<Look>>::default();
        for (tab, game) in tabs.iter().zip(GAMES) {
            let (stage, look) = (stage.clone(), look.clone());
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

fn illustrated(game: Game) -> (String, Vec<Step>) {
    let (story, steps) = match game {
        Game::OAnQuan => (
            tr!("help-sow-story"),
            vec![
                (Art::Diagram(Diagram::SowStart), tr!("help-sow-start-title"), tr!("help-sow-start")),
                (Art::Diagram(Diagram::SowScatter), tr!("help-sow-scatter-title"), tr!("help-sow-scatter")),
                (Art::Diagram(Diagram::SowCapture), tr!("help-sow-capture-title"), tr!("help-sow-capture")),
                (Art::Diagram(Diagram::SowEnd), tr!("help-sow-end-title"), tr!("help-sow-end")),
            ],
        ),
        Game::Caro => (
            tr!("help-caro-story"),
            vec![
                (Art::Diagram(Diagram::CaroFive), tr!("help-caro-five-title"), tr!("help-caro-five")),
                (Art::Diagram(Diagram::CaroBlocked), tr!("help-caro-blocked-title"), tr!("help-caro-blocked")),
                (Art::Diagram(Diagram::CaroSix), tr!("help-caro-six-title"), tr!("help-caro-six")),
            ],
        ),
        _ => (
            tr!("help-tale"),
            vec![
                (Art::Sparrow, tr!("help-room-title"), tr!("help-room")),
                (Art::Grain(Grain::Paddy), tr!("help-paddy-title"), tr!("help-paddy")),
                (Art::Grain(Grain::Rice), tr!("help-rice-title"), tr!("help-rice")),
                (Art::Icon, tr!("help-sort-title"), tr!("help-sort")),
                (Art::Medal, tr!("help-win-title"), tr!("help-win")),
            ],
        ),
    };
    let step = |(art, title, text): (Art, String, String)| {
        let picture = Drawing::icon(art, 56).middle();
        if matches!(art, Art::Diagram(_)) {
            picture.set_size_request(243, 93);
        }
        (picture.upcast(), title, text)
    };
    (story, steps.into_iter().map(step).collect())
}

fn lesson(game: Game, look: Look) -> gtk::Widget {
    let (story, steps) =
        if game == Game::CoTuong { (tr!("help-co-tuong-story"), co_tuong::steps(look)) } else { illustrated(game) };
    let list = gtk::Box::new(gtk::Orientation::Vertical, 0).classes(&["card", "rows", "steps"]);
    for (picture, title, text) in steps {
        list.append(&stacked!(Horizontal, 14; picture, stacked!(Vertical, 2; label(&title, &["heading"]), paragraph(&text, &[])).wide().middle()));
    }
    page(
        stacked!(Vertical, 8; centred_text(game.title(), &["title-1"]), centred_text(&story, &["faint", "tagline"]), list),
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
        self.tabs.iter().find(|tab| tab.is_active()).inspect(|tab| _ = tab.grab_focus());
    }

    fn enter(&self) {
        // The page is built afresh, since the look of the pieces may have changed.
        self.tabs.iter().for_each(|tab| tab.set_active(false));
        self.tabs.iter().zip(GAMES).for_each(|(tab, game)| tab.set_active(game == self.at_hand.get()));
    }
}
