//! Choosing a hall: from those nearby, by its address, or from those visited before.

use gtk::{glib, prelude::*};
use hoilang_model::Model;

use super::EntryIntent;
use crate::{
    client::Intents,
    i18n::tr,
    net,
    ui::{
        View,
        placeholder::{Lack, Placeholder},
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
};

pub struct Join {
    root: gtk::Widget,
    address: gtk::Entry,
    status: FormStatus,
    nearby: gtk::Box,
    searching: Placeholder,
    found: Rows<HallRow>,
    known: gtk::Box,
    halls: Rows<HallRow>,
}

impl Join {
    pub fn new(intents: &Intents) -> Self {
        let address = entry(&tr!("address-example")).named(&tr!("hall-address")).wide();
        address.set_input_purpose(gtk::InputPurpose::Url);
        let connect = gtk::Button::with_label(&tr!("connect")).classes(&["suggested-action"]);
        connect.connect_clicked(glib::clone!(
            #[weak]
            address,
            move |_| address.emit_activate()
        ));
        let sender = intents.clone();
        address.connect_activate(move |address| {
            sender.send(EntryIntent::FindHall { address: address.text().into(), player: None })
        });

        let status = FormStatus::new();
        let halls = Rows::new("rows", intents);
        let known =
            stacked!(Vertical, 8; label(&tr!("known-halls"), &["heading"]), halls.root.clone().classes(&["card"]));
        let found = Rows::new("rows", intents);
        let searching = Placeholder::new();
        let nearby = stacked!(Vertical, 8; label(&tr!("nearby-halls"), &["heading"]), stacked!(Vertical, 0; found.root, searching.root).classes(&["card"]));
        let content = stacked!(Vertical, 10;
            nearby,
            label(&tr!("hall-address"), &["heading", "spaced"]),
            paragraph(&tr!("address-hint"), &["faint"]),
            stacked!(Horizontal, 8; address, connect),
            status.root,
            known,
        );
        Self { root: page(content, 500), address, status, nearby, searching, found, known, halls }
    }
}

impl View for Join {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        self.status.show(model.busy, model.failure.as_ref());
        self.nearby.set_visible(model.nearby.is_some());
        self.found.show(model.nearby.iter().flatten(), |row, hall| {
            let name = hall.info.name.as_str();
            row.name.set_text(name);
            row.detail.set_text(&format!(
                "{} · {}",
                tr!("players-online", count = hall.info.online),
                net::display(&hall.address)
            ));
            row.forget.button.set_visible(false);
            row.enter.aim(
                EntryIntent::FindHall { address: hall.address.to_string(), player: None },
                &tr!("enter-named", name = name),
            );
        });
        self.searching.show(self.found.rows().is_empty().then(|| Lack::Waiting(tr!("nearby-searching"))));
        self.known.set_visible(!model.profile.halls.is_empty());
        self.halls.show(&model.profile.halls, |row, hall| {
            let address = net::display(&hall.address);
            row.name.set_text(&hall.name);
            row.detail.set_text(&match &hall.token {
                Some(_) => format!("{address} · {}", hall.player),
                None => address.clone(),
            });
            let entering =
                EntryIntent::FindHall { address: hall.address.to_string(), player: Some(hall.player.clone()) };
            row.enter.aim(
                entering,
                &match hall.token {
                    Some(_) => tr!("enter-named-as", name = address.as_str(), player = hall.player.as_str()),
                    None => tr!("enter-named", name = address.as_str()),
                },
            );
            let forget = EntryIntent::ForgetHall(hall.clone().into());
            row.forget.aim(forget, &tr!("forget-named", name = address));
        });
    }

    fn take_focus(&self) {
        self.address.grab_focus();
    }
}

struct HallRow {
    root: gtk::Box,
    name: gtk::Label,
    detail: gtk::Label,
    enter: RowButton,
    forget: RowButton,
}

impl Row for HallRow {
    fn new(intents: &Intents) -> Self {
        let name = name_label(&["heading"]);
        let detail = name_label(&["faint", "caption"]);
        let enter = RowButton::new(gtk::Button::with_label(&tr!("enter")).middle(), intents);
        let forget = RowButton::new(icon_button("user-trash-symbolic", &tr!("forget")), intents);
        let root =
            stacked!(Horizontal, 8; stacked!(Vertical, 0; name, detail).wide().middle(), forget.button, enter.button);
        Self { root, name, detail, enter, forget }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}
