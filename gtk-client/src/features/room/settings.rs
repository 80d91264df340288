//! The host's choices for each game.

use gtk::prelude::*;
use hoilang_common::{
    Game, PlayerKind, SettingsMap,
    games::{HostSide, Options},
    protocol::Room,
};

use super::RoomIntent;
use crate::{client::Intents, features::choices::Choices, games, i18n::tr, ui::widgets::*};

pub struct RoomSettings {
    pub root: gtk::Box,
    choices: Choices,
    side: Option<SideChoice>,
}

impl RoomSettings {
    pub fn new(game: Game, intents: &Intents) -> Self {
        let sender = intents.clone();
        let choices =
            Choices::new(games::of(game).settings(), move |settings| sender.send(RoomIntent::Configure(settings)));
        let side = games::board(game).map(|ui| SideChoice::new(ui.sides(), intents));
        if let Some(side) = &side {
            choices.root.prepend(&side.root);
        }
        Self { root: choices.root.clone(), choices, side }
    }

    pub fn show(&self, room: &Room, editable: bool) {
        // A ghost races on its own deal.
        let has_ghost = room.players.iter().any(|player| player.kind() == PlayerKind::Ghost);
        self.choices.show(&room.settings, |key| editable && !(has_ghost && key == "grains"));
        if let Some(side) = &self.side {
            side.show(room, editable);
        }
    }
}

struct SideChoice {
    root: gtk::Box,
    title: gtk::Label,
    buttons: [(HostSide, gtk::Button); 3],
}

impl SideChoice {
    fn new([first, second]: [String; 2], intents: &Intents) -> Self {
        let bar = gtk::Box::default().classes(&["linked", "toggles"]);
        let choices = [(HostSide::First, first), (HostSide::Random, tr!("side-random")), (HostSide::Second, second)];
        let buttons = choices.map(|(side, text)| {
            let button = preset_button(&text).wide();
            if let Some(label) = button.child().and_downcast::<gtk::Label>() {
                label.set_ellipsize(gtk::pango::EllipsizeMode::End);
            }
            let mut settings = SettingsMap::new();
            side.write(&mut settings);
            send_on_click(&button, intents, RoomIntent::Configure(settings));
            bar.append(&button);
            (side, button)
        });
        let title = name_label(&["heading"]);
        Self { root: stacked!(Vertical, 6; title, bar), title, buttons }
    }

    fn show(&self, room: &Room, editable: bool) {
        // With no choice made, the hall lets a host who has no person to play start.
        let is_hosts_own = room.players.iter().any(|player| player.kind() != PlayerKind::Person);
        let has_throw = Options::of(room.game).is_some_and(Options::starts_with_throw);
        let usual = if is_hosts_own && !has_throw { HostSide::First } else { HostSide::Random };
        let chosen = HostSide::read(&room.settings).ok().flatten().unwrap_or(usual);
        self.title.set_text(&tr!("side-of", name = room.host.as_str()));
        for (side, button) in &self.buttons {
            set_chosen(button, *side == chosen);
            button.set_visible(editable || *side == chosen);
            button.set_can_target(editable);
            button.set_focusable(editable);
        }
    }
}
