//! One player of a board game: their mark, their name and their clock.

use std::time::Duration;

use gtk::prelude::*;
use hoilang_common::{
    co_tuong::Colour,
    record::OUTSIDE_ENGINE,
    turn::{Options, Side},
};

use crate::{
    i18n::tr,
    model::BoardGame,
    profile::Look,
    views::{widgets::*, words},
};

const HURRY: Duration = Duration::from_secs(10);

pub struct PlayerCard {
    pub root: gtk::Box,
    mark: gtk::Label,
    name: gtk::Label,
    badge: gtk::Label,
    clock: gtk::Label,
}

impl PlayerCard {
    pub fn new() -> Self {
        let (mark, name, clock) = (label("", &[]).middle(), name_label(&["heading"]).wide(), figure(0, &["title-3"]));
        let badge = label(&tr!("computer"), &["badge"]).middle();
        Self { root: stacked!(Horizontal, 8; mark, name, badge, clock).classes(&["slim"]), mark, name, badge, clock }
    }

    pub fn show(&self, game: &BoardGame, side: Side, look: Look, left: Option<Duration>) {
        let (text, classes) = match (game.record.settings.options, side) {
            (Options::Caro(_), Side::First) => ("X", ["mark", "x"]),
            (Options::Caro(_), Side::Second) => ("O", ["mark", "o"]),
            (Options::CoTuong(options), _) if options.colour_of(side) == Colour::Red => ("", ["disc", "red"]),
            (Options::CoTuong(_), _) => ("", ["disc", if look.green { "green" } else { "black" }]),
            (_, Side::First) => ("1", ["mark", "faint"]),
            (_, Side::Second) => ("2", ["mark", "faint"]),
        };
        if !self.mark.has_css_class(classes[1]) {
            self.mark.set_text(text);
            self.mark.set_css_classes(&classes);
        }
        let name = words::player(game, side);
        if self.name.text() != name {
            self.name.set_text(&name);
            self.name.set_tooltip_text(Some(&name));
        }
        let level = Some(game.record.level).filter(|_| game.record.computer == Some(side));
        show_text(
            &self.badge,
            level.map(|level| if level == OUTSIDE_ENGINE { tr!("computer") } else { tr!("level", level = level) }),
        );
        show_text(&self.clock, left.map(|left| words::clock(left.as_secs_f64().ceil() as u64)));
        set_class(&self.clock, "error", left.is_some_and(|left| left <= HURRY));
    }
}
