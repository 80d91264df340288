//! The line below the board that tells what is happening. In a guided game it is Tấm's.

use gtk::prelude::*;

use crate::{
    i18n::tr,
    ui::{
        art::{Art, Drawing, Mood},
        widgets::{Styled, paragraph, set_class, stacked},
    },
};

pub struct Narrator {
    pub root: gtk::Box,
    tam: Drawing,
    text: gtk::Label,
    pub go_on: gtk::Button,
}

impl Narrator {
    pub fn new() -> Self {
        let tam = Drawing::icon(Art::Tam(Mood::Glad), 76).middle();
        let text = paragraph("", &["heading"]).wide();
        // GTK would otherwise keep height enough for it at one letter to a line.
        text.set_width_chars(16);
        let go_on = gtk::Button::with_label(&tr!("guide-go-on")).classes(&["suggested-action"]).middle();
        Self { root: stacked!(Horizontal, 8; tam, text, go_on).classes(&["narrator"]), tam, text, go_on }
    }

    /// It `waits` for the player to have read it.
    pub fn say(&self, text: &str, is_guided: bool, waits: bool) {
        set_class(&self.root, "guided", is_guided);
        self.tam.set_visible(is_guided);
        self.text.set_text(text);
        self.go_on.set_visible(waits);
    }
}
