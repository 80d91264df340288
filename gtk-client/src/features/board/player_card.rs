//! One player of a board game: their mark, their name and their clock.

use std::time::Duration;

use gtk::prelude::*;
use hoilang_common::{record::Opponent, rules::Side};
use hoilang_model::BoardGame;

use crate::{
    i18n::tr,
    ui::{widgets::*, words},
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
        let mark = label("", &[]).middle();
        let name = person_label(&["heading"]).wide();
        let clock = figure(0, &["title-3"]);
        let badge = label(&tr!("computer"), &["badge"]).middle();
        Self { root: stacked!(Horizontal, 8; mark, name, badge, clock).classes(&["slim"]), mark, name, badge, clock }
    }

    pub fn show(&self, game: &BoardGame, side: Side, (text, classes): (&str, [&str; 2]), left: Option<Duration>) {
        if !self.mark.has_css_class(classes[1]) {
            self.mark.set_text(text);
            self.mark.set_css_classes(&classes);
        }
        let name = words::player(game, side);
        if self.name.text() != name {
            self.name.set_text(&name);
            self.name.set_tooltip_text(Some(&name));
        }
        let badge = match game.record.opponent {
            Opponent::Level(level) => tr!("level", level = level),
            Opponent::Engine => tr!("computer"),
        };
        show_text(&self.badge, (game.record.computer == Some(side)).then_some(badge));
        show_text(&self.clock, left.map(|left| words::clock(left.as_secs_f64().ceil() as u64)));
        set_class(&self.clock, "error", left.is_some_and(|left| left <= HURRY));
    }
}
