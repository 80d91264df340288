//! The host's choices for each game.

use std::{cell::RefCell, rc::Rc};

use gtk::prelude::*;
use hoilang_common::{
    Game, caro,
    protocol::{Room, SettingsMap},
    race::{GRAINS, SECONDS},
    turn::{BASE_SECONDS, INCREMENT_SECONDS},
};
use serde_json::Value;

use super::{choice::Choice, widgets::*, words};
use crate::{
    i18n::tr,
    intent::{HallIntent, Intents},
};

pub struct RoomSettings {
    pub root: gtk::Box,
    numbers: Vec<Rc<Choice>>,
    picks: Vec<Pick>,
}

impl RoomSettings {
    pub fn new(game: Game, intents: &Intents) -> Self {
        let plain = |values: [u32; 5]| values.map(|value| (value, value.to_string()));
        let times = |values: [u32; 5]| {
            values.map(|seconds| (seconds, if seconds == 0 { tr!("no-clock") } else { words::clock(seconds.into()) }))
        };
        let mut numbers = match game {
            Game::NhatThoc => vec![
                Choice::new("grains", &tr!("grains"), GRAINS, plain([10, 20, 50, 100, 200]), intents),
                Choice::new("seconds", &tr!("seconds"), SECONDS, times([30, 60, 120, 300, 600]), intents),
            ],
            _ => vec![
                Choice::new(
                    "base_seconds",
                    &tr!("base-seconds"),
                    BASE_SECONDS,
                    times([0, 180, 300, 600, 1200]),
                    intents,
                ),
                Choice::new(
                    "increment_seconds",
                    &tr!("increment-seconds"),
                    INCREMENT_SECONDS,
                    plain([0, 2, 5, 10, 30]),
                    intents,
                ),
            ],
        };
        let picks = match game {
            Game::Caro => {
                numbers.push(Choice::new(
                    "size",
                    &tr!("board-size"),
                    caro::SIZES,
                    plain([10, 15, 20, 25, 30]),
                    intents,
                ));
                vec![Pick::new(
                    "rule",
                    caro::Rule::ALL.iter().map(|&rule| (<&str>::from(rule).into(), words::caro_rule(rule))),
                    intents,
                )]
            }
            Game::OAnQuan => vec![
                Pick::new("mandarin_value", [5, 10].map(|value| (value.into(), words::mandarin_value(value))), intents),
                Pick::new(
                    "young_mandarin",
                    [false, true].map(|young| (young.into(), words::young_mandarin(young))),
                    intents,
                ),
            ],
            _ => Vec::new(),
        };
        let root = gtk::Box::new(gtk::Orientation::Vertical, 10).classes(&["card", "padded"]);
        numbers
            .iter()
            .map(|choice| &choice.root)
            .chain(picks.iter().map(|pick| &pick.root))
            .for_each(|part| root.append(part));
        Self { root, numbers, picks }
    }

    pub fn show(&self, room: &Room, editable: bool) {
        // A ghost races on its own deal.
        let has_ghost = room.players.iter().any(|player| player.computer == Some(0));
        for choice in &self.numbers {
            choice.show(&room.settings, editable && !(has_ghost && choice.key == "grains"));
        }
        self.picks.iter().for_each(|pick| pick.show(&room.settings, editable));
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
            let (intents, shown, chosen) = (intents.clone(), pick.shown.clone(), value.clone());
            radio.connect_toggled(move |radio| {
                if radio.is_active() && *shown.borrow() != chosen {
                    intents.send(HallIntent::Configure(SettingsMap::from_iter([(key.to_owned(), chosen.clone())])));
                }
            });
            pick.root.append(&radio);
            pick.options.push((value, radio));
        }
        pick
    }

    fn show(&self, settings: &SettingsMap, editable: bool) {
        let current = settings.get(self.key).cloned().unwrap_or_default();
        self.shown.replace(current.clone());
        for (value, radio) in &self.options {
            radio.set_active(*value == current);
            radio.set_visible(editable || *value == current);
        }
    }
}
