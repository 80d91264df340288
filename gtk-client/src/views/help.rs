//! How to play.

use gtk::prelude::*;
use hoilang_common::race::Grain;

use super::{View, widgets::*};
use crate::{
    art::{Art, Drawing},
    i18n::tr,
};

pub struct Help(gtk::Widget);

impl Help {
    pub fn new() -> Self {
        let steps = stacked!(Vertical, 0;
            step(Art::Sparrow, &tr!("help-room-title"), &tr!("help-room")),
            step(Art::Grain(Grain::Paddy), &tr!("help-paddy-title"), &tr!("help-paddy")),
            step(Art::Grain(Grain::Rice), &tr!("help-rice-title"), &tr!("help-rice")),
            step(Art::Icon, &tr!("help-sort-title"), &tr!("help-sort")),
            step(Art::Medal, &tr!("help-win-title"), &tr!("help-win")),
        );
        let content = stacked!(Vertical, 8;
            centred_text("Tấm nhặt thóc", &["title-1"]),
            centred_text(&tr!("help-tale"), &["faint", "tagline"]),
            steps.classes(&["card", "rows", "steps"]),
        );
        Self(page(content, 720))
    }
}

fn step(art: Art, title: &str, text: &str) -> gtk::Box {
    let words = stacked!(Vertical, 2; label(title, &["heading"]), paragraph(text, &[]));
    stacked!(Horizontal, 14; Drawing::icon(art, 56).middle(), words.wide().middle())
}

impl View for Help {
    fn root(&self) -> gtk::Widget {
        self.0.clone()
    }
}
