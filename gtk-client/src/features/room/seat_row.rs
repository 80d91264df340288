//! One seat, with what the host can do about it.

use gtk::prelude::*;
use hoilang_common::{
    PlayerKind,
    protocol::{Room, RoomPlayer},
};

use super::RoomIntent;
use crate::{
    client::{AnyIntent, Intents},
    features::hosting::HostIntent,
    i18n::tr,
    ui::{
        rows::{Row, RowButton},
        widgets::{PersonLabel, Styled, figure, icon_button, label, set_class, show_text, stacked},
        words,
    },
};

pub struct SeatRow {
    root: gtk::Box,
    name: PersonLabel,
    pub rating: gtk::Label,
    badge: gtk::Label,
    mute: RowButton,
    hand_over: RowButton,
    remove: RowButton,
}

impl Row for SeatRow {
    fn new(intents: &Intents) -> Self {
        let name = PersonLabel::new(&["heading"]).wide();
        let badge = label("", &["badge"]).middle();
        let action = |icon: &str, text: String| RowButton::new(icon_button(icon, &text), intents);
        let mute = action("audio-volume-muted-symbolic", tr!("mute"));
        let hand_over = action("non-starred-symbolic", tr!("hand-over"));
        let remove = action("list-remove-symbolic", tr!("kick"));
        let rating = figure(0, &["faint", "rating"]);
        let root = stacked!(Horizontal, 2; name, rating, badge, mute.button, hand_over.button, remove.button);
        Self { root: root.classes(&["slim", "seat"]), name, rating, badge, mute, hand_over, remove }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl SeatRow {
    pub fn show(&self, player: &RoomPlayer, room: &Room, in_charge: bool) {
        let name = player.name.as_str();
        self.name.set_text(name.trim_end_matches(PlayerKind::SHARED_SUFFIX));
        set_class(&self.name, "faint", !player.connected);
        show_text(&self.badge, words::seat_note(room, player));

        let is_person = player.kind() == PlayerKind::Person;
        let is_other = in_charge && name != room.host;
        let is_muted = room.muted.contains(&player.name);
        let switch = if is_muted { tr!("unmute-named", name = name) } else { tr!("mute-named", name = name) };
        self.mute.button.set_visible(is_other && is_person);
        self.mute.aim(HostIntent::Mute { name: name.to_owned(), muted: !is_muted }, &switch);
        self.mute.button.set_tooltip_text(Some(&switch));
        set_class(&self.mute.button, "waiting", is_muted);
        self.hand_over.button.set_visible(is_other && is_person && player.connected);
        self.hand_over.aim(HostIntent::HandOver(name.to_owned()), &tr!("hand-over-named", name = name));
        let removal: AnyIntent = match is_person {
            true => HostIntent::Kick(name.to_owned()).into(),
            false => RoomIntent::RemoveComputer { name: name.to_owned() }.into(),
        };
        self.remove.button.set_visible(is_other);
        self.remove.aim(removal, &tr!("remove-named", name = name));
    }
}
