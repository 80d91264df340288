//! The ways to fill a room's seats without another account.

use gtk::prelude::*;
use hoilang_common::{Game, PlayerKind, protocol::Room};

use super::RoomIntent;
use crate::{
    client::Intents,
    i18n::tr,
    ui::{widgets::*, words},
};

pub struct RoomCompany {
    pub root: gtk::Box,
    levels: Vec<(u8, gtk::Button)>,
    one_screen: gtk::Button,
}

impl RoomCompany {
    pub fn new(game: Game, intents: &Intents) -> Self {
        let is_race = game == Game::NhatThoc;
        let level = |level: u8| {
            let choice = match is_race {
                true => button(&words::speed(level), &["compact"], intents, RoomIntent::AddComputer { level })
                    .named(&tr!("add-computer-named", speed = words::speed(level))),
                false => button(&level.to_string(), &["compact"], intents, RoomIntent::ChooseLevel(level))
                    .named(&tr!("computer-of-level", level = level))
                    .wide(),
            };
            (level, choice.middle())
        };
        let (levels, bar): (Vec<_>, _) = (game.computer_levels().map(level).collect(), gtk::Box::default());
        for (_, choice) in levels.iter() {
            bar.append(choice);
        }
        let title = paragraph(&if is_race { tr!("add-computer") } else { tr!("computer-level") }, &["faint"]);
        let root = stacked!(Vertical, 6; stacked!(Horizontal, 6; title.wide(), bar.classes(&["linked", "toggles"])));
        let one_screen = button(&tr!("one-screen"), &["compact"], intents, RoomIntent::ShareScreen).wide();
        let engine = button(&tr!("other-engine"), &["compact"], intents, RoomIntent::ChooseEngine).wide();
        engine.set_visible(hoilang_engines::protocols::OutsideEngine::can_play(game));
        if !is_race {
            root.append(&stacked!(Horizontal, 6; one_screen, engine));
        }
        Self { root, levels, one_screen }
    }

    /// In a board game one computer can be changed for another.
    pub fn show(&self, room: &Room, in_charge: bool) {
        let seated = room
            .players
            .iter()
            .find(|player| !matches!(player.kind(), PlayerKind::Person | PlayerKind::Shared))
            .filter(|_| room.game != Game::NhatThoc);
        let has_space = room.seats_taken() < room.game.seats();
        self.root.set_visible(in_charge && (has_space || seated.is_some()));
        self.one_screen.set_visible(has_space);
        for (level, choice) in &self.levels {
            set_class(
                choice,
                "chosen",
                seated.is_some_and(|player| player.kind() == PlayerKind::Computer { level: *level }),
            );
        }
    }
}
