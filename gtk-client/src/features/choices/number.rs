//! One of the host's settings: a few usual values, and a box for any other.

use std::{cell::Cell, ops::RangeInclusive, rc::Rc};

use gtk::{glib, prelude::*};
use hoilang_common::SettingsMap;

use super::Configure;
use crate::{i18n::tr, ui::widgets::*};

/// What the box holds while nothing has been chosen. Where it is a preset, it is a choice too.
const UNSET: u32 = 0;

pub struct NumberChoice {
    pub root: gtk::Box,
    pub key: &'static str,
    range: RangeInclusive<u32>,
    presets: Vec<(u32, gtk::Button)>,
    bar: gtk::Box,
    spin: gtk::SpinButton,
    /// The value, for those who may not change it.
    reading: gtk::Label,
    configure: Configure,
    /// The room's value, or the one last asked for.
    value: Cell<u32>,
    /// The hall has yet to echo `value`, so its echoes of earlier changes are stale.
    awaiting_echo: Cell<bool>,
}

impl NumberChoice {
    pub fn new(
        key: &'static str,
        title: &str,
        range: RangeInclusive<u32>,
        presets: [(u32, String); 5],
        configure: &Configure,
    ) -> Rc<Self> {
        let spin = gtk::SpinButton::with_range(UNSET.into(), (*range.end()).into(), 1.0).named(title);
        spin.set_width_chars(5);
        let bar = gtk::Box::builder().homogeneous(true).build().classes(&["linked", "toggles"]);
        let reading = label("", &["heading"]);
        let presets = presets.map(|(value, text)| (value, preset_button(&text).named(&format!("{title}: {text}"))));
        let root =
            stacked!(Vertical, 6; stacked!(Horizontal, 8; paragraph(title, &["heading"]).wide(), reading, spin), bar);
        let choice = Rc::new(Self {
            root,
            key,
            range,
            presets: presets.into(),
            bar,
            spin,
            reading,
            configure: configure.clone(),
            value: UNSET.into(),
            awaiting_echo: false.into(),
        });
        choice.listen();
        choice
    }

    fn listen(self: &Rc<Self>) {
        for &(value, ref button) in &self.presets {
            self.bar.append(button);
            button.connect_clicked(glib::clone!(
                #[weak(rename_to = choice)]
                self,
                move |_| choice.spin.set_value(value.into())
            ));
        }
        let blank = !self.range.contains(&UNSET);
        self.spin.connect_output(move |spin| {
            let unset = blank && spin.value() == f64::from(UNSET);
            if unset {
                spin.set_text("");
            }
            unset.into()
        });
        self.spin.connect_value_changed(glib::clone!(
            #[weak(rename_to = choice)]
            self,
            move |spin| {
                let value = spin.value() as u32;
                let allowed =
                    choice.range.contains(&value) || choice.presets.iter().any(|(preset, _)| *preset == value);
                if value != choice.value.get() && !allowed {
                    spin.set_value((*choice.range.start()).into());
                } else {
                    choice.choose(value);
                }
            }
        ));
        // A typed number counts at once, since Start may be unable to take the focus from the box.
        self.spin.connect_changed(glib::clone!(
            #[weak(rename_to = choice)]
            self,
            move |spin| {
                if let Some(typed) = spin.text().parse().ok().filter(|typed| choice.range.contains(typed)) {
                    choice.choose(typed);
                }
            }
        ));
    }

    fn choose(&self, value: u32) {
        if self.value.replace(value) != value {
            self.awaiting_echo.set(true);
            (self.configure)(SettingsMap::from_iter([(self.key.to_owned(), value.into())]));
        }
    }

    pub fn show(&self, settings: &SettingsMap, editable: bool) {
        let chosen = settings.get(self.key).and_then(|value| u32::try_from(value.as_u64()?).ok());
        let value = chosen.unwrap_or(UNSET);
        if value == self.value.get() || !editable || !self.root.is_mapped() {
            self.awaiting_echo.set(false);
        }
        if !self.awaiting_echo.get() && self.value.replace(value) != value {
            self.spin.set_value(value.into());
        }
        for (preset, button) in &self.presets {
            set_chosen(button, *preset == value);
        }
        self.bar.set_visible(editable);
        self.spin.set_visible(editable);
        let preset = self.presets.iter().find(|(preset, _)| *preset == value).and_then(|(_, button)| button.label());
        let reading =
            chosen.map_or_else(|| tr!("not-chosen"), |value| preset.map_or_else(|| value.to_string(), Into::into));
        show_text(&self.reading, (!editable).then_some(reading));
    }
}
