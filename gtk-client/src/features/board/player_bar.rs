//! One player at their own side of the board: their mark, name, captures and clock.

use std::time::Duration;

use gtk::prelude::*;
use hoilang_common::{Rating, RatingChange, record::Opponent, rules::Side};
use hoilang_model::BoardGame;

use crate::{
    i18n::tr,
    ui::{
        widgets::{PersonLabel, Styled, figure, label, set_class, show_text, stacked},
        words,
    },
};

const HURRY: Duration = Duration::from_secs(10);

pub struct PlayerBar {
    pub root: gtk::Box,
    mark: gtk::Label,
    name: PersonLabel,
    rating: gtk::Label,
    badge: gtk::Label,
    clock: gtk::Label,
}

impl PlayerBar {
    pub fn new(captures: Option<gtk::Widget>) -> Self {
        let mark = label("", &[]).middle();
        let name = PersonLabel::new(&["heading"]);
        let rating = figure(0, &["faint"]);
        let badge = label("", &["badge"]).middle();
        let captures = captures.unwrap_or_else(|| gtk::Box::default().wide().upcast());
        let clock = figure(0, &["player-clock"]).middle();
        Self {
            root: stacked!(Horizontal, 8; mark, name, rating, badge, captures, clock).classes(&["player"]),
            mark,
            name,
            rating,
            badge,
            clock,
        }
    }

    pub fn show_rating(&self, (rating, change): (Option<Rating>, Option<RatingChange>)) {
        show_text(&self.rating, change.map(words::rating_change).or(rating.map(words::rating)));
    }

    pub fn show(&self, game: &BoardGame, side: Side, (text, classes): (&str, [&str; 2]), left: Option<Duration>) {
        if self.mark.text() != text || !self.mark.has_css_class(classes[1]) {
            self.mark.set_text(text);
            self.mark.set_css_classes(&classes);
        }
        self.name.set_text(&words::player(game, side));
        let badge = match game.record.opponent {
            Opponent::Level(level) => tr!("level", level = level),
            Opponent::Engine => tr!("computer"),
        };
        show_text(&self.badge, (game.record.computer == Some(side)).then_some(badge));
        show_text(&self.clock, left.map(|left| words::clock(left.as_secs_f64().ceil() as u64)));
        set_class(&self.clock, "low", left.is_some_and(|left| left <= HURRY));
    }
}
