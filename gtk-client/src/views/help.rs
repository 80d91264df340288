//! How to play each game.

use std::cell::Cell;

use adw::prelude::*;
use hoilang_common::{Game, race::Grain};

use super::{View, widgets::*};
use crate::{
    art::{Art, Diagram, Drawing},
    i18n::tr,
    model::Model,
};

const GAMES: [Game; 3] = [Game::NhatThoc, Game::OAnQuan, Game::Caro];

pub struct Help {
    root: gtk::Widget,
    tabs: [gtk::ToggleButton; 3],
    /// The game at hand, whose page opens first.
    at_hand: Cell<Game>,
}

impl Help {
    pub fn new() -> Self {
        let ((bar, tabs), stage) = (toggles(GAMES.map(|game| game.title().to_owned())), adw::Bin::new().tall());
        for (tab, game) in tabs.iter().zip(GAMES) {
            let stage = stage.clone();
            tab.connect_toggled(move |tab| {
                if tab.is_active() {
                    stage.set_child(Some(&lesson(game)));
                }
            });
        }
        let root = stacked!(Vertical, 0; clamped(&bar, 480).classes(&["tabs"]), stage).upcast();
        Self { root, tabs, at_hand: Game::NhatThoc.into() }
    }
}

fn lesson(game: Game) -> gtk::Widget {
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
    let list = gtk::Box::new(gtk::Orientation::Vertical, 0).classes(&["card", "rows", "steps"]);
    for (art, title, text) in steps {
        let picture = Drawing::icon(art, 56).middle();
        if matches!(art, Art::Diagram(_)) {
            picture.set_size_request(243, 93);
        }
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
    }

    fn enter(&self) {
        self.tabs.iter().zip(GAMES).for_each(|(tab, game)| tab.set_active(game == self.at_hand.get()));
    }
}
