//! The host's choices for each game.

use std::{cell::RefCell, rc::Rc};

use gtk::prelude::*;
use hoilang_common::{Game, PlayerKind, SettingsMap, protocol::Room};
use serde_json::Value;

use super::{RoomIntent, number_choice::NumberChoice};
use crate::{client::Intents, games, games::Setting, ui::widgets::*};

pub struct RoomSettings {
    pub root: gtk::Box,
    numbers: Vec<Rc<NumberChoice>>,
    picks: Vec<Pick>,
}

impl RoomSettings {
    pub fn new(game: Game, intents: &Intents) -> Self {
        let root = gtk::Box::new(gtk::Orientation::Vertical, 10).classes(&["card", "padded"]);
        let mut numbers = Vec::new();
        let mut picks = Vec::new();
        for setting in games::of(game).settings() {
            match setting {
                Setting::Number { key, title, range, presets } => {
                    let choice = NumberChoice::new(key, &title, range, presets, intents);
                    root.append(&choice.root);
                    numbers.push(choice);
                }
                Setting::Pick { key, options } => {
                    let pick = Pick::new(key, options, intents);
                    root.append(&pick.root);
                    picks.push(pick);
                }
            }
        }
        Self { root, numbers, picks }
    }

    pub fn show(&self, room: &Room, editable: bool) {
        // A ghost races on its own deal.
        let has_ghost = room.players.iter().any(|player| player.kind() == PlayerKind::Ghost);
        for choice in &self.numbers {
            choice.show(&room.settings, editable && !(has_ghost && choice.key == "grains"));
        }
        for pick in &self.picks {
            pick.show(&room.settings, editable);
        }
    }
}

/// One of a few alternatives, each explained in a line.
struct Pick {
    root: gtk::Box,
    key: &'static str,
    options: Vec<(Value, gtk::CheckButton)>,
    /// The room's value, so that showing it is not taken for choosing it.
    shown: Rc<RefCell<Value>>,
}

impl Pick {
    fn new(key: &'static str, options: impl IntoIterator<Item = (Value, String)>, intents: &Intents) -> Self {
        let mut pick =
            Self { root: gtk::Box::new(gtk::Orientation::Vertical, 0), key, options: Vec::new(), shown: Rc::default() };
        for (value, text) in options {
            let radio = gtk::CheckButton::builder().child(&paragraph(&text, &[]).wide()).build().named(&text);
            radio.set_group(pick.options.first().map(|(_, first)| first));
            let intents = intents.clone();
            let shown = pick.shown.clone();
            let chosen = value.clone();
            radio.connect_toggled(move |radio| {
                if radio.is_active() && *shown.borrow() != chosen {
                    intents.send(RoomIntent::Configure(SettingsMap::from_iter([(key.to_owned(), chosen.clone())])));
                }
            });
            pick.root.append(&radio);
            pick.options.push((value, radio));
        }
        pick
    }

    fn show(&self, settings: &SettingsMap, editable: bool) {
        let usual = self.options.first().map(|(value, _)| value);
        let current = settings.get(self.key).or(usual).cloned().unwrap_or_default();
        self.shown.replace(current.clone());
        for (value, radio) in &self.options {
            radio.set_active(*value == current);
            radio.set_visible(editable || *value == current);
        }
    }
}
