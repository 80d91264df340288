//! A racer's own place, time and improvement.

use gtk::prelude::*;
use hoilang_model::Achievement;

use crate::{
    i18n::tr,
    ui::{
        widgets::{Styled, centred_text, set_class, stacked},
        words,
    },
};

pub struct OwnResult {
    pub root: gtk::Box,
    place: Figure,
    time: Figure,
    best: Figure,
}

struct Figure {
    root: gtk::Box,
    title: gtk::Label,
    value: gtk::Label,
}

impl OwnResult {
    pub fn new() -> Self {
        let [place, time, best] = [(); 3].map(|()| Figure::new());
        let root = stacked!(Horizontal, 8; place.root, time.root, best.root);
        root.set_homogeneous(true);
        Self { root, place, time, best }
    }

    /// `place` is the racer's, of how many.
    pub fn show(&self, own: &Achievement<'_>, place: Option<(u64, u64)>) {
        self.place.root.set_visible(place.is_some());
        let title = if own.is_daily() { tr!("my-place-today") } else { tr!("my-place") };
        self.place.show(&title, &place.map(|(place, of)| format!("{place}/{of}")).unwrap_or_default());

        let grains = own.grains();
        let title = if own.placing.time_ms.is_some() { tr!("my-time") } else { tr!("my-grains") };
        self.time.show(&title, &words::showing(own.placing, grains));

        let gain = own.gain_ms().filter(|&gain| gain > 0);
        let is_first = own.placing.time_ms.is_some() && own.placing.best_ms.is_none();
        set_class(&self.best.root, "record", gain.is_some() || is_first);
        match (gain, own.placing.best_ms) {
            (Some(gain), _) => {
                self.best.show(&tr!("beaten-best"), &tr!("faster-by", time = words::race_time(gain.unsigned_abs())));
            }
            (None, Some(best)) => self.best.show(&tr!("my-best", grains = grains), &words::race_time(best)),
            (None, None) => {
                self.best
                    .show(&tr!("my-best", grains = grains), &if is_first { tr!("first-best") } else { tr!("no-best") });
            }
        }
    }

    /// For a screen reader.
    pub fn news(&self) -> String {
        let shown = [&self.place, &self.time, &self.best].into_iter().filter(|figure| figure.root.is_visible());
        shown.map(|figure| format!("{} {}\n", figure.title.text(), figure.value.text())).collect()
    }
}

impl Figure {
    fn new() -> Self {
        let title = centred_text("", &["faint", "caption"]);
        let value = centred_text("", &["title-3", "numeric"]);
        Self { root: stacked!(Vertical, 0; title, value).classes(&["card", "figure"]), title, value }
    }

    fn show(&self, title: &str, value: &str) {
        self.title.set_text(title);
        self.value.set_text(value);
    }
}
