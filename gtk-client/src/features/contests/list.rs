//! The hall's contests.

use adw::prelude::*;
use hoilang_common::{ContestStatus, ContestSummary};
use hoilang_model::{Aside, Model};

use super::{ContestIntent, telling};
use crate::{
    client::{Intents, OpenPage},
    games,
    i18n::tr,
    ui::{
        View,
        art::{Art, Drawing},
        placeholder::{Lack, Placeholder},
        rows::{Row, RowButton, Rows},
        widgets::*,
        words,
    },
};

pub struct ContestList {
    root: gtk::Widget,
    rows: Rows<ContestRow>,
    note: Placeholder,
    more: gtk::Button,
    intents: Intents,
}

impl ContestList {
    pub fn new(intents: &Intents) -> Self {
        let rows = Rows::new("rows", intents);
        let note = Placeholder::new();
        let more = button(&tr!("earlier-contests"), &["flat"], intents, ContestIntent::ListMore);
        let new = button(&tr!("new-contest"), &["pill", "suggested-action"], intents, OpenPage(Aside::NewContest));
        let content =
            stacked!(Vertical, 10; scrolled_card(&stacked!(Vertical, 0; rows.root, note.root, more)), new.centred());
        Self { root: clamped(&content.classes(&["page"]), 680).upcast(), rows, note, more, intents: intents.clone() }
    }
}

impl View for ContestList {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(list) = model.hall.as_ref().map(|hall| &hall.contests.list) else { return };
        self.rows.show(list.iter().flatten().flat_map(|page| &page.contests), ContestRow::show);
        self.more.set_visible(list.iter().flatten().any(|page| page.next_cursor.is_some()));
        self.note.show(Lack::of(list, |page| page.contests.is_empty().then(|| tr!("no-contests"))));
    }

    fn enter(&self) {
        self.intents.send(ContestIntent::Follow);
    }
}

struct ContestRow {
    root: gtk::Box,
    emblem: Drawing,
    name: gtk::Label,
    kind: gtk::Label,
    stage: gtk::Label,
    open: RowButton,
}

impl Row for ContestRow {
    fn new(intents: &Intents) -> Self {
        let emblem = Drawing::icon(Art::Icon, 44).middle();
        let name = name_label(&["title-4"]);
        let kind = name_label(&["faint", "caption"]);
        let stage = name_label(&["caption"]);
        let open = RowButton::new(gtk::Button::with_label(&tr!("open-button")).middle(), intents);
        let root =
            stacked!(Horizontal, 10; emblem, stacked!(Vertical, 0; name, kind, stage).wide().middle(), open.button);
        Self { root, emblem, name, kind, stage, open }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl ContestRow {
    fn show(&self, contest: &ContestSummary) {
        self.emblem.set_art(games::of(contest.game).emblem());
        self.name.set_text(&contest.name);
        self.kind.set_text(&format!(
            "{} · {}",
            telling::kind(contest),
            words::moment(&contest.created_at).unwrap_or_default()
        ));
        self.stage.set_text(&telling::stage(contest));
        self.open.aim(ContestIntent::Open(contest.id), &tr!("open-named", name = contest.name.as_str()));
        set_class(&self.open.button, "suggested-action", contest.status != ContestStatus::Ended);
    }
}
