//! The day's deal at a glance, on the home screen and in the lobby.

use gtk::prelude::*;
use hoilang_model::Model;

use super::{
    DailyIntent,
    rows::{TimeRow, standing, streak},
};
use crate::{
    client::{AnyIntent, Intents},
    i18n::tr,
    ui::{
        art::{Art, Drawing},
        rows::Rows,
        widgets::{Styled, button, label, paragraph, set_class, show_text, stacked},
    },
};

const LEADERS: usize = 3;

pub struct DailyCard {
    pub root: gtk::Box,
    streak: gtk::Label,
    standing: gtk::Label,
    leaders: Rows<TimeRow>,
    go: gtk::Button,
    intents: Intents,
}

impl DailyCard {
    pub fn new(intents: &Intents, go: impl Into<AnyIntent>) -> Self {
        let streak = label("", &["streak"]);
        streak.set_halign(gtk::Align::Start);
        let title = stacked!(Vertical, 2; label(&tr!("daily"), &["heading"]), streak).middle();
        let standing = paragraph("", &["faint", "caption"]).tall();
        let leaders = Rows::new("leaders", intents);
        let go = button("", &[], intents, go);
        let head = stacked!(Horizontal, 8; Drawing::icon(Art::Icon, 36).middle(), title);
        let root = stacked!(Vertical, 6; head, leaders.root, standing, go).classes(&["card", "daily"]);
        root.set_vexpand(false);
        Self { root, streak, standing, leaders, go, intents: intents.clone() }
    }

    pub fn refresh(&self) {
        self.intents.send(DailyIntent::Refresh);
    }

    pub fn show(&self, model: &Model) {
        let own = model.own_daily();
        let me = model.hall.as_ref().map_or(&model.name, |hall| &hall.me.name);
        let entries = model.daily.iter().flatten().flat_map(|board| &board.entries);
        self.leaders.show(entries.take(LEADERS), |row, entry| row.show(entry, me));
        show_text(&self.streak, streak(own.as_ref()));
        self.standing.set_text(&standing(own.as_ref()));
        let has_tried = own.is_some_and(|own| own.tried);
        self.go.set_label(&if has_tried { tr!("daily-show") } else { tr!("daily-play") });
        set_class(&self.go, "waiting", !has_tried);
    }
}
