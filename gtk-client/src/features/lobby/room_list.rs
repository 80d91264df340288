//! The public rooms, to join or to watch.

use gtk::prelude::*;
use hoilang_common::{Game, protocol::ListedRoom};
use hoilang_model::HallState;

use crate::{
    client::Intents,
    features::seating::SeatingIntent,
    games::wording,
    i18n::tr,
    ui::{
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
};

pub struct RoomList {
    pub root: gtk::Box,
    rows: Rows<RoomRow>,
}

impl RoomList {
    pub fn new(intents: &Intents) -> Self {
        let rows = Rows::new("rows", intents);
        let list = scrolled(&rows.root).classes(&["card"]);
        list.set_overflow(gtk::Overflow::Hidden);
        list.set_vexpand(false);
        list.set_propagate_natural_height(true);
        list.set_max_content_height(190);
        Self { root: stacked!(Vertical, 10; label(&tr!("rooms"), &["title-4"]), list), rows }
    }

    pub fn show(&self, hall: &HallState) {
        self.rows.show(&hall.rooms, RoomRow::show);
        self.root.set_visible(!hall.rooms.is_empty());
        self.root.set_sensitive(hall.is_online());
    }
}

struct RoomRow {
    root: gtk::Box,
    names: gtk::Label,
    detail: gtk::Label,
    terms: gtk::Label,
    watch: RowButton,
    join: RowButton,
}

impl Row for RoomRow {
    fn new(intents: &Intents) -> Self {
        let names = name_label(&["heading"]);
        let detail = name_label(&["faint", "caption"]);
        let terms = name_label(&["faint", "caption"]);
        let action = |text: String, class: &str| {
            RowButton::new(gtk::Button::with_label(&text).classes(&["compact", class]).middle(), intents)
        };
        let watch = action(tr!("watch"), "flat");
        let join = action(tr!("join-room"), "suggested-action");
        let root = stacked!(Horizontal, 4; stacked!(Vertical, 0; names, detail, terms).wide().middle(), watch.button, join.button);
        Self { root, names, detail, terms, watch, join }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl RoomRow {
    fn show(&self, room: &ListedRoom) {
        let name = room.names.first().map_or("", String::as_str);
        let seats = room.game.seats();
        self.names.set_text(&(room.names.join(", ") + if room.seated > room.names.len() { ", …" } else { "" }));
        let state = match room.playing {
            _ if room.locked => tr!("room-is-locked"),
            true => tr!("status-playing"),
            false => format!("{}/{seats}", room.seated),
        };
        let watching = (room.spectators > 0).then(|| format!(" · {}", tr!("spectators", count = room.spectators)));
        self.detail.set_text(&format!("{} · {state}{}", room.game.title(), watching.unwrap_or_default()));
        self.terms.set_text(&wording::offered_terms(room.game, &room.settings));
        self.join
            .button
            .set_visible(!room.locked && room.seated < seats && (!room.playing || room.game == Game::NhatThoc));
        self.join.button.set_label(&if room.playing { tr!("queue") } else { tr!("join-room") });
        self.watch.button.set_visible(!room.locked);
        self.join.aim(SeatingIntent::JoinRoom { code: room.code.to_string() }, &tr!("join-named", name = name));
        self.watch.aim(SeatingIntent::Spectate(room.code), &tr!("watch-named", name = name));
    }
}
