//! A race as a spectator sees it: everyone's progress, large enough for a projector.

use std::time::Instant;

use gtk::prelude::*;
use hoilang_model::{Model, RacePhase};

use super::{racer_row::RacerRow, view::note};
use crate::{
    client::Intents,
    i18n::tr,
    ui::{View, rows::Rows, widgets::*, words},
};

const COLUMNS: usize = 4;
const IN_A_COLUMN: usize = 10;
/// The style sheet's sizes of type, each with the height of a row and the width of a column that it needs.
const SIZES: [(&str, usize, usize); 4] =
    [("huge", 140, 760), ("large", 100, 520), ("medium", 72, 380), ("small", 0, 0)];

pub struct Arena {
    root: gtk::Box,
    clock: gtk::Label,
    caption: gtk::Label,
    columns: [Rows<RacerRow>; COLUMNS],
}

impl Arena {
    pub fn new(intents: &Intents) -> Self {
        let clock = centred_text("", &["clock", "numeric"]);
        let caption = centred_text("", &["title-2"]);
        let columns = [(); COLUMNS].map(|()| Rows::new("racers", intents));
        let field = gtk::Box::builder().spacing(12).homogeneous(true).build().middle();
        for column in columns.iter() {
            field.append(&column.root);
        }
        let root = stacked!(Vertical, 4; stacked!(Horizontal, 24; caption, clock).centred(), scrolled(&field));
        Self { root: root.classes(&["race", "arena"]), clock, caption, columns }
    }
}

impl View for Arena {
    fn root(&self) -> gtk::Widget {
        self.root.clone().upcast()
    }

    fn show(&self, model: &Model) {
        let Some((hall, race)) = model.hall.as_ref().and_then(|hall| Some((hall, hall.race.as_ref()?))) else {
            return;
        };
        let now = Instant::now();
        let standings = hall.race_standings();
        let (caption, clock) = match race.phase(now) {
            RacePhase::Countdown { seconds } => (tr!("race-ready"), seconds.to_string()),
            _ => (tr!("time-left"), words::clock(race.seconds_left(now))),
        };
        self.caption.set_text(&caption);
        self.clock.set_text(&clock);
        let columns = standings.len().div_ceil(IN_A_COLUMN).clamp(1, COLUMNS);
        let (width, height) =
            self.root.root().map_or((0, 0), |window| (window.width() as usize, window.height() as usize));
        // The header and the clock take about two rows.
        let (row, column) = (height / (standings.len().div_ceil(columns) + 2), width / columns);
        let fitting = SIZES.iter().position(|&(_, least_row, least_column)| row >= least_row && column >= least_column);
        for (nth, (class, ..)) in SIZES.iter().enumerate() {
            set_class(&self.root, class, Some(nth) == fitting);
        }
        let mut parts = standings.chunks(standings.len().div_ceil(columns).max(1));
        for column in &self.columns {
            let part = parts.next().unwrap_or_default();
            column.root.set_visible(!part.is_empty());
            column.show(part, |row, standing| {
                set_class(&row.root, "mine", standing.rank == 1 && standing.sorted > 0);
                row.show(standing, race.deal.grains.len(), note(hall, standing));
            });
        }
    }
}
