//! The waiting room on a projector: how to come in, and who has.

use gtk::prelude::*;
use hoilang_common::protocol::RoomPlayer;
use hoilang_model::{Ending, HallState, Model, StartBlocker};

use super::{columns::Columns, exit_button, screen};
use crate::{
    client::Intents,
    features::{seating::SeatingIntent, sharing::SharingIntent},
    games::wording,
    i18n::tr,
    ui::{
        View,
        art::{Art, Drawing, Pose},
        qr_code::QrCode,
        rows::Row,
        widgets::{PersonLabel, Styled, button, label, name_label, paragraph, set_class, show_text, stacked},
        words,
    },
};

pub struct Gathering {
    root: gtk::Widget,
    address: gtk::Label,
    share: gtk::Button,
    code: gtk::Label,
    link: QrCode,
    names: Columns<NameRow>,
    count: gtk::Label,
    note: gtk::Label,
    exit: gtk::Button,
    start: gtk::Button,
}

impl Gathering {
    pub fn new(intents: &Intents) -> Self {
        let address = paragraph("", &["address"]);
        let share = button(&tr!("share"), &["waiting"], intents, SharingIntent::Share { chat: true });
        share.set_halign(gtk::Align::Start);
        let code = label("", &["code", "numeric"]);
        let link = QrCode::new(150);
        let head = stacked!(Horizontal, 20;
            link.root,
            stacked!(Vertical, 0; label(&tr!("hall-address"), &["faint"]), address, share).wide().middle(),
            stacked!(Vertical, 0; label(&tr!("room-code"), &["faint"]), code).middle(),
        );
        let names = Columns::new(intents);
        let count = name_label(&["heading"]);
        let note = name_label(&["faint", "small"]);
        let exit = exit_button(intents);
        let start = button(&tr!("start"), &["pill", "suggested-action"], intents, SeatingIntent::Start).middle();
        let foot = stacked!(Horizontal, 12; stacked!(Vertical, 0; count, note).wide().middle(), exit, start);
        let root = screen(stacked!(Vertical, 10; head.classes(&["card", "signboard"]), names.root, foot));
        Self { root, address, share, code, link, names, count, note, exit, start }
    }
}

impl View for Gathering {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some((hall, room)) = model.hall.as_ref().and_then(|hall| Some((hall, hall.room.as_ref()?))) else {
            return;
        };
        let own =
            hall.shared.as_ref().map(|shared| shared.addresses.first().cloned().unwrap_or_else(|| tr!("no-network")));
        let address = hall.address.clone().or(own);
        self.share.set_visible(address.is_none());
        show_text(&self.address, address);
        self.code.set_text(&room.code.grouped());
        self.link.show(hall.play_link(&format!("?room={}", room.code)));
        let racers = hall.class_list();
        self.names.show(&racers, |row, player| row.show(player, &racers));
        let terms = wording::terms(room.game, &room.settings);
        self.count.set_text(&format!("{} · {terms}", tr!("racers", count = racers.len())));
        let warning = words::hopeless(room);
        set_class(&self.note, "caution", warning.is_some());
        show_text(&self.note, warning.or_else(|| note(hall)));
        self.start.set_visible(hall.is_host());
        self.start.set_sensitive(hall.start_blocker().is_none());
    }

    fn take_focus(&self) {
        if !(self.start.is_visible() && self.start.grab_focus()) {
            self.exit.grab_focus();
        }
    }

    fn news(&self, _: &Model) -> Option<String> {
        Some(format!("{} {}\n{}\n{}", tr!("room-code"), self.code.text(), self.count.text(), self.note.text()))
    }
}

fn note(hall: &HallState) -> Option<String> {
    match (&hall.ending, hall.start_blocker()) {
        (Some(Ending::Voided(reason)), _) => Some(words::voided(*reason)),
        (_, Some(StartBlocker::Grains | StartBlocker::Time | StartBlocker::GrainsAndTime)) => {
            Some(tr!("projector-needs-terms"))
        }
        _ => words::readiness(hall).or_else(|| hall.room.as_ref()?.locked.then(|| tr!("room-is-locked"))),
    }
}

struct NameRow {
    root: gtk::Box,
    figure: Drawing,
    name: PersonLabel,
}

impl Row for NameRow {
    fn new(_: &Intents) -> Self {
        let figure = Drawing::icon(Art::Sparrow, 38).middle();
        let name = PersonLabel::new(&["heading"]).wide();
        Self { root: stacked!(Horizontal, 4; figure, name).classes(&["chip"]), figure, name }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl NameRow {
    fn show(&self, player: &RoomPlayer, class: &[&RoomPlayer]) {
        let pose = if player.ready { Pose::Cheering } else { Pose::Standing };
        self.figure.set_art(Art::figure(&player.name, player.kind(), pose));
        self.name.set_text_among(&player.name, class.iter().map(|other| other.name.as_str()));
        set_class(&self.root, "ready", player.ready);
        set_class(&self.root, "absent", !player.connected);
    }
}
