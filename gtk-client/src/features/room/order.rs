//! The host's choices about the room itself: who can find it, enter it and speak in it.

use gtk::prelude::*;
use hoilang_common::{Game, protocol::Room};
use hoilang_model::HallState;

use crate::{
    client::Intents,
    features::hosting::HostIntent,
    i18n::tr,
    ui::widgets::{Styled, Tick, button, stacked},
};

pub struct RoomOrder {
    pub root: gtk::Box,
    ticks: gtk::Box,
    private: Tick,
    locked: Tick,
    chat_off: Tick,
    sit_out: Tick,
    projector: gtk::Button,
}

impl RoomOrder {
    pub fn new(intents: &Intents) -> Self {
        let private = Tick::new(&tr!("private-room"), &tr!("private-hint"), intents, HostIntent::SetPrivate);
        let locked = Tick::new(&tr!("lock-room"), &tr!("lock-hint"), intents, HostIntent::SetLocked);
        let chat_off = Tick::new(&tr!("no-chat"), &tr!("no-chat-hint"), intents, HostIntent::SetChatOff);
        let sit_out = Tick::new(&tr!("sit-out"), &tr!("sit-out-hint"), intents, HostIntent::SitOut);
        let projector = button(&tr!("projector"), &["compact"], intents, HostIntent::SwitchProjector);
        projector.set_tooltip_text(Some(&tr!("projector-hint")));
        let ticks = stacked!(Horizontal, 0; private.root, locked.root, chat_off.root);
        let root = stacked!(Vertical, 2; ticks, stacked!(Horizontal, 6; sit_out.root.clone().wide(), projector));
        Self { root, ticks, private, locked, chat_off, sit_out, projector }
    }

    pub fn show(&self, hall: &HallState, room: &Room) {
        self.root.set_visible(!room.quick && !hall.is_solitary());
        self.ticks.set_sensitive(hall.is_host() && hall.is_online());
        self.private.show(room.private);
        self.locked.show(room.locked);
        self.chat_off.show(room.chat_off);
        self.chat_off.root.set_visible(hall.chat.allowed);
        self.sit_out.show(room.players.iter().any(|player| player.sits_out));
        self.sit_out.root.set_visible(hall.is_host() && room.game == Game::NhatThoc);
        self.sit_out.root.set_sensitive(hall.is_online());
        self.projector.set_visible(hall.can_project());
    }
}
