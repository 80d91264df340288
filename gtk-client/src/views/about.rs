//! About. It is a page of its own, because libadwaita's speaks only the desktop's language.

use gtk::prelude::*;

use super::{View, widgets::*};
use crate::{
    art::{Art, Drawing},
    i18n::tr,
};

pub struct About(gtk::Widget);

impl About {
    pub fn new() -> Self {
        let story = stacked!(Vertical, 12;
            paragraph(&tr!("about-what"), &[]),
            paragraph(&tr!("about-tale"), &[]),
            paragraph(&tr!("about-licence"), &["faint"]),
        );
        let content = stacked!(Vertical, 10;
            Drawing::icon(Art::Icon, 128),
            centred_text("Hội Làng", &["brand"]),
            label(&tr!("version", version = env!("CARGO_PKG_VERSION")), &["badge"]).centred(),
            story.classes(&["card", "padded", "spaced"]),
        );
        Self(page(content, 540))
    }
}

impl View for About {
    fn root(&self) -> gtk::Widget {
        self.0.clone()
    }
}
