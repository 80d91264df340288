//! The race: the board, with the clock and everyone's progress beside it.

use std::time::Instant;

use gtk::prelude::*;
use hoilang_common::Game;
use hoilang_model::{HallState, Model, Race, Standing};

use super::{RaceBoard, racer_row::RacerRow};
use crate::{
    client::Intents,
    features::hosting::HostIntent,
    i18n::tr,
    ui::{View, rows::Rows, widgets::*, words},
};

pub struct RaceView {
    root: gtk::Widget,
    board: RaceBoard,
    clock: gtk::Label,
    place: gtk::Label,
    racers: Rows<RacerRow>,
    stop: gtk::Button,
}

impl RaceView {
    pub fn new(intents: &Intents) -> Self {
        let board = RaceBoard::new(intents);
        let clock = centred_text("", &["clock", "numeric"]);
        let racers = Rows::new("racers", intents);
        let place = centred_text("", &["title-3"]);
        let stop = button(&tr!("stop-race"), &["flat"], intents, HostIntent::CallOff);
        let side = stacked!(Vertical, 10;
            stacked!(Vertical, 0; centred_text(&tr!("time-left"), &["faint", "caption"]), clock).classes(&["card", "clock-card"]),
            place,
                        scrolled(&racers.root),
            stop,
            centred_text(&tr!("race-hint"), &["faint", "caption"]),
        );
        let side = sidebar(&side, 210);
        Self {
            root: stacked!(Horizontal, 12; board, side).classes(&["race"]).upcast(),
            board,
            clock,
            place,
            racers,
            stop,
        }
    }
}

impl View for RaceView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some((hall, race)) = model.hall.as_ref().and_then(|hall| Some((hall, hall.race.as_ref()?))) else {
            return;
        };
        let now = Instant::now();
        self.board.show(race, hall.waits_for_racers(), now);
        self.stop.set_visible(hall.is_host() && hall.people_seated() > 1);
        self.clock.set_text(&words::clock(race.seconds_left(now)));
        set_class(&self.clock, "urgent", race.is_urgent(now));

        let field = hall.race_standings();
        let me = &hall.me.name;
        let mine = field.iter().find(|standing| standing.name == *me);
        show_text(
            &self.place,
            mine.filter(|mine| field.len() > 2 && mine.sorted > 0)
                .map(|mine| tr!("race-place", rank = mine.rank, count = field.len())),
        );
        self.racers.show(Standing::near(&field, me), |row, standing| {
            set_class(&row.root, "mine", standing.name == *me);
            row.show(standing, race.deal.grains.len(), note(hall, standing));
        });
    }

    fn take_focus(&self) {
        self.board.take_focus();
    }

    fn news(&self, model: &Model) -> Option<String> {
        let race = model.hall.as_ref()?.race.as_ref()?;
        let now = Instant::now();
        let hurry = || race.is_urgent(now).then(|| tr!("race-hurry", count = Race::HURRY));
        self.board.caption().or_else(hurry)
    }
}

/// What is said below a racer's name.
fn note(hall: &HallState, standing: &Standing) -> Option<String> {
    let player = hall.room.as_ref()?.players.iter().find(|player| player.name == standing.name)?;
    words::badge(Game::NhatThoc, player.kind()).or((!player.connected).then(|| tr!("connection-lost")))
}
