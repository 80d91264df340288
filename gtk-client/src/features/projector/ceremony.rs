//! A result on a projector: the podium, and everyone else below it.

use gtk::prelude::*;
use hoilang_common::{api::Placing, games::race::RaceSettings};
use hoilang_model::{Ending, Model};

use super::{columns::Columns, exit_button, screen};
use crate::{
    client::Intents,
    features::seating::SeatingIntent,
    i18n::tr,
    ui::{
        View,
        art::{Art, Drawing, Mood},
        podium::Podium,
        rows::Row,
        widgets::{PersonLabel, Styled, button, figure, name_label, stacked},
        words,
    },
};

const ON_THE_PODIUM: usize = 3;

pub struct Ceremony {
    root: gtk::Widget,
    podium: Podium,
    others: Columns<PlaceRow>,
    note: gtk::Label,
    back: gtk::Button,
    again: gtk::Button,
}

impl Ceremony {
    pub fn new(intents: &Intents) -> Self {
        let podium = Podium::new(120);
        let beside = |art| {
            let picture = Drawing::icon(art, 130);
            picture.set_valign(gtk::Align::End);
            picture
        };
        let stage =
            stacked!(Horizontal, 8; beside(Art::Tam(Mood::Glad)), podium.root.clone().wide(), beside(Art::Gate));
        stage.set_can_target(false);
        let others = Columns::new(intents);
        others.root.set_vexpand(false);
        let note = name_label(&["heading"]).wide();
        let back = button(&tr!("back-to-room"), &[], intents, SeatingIntent::BackToRoom).middle();
        let again = button(&tr!("next-round"), &["pill", "suggested-action"], intents, SeatingIntent::Start).middle();
        let foot = stacked!(Horizontal, 12; note, exit_button(intents), back, again);
        let result = stacked!(Vertical, 10; stage, others.root).tall().middle();
        Self { root: screen(stacked!(Vertical, 6; result, foot)), podium, others, note, back, again }
    }
}

impl View for Ceremony {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        let Some(Ending::Result(result)) = &hall.ending else { return };
        let grains = RaceSettings::default().merged(&result.settings).unwrap_or_default().grains.unwrap_or(0);
        let players = result.by_place();
        self.podium.show(&players, grains);
        self.others
            .show(players.get(ON_THE_PODIUM..).unwrap_or_default(), |row, player| row.show(player, &players, grains));
        self.note.set_text(&words::readiness(hall).unwrap_or_default());
        self.again.set_visible(hall.is_host());
        self.again.set_sensitive(hall.start_blocker().is_none());
    }

    fn enter(&self) {
        self.podium.present();
    }

    /// Not on the next round, which a stray key would start.
    fn take_focus(&self) {
        self.back.grab_focus();
    }

    fn news(&self, model: &Model) -> Option<String> {
        let Some(Ending::Result(result)) = &model.hall.as_ref()?.ending else { return None };
        let line = |player: &Placing| format!("{}: {}\n", tr!("rank", rank = player.place.unwrap_or(0)), player.name);
        Some(result.by_place().into_iter().take(ON_THE_PODIUM).map(line).collect())
    }
}

struct PlaceRow {
    root: gtk::Box,
    place: gtk::Label,
    name: PersonLabel,
    showing: gtk::Label,
}

impl Row for PlaceRow {
    fn new(_: &Intents) -> Self {
        let place = figure(2, &["accent", "heading"]);
        let name = PersonLabel::new(&["heading"]).wide();
        let showing = figure(0, &["faint", "small"]);
        Self { root: stacked!(Horizontal, 6; place, name, showing).classes(&["chip", "place"]), place, name, showing }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl PlaceRow {
    fn show(&self, player: &Placing, field: &[&Placing], grains: u32) {
        self.place.set_text(&player.place.unwrap_or(0).to_string());
        self.name.set_text_among(&player.name, field.iter().map(|other| other.name.as_str()));
        self.showing.set_text(&player.time_ms.map_or_else(|| words::showing(player, grains), words::seconds));
    }
}
