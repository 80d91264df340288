//! Controls for a game's settings, wherever they are chosen.

mod number;
mod pick;

use std::rc::Rc;

use gtk::prelude::*;
use hoilang_common::SettingsMap;
use number::NumberChoice;
use pick::Pick;

use crate::{games::Setting, ui::widgets::*};

/// Asks for these settings to be changed.
type Configure = Rc<dyn Fn(SettingsMap)>;

/// A card with a control for each setting.
pub struct Choices {
    pub root: gtk::Box,
    numbers: Vec<Rc<NumberChoice>>,
    picks: Vec<Pick>,
}

impl Choices {
    pub fn new(settings: Vec<Setting>, configure: impl Fn(SettingsMap) + 'static) -> Self {
        let configure: Configure = Rc::new(configure);
        let root = gtk::Box::new(gtk::Orientation::Vertical, 10).classes(&["card", "padded"]);
        let mut numbers = Vec::new();
        let mut picks = Vec::new();
        for setting in settings {
            match setting {
                Setting::Number { key, title, range, presets } => {
                    let choice = NumberChoice::new(key, &title, range, presets, &configure);
                    root.append(&choice.root);
                    numbers.push(choice);
                }
                Setting::Pick { key, options } => {
                    let pick = Pick::new(key, options, &configure);
                    root.append(&pick.root);
                    picks.push(pick);
                }
            }
        }
        Self { root, numbers, picks }
    }

    pub fn show(&self, settings: &SettingsMap, is_editable: impl Fn(&str) -> bool) {
        for choice in &self.numbers {
            choice.show(settings, is_editable(choice.key));
        }
        for pick in &self.picks {
            pick.show(settings, is_editable(pick.key));
        }
    }
}
