//! A waiting room: its code, its seats, the host's choices, and "Bắt đầu".

use std::rc::Rc;

use gtk::prelude::*;
use hoilang_common::{
    protocol::{Room, RoomPlayer},
    race::{GRAINS, SECONDS},
};

use super::{
    View,
    choice::Choice,
    player_list::PlayerListView,
    rows::{Row, RowButton, Rows},
    widgets::*,
    words,
};
use crate::{
    i18n::tr,
    intent::{HallIntent, Intents},
    model::{Model, StartBlocker},
};

pub struct RoomView {
    root: gtk::Widget,
    code: gtk::Label,
    count: gtk::Label,
    seats: Rows<SeatRow>,
    computers: gtk::Box,
    grains: Rc<Choice>,
    seconds: Rc<Choice>,
    start: gtk::Button,
    start_note: gtk::Label,
    players: PlayerListView,
}

impl RoomView {
    pub fn new(intents: &Intents) -> Self {
        let (code, copy) = (label("", &["room-code", "numeric"]), icon_button("edit-copy-symbolic", &tr!("copy-code")));
        send_on_click(&copy, intents, HallIntent::CopyCode);
        let head = stacked!(Horizontal, 8; label(&tr!("room-code"), &["title-4"]).wide(), code, copy)
            .classes(&["card", "code-card"]);

        let (count, seats) = (label("", &["heading"]), Rows::new("rows", intents));
        let computers = stacked!(Horizontal, 6; paragraph(&tr!("add-computer"), &["faint"]).wide());
        for level in hoilang_common::Game::NhatThoc.computer_levels() {
            let add = button(&words::speed(level), &["compact"], intents, HallIntent::AddComputer { level });
            computers.append(&add.named(&tr!("add-computer-named", speed = words::speed(level))).middle());
        }
        let seating = stacked!(Vertical, 6; count, computers, seats.root.clone().classes(&["card"]));

        let counts = [10, 20, 50, 100, 200].map(|count: u32| (count, count.to_string()));
        let times = [30, 60, 120, 300, 600].map(|seconds: u32| (seconds, words::clock(seconds.into())));
        let grains = Choice::new("grains", &tr!("grains"), GRAINS, counts, intents);
        let seconds = Choice::new("seconds", &tr!("seconds"), SECONDS, times, intents);
        let settings = stacked!(Vertical, 12; grains.root, seconds.root).classes(&["card", "padded"]);

        let start = button(&tr!("start"), &["pill", "suggested-action", "start"], intents, HallIntent::Start);
        let (start_note, players) = (centred_text("", &["faint"]), PlayerListView::new(intents));
        let details = scrolled(&stacked!(Vertical, 12; head, settings, seating).classes(&["inset"]));
        let root = two_columns(&stacked!(Vertical, 8; details, start_note, start), &players.root);
        Self { root, code, count, seats, computers, grains, seconds, start, start_note, players }
    }
}

impl View for RoomView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some((visit, room)) = model.visit.as_ref().and_then(|visit| Some((visit, visit.room.as_ref()?))) else {
            return;
        };
        let in_charge = visit.is_host() && visit.is_online();
        self.code.set_text(&room.code.grouped());
        self.count.set_text(&tr!("in-the-room", count = room.players.len(), seats = room.game.seats()));
        self.seats.show(&room.players, |row, player| row.show(player, room, in_charge));
        self.computers.set_visible(in_charge);
        self.computers.set_sensitive(room.players.len() < room.game.seats());
        self.grains.show(visit.settings().grains, in_charge);
        self.seconds.show(visit.settings().seconds, in_charge);

        let blocker = visit.start_blocker();
        self.start.set_sensitive(blocker.is_none());
        self.start_note.set_text(&match blocker {
            Some(StartBlocker::Offline) => tr!("error-disconnected"),
            Some(StartBlocker::NotHost(name)) => tr!("start-needs-host", name = name),
            Some(StartBlocker::Players) => tr!("start-needs-players"),
            Some(StartBlocker::Grains) => tr!("start-needs-grains"),
            Some(StartBlocker::Time) => tr!("start-needs-time"),
            Some(StartBlocker::GrainsAndTime) => tr!("start-needs-settings"),
            None if room.players.iter().any(|player| player.computer.is_some()) => tr!("start-unranked"),
            None => tr!("start-ranked"),
        });
        self.players.show(visit);
    }
}

struct SeatRow {
    root: gtk::Box,
    name: gtk::Label,
    badge: gtk::Label,
    remove: RowButton,
}

impl Row for SeatRow {
    fn new(intents: &Intents) -> Self {
        let (name, badge) = (name_label(&["heading"]).wide(), label("", &["badge"]).middle());
        let remove = RowButton::new(icon_button("list-remove-symbolic", &tr!("remove")), intents);
        Self { root: stacked!(Horizontal, 8; name, badge, remove.button).classes(&["slim"]), name, badge, remove }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl SeatRow {
    fn show(&self, player: &RoomPlayer, room: &Room, in_charge: bool) {
        let name = player.name.as_str();
        self.name.set_text(name);
        set_class(&self.name, "faint", !player.connected);
        show_text(
            &self.badge,
            match player.computer {
                Some(level) => Some(words::computer(level)),
                None if !player.connected => Some(tr!("connection-lost")),
                None => (name == room.host).then(|| tr!("host")),
            },
        );
        self.remove.button.set_visible(in_charge && player.computer.is_some());
        self.remove.aim(HallIntent::RemoveComputer { name: name.to_owned() }, &tr!("remove-named", name = name));
    }
}
