//! About. It is a page of its own, because libadwaita's speaks only the desktop's language.

use gtk::prelude::*;

use crate::{
    i18n::tr,
    ui::{
        View,
        art::{Art, Drawing},
        widgets::*,
    },
};

pub struct About(gtk::Widget);

impl About {
    pub fn new() -> Self {
        let section =
            |title: String, text: String| stacked!(Vertical, 4; label(&title, &["heading"]), paragraph(&text, &[]));
        let story = stacked!(Vertical, 14;
            paragraph(&tr!("about-what"), &[]),
            section(tr!("about-traditions"), tr!("about-tale")),
            section(tr!("about-art-title"), tr!("about-art")),
            section(tr!("about-makers-title"), tr!("about-makers")),
            section(tr!("about-licence-title"), format!("{}\n{}", tr!("about-licence"), tr!("about-libraries"))),
        );
        let content = stacked!(Vertical, 10;
            Drawing::icon(Art::Icon, 96),
            centred_text("Hội Làng", &["brand"]),
            label(&tr!("version", version = env!("CARGO_PKG_VERSION")), &["badge"]).centred(),
            story.classes(&["card", "padded", "spaced"]),
        );
        let root = page(content, 640);
        scroll_by_keys(&root);
        Self(root)
    }
}

impl View for About {
    fn root(&self) -> gtk::Widget {
        self.0.clone()
    }
}
