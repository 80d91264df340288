//! One of a few alternatives, each explained in a line.

use std::{cell::RefCell, rc::Rc};

use gtk::prelude::*;
use hoilang_common::SettingsMap;
use serde_json::Value;

use super::Configure;
use crate::ui::widgets::*;

pub struct Pick {
    pub root: gtk::Box,
    pub key: &'static str,
    options: Vec<(Value, gtk::CheckButton)>,
    /// The room's value, so that showing it is not taken for choosing it.
    shown: Rc<RefCell<Value>>,
}

impl Pick {
    pub fn new(key: &'static str, options: impl IntoIterator<Item = (Value, String)>, configure: &Configure) -> Self {
        let mut pick =
            Self { root: gtk::Box::new(gtk::Orientation::Vertical, 0), key, options: Vec::new(), shown: Rc::default() };
        for (value, text) in options {
            let radio = gtk::CheckButton::builder().child(&paragraph(&text, &[]).wide()).build().named(&text);
            radio.set_group(pick.options.first().map(|(_, first)| first));
            let configure = configure.clone();
            let shown = pick.shown.clone();
            let chosen = value.clone();
            radio.connect_toggled(move |radio| {
                if radio.is_active() && *shown.borrow() != chosen {
                    configure(SettingsMap::from_iter([(key.to_owned(), chosen.clone())]));
                }
            });
            pick.root.append(&radio);
            pick.options.push((value, radio));
        }
        pick
    }

    pub fn show(&self, settings: &SettingsMap, editable: bool) {
        let usual = self.options.first().map(|(value, _)| value);
        let current = settings.get(self.key).or(usual).cloned().unwrap_or_default();
        self.shown.replace(current.clone());
        for (value, radio) in &self.options {
            radio.set_active(*value == current);
            radio.set_visible(editable || *value == current);
        }
    }
}
