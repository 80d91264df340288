//! A list whose rows are kept and rewritten, so that live changes cost little and steal no focus.

use std::cell::{Ref, RefCell};

use gtk::prelude::*;

use crate::client::{AnyIntent, Intents};

pub trait Row {
    fn new(intents: &Intents) -> Self;
    fn root(&self) -> &gtk::Box;
}

pub struct Rows<R> {
    pub root: gtk::Box,
    rows: RefCell<Vec<R>>,
    intents: Intents,
}

impl<R: Row> Rows<R> {
    pub fn new(class: &str, intents: &Intents) -> Self {
        let root =
            gtk::Box::builder().orientation(gtk::Orientation::Vertical).valign(gtk::Align::Start).css_classes([class]);
        Self { root: root.build(), rows: RefCell::default(), intents: intents.clone() }
    }

    pub fn show<T>(&self, items: impl IntoIterator<Item = T>, show: impl Fn(&R, T)) {
        let mut rows = self.rows.borrow_mut();
        let mut count = 0;
        for item in items {
            if count == rows.len() {
                rows.push(R::new(&self.intents));
                self.root.append(rows[count].root());
            }
            show(&rows[count], item);
            count += 1;
        }
        for spare in rows.drain(count..) {
            self.root.remove(spare.root());
        }
    }

    pub fn rows(&self) -> Ref<'_, Vec<R>> {
        self.rows.borrow()
    }
}

/// A button in a row, whose meaning changes with what the row shows.
pub struct RowButton {
    pub button: gtk::Button,
    intent: std::rc::Rc<RefCell<Option<AnyIntent>>>,
}

impl RowButton {
    pub fn new(button: gtk::Button, intents: &Intents) -> Self {
        let row_button = Self { button, intent: Default::default() };
        let intents = intents.clone();
        let intent = row_button.intent.clone();
        row_button.button.connect_clicked(move |_| {
            for intent in intent.borrow().iter() {
                intents.send(intent.clone());
            }
        });
        row_button
    }

    /// What a click asks for, and what the button says.
    pub fn label(&self, intent: impl Into<AnyIntent>, text: &str) {
        self.button.set_label(text);
        self.aim(intent, text);
    }

    /// What a click asks for, and what a screen reader calls it.
    pub fn aim(&self, intent: impl Into<AnyIntent>, name: &str) {
        self.intent.replace(Some(intent.into()));
        super::widgets::set_name(&self.button, name);
    }
}
