//! Passwords that have just been made, and saving them as slips to print.

use std::rc::Rc;

use adw::prelude::*;
use hoilang_common::api::Pupil;
use hoilang_model::{Model, Screen};

use crate::{
    client::{Client, Done, Intent, Intents},
    features::printing,
    i18n::tr,
    ui::{
        View,
        rows::{Row, Rows},
        widgets::*,
    },
};

#[derive(Clone)]
struct SaveSlips;

impl Intent for SaveSlips {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        let slips = client
            .hall(|hall| hall.keeping.slips.as_ref().map(|slips| (slips.group.clone(), slips.enrolment.slips.clone())));
        let Some((group, Some(page))) = slips.flatten() else { return Ok(()) };
        let name = format!("{} {group}", tr!("slips-title"));
        let Some(path) = printing::choose_file(client, &tr!("slips-title"), &name, "html").await else { return Ok(()) };
        printing::save_and_open(client, path, page.into(), 0o600).await?;
        client.change_hall(|hall| hall.keeping.slips.as_mut().map(|slips| slips.is_saved = true));
        Ok(())
    }
}

/// Slips that a match has covered are shown again first, since nobody has agreed to lose them.
pub async fn may_leave(client: &Client) -> bool {
    if client.hall(|hall| hall.keeping.slips.as_ref().is_some_and(|slips| !slips.is_saved)) == Some(true) {
        if client.screen() != Screen::Slips {
            client.change(|model| model.aside = Some(hoilang_model::Aside::Slips));
            return false;
        }
        if !client.dialogs.is_sure(tr!("slips-unsaved-heading"), tr!("slips-unsaved-body"), tr!("slips-leave")).await {
            return false;
        }
    }
    client.change_hall(|hall| hall.keeping.slips = None);
    true
}

pub struct SlipsView {
    root: gtk::Widget,
    title: gtk::Label,
    rows: Rows<SlipRow>,
    save: gtk::Button,
}

impl SlipsView {
    pub fn new(intents: &Intents) -> Self {
        let title = centred_text("", &["title-3"]);
        let rows = Rows::new("rows", intents);
        let save = button(&tr!("save-slips"), &["pill", "suggested-action"], intents, SaveSlips).centred();
        let content =
            stacked!(Vertical, 8; title, centred_text(&tr!("slips-once"), &["faint"]), scrolled_card(&rows.root), save);
        Self { root: clamped(&content.classes(&["page"]), 560).upcast(), title, rows, save }
    }
}

impl View for SlipsView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(slips) = model.hall.as_ref().and_then(|hall| hall.keeping.slips.as_ref()) else { return };
        let pupils = slips.enrolment.pupils.iter().filter(|pupil| pupil.password.is_some());
        self.title.set_text(&tr!("passwords-made", count = pupils.clone().count(), group = slips.group.as_str()));
        self.rows.show(pupils, SlipRow::show);
    }

    fn take_focus(&self) {
        self.save.grab_focus();
    }

    fn news(&self, _: &Model) -> Option<String> {
        Some(format!("{}\n{}", self.title.text(), tr!("slips-once")))
    }
}

struct SlipRow {
    root: gtk::Box,
    name: gtk::Label,
    password: gtk::Label,
}

impl Row for SlipRow {
    fn new(_: &Intents) -> Self {
        let name = paragraph("", &["heading"]).wide();
        let password = figure(0, &["monospace", "title-4"]);
        Self { root: stacked!(Horizontal, 8; name, password).classes(&["slim"]), name, password }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl SlipRow {
    fn show(&self, pupil: &Pupil) {
        self.name.set_text(&pupil.name);
        self.password.set_text(pupil.password.as_deref().unwrap_or_default());
    }
}
