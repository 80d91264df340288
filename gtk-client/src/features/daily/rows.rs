//! What the day's card and its page share: a finisher's row, and the player's own standing.

use gtk::prelude::*;
use hoilang_common::api::{DailyEntry, OwnDaily};

use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        rows::Row,
        widgets::{PersonLabel, Styled, figure, rank_label, set_class, show_rank, stacked},
        words,
    },
};

pub struct TimeRow {
    root: gtk::Box,
    rank: gtk::Label,
    name: PersonLabel,
    time: gtk::Label,
}

impl Row for TimeRow {
    fn new(_: &Intents) -> Self {
        let rank = rank_label();
        let name = PersonLabel::new(&["heading"]).wide();
        let time = figure(0, &[]);
        Self { root: stacked!(Horizontal, 8; rank, name, time).classes(&["slim"]), rank, name, time }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl TimeRow {
    pub fn show(&self, entry: &DailyEntry, me: &str) {
        show_rank(&self.rank, Some(entry.rank));
        self.name.set_text(&entry.name);
        self.time.set_text(&words::race_time(entry.ms));
        set_class(&self.root, "mine", entry.name == me);
    }
}

pub fn streak(own: Option<&OwnDaily>) -> Option<String> {
    own.filter(|own| own.streak > 0).map(|own| tr!("daily-streak", count = own.streak))
}

pub fn standing(own: Option<&OwnDaily>) -> String {
    match own.filter(|own| own.tried).map(|own| &own.entry) {
        None => tr!("daily-terms"),
        Some(None) => tr!("daily-tomorrow"),
        Some(Some(entry)) => tr!("daily-mine", rank = entry.rank, time = words::race_time(entry.ms)),
    }
}
