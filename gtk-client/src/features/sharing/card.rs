//! The switch that opens this computer's hall to the local network, and what to tell the others.

use gtk::prelude::*;
use hoilang_model::HallState;

use super::SharingIntent;
use crate::{
    client::Intents,
    i18n::tr,
    ui::{qr_code::QrCode, rows::RowButton, widgets::*},
};

pub struct ShareCard {
    pub root: gtk::Box,
    share: gtk::Button,
    details: gtk::Box,
    directions: gtk::Label,
    code: QrCode,
    chat: RowButton,
}

impl ShareCard {
    pub fn new(intents: &Intents) -> Self {
        let share = button(&tr!("share"), &[], intents, SharingIntent::Share { chat: true });
        let directions = paragraph("", &[]).wide();
        let code = QrCode::new(84);
        let chat = RowButton::new(gtk::Button::new().classes(&["compact"]).wide(), intents);
        let stop = button(&tr!("share-stop"), &["compact"], intents, SharingIntent::Stop).wide();
        let details = stacked!(Vertical, 8; stacked!(Horizontal, 8; directions, code.root), stacked!(Horizontal, 6; chat.button, stop)).classes(&["offer"]);
        Self { root: stacked!(Vertical, 0; share, details), share, details, directions, code, chat }
    }

    pub fn show(&self, hall: &HallState) {
        self.root.set_visible(hall.hall_name.is_none());
        self.share.set_visible(hall.shared.is_none());
        self.details.set_visible(hall.shared.is_some());
        let Some((shared, terms)) = hall.shared.as_ref().and_then(|shared| Some((shared, shared.terms.as_ref()?)))
        else {
            return;
        };
        let address = shared.addresses.join(", ");
        self.directions.set_text(&match shared.announced {
            _ if address.is_empty() => tr!("shared-nowhere"),
            true => tr!("shared-as", name = terms.name.as_str(), address = address),
            false => tr!("shared-at", address = address),
        });
        self.code.show(hall.play_link(""));
        let switch = if terms.chat { tr!("chat-turn-off") } else { tr!("chat-turn-on") };
        self.chat.button.set_label(&switch);
        self.chat.aim(SharingIntent::Share { chat: !terms.chat }, &switch);
    }
}
