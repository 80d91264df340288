//! Telling a screen reader what has happened.
//!
//! GTK 4.8 has no call for this. The words go into a status label, which can be read at any time, and for a
//! moment into the description of whatever has the focus, because that is a change which Orca speaks.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc, time::Duration};

use gtk::{accessible::Property, glib, prelude::*};

use crate::ui::widgets::*;

/// News that comes within this time is said together, and after the focus has settled.
const GATHERING: Duration = Duration::from_millis(120);
const LENT_FOR: Duration = Duration::from_secs(2);

/// In the order in which they are said. Later news of a topic replaces what has not been said yet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Screen,
    State,
    Notice,
    Passing,
}

#[derive(Clone)]
pub struct Announcer {
    pub label: gtk::Label,
    waiting: Rc<RefCell<BTreeMap<Topic, String>>>,
}

impl Announcer {
    pub fn new() -> Self {
        let label = gtk::Label::builder().accessible_role(gtk::AccessibleRole::Status).opacity(0.0).can_target(false);
        let label = label.ellipsize(gtk::pango::EllipsizeMode::End).max_width_chars(1).build().centred().middle();
        Self { label, waiting: Rc::default() }
    }

    pub fn say(&self, topic: Topic, text: &str) {
        let mut waiting = self.waiting.borrow_mut();
        if waiting.is_empty() {
            let announcer = self.clone();
            glib::timeout_add_local_once(GATHERING, move || announcer.speak());
        }
        if topic == Topic::Screen {
            waiting.remove(&Topic::State);
        }
        waiting.insert(topic, text.to_owned());
    }

    fn speak(&self) {
        let text = self.waiting.take().into_values().collect::<Vec<_>>().join("\n");
        self.label.set_text(&text);
        set_name(&self.label, &text);
        let Some(focus) = self.label.root().and_then(|root| root.focus()) else { return };
        // A text box's focus is on a part of it that a screen reader does not see.
        let focus = focus.parent().filter(|_| focus.is::<gtk::Text>()).unwrap_or(focus);
        focus.update_property(&[Property::Description(&text)]);
        let label = self.label.clone();
        glib::timeout_add_local_once(LENT_FOR, move || {
            if label.text() == text || !focus.has_focus() {
                focus.reset_property(gtk::AccessibleProperty::Description);
            }
        });
    }
}
