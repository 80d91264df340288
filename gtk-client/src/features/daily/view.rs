//! Today's leaderboard.

use gtk::prelude::*;
use hoilang_model::Model;

use super::{
    DailyIntent,
    rows::{TimeRow, standing, streak},
};
use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        View,
        placeholder::{Lack, Placeholder},
        rows::Rows,
        widgets::{Styled, button, centred_text, clamped, scroll_by_keys, scrolled, show_text, stacked},
        words,
    },
};

pub struct DailyView {
    root: gtk::Widget,
    date: gtk::Label,
    streak: gtk::Label,
    standing: gtk::Label,
    rows: Rows<TimeRow>,
    note: Placeholder,
    play: gtk::Button,
    intents: Intents,
}

impl DailyView {
    pub fn new(intents: &Intents) -> Self {
        let date = centred_text("", &["title-1"]);
        let streak = centred_text("", &["streak"]).centred();
        let standing = centred_text("", &["heading"]);
        let rows = Rows::new("rows", intents);
        let note = Placeholder::new();
        let list = scrolled(&stacked!(Vertical, 0; rows.root, note.root)).classes(&["card"]);
        list.set_overflow(gtk::Overflow::Hidden);
        let play = button("", &["pill", "suggested-action"], intents, DailyIntent::Play).centred();
        let root = clamped(&stacked!(Vertical, 10; date, streak, standing, list, play).classes(&["page"]), 560);
        scroll_by_keys(&root);
        Self { root: root.upcast(), date, streak, standing, rows, note, play, intents: intents.clone() }
    }
}

impl View for DailyView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        let own = model.own_daily();
        let board = model.daily.iter().flatten().next();
        show_text(&self.date, board.map(|board| words::date(&board.date)));
        show_text(&self.streak, streak(own.as_ref()));
        self.standing.set_text(&standing(own.as_ref()));
        let top = board.map(|board| board.entries.as_slice()).unwrap_or_default();
        let below = own.as_ref().and_then(|own| own.entry.as_ref()).filter(|mine| !top.contains(mine));
        self.rows.show(top.iter().chain(below), |row, entry| row.show(entry, &hall.me.name));
        self.note.show(match &model.daily {
            None => Some(Lack::Loading),
            Some(Err(failure)) => Some(Lack::Failed(failure.clone())),
            Some(Ok(_)) => top.is_empty().then(|| Lack::Empty(tr!("daily-empty"))),
        });
        self.play.set_label(&if own.is_some_and(|own| own.tried) { tr!("daily-practise") } else { tr!("daily-play") });
    }

    fn enter(&self) {
        self.intents.send(DailyIntent::Refresh);
    }

    fn take_focus(&self) {
        self.play.grab_focus();
    }

    fn news(&self, _: &Model) -> Option<String> {
        Some(format!("{}\n{}", self.standing.text(), self.streak.text()))
    }
}
