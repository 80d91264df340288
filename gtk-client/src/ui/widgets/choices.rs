//! Controls that show a choice.

use std::{cell::Cell, rc::Rc};

use gtk::{Orientation, glib, prelude::*};

use super::{Styled, set_class};
use crate::client::{AnyIntent, Intents};

/// One of several buttons of which one is down. Orca reads the state of a radio button, but not of GTK 4.8's toggle.
pub fn choice_button(text: &str) -> gtk::ToggleButton {
    let button = gtk::ToggleButton::builder().label(text).accessible_role(gtk::AccessibleRole::Radio).build();
    set_checked(&button, false);
    button.connect_toggled(|button| set_checked(button, button.is_active()));
    button
}

/// The same, for a choice that is down only once the hall has agreed, which [`set_chosen`] shows.
pub fn preset_button(text: &str) -> gtk::Button {
    gtk::Button::builder().label(text).accessible_role(gtk::AccessibleRole::Radio).build()
}

pub fn set_chosen(button: &gtk::Button, chosen: bool) {
    set_class(button, "chosen", chosen);
    set_checked(button, chosen);
}

fn set_checked(button: &impl IsA<gtk::Accessible>, checked: bool) {
    let state = if checked { gtk::AccessibleTristate::True } else { gtk::AccessibleTristate::False };
    button.update_state(&[gtk::accessible::State::Checked(state)]);
}

/// Joined buttons of which one is down.
pub fn toggles<const N: usize>(texts: [String; N]) -> (gtk::Box, [gtk::ToggleButton; N]) {
    let bar = gtk::Box::new(Orientation::Horizontal, 0).classes(&["linked", "toggles"]);
    bar.set_homogeneous(true);
    let buttons = texts.map(|text| choice_button(&text).wide());
    for button in &buttons {
        button.set_group(buttons.first().filter(|first| *first != button));
        bar.append(button);
    }
    (bar, buttons)
}

/// A check box that asks for a change, and is then shown the model's answer.
pub struct Tick {
    pub root: gtk::CheckButton,
    /// What it was last shown, so that showing it is not taken for choosing it.
    known: Rc<Cell<bool>>,
}

impl Tick {
    pub fn new<I: Into<AnyIntent> + 'static>(text: &str, hint: &str, intents: &Intents, intent: fn(bool) -> I) -> Self {
        let root = gtk::CheckButton::builder().label(text).tooltip_text(hint).build();
        let known = Rc::new(Cell::new(false));
        let intents = intents.clone();
        let shown = known.clone();
        root.connect_toggled(move |button| {
            if button.is_active() != shown.get() {
                intents.send(intent(button.is_active()));
            }
        });
        Self { root, known }
    }

    pub fn show(&self, ticked: bool) {
        if self.known.replace(ticked) != ticked || !self.root.is_mapped() {
            self.root.set_active(ticked);
        }
    }
}

/// A switch that asks for a change, and is then shown the model's answer.
pub struct Switch {
    pub root: gtk::Switch,
    asking: glib::SignalHandlerId,
}

impl Switch {
    pub fn new<I: Into<AnyIntent> + 'static>(name: &str, intents: &Intents, intent: fn(bool) -> I) -> Self {
        let root = gtk::Switch::new().middle().named(name);
        let intents = intents.clone();
        let asking = root.connect_active_notify(move |switch| intents.send(intent(switch.is_active())));
        Self { root, asking }
    }

    pub fn show(&self, on: bool) {
        if self.root.is_active() != on {
            self.root.block_signal(&self.asking);
            self.root.set_active(on);
            self.root.unblock_signal(&self.asking);
        }
    }
}
