//! The race: the board, with the clock and everyone's progress beside it.

mod arena;
mod racer_row;
mod replay;

use std::time::Instant;

use gtk::prelude::*;
use hoilang_common::Game;

pub use arena::Arena;
use racer_row::RacerRow;
pub use replay::ReplayView;

use super::{View, rows::Rows, widgets::*, words};
use crate::{
    boards::RaceBoard,
    i18n::tr,
    intent::Intents,
    model::{Model, RacePhase, Standing, Visit},
};

/// The clock turns red for this many last seconds.
const HURRY: u64 = 10;

pub struct RaceView {
    root: gtk::Widget,
    board: RaceBoard,
    clock: gtk::Label,
    place: gtk::Label,
    racers: Rows<RacerRow>,
}

impl RaceView {
    pub fn new(intents: &Intents) -> Self {
        let (board, clock, racers) =
            (RaceBoard::new(intents), centred_text("", &["clock", "numeric"]), Rows::new("racers", intents));
        let place = centred_text("", &["title-3"]);
        let side = stacked!(Vertical, 10;
            stacked!(Vertical, 0; centred_text(&tr!("time-left"), &["faint", "caption"]), clock).classes(&["card", "clock-card"]),
            place,
            scrolled(&racers.root),
            centred_text(&tr!("race-hint"), &["faint", "caption"]),
        );
        let side = sidebar(&side, 210);
        Self { root: stacked!(Horizontal, 12; board, side).classes(&["race"]).upcast(), board, clock, place, racers }
    }
}

impl View for RaceView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some((visit, race)) = model.visit.as_ref().and_then(|visit| Some((visit, visit.race.as_ref()?))) else {
            return;
        };
        let now = Instant::now();
        self.board.show(race, now);
        self.clock.set_text(&words::clock(race.seconds_left(now)));
        set_class(&self.clock, "error", race.seconds_left(now) <= HURRY && race.phase(now) == RacePhase::Running);

        let (field, me) = (visit.race_standings(), &visit.me.name);
        let mine = field.iter().find(|standing| standing.name == *me);
        show_text(
            &self.place,
            mine.filter(|_| field.len() > 2).map(|mine| tr!("race-place", rank = mine.rank, count = field.len())),
        );
        self.racers.show(Standing::near(&field, me), |row, standing| {
            set_class(&row.root, "mine", standing.name == *me);
            row.show(standing, race.deal.grains.len(), note(visit, standing));
        });
    }

    fn take_focus(&self) {
        self.board.take_focus();
    }

    fn news(&self, model: &Model) -> Option<String> {
        let (race, now) = (model.visit.as_ref()?.race.as_ref()?, Instant::now());
        let hurry = || (race.seconds_left(now) <= HURRY).then(|| tr!("race-hurry", count = HURRY));
        self.board.caption().or_else(hurry)
    }
}

/// What is said below a racer's name.
fn note(visit: &Visit, standing: &Standing) -> Option<String> {
    let player = visit.room.as_ref()?.players.iter().find(|player| player.name == standing.name)?;
    let computer = player.computer.map(|level| words::computer(Game::NhatThoc, level));
    computer.or((!player.connected).then(|| tr!("connection-lost")))
}
