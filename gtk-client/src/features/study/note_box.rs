//! The note on the position in sight, to read and to write.

use std::{cell::Cell, rc::Rc};

use gtk::{gdk::Key, glib, prelude::*};
use hoilang_common::record::NodeId;
use hoilang_model::Study;

use super::StudyIntent;
use crate::{client::Intents, i18n::tr, ui::widgets::*};

pub struct NoteBox {
    pub root: gtk::Overlay,
    buffer: gtk::TextBuffer,
    node: Rc<Cell<NodeId>>,
    typing: glib::SignalHandlerId,
    /// The note as the model last had it. While that stays the same, the box may be ahead of it.
    known: Cell<String>,
}

impl NoteBox {
    pub fn new(intents: &Intents, leave: impl Fn() + 'static) -> Self {
        let text = gtk::TextView::builder()
            .wrap_mode(gtk::WrapMode::WordChar)
            .accepts_tab(false)
            .build()
            .classes(&["tree"])
            .named(&tr!("note"));
        let buffer = text.buffer();
        let scroller = scrolled_card(&text);
        scroller.set_vexpand(false);
        scroller.set_min_content_height(44);
        scroller.set_max_content_height(150);
        scroller.set_propagate_natural_height(true);
        let prompt = label(&tr!("note-prompt"), &["faint", "prompt"]);
        prompt.set_valign(gtk::Align::Start);
        prompt.set_can_target(false);
        let root = gtk::Overlay::builder().child(&scroller).build();
        root.add_overlay(&prompt);
        root.add_controller(unused_keys(leave));
        buffer.connect_changed(move |buffer| prompt.set_visible(buffer.char_count() == 0));
        let node = Rc::<Cell<NodeId>>::default();
        let (typed_at, intents) = (node.clone(), intents.clone());
        let typing = buffer.connect_changed(move |buffer| {
            intents.send(StudyIntent::Note(
                typed_at.get(),
                buffer.text(&buffer.start_iter(), &buffer.end_iter(), false).into(),
            ));
        });
        Self { root, buffer, node, typing, known: Cell::default() }
    }

    pub fn show(&self, study: &Study) {
        self.root.set_visible(study.attempt.is_none());
        let note = &study.tree()[study.at()].comment;
        let has_moved = self.node.replace(study.at()) != study.at();
        let has_changed = self.known.replace(note.clone()) != *note;
        if has_moved || (has_changed && !study.is_noting()) {
            self.buffer.block_signal(&self.typing);
            self.buffer.set_text(note);
            self.buffer.unblock_signal(&self.typing);
        }
    }
}

/// Hears the keys that the text has no use for. One undo too many must not go on to take moves out of the game.
fn unused_keys(leave: impl Fn() + 'static) -> gtk::EventControllerKey {
    let keys = gtk::EventControllerKey::new();
    keys.connect_key_pressed(move |_, key, _, held| match key {
        Key::Escape => {
            leave();
            glib::Propagation::Stop
        }
        Key::z | Key::Z if is_shortcut(held) => glib::Propagation::Stop,
        _ => glib::Propagation::Proceed,
    });
    keys
}
