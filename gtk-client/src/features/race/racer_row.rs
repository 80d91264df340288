//! One racer's progress.

use gtk::prelude::*;
use hoilang_model::Standing;

use crate::{
    client::Intents,
    i18n::tr,
    ui::{rows::Row, widgets::*, words},
};

pub struct RacerRow {
    pub root: gtk::Box,
    rank: gtk::Label,
    name: PersonLabel,
    count: gtk::Label,
    bar: gtk::ProgressBar,
    note: gtk::Label,
}

impl Row for RacerRow {
    fn new(_: &Intents) -> Self {
        let rank = figure(2, &["faint"]);
        let name = PersonLabel::new(&["heading"]).wide();
        let count = figure(0, &[]);
        let bar = gtk::ProgressBar::new();
        let note = name_label(&["faint", "caption"]);
        let root = stacked!(Vertical, 3; stacked!(Horizontal, 6; rank, name, count), bar, note);
        Self { root, rank, name, count, bar, note }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl RacerRow {
    pub fn show(&self, standing: &Standing, grains: usize, note: Option<String>) {
        self.rank.set_text(&standing.rank.to_string());
        self.name.set_text(&standing.name);
        self.count.set_text(&standing.time_ms.map_or_else(|| format!("{}/{grains}", standing.sorted), words::seconds));
        self.bar.set_fraction(f64::from(standing.sorted) / grains.max(1) as f64);
        set_name(&self.bar, &tr!("progress-of", name = standing.name.as_str()));
        show_text(&self.note, note);
    }
}
